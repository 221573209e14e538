import { count, prose, refuse, text } from "./arguments.js";
import { caller, library, open } from "./call.js";
import { checked, json, known, type Shape } from "./data.js";
import { Game } from "./game.js";
import { GLICKO2, MILL } from "./generated/facts.js";
import { RawObject } from "./generated/merels.js";
import type {
  Award,
  BySide,
  Match,
  Mode,
  RatingSystem,
  Settlement,
  Standing,
  Title,
} from "./types.js";

const call = caller<"Ladder">();

// No field of a standing is optional, since a misspelt `row.rating` would reset the rating.
const STANDING: Shape = { lists: ["badges"] };
const MATCH: Shape = { lists: [], optional: ["abandoned", "time"] };
const TITLE: Shape = { lists: [], optional: ["badge", "id"] };
const RATINGS: Shape = { lists: [] };

function checkedMatch(match: Match): Match {
  if (!Number.isInteger(match?.time ?? 0)) refuse("time", "whole seconds", match.time);
  return checked(match, "match", MATCH);
}

/** The match that a finished game was. */
export function matchOf(game: Game, mode: Mode): Match {
  return library({ kind: "match_of", mode: text(mode, "mode") as Mode }, Game.raw(game));
}

/** The standings after a match, and what to announce. What a standing lacks is a newcomer's. */
export function settle(
  before: BySide<Partial<Standing>>,
  match: Match,
  options: { title?: Title; ratings?: RatingSystem } = {},
): Settlement {
  const { title = MILL, ratings = GLICKO2 } = known(options, "title", "ratings");
  return library({
    kind: "settle",
    title: checked(title, "title", TITLE),
    ratings: checked(ratings, "ratings", RATINGS),
    before: checked(before, "before", STANDING),
    match: checkedMatch(match),
  });
}

/** The standings of all players in all titles. */
export class Ladder {
  // A program has few, and they are too large to save and load at a whim, so they have no slot.
  readonly #raw: RawObject;

  constructor(ratings?: RatingSystem);
  /** @internal */
  constructor(raw: RawObject);
  constructor(from: RatingSystem | RawObject = GLICKO2) {
    this.#raw =
      from instanceof RawObject
        ? from
        : open({ kind: "ladder", ratings: checked(from, "ratings", RATINGS) });
    Object.freeze(this);
  }

  /** Takes what `toJSON` gave, or its text. */
  static fromJSON(saved: object | string): Ladder {
    return new Ladder(open({ kind: "saved_ladder", saved: json(saved, "saved") }));
  }

  /** Its titles by id. It begins with the Mill. */
  get titles(): Record<string, Title> {
    return Object.fromEntries(call(this.#raw, { kind: "titles" }).map((it) => [it.id, it]));
  }

  addTitle(title: Title): void {
    call(this.#raw, { kind: "add_title", title: checked(title, "title", TITLE) });
  }

  /** Settles a match. Recording it again under the same id pays nothing. */
  record(id: string, players: BySide<string>, match: Match, title: string = MILL.id): Award[] {
    const [white, black] = [prose(players?.white, "white"), prose(players?.black, "black")];
    const played = { id: prose(id, "id"), white, black, match: checkedMatch(match) };
    return call(this.#raw, { kind: "record", ...played, title });
  }

  standing(player: string, title: string = MILL.id): Standing {
    return call(this.#raw, { kind: "standing", player: prose(player, "player"), title });
  }

  setStanding(player: string, standing: Partial<Standing>, title: string = MILL.id): void {
    const given = {
      player: prose(player, "player"),
      standing: checked(standing, "standing", STANDING),
    };
    call(this.#raw, { kind: "set_standing", ...given, title });
  }

  /** Players and their standings, the best first. */
  leaderboard(
    options: { title?: string; by?: "rating" | "points"; limit?: number } = {},
  ): [string, Standing][] {
    const { title, by, limit } = known(options, "title", "by", "limit");
    // JSON would turn NaN into null, which is no limit.
    if (limit !== undefined) count(limit, "limit");
    return call(this.#raw, { kind: "leaderboard", title, by, limit });
  }

  toJSON(): object {
    return call(this.#raw, { kind: "save" }) as object;
  }
}
