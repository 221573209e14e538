// A game with its players.

import { Game, GameRecord, Session, type Side } from "merels";

/** What was chosen for a new game. */
export interface Choices {
  mode: "computer" | "local";
  level: number;
  side: Side | "lot";
  rules: string;
  /** The game that any house rules were laid over. */
  preset?: string;
}

export interface Table {
  choices: Choices;
  /** The side that the computer plays. */
  computer: Side | null;
  session: Session;
  /** The tags and comments. Its moves may lag behind the session's. */
  record: GameRecord;
  /** The game's text as it was imported, or as it ended. Any other game is saved beside that one. */
  kept: string | null;
}

export const FIRST_CHOICES: Choices = {
  mode: "computer",
  level: 3,
  side: "white",
  rules: "standard",
};

export const TAGS = { white: "White", black: "Black" };

export function opponent(side: Side): Side {
  return side === "white" ? "black" : "white";
}

function tableOf(game: Game, parts: Omit<Table, "session" | "kept">): Table {
  const session = new Session(game);
  if (parts.computer) session.setLocked(parts.computer, true);
  return { ...parts, session, kept: null };
}

export function newTable(choices: Choices): Table {
  const byLot = Math.random() < 0.5 ? "white" : "black";
  const human = choices.side === "lot" ? byLot : choices.side;
  const computer = choices.mode === "computer" ? opponent(human) : null;
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  const tags = {
    Date: date.map((it) => `${it}`.padStart(2, "0")).join("."),
    ...(computer && { [TAGS[human]]: "You", [TAGS[computer]]: `Level ${choices.level}` }),
  };
  const game = new Game(choices.rules);
  return tableOf(game, { choices, computer, record: GameRecord.fromGame(game, tags) });
}

export function importedTable(record: GameRecord, last: Choices): Table {
  const choices: Choices = { ...last, mode: "local", rules: record.start.rules, preset: undefined };
  const table = tableOf(record.toGame(), { choices, computer: null, record });
  return { ...table, kept: `${table.session.game}` };
}

/** A new table with the same players, which goes on from `game`. */
export function branchedTable({ choices, computer, record }: Table, game: Game): Table {
  return tableOf(game, { choices, computer, record: record.following(game) });
}

/** The record as the game now stands. An imported one keeps its own result until it is played on. */
export function currentRecord({ record, session }: Pick<Table, "record" | "session">): GameRecord {
  const [game, recorded] = [session.game, record.toGame()];
  // The session has made these itself, and that is not playing on.
  recorded.makeForcedPasses();
  return `${recorded}` === `${game}` ? record : record.following(game);
}

/** Whether only its record says that it is over. */
export function isDeclared(table: Table): boolean {
  return !table.session.view().outcome && currentRecord(table).result !== "*";
}
