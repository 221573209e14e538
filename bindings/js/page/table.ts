// A game with its players, and keeping it over a reload.

import { GameRecord, Session, type Side } from "merels";

const KEY = "merels.game";
const VERSION = 1;

/** What was chosen for a new game. */
export interface Choices {
  mode: "computer" | "local";
  level: number;
  side: Side | "lot";
  rules: string;
}

export interface Table {
  choices: Choices;
  /** The side that the computer plays. */
  computer: Side | null;
  session: Session;
  /** The tags and comments. Its moves may lag behind the session's. */
  record: GameRecord;
}

export const FIRST_CHOICES: Choices = {
  mode: "computer",
  level: 3,
  side: "white",
  rules: "standard",
};

export function opponent(side: Side): Side {
  return side === "white" ? "black" : "white";
}

export function title(side: Side): "White" | "Black" {
  return side === "white" ? "White" : "Black";
}

export function newTable(choices: Choices): Table {
  const byLot = Math.random() < 0.5 ? "white" : "black";
  const human = choices.side === "lot" ? byLot : choices.side;
  const computer = choices.mode === "computer" ? opponent(human) : null;
  const session = new Session(choices.rules);
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  const tags: Record<string, string> = {
    Date: date.map((it) => `${it}`.padStart(2, "0")).join("."),
  };
  if (computer) {
    session.setLocked(computer, true);
    Object.assign(tags, { [title(human)]: "You", [title(computer)]: `Level ${choices.level}` });
  }
  return { choices, computer, session, record: GameRecord.fromGame(session.game, tags) };
}

export function importedTable(record: GameRecord, choices: Choices): Table {
  const session = new Session(record.toGame());
  return { choices: { ...choices, rules: session.game.rules }, computer: null, session, record };
}

export function save(table: Table): void {
  localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...table }));
}

/** The game that was saved, if any. One that cannot be read is set aside, and then it throws. */
export function load(): Table | null {
  const saved = localStorage.getItem(KEY);
  if (saved === null) return null;
  try {
    const { version, choices, computer, session, record } = JSON.parse(saved);
    if (version !== VERSION) throw new Error(`it is of version ${version}`);
    if (![null, "white", "black"].includes(computer) || !choices.level)
      throw new Error("it has no players");
    return {
      choices,
      computer,
      session: Session.fromJSON(session),
      record: GameRecord.fromJSON(record),
    };
  } catch (error) {
    localStorage.setItem(`${KEY}.unreadable`, saved);
    throw error;
  }
}

/** Calls `listener` when another tab saves, so that neither overwrites the other's moves. */
export function onSavedElsewhere(listener: () => void): void {
  addEventListener("storage", ({ key }) => key === KEY && listener());
}
