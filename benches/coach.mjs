// How long the coach takes in WebAssembly.

import { Bot, Game, init, puzzles, review } from "../bindings/js/dist/node.js";

function timed(work) {
  const began = performance.now();
  work();
  return performance.now() - began;
}

function longGame() {
  for (let seed = 0; ; seed++) {
    const [game, bot] = [new Game(), new Bot("level:6", seed)];
    while (game.moves.length < 136 && !game.outcome) game.play(bot.choose(game));
    if (game.moves.length === 136) return game;
  }
}

await init();
const times = Array.from({ length: 500 }, (_, seed) => timed(() => puzzles({ count: 1, seed })));
const mean = times.reduce((sum, time) => sum + time) / times.length;
const [first, longest] = [times[0], Math.max(...times)].map(Math.round);
console.log(
  `One puzzle from a seed: first ${first} ms, mean ${Math.round(mean)}, longest ${longest} (target 500).`,
);
const game = longGame();
console.log(`The default reviews 136 moves in ${Math.round(timed(() => review(game)))} ms.`);
