// What playing, studying and practising share: the board, and the notice below it.

import "merels/board";
import type { SessionListener, Side, Touchable } from "merels";
import type { MerelsBoard } from "merels/board";
import { byId, messageOf, reveal } from "./dom.js";
import { language } from "./language.js";
import { settings } from "./settings.js";
import { opponent } from "./table.js";

export const board = byId<MerelsBoard>("board");
// Without this, the board would start a game of its own.
board.view = null;

interface Screen {
  name: "play" | "study" | "practice";
  source: Touchable;
  players?: (side: Side) => string;
  /** The side whose threats are shown. By default it is the one that is not to move. */
  rival?: Side | null;
  listener: SessionListener;
  /** Enters it afresh, as it now stands. */
  again(): void;
}

let shown: Screen | undefined;
let stay = new AbortController();

export function notify(message: string): void {
  byId("notice").textContent = message;
}

export function showThreats(): void {
  if (!shown) return;
  const { source, rival } = shown;
  const { outcome, partial_move, side_to_move } = source.view();
  // A position knows nothing of a half turn.
  board.threats =
    settings().showsThreats && !outcome && !partial_move
      ? source.game.position.threats(rival ?? opponent(side_to_move))
      : [];
}

/** Shows the present screen again, as after a change of language. */
export function redraw(): void {
  shown?.again();
}

/** Is aborted when the present screen is left. */
export function whileShown(): AbortSignal {
  return stay.signal;
}

/** Takes over the page, with the elements that name the screen in their `data-on`. */
export function enter(screen: Screen): AbortSignal {
  stay.abort();
  [shown, stay] = [screen, new AbortController()];
  const parts = [...document.querySelectorAll<HTMLElement>("[data-on]")];
  reveal(Object.fromEntries(parts.map((it) => [it.id, !!it.dataset.on?.includes(screen.name)])));
  for (const side of ["white", "black"] as const)
    byId(`${side}-name`).textContent = screen.players?.(side) ?? language.board[side];
  Object.assign(board, { words: language.board, hint: null, source: screen.source });
  notify("");
  showThreats();
  const unsubscribe = screen.source.subscribe((events) => {
    if (events.length === 0 || events[0]?.kind === "ignored") return;
    showThreats();
    screen.listener(events);
  });
  stay.signal.addEventListener("abort", unsubscribe);
  return stay.signal;
}

/** Passes on an answer, unless it is no longer wanted, and shows any failure. */
export function whenAnswered<Answer>(
  question: Promise<Answer>,
  signal: AbortSignal,
  use: (answer: Answer) => void,
): void {
  question
    .then((answer) => signal.aborted || use(answer))
    .catch((error) => signal.aborted || notify(messageOf(error)));
}

/** The least time before a reply, so that the eye can follow. */
export function pause(): Promise<void> {
  const ms = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 550;
  return new Promise((resume) => setTimeout(resume, ms));
}

/** A key that was pressed for the page, and not for the board, a dialog or the browser. */
export function onKey(actions: Record<string, () => unknown>, signal: AbortSignal): void {
  function press(event: KeyboardEvent): void {
    const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (isTaken || !actions[event.key] || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    actions[event.key]?.();
  }
  addEventListener("keydown", press, { signal });
}
