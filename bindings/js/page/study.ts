// The screen that steps through a game, tries other moves, and shows its review.

import { Cursor, type GameReview, type Review, type Side } from "merels";
import { ask } from "./computer.js";
import { byId, enable, onClick, reveal } from "./dom.js";
import { numberAt, showGraph } from "./graph.js";
import { isolated, language, say, sentences } from "./language.js";
import { markMove, nameMove, numberMove, type Spot, showMoves } from "./moves.js";
import { namePlayer, nameRules } from "./names.js";
import type { Navigation } from "./navigation.js";
import { board, enter, notify, onKey, whenAnswered } from "./screen.js";
import { branchedTable, currentRecord, isDeclared, type Table } from "./table.js";

/** The latest review, which serves again for the same game in the same language. */
let latest: { subject: string; review: GameReview } | undefined;

function describeMove(move: string, judged: Review | undefined): string {
  if (!judged?.slip) return sentences(`${isolated(move)}.`, judged?.played.reasons[0]?.text);
  return sentences(
    say(`is_${judged.slip}`, { move }),
    ...judged.reasons.slice(0, 2).map((reason) => reason.text),
    say("better_was", { move: nameMove(judged.best.move) }),
    judged.reasons.length === 0 && judged.best.reasons[0]?.text,
  );
}

function describeAccuracy({ accuracy }: GameReview): string {
  const share = (side: Side) => (accuracy[side] === null ? "–" : `${Math.round(accuracy[side])}%`);
  return say("accuracy", { white: share("white"), black: share("black") });
}

export function study(
  table: Table,
  go: Navigation,
  { spot, reviews }: { spot?: Spot; reviews?: boolean } = {},
): void {
  const [record, isOnlyARecord] = [currentRecord(table), isDeclared(table)];
  const [cursor, game] = [new Cursor(record), record.toGame()];
  const goTo = ({ number, path }: Spot) => cursor.goTo(number, path);
  if (spot) goTo(spot);
  else cursor.toEnd();
  const players = (side: Side) => namePlayer(table, side);
  const shown = enter({ name: "study", source: cursor, players, listener: draw, again });
  const subject = `${document.documentElement.lang} ${game}`;
  let review = latest?.subject === subject ? latest.review : undefined;
  /** The review that is under way. */
  let work: AbortController | undefined;

  function again(): void {
    if (cursor.place().is_trying) cursor.leave();
    study(table, go, { spot: cursor.place(), reviews: !!(review ?? work) });
  }

  /** The last move that was chosen, since a place lies past any forced passes. */
  function lastChoice(): { number: number; move?: string; judged?: Review } {
    const [{ moves }, { path, is_trying }] = [cursor.game, cursor.place()];
    const at = moves.findLastIndex((move) => move !== "pass");
    const judged = path.length === 0 && !is_trying ? review?.moves[at] : undefined;
    return { number: at + 1, move: moves[at], judged };
  }

  function draw(): void {
    const [place, view, { number, move, judged }] = [cursor.place(), cursor.view(), lastChoice()];
    const isAside = place.is_trying || place.path.length > 0;
    const isSlip = !!judged?.slip && !view.partial_move;
    notify(
      sentences(
        move ? describeMove(`${numberMove(record, number)} ${move}`, judged) : say("the_start"),
        place.is_trying && say("trying"),
        ...place.comments.map(isolated),
      ),
    );
    board.hint = isSlip ? judged.best.move : null;
    if (!place.is_trying) markMove({ number, path: place.path });
    showGraph(review, Math.min(place.path[0]?.number ?? Infinity, place.number));
    byId("accuracy").textContent = review ? describeAccuracy(review) : "";
    reveal({
      return: isAside,
      "end-study": !isAside,
      review: !review && !work && game.moves.length > 0,
      "stop-review": !!work,
      progress: !!work,
      better: isSlip,
      findings: !!(review ?? work),
    });
    const [hasPast, hasNext] = [number > 0 || !!view.partial_move, place.next_move !== null];
    enable({ first: hasPast, back: hasPast, forward: hasNext, last: hasNext });
    enable({ "end-study": !isOnlyARecord, branch: !view.outcome });
  }

  function startReview(mayMove: boolean): void {
    const [mine, from] = [new AbortController(), cursor.view()];
    const showProgress = (value: number) => Object.assign(byId("progress"), { value });
    work = mine;
    showProgress(0);
    draw();
    const found = ask(["review", game.toJSON(), language.reasons], mine.signal, showProgress);
    const ended = found.finally(() => {
      if (work === mine) work = undefined;
      if (!shown.aborted) draw();
    });
    whenAnswered(ended, mine.signal, (finished) => {
      [review, latest] = [finished, { subject, review: finished }];
      showMoves(record, goTo, review);
      // Someone who has begun to look around is left where they are.
      if (review.turning_point && mayMove && cursor.view() === from)
        cursor.goTo(review.turning_point);
      draw();
    });
  }

  function playBetter(): void {
    const { judged } = lastChoice();
    if (!judged) return;
    cursor.back();
    cursor.play(judged.best.move);
  }

  const steps = {
    first: () => cursor.toStart(),
    back: () => cursor.back(),
    forward: () => cursor.forward(),
    last: () => cursor.toEnd(),
  };
  const actions = {
    ...steps,
    return: () => cursor.leave(),
    "end-study": go.play,
    review: () => startReview(true),
    "stop-review": () => work?.abort(),
    better: playBetter,
    branch: () => go.begin(branchedTable(table, cursor.game)),
  };
  onClick(actions, shown);
  onKey(
    { Home: steps.first, ArrowLeft: steps.back, ArrowRight: steps.forward, End: steps.last },
    shown,
  );
  const options = { signal: shown };
  byId("graph").addEventListener(
    "click",
    (event) => review && cursor.goTo(numberAt(event, review)),
    options,
  );
  // The arrows would otherwise go on to walk the board's points.
  board.addEventListener("pointerup", () => byId("said").focus({ preventScroll: true }), options);
  shown.addEventListener("abort", () => work?.abort());

  byId("summary").textContent = sentences(
    `${nameRules(table.choices)}.`,
    isOnlyARecord && say("recorded_as", { result: record.result }),
  );
  showMoves(record, goTo, review);
  if (reviews && !review && game.moves.length > 0) startReview(!spot);
  else draw();
}
