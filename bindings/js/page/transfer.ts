// The dialogs that import and export PGN.

import { type GameRecord, readRecords } from "merels";
import { byId, Dialog, make, messageOf } from "./dom.js";

/** More would stall the page, and overfill its storage. */
const MOST_BYTES = 1_000_000;
const TOO_LARGE = "That is over 1 MB. Cut out the game that you want.";
const PROBLEMS_SHOWN = 3;

/** Gives the function that opens it. */
export function importDialog(take: (record: GameRecord) => void): () => void {
  let [records, problems]: [GameRecord[], string[]] = [[], []];
  const dialog = new Dialog("import", () => {
    const record = records[which.selectedIndex];
    if (!record) throw new Error(problems[0] ?? "There is no game to import.");
    take(record);
  });
  const [text, file] = [dialog.field<HTMLTextAreaElement>("text"), dialog.field("file")];
  const which = dialog.field<HTMLSelectElement>("game");

  function read(source: string | null): void {
    problems = source === null ? [TOO_LARGE] : [];
    records = readRecords(source ?? "", {
      onError: (error) => problems.push(messageOf(error)),
      onWarning: (message, line) => problems.push(`Line ${line}: ${message}`),
    });
    const name = (record: GameRecord, at: number) =>
      `${at + 1}. ${record.tag("White") ?? "?"} v ${record.tag("Black") ?? "?"} (${record.result})`;
    which.replaceChildren(...records.map((record, at) => new Option(name(record, at))));
    byId("which").hidden = records.length < 2;
    const more = problems.length - PROBLEMS_SHOWN;
    dialog.complain(
      [...problems.slice(0, PROBLEMS_SHOWN), more > 0 ? `And ${more} more.` : ""].join("\n").trim(),
    );
  }

  text.addEventListener("input", () => read(text.value.length > MOST_BYTES ? null : text.value));
  file.addEventListener("change", async () => {
    const [chosen] = file.files ?? [];
    if (!chosen) return;
    text.value = "";
    read(chosen.size > MOST_BYTES ? null : "");
    if (chosen.size > MOST_BYTES) return;
    try {
      text.value = new TextDecoder("utf-8", { fatal: true }).decode(await chosen.arrayBuffer());
      read(text.value);
    } catch {
      problems = ["That file cannot be read as UTF-8. Save it so, or paste its text."];
      dialog.complain(problems.join());
    }
  });
  return () => {
    dialog.form.reset();
    read("");
    dialog.open();
  };
}

/** Gives the function that opens it. */
export function exportDialog(): (record: GameRecord) => void {
  const dialog = new Dialog("export", () => {
    const href = `data:application/x-chess-pgn;charset=utf-8,${encodeURIComponent(dialog.field("text").value)}`;
    make("a", { href, download: "game.pgn" }).click();
  });
  return (record) => {
    dialog.field("text").value = record.toPGN();
    dialog.open();
    dialog.field("text").select();
  };
}
