// A side's name, its pieces in hand, and those that it has captured.

import type { Side, View } from "../types.js";
import { opponent } from "./change.js";
import { dismiss, make } from "./dom.js";
import type { Words } from "./words.js";

/** A row of one side's pieces, under a caption. */
class Stack {
  readonly element: HTMLElement;
  readonly #side: Side;
  readonly #caption = make("span", { class: "caption" });
  readonly #row = make("span", { class: "pips" });
  readonly #pips: HTMLElement[] = [];

  constructor(name: string, side: Side) {
    this.#side = side;
    this.element = make("div", { class: `stack ${name}` }, this.#caption, this.#row);
  }

  /** With `isAnimated`, the pieces that come and go are seen to. */
  draw(label: string, count: number, isAnimated: boolean): void {
    this.element.classList.toggle("none", count === 0);
    this.#caption.replaceChildren(`${label} `, make("b", {}, String(count)));
    for (const pip of this.#pips.splice(count)) {
      if (isAnimated) dismiss(pip);
      else pip.remove();
    }
    while (this.#pips.length < count) {
      this.#pips.push(make("i", { class: `pip ${this.#side}${isAnimated ? " arriving" : ""}` }));
      // Before any that are still leaving.
      this.#row.insertBefore(this.#pips.at(-1) as Node, this.#row.querySelector(".leaving"));
    }
  }
}

export class Tray {
  readonly element: HTMLElement;
  readonly side: Side;
  readonly #name: HTMLElement;
  readonly #badge = make("span", { class: "badge" });
  readonly #hand: Stack;
  readonly #taken: Stack;
  #drawn: View | undefined;

  constructor(side: Side) {
    this.side = side;
    this.#name = make("slot", { name: side });
    this.#hand = new Stack("hand", side);
    this.#taken = new Stack("taken", opponent(side));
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
      { class: "tray", part: `tray ${side}`, "data-side": side },
      who,
      make("div", { class: "stacks" }, this.#hand.element, this.#taken.element),
    );
  }

  /** After a jump to another game or move, what has changed is no capture. */
  draw(view: View, words: Words, isJump: boolean): void {
    const { side } = this;
    this.element.classList.toggle("to-move", !view.outcome && view.side_to_move === side);
    this.#name.textContent = words[side];
    this.#badge.textContent = !view.outcome && view.phases[side] === "flying" ? words.flying : "";
    // A placement shows on the board. A capture from the hand, or its undoing, shows only here.
    const hasLossChanged = (of: Side) =>
      !isJump && view.lost[of] !== (this.#drawn ?? view).lost[of];
    this.#hand.draw(words.in_hand, view.hands[side], hasLossChanged(side));
    this.#taken.draw(words.captured, view.lost[opponent(side)], hasLossChanged(opponent(side)));
    this.#drawn = view;
  }
}
