// The screen of a game in play.

import { type Hint, type Outcome, parseMove, type SessionEvent, type Side } from "merels";
import { ask } from "./computer.js";
import { confirm } from "./dialog.js";
import { byId, capitalised, enable, onClick, reveal } from "./dom.js";
import { language, say, sentences } from "./language.js";
import { markMove, nameMove, showMoves } from "./moves.js";
import { namePlayer, nameRules } from "./names.js";
import type { Navigation } from "./navigation.js";
import { board, enter, notify, onKey, pause, whenAnswered } from "./screen.js";
import { isStale, save } from "./shelf.js";
import { currentRecord, newTable, opponent, type Table } from "./table.js";

/** Whether a person has done anything that could be taken back. */
function canUndo({ session, computer }: Table): boolean {
  const [view, { start, moves }] = [session.view(), session.game];
  const sides = [start.sideToMove, opponent(start.sideToMove)];
  const hasChosen = moves.some((move, at) => move !== "pass" && sides[at % 2] !== computer);
  return hasChosen || view.partial_move !== null || view.outcome !== null;
}

function showEnding({ winner, reason }: Outcome, toMove: Side, computer: Side | null): void {
  const words = language.board;
  const verdict = !computer ? "side_wins" : winner === computer ? "computer_wins" : "you_win";
  const why = words[`end_${reason}`].replace("{loser}", words[winner ? opponent(winner) : toMove]);
  byId("verdict").textContent = winner ? say(verdict, { side: words[winner] }) : say("a_draw");
  byId("reason").textContent = `${capitalised(why)}.`;
  byId("no-points").textContent = say(computer ? "no_points_computer" : "no_points_local");
}

function draw(table: Table, go: Navigation): void {
  const { session, computer, choices } = table;
  const [view, record] = [session.view(), currentRecord(table)];
  const [isOver, turns] = [view.outcome !== null, view.turns_until_draw ?? Infinity];
  byId("summary").textContent = sentences(
    `${nameRules(choices)}.`,
    turns <= 20 && !isOver && say("turns_until_draw", { turns }),
  );
  if (view.outcome) showEnding(view.outcome, view.side_to_move, computer);
  if (view.draw_offer)
    byId("offer").ariaLabel = say("offers_draw", { side: language.board[view.draw_offer] });
  reveal({
    ending: isOver,
    offer: view.draw_offer !== null && !computer,
    ...{ hint: !isOver, draw: !isOver, resign: !isOver, again: isOver, "review-ended": isOver },
  });
  const mayAct = !isOver && view.side_to_move !== computer;
  // Only an agreement can end a deadlock fairly, whoever is to move.
  const isStuck = view.prompt === "deadlock";
  enable({
    undo: canUndo(table),
    hint: mayAct && !isStuck,
    draw: (mayAct || isStuck) && !view.draw_offer,
    "look-back": record.mainLine.moves.length > 0,
  });
  showMoves(record, (spot) => go.study({ spot }));
  markMove({ number: record.mainLine.moves.length, path: [] });
}

function describeHint({ move, evaluation: { kind, value }, reasons }: Hint): string {
  const [point] = parseMove(move).captures;
  return sentences(
    move.startsWith("x") && point
      ? say("try_removing", { point })
      : say("try_move", { move: nameMove(move) }),
    kind === "win" && say("wins_by_force", { moves: Math.ceil(value / 2) }),
    kind === "loss" && say("holds_out"),
    reasons[0]?.text,
  );
}

/** If it `follows` another tab, that tab answers for the computer until this one is used. */
export function play(table: Table, go: Navigation, follows = false): void {
  const { session, computer, choices } = table;
  const players = (side: Side) => namePlayer(table, side);
  const shown = enter({
    name: "play",
    source: session,
    players,
    rival: computer,
    listener: hear,
    again: go.play,
  });
  /** Lasts until the game changes, which makes any hint or decision worthless. */
  let turn = new AbortController();
  let isComputerActing = false;

  /** The side of the person who is pressing the buttons. */
  const person = (): Side => (computer ? opponent(computer) : session.view().side_to_move);

  function hear(events: SessionEvent[]): void {
    const isChange = events.some(({ kind }) => kind !== "picked_up" && kind !== "put_down");
    // What the computer has just said must outlast its move.
    if (isChange && !isComputerActing) notify("");
    if (!save(table)) notify(say("not_saved"));
    draw(table, go);
    if (isChange) beginTurn();
  }

  function beginTurn(): void {
    turn.abort();
    [turn, follows] = [new AbortController(), false];
    const { signal } = turn;
    // Several changes may come at once, and the computer answers only the last.
    queueMicrotask(() => signal.aborted || letComputerAct(signal));
  }

  function letComputerAct(signal: AbortSignal): void {
    const view = session.view();
    if (!computer || view.outcome) return;
    if (view.prompt === "deadlock" && !view.draw_offer) notify(say("deadlock"));
    else if (view.side_to_move === computer || view.draw_offer) {
      const decision = ask(["action", session.toJSON(), computer, choices.level], signal);
      whenAnswered(Promise.all([decision, view.draw_offer || pause()]), signal, ([action]) => {
        if (isStale(table)) return;
        if (action?.kind === "decline_draw") notify(say("computer_declines"));
        isComputerActing = true;
        try {
          session.act(action);
        } finally {
          isComputerActing = false;
        }
      });
    }
  }

  function undo(): void {
    if (session.reopen().length > 0) return;
    if (computer) session.undoToTurn(opponent(computer));
    else session.undo();
  }

  function hint(): void {
    beginTurn();
    notify(say("thinking"));
    const found = ask(["hint", session.toJSON(), language.reasons], turn.signal);
    whenAnswered(found, turn.signal, (best) => {
      board.hint = best?.move;
      notify(best ? describeHint(best) : "");
    });
  }

  function answerOffer(answer: "acceptDraw" | "declineDraw"): void {
    const offerer = session.view().draw_offer;
    if (offerer) session[answer](opponent(offerer));
  }

  function resign(): void {
    const side = person();
    const question = say("resign_as", { side: language.board[side] });
    const texts = { question, yes: say("resign"), no: say("play_on") };
    confirm(texts, () => session.view().outcome || session.resign(side), shown);
  }

  function stepBack(): void {
    const number = session.game.moves.findLastIndex((move) => move !== "pass");
    if (number >= 0) go.study({ spot: { number, path: [] } });
  }

  const actions = {
    undo,
    hint,
    resign,
    draw: () => session.offerDraw(person()),
    accept: () => answerOffer("acceptDraw"),
    decline: () => answerOffer("declineDraw"),
    again: () => go.begin(newTable(choices)),
    "review-ended": () => go.study({ reviews: true }),
    "look-back": () => go.study(),
  };
  onClick(actions, shown);
  onKey({ ArrowLeft: stepBack }, shown);
  addEventListener("focus", () => follows && beginTurn(), { signal: shown });
  shown.addEventListener("abort", () => turn.abort());
  draw(table, go);
  if (!follows) beginTurn();
}
