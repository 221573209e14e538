import { count, refuse, text } from "./arguments.js";
import { core } from "./core.js";
import { json, known, type Shape } from "./data.js";
import { Game } from "./game.js";
import { GLICKO2, MILL } from "./generated/facts.js";
import { RawLadder } from "./generated/merels.js";
import type { BySide, GameResult, Side } from "./types.js";

/** One of a host's rated games, with the points that it pays. */
export interface Title {
  id: string;
  win: number;
  draw: number;
  loss: number;
  /** A badge is known by its `id`, so that its name can change. */
  badge?: { id?: string; name: string; wins: number } | null;
}

/** A player's standing in one title. The first four fields are shared by all titles. */
export interface Standing {
  rating: number;
  deviation: number;
  volatility: number;
  last_played: number | null;
  points: number;
  wins: number;
  draws: number;
  losses: number;
  badges: string[];
}

export type RatingSystem =
  { kind: "glicko2"; idle_period: number } | { kind: "elo"; k: number } | { kind: "none" };

/** Only an online match counts. */
export type Mode = "online" | "computer" | "local";

export interface Match {
  result: GameResult;
  mode: Mode;
  /** Whether the loser left. */
  abandoned?: boolean;
  /** When it ended, in whole seconds since any fixed moment. */
  time?: number | null;
}

/** Something to announce. */
export type Award =
  | { kind: "points"; side: Side; points: number }
  | { kind: "badge"; side: Side; name: string }
  | { kind: "rating"; side: Side; before: number; after: number };

export interface Settlement {
  standings: BySide<Standing>;
  awards: Award[];
}

// No field of a standing is optional, since a misspelt `row.rating` would reset the rating.
const STANDING: Shape = { lists: ["badges"] };
const MATCH: Shape = { lists: [], optional: ["abandoned", "time"] };
const TITLE: Shape = { lists: [], optional: ["badge", "id"] };
const RATINGS: Shape = { lists: [] };

function matchJSON(match: Match): string {
  if (!Number.isInteger(match?.time ?? 0)) refuse("time", "whole seconds", match.time);
  return json(match, "match", MATCH);
}

/** The match that a finished game was. */
export function matchOf(game: Game, mode: Mode): Match {
  return JSON.parse(core().match_of(Game.raw(game), text(mode, "mode")));
}

/** The standings after a match, and what to announce. What a standing lacks is a newcomer's. */
export function settle(
  before: BySide<Partial<Standing>>,
  match: Match,
  options: { title?: Title; ratings?: RatingSystem } = {},
): Settlement {
  const { title = MILL, ratings = GLICKO2 } = known(options, "title", "ratings");
  const terms = [json(title, "title", TITLE), json(ratings, "ratings", RATINGS)] as const;
  return JSON.parse(core().settle(...terms, json(before, "before", STANDING), matchJSON(match)));
}

/** The standings of all players in all titles. */
export class Ladder {
  // A program has few, and they are too large to save and load at a whim, so they have no slot.
  readonly #raw: RawLadder;

  constructor(ratings?: RatingSystem);
  /** @internal */
  constructor(raw: RawLadder);
  constructor(from: RatingSystem | RawLadder = GLICKO2) {
    this.#raw =
      from instanceof RawLadder ? from : core().RawLadder.rated_by(json(from, "ratings", RATINGS));
    Object.freeze(this);
  }

  /** Takes what `toJSON` gave, or its text. */
  static fromJSON(saved: object | string): Ladder {
    return new Ladder(core().RawLadder.load(json(saved, "saved")));
  }

  addTitle(title: Title): void {
    this.#raw.add_title(json(title, "title", TITLE));
  }

  /** Settles a match. Recording it again under the same id pays nothing. */
  record(id: string, players: BySide<string>, match: Match, title: string = MILL.id): Award[] {
    const ids = [text(id, "id"), text(title, "title")] as const;
    const names = [text(players?.white, "white"), text(players?.black, "black")] as const;
    return JSON.parse(this.#raw.record(...ids, ...names, matchJSON(match)));
  }

  standing(player: string, title: string = MILL.id): Standing {
    return JSON.parse(this.#raw.standing(text(title, "title"), text(player, "player")));
  }

  setStanding(player: string, standing: Partial<Standing>, title: string = MILL.id): void {
    this.#raw.set_standing(
      text(title, "title"),
      text(player, "player"),
      json(standing, "standing", STANDING),
    );
  }

  /** Players and their standings, the best first. */
  leaderboard(
    options: { title?: string; by?: "rating" | "points"; limit?: number } = {},
  ): [string, Standing][] {
    const given = known(options, "title", "by", "limit");
    const { title = MILL.id, by = "rating", limit = 2 ** 32 - 1 } = given;
    return JSON.parse(
      this.#raw.leaderboard(text(title, "title"), text(by, "by"), count(limit, "limit")),
    );
  }

  toJSON(): object {
    return JSON.parse(this.#raw.save());
  }
}
