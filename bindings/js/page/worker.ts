// All thinking happens here, so that the page never stalls.

import { Analyst, Bot, Game, type Hint, init, type Move, type SavedGame } from "merels";

export interface Question {
  id: number;
  game: SavedGame;
  /** With a level, its move is wanted. Without, every move's worth is. */
  level?: number;
}

export interface Answer {
  id: number;
  move?: Move | null;
  hints?: Hint[];
  error?: string;
}

const ALL_MOVES = 1000;

async function answer({ id, game: saved, level }: Question): Promise<Answer> {
  await init();
  const game = Game.fromJSON(saved);
  if (level) return { id, move: new Bot(`level:${level}`).choose(game) };
  return { id, hints: new Analyst("search:ms=500").analyse(game, ALL_MOVES).hints };
}

addEventListener("message", ({ data }: MessageEvent<Question>) => {
  answer(data).then(
    (found) => postMessage(found),
    (error) => postMessage({ id: data.id, error: String(error) }),
  );
});
