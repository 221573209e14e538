// A side's name, its pieces in hand, and those that it has captured.

import type { Side, View } from "../types.js";
import { make } from "./dom.js";
import type { Words } from "./words.js";

function stack(name: string, label: string, side: Side, count: number): HTMLElement {
  const pips = Array.from({ length: count }, () => make("i", { class: `pip ${side}` }));
  const caption = make("span", { class: "caption" }, `${label} `, make("b", {}, String(count)));
  return make(
    "div",
    { class: `stack ${name}${count ? "" : " none"}` },
    caption,
    make("span", { class: "pips" }, ...pips),
  );
}

export class Tray {
  readonly element: HTMLElement;
  readonly side: Side;
  readonly #name: HTMLElement;
  readonly #badge = make("span", { class: "badge" });
  readonly #stacks = make("div", { class: "stacks" });

  constructor(side: Side) {
    this.side = side;
    this.#name = make("slot", { name: side });
    const label = make("span", { class: "name" }, this.#name);
    const who = make(
      "div",
      { class: "who" },
      make("i", { class: `pip ${side}` }),
      label,
      this.#badge,
    );
    this.element = make(
      "div",
      { class: "tray", part: "tray", "data-side": side },
      who,
      this.#stacks,
    );
  }

  draw(view: View, words: Words): void {
    const { side } = this;
    const other = side === "white" ? "black" : "white";
    this.element.classList.toggle("to-move", !view.outcome && view.side_to_move === side);
    this.#name.textContent = words[side];
    this.#badge.textContent = !view.outcome && view.phases[side] === "flying" ? words.flying : "";
    this.#stacks.replaceChildren(
      stack("hand", words.in_hand, side, view.hands[side]),
      stack("taken", words.captured, other, view.lost[other]),
    );
  }
}
