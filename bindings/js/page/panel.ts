// All that is shown beside the board.

import type { GameRecord, Outcome, Side } from "merels";
import { ENGLISH } from "merels/board";
import { byId } from "./dom.js";
import { showMoves } from "./moves.js";
import { nameRules } from "./setup.js";
import { opponent, type Table, title } from "./table.js";

export function notify(message: string): void {
  byId("notice").textContent = message;
}

/** The record as the game now stands. An imported one keeps its own result until it is played on. */
export function currentRecord({ record, session }: Table): GameRecord {
  const [game, recorded] = [session.game, record.toGame()];
  // The session has made these itself, and that is not playing on.
  recorded.makeForcedPasses();
  return `${recorded}` === `${game}` ? record : record.following(game);
}

/** Whether a person has done anything that could be taken back. */
export function canUndo({ session, computer }: Table): boolean {
  const [view, { start, moves }] = [session.view(), session.game];
  const sides = [start.sideToMove, opponent(start.sideToMove)];
  const hasChosen = moves.some((move, at) => move !== "pass" && sides[at % 2] !== computer);
  return hasChosen || view.partial_move !== null || view.outcome !== null;
}

function showEnding({ winner, reason }: Outcome, toMove: Side, computer: Side | null): void {
  const against = winner === computer ? "The computer wins" : "You win";
  const verdict = winner ? (computer ? against : `${title(winner)} wins`) : "A draw";
  const why = ENGLISH[`end_${reason}`].replace(
    "{loser}",
    title(winner ? opponent(winner) : toMove),
  );
  byId("verdict").textContent = verdict;
  byId("reason").textContent = `${why.charAt(0).toUpperCase()}${why.slice(1)}.`;
  byId("no-points").textContent =
    `Games ${computer ? "against the computer" : "on one device"} earn no points.`;
}

export function showPanel(table: Table): void {
  const { session, computer } = table;
  const [view, record] = [session.view(), currentRecord(table)];
  for (const side of ["white", "black"] as const) {
    const name = record.tag(title(side));
    byId(`${side}-name`).textContent = name && name !== "?" ? name : title(side);
  }
  const left = view.turns_until_draw ?? Infinity;
  const warning = left <= 20 && !view.outcome ? ` Turns until a draw: ${left}.` : "";
  const declared = !view.outcome && record.result !== "*" ? ` Recorded as ${record.result}.` : "";
  byId("summary").textContent = `${nameRules(session.game.rules)}.${warning}${declared}`;

  const isNewEnding = view.outcome !== null && byId("ending").hidden;
  byId("ending").hidden = !view.outcome;
  if (view.outcome) showEnding(view.outcome, view.side_to_move, computer);
  if (isNewEnding) byId("ending").scrollIntoView({ block: "nearest" });
  byId("offer").hidden = !view.draw_offer || computer !== null;
  if (view.draw_offer) byId("offer-text").textContent = `${title(view.draw_offer)} offers a draw`;

  const mayAct = !view.outcome && view.side_to_move !== computer;
  // Only an agreement can end a deadlock fairly, whoever is to move.
  const isStuck = view.prompt === "deadlock";
  const enabled = {
    undo: canUndo(table),
    hint: mayAct && !isStuck,
    draw: (mayAct || isStuck) && !view.draw_offer,
    resign: !view.outcome,
  };
  for (const [id, is] of Object.entries(enabled)) byId<HTMLButtonElement>(id).disabled = !is;
  showMoves(record);
}
