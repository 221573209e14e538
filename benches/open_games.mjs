// What a move costs in JavaScript, by how many games are open. They take their moves in turn.

import { execFileSync } from "node:child_process";
import { Bot, Game, init, Session } from "../bindings/js/dist/node.js";

const RULES = "standard,quiet_limit=0";
const [FEW, MANY] = [20, 20_000];
const [TIMED_ROUNDS, TIMED_MOVES] = [20, 400_000];

function movesOfAGame(length) {
  for (let seed = 0; ; seed++) {
    const [game, bot] = [new Game(RULES), new Bot("random", seed)];
    while (!game.isOver && game.moves.length < length) game.play(bot.choose(game));
    if (!game.isOver) return game.moves;
  }
}

/** Microseconds for each of the last moves of games of this length. */
function measure(Table, open, length) {
  const moves = movesOfAGame(length);
  const [early, late] = [moves.slice(0, -TIMED_ROUNDS), moves.slice(-TIMED_ROUNDS)];
  const tables = Array.from({ length: open }, () => new Table(RULES));
  for (const move of early) for (const table of tables) table.play(move);
  let spent = 0;
  for (let played = 0; played < TIMED_MOVES; played += open * TIMED_ROUNDS) {
    if (played > 0) for (const _ of late) for (const table of tables) table.undo();
    const begun = performance.now();
    for (const move of late) for (const table of tables) table.play(move);
    spent += performance.now() - begun;
  }
  return (1000 * spent) / TIMED_MOVES;
}

const [kind, ...counts] = process.argv.slice(2);
if (kind) {
  await init();
  console.log(measure({ Game, Session }[kind], ...counts.map(Number)));
} else {
  // A process each, so that none inherits another's memory.
  const run = (...words) => Number(execFileSync(process.execPath, [process.argv[1], ...words]));
  for (const kind of ["Game", "Session"]) {
    for (const length of [20, 200]) {
      const [few, many] = [FEW, MANY].map((open) => run(kind, open, length));
      const costs = `${few.toFixed(2)} µs with ${FEW} open, and ${many.toFixed(2)} with ${MANY}`;
      const ratio = `${(many / few).toFixed(2)} times (target 2)`;
      console.log(`A move in a ${kind} of ${length} moves: ${costs}: ${ratio}.`);
    }
  }
}
