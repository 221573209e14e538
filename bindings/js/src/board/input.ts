// Turns pointers and keys into taps and drags.

import { COORDINATES } from "../generated/facts.js";
import type { Point, View } from "../types.js";
import { make } from "./dom.js";
import type { Field } from "./field.js";

/** How far a finger may slip, in pixels, and still tap. */
const SLOP = 10;

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export interface Surface {
  view(): View | null;
  tap(point: Point): void;
  drag(from: Point | null, to: Point): void;
}

function pointOf(event: Event): Point | undefined {
  return (event.target as Element).closest<HTMLElement>("button")?.dataset.point as
    | Point
    | undefined;
}

/** A click is the tap, since screen readers and switches make clicks too. */
export function listenToPointers(root: HTMLElement, field: Field, board: Surface): void {
  let press: { start: PointerEvent; from: Point | null; carried?: HTMLElement } | undefined;
  let hasDragged = false;

  root.addEventListener("click", (event) => {
    const point = pointOf(event);
    if (point && !(hasDragged && event.detail > 0)) board.tap(point);
  });

  root.addEventListener("pointerdown", (start) => {
    if (!start.isPrimary || start.button !== 0) return;
    hasDragged = false;
    const [view, point] = [board.view(), pointOf(start)];
    const isHand = (start.target as Element).closest(".to-move .hand") !== null;
    const mayPlace = view?.prompt === "place" || view?.prompt === "place_or_pick_up";
    if (point && view?.movable.includes(point)) press = { start, from: point };
    else press = isHand && mayPlace ? { start, from: null } : undefined;
  });

  function lift(from: Point | null): HTMLElement | undefined {
    const view = board.view();
    if (from === null)
      return field.element.appendChild(make("div", { class: `piece ${view?.side_to_move}` }));
    // Picking it up lights its destinations.
    if (view?.held !== from) board.tap(from);
    return field.pieceAt(from);
  }

  root.addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.start.pointerId) return;
    if (event.buttons === 0) return drop(event);
    if (!press.carried) {
      const { clientX, clientY } = press.start;
      if (Math.hypot(event.clientX - clientX, event.clientY - clientY) < SLOP) return;
      root.setPointerCapture(event.pointerId);
      hasDragged = true;
      press.carried = lift(press.from);
      press.carried?.classList.add("carried");
    }
    if (press.carried) field.put(press.carried, field.locate(event));
  });

  function drop(event: PointerEvent): void {
    if (event.pointerId !== press?.start.pointerId) return;
    const { from, carried } = press;
    press = undefined;
    if (!carried) return;
    const to = event.type === "pointerup" ? field.pointAt(field.locate(event)) : undefined;
    if (from === null) carried.remove();
    if (to && to !== from) board.drag(from, to);
    carried.classList.remove("carried");
    const rest = carried.dataset.point as Point | undefined;
    if (rest) field.put(carried, COORDINATES[rest]);
  }

  // Otherwise a quick drag counts as a fling, and Chromium swallows the tap that follows it.
  root.addEventListener("touchmove", (event) => press?.carried && event.preventDefault(), {
    passive: false,
  });
  root.addEventListener("pointerup", drop);
  root.addEventListener("pointercancel", drop);
}

/** The letter or digit of a key, or else the one in its place on a Latin keyboard. */
function characterOf({ key, code }: KeyboardEvent): string {
  const character = /^[a-z\d]$/i.test(key) ? key : code.match(/^(?:Key|Digit)(.)$/)?.[1];
  return character?.toLowerCase() ?? "";
}

export function listenToKeys(field: Field, board: Surface): void {
  let previous = "";

  /** The nearest point straight on from `point`. */
  function towards(point: Point, [dx, dy]: [number, number]): Point | undefined {
    const [x, y] = COORDINATES[point];
    const ahead = [1, 2, 3, 4, 5, 6].map((far) => field.pointAt([x + far * dx, y + far * dy]));
    return ahead.find((found) => found !== undefined);
  }

  field.element.addEventListener("keydown", (event) => {
    const [point, held, arrow] = [pointOf(event), board.view()?.held, ARROWS[event.key]];
    if (!point || event.altKey || event.ctrlKey || event.metaKey) return;
    const typed = (previous + characterOf(event)) as Point;
    // Shift may come between a point's letter and its digit.
    previous = characterOf(event) || previous;
    if (event.key === "Escape" && held) board.tap(held);
    else if (arrow) field.buttons.get(towards(point, arrow) ?? point)?.focus();
    else if (field.buttons.has(typed)) field.buttons.get(typed)?.focus();
    else return;
    event.preventDefault();
  });

  // The whole board is one stop for the Tab key.
  field.element.addEventListener("focusin", (event) => {
    for (const button of field.buttons.values()) button.tabIndex = button === event.target ? 0 : -1;
  });
}
