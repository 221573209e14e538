// The dialogs that import and export PGN.

import { type GameRecord, readRecords } from "merels";
import { Dialog } from "./dialog.js";
import { byId, capitalised, make, messageOf } from "./dom.js";
import { isolated, language, say } from "./language.js";
import { nameResult, tagOf } from "./names.js";

/** More would stall the page, and overfill its storage. */
export const MOST_BYTES = 1_000_000;
const PROBLEMS_SHOWN = 3;

function firstFew(lines: string[]): string {
  const count = lines.length - PROBLEMS_SHOWN;
  return [
    ...lines.slice(0, PROBLEMS_SHOWN),
    ...(count > 0 ? [say("and_more", { count })] : []),
  ].join("\n");
}

/** Enough to tell it from the others of a file, even if it has no tags. */
function describe(record: GameRecord, at: number): string {
  const white = tagOf(record, "White") ?? language.board.white;
  const black = tagOf(record, "Black") ?? language.board.black;
  const { moves } = record.mainLine;
  const parts = [
    `${at + 1}. ${say("players", { white, black })}`,
    nameResult(record.result),
    say("move_count", { count: Math.ceil(moves.length / 2) }),
    ...["Date", "Event", "Round"].map((name) => tagOf(record, name)),
    moves
      .slice(0, 4)
      .map(({ move }) => move)
      .join(" "),
  ];
  return parts.filter(Boolean).map(isolated).join(" · ");
}

/** Gives the function that opens it. */
export function importDialog(take: (record: GameRecord) => void): () => void {
  let [records, errors]: [GameRecord[], string[]] = [[], []];
  let warnings = new Map<GameRecord, string[]>();
  const dialog = new Dialog("import", () => {
    const record = records[which.selectedIndex];
    if (!record) throw new Error(firstFew(errors) || say("no_game_to_import"));
    take(record);
  });
  const [text, file] = [dialog.field<HTMLTextAreaElement>("text"), dialog.field("file")];
  const which = dialog.field<HTMLSelectElement>("game");

  function showWarnings(): void {
    const own = warnings.get(records[which.selectedIndex] as GameRecord) ?? [];
    byId("import-notes").textContent =
      own.length > 0 ? `${say("can_be_imported")}\n${firstFew(own)}` : "";
  }

  function read(source: string, refusal?: string): void {
    [errors, warnings] = [refusal ? [refusal] : [], new Map()];
    records = readRecords(source, {
      onError: (error) => errors.push(say("left_out", { cause: messageOf(error) })),
      onWarning(message, _, record) {
        if (!warnings.has(record)) warnings.set(record, []);
        warnings.get(record)?.push(isolated(capitalised(message)));
      },
    });
    which.replaceChildren();
    for (const [at, record] of records.entries()) which.add(new Option(describe(record, at)));
    byId("which").hidden = records.length < 2;
    dialog.complain(firstFew(errors));
    showWarnings();
  }

  which.addEventListener("change", showWarnings);
  text.addEventListener("input", () =>
    text.value.length > MOST_BYTES ? read("", say("too_large")) : read(text.value),
  );
  file.addEventListener("change", async () => {
    const [chosen] = file.files ?? [];
    if (!chosen) return;
    text.value = "";
    if (chosen.size > MOST_BYTES) return read("", say("too_large"));
    read("");
    try {
      text.value = new TextDecoder("utf-8", { fatal: true }).decode(await chosen.arrayBuffer());
    } catch {
      return read("", say("not_utf8"));
    }
    read(text.value);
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
