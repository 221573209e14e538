// The page: it holds the present game, and joins the screens and the dialogs.

import { Game, GameRecord, init } from "merels";
import { brief } from "./brief.js";
import { Dialog } from "./dialog.js";
import { byId, guardDoubleTaps, make, messageOf, onClick } from "./dom.js";
import { language, say, speak } from "./language.js";
import { shareDialog, takeLinkedRecord } from "./link.js";
import { menuDialog } from "./menu.js";
import { nameRules } from "./names.js";
import type { Navigation } from "./navigation.js";
import { pastDialog } from "./past.js";
import { play } from "./play.js";
import { learnDialog } from "./practice.js";
import { board, notify } from "./screen.js";
import { settings } from "./settings.js";
import { setupDialog } from "./setup.js";
import * as shelf from "./shelf.js";
import { study } from "./study.js";
import * as tables from "./table.js";
import { exportDialog, importDialog } from "./transfer.js";

let table: tables.Table;

const go: Navigation = {
  play: () => (tables.isDeclared(table) ? go.study() : play(table, go)),
  study: (options) => study(table, go, options),
  begin(next) {
    const isSaved = shelf.save(next);
    open(next);
    if (next.computer && next.choices.side === "lot" && next.session.game.moves.length === 0)
      notify(say("lot", { side: language.board[tables.opponent(next.computer)] }));
    if (!isSaved) notify(say("not_saved"));
  },
};

/** A finished game opens to be looked through. */
function open(next: tables.Table): void {
  if (shelf.keyOf(table) !== shelf.keyOf(next)) shelf.dropIfBlank(table);
  table = next;
  if (table.session.view().outcome) go.study();
  else go.play();
  scrollTo(0, 0);
}

function resume(): void {
  table = tables.newTable(tables.FIRST_CHOICES);
  let complaint = "";
  try {
    table = shelf.resume() ?? table;
  } catch (error) {
    complaint = say("unreadable_save", { cause: messageOf(error) });
  }
  go.play();
  if (complaint) notify(complaint);
}

/** Takes up what another tab has played in the present game. */
function catchUp({ type }: Event): void {
  const key = shelf.keyOf(table);
  if (!key || !shelf.isStale(table)) return;
  const isPlaying = board.source === table.session;
  table = shelf.load(key);
  if (isPlaying) play(table, go, type === "storage");
}

function importRecord(record: GameRecord): void {
  go.begin(tables.importedTable(record, table.choices));
}

async function followLink(): Promise<void> {
  try {
    const record = await takeLinkedRecord();
    if (record) importRecord(record);
  } catch (error) {
    notify(messageOf(error));
  }
}

/** The game on the board, which may be a lesson's or a puzzle's. */
function shownGame(): Game {
  return (board.source ?? table.session).game;
}

function listen(): void {
  const openSetup = setupDialog((choices) => go.begin(tables.newTable(choices)));
  const [openExport, openPast, openShare] = [exportDialog(), pastDialog(open), shareDialog()];
  const rulesDialog = new Dialog("rules");
  onClick({
    "show-setup": () => openSetup(table.choices),
    "show-menu": menuDialog(),
    "show-learn": learnDialog(go),
    "show-past": () => openPast(table),
    "show-import": importDialog(importRecord),
    "show-export": () => openExport(tables.currentRecord(table)),
    "show-share"() {
      const position = GameRecord.fromGame(new Game(shownGame().position));
      return openShare({ game: tables.currentRecord(table), position });
    },
    "show-rules"() {
      const { rules } = shownGame();
      byId("rules-title").textContent = nameRules(
        rules === table.choices.rules ? table.choices : { rules },
      );
      byId("rule-list").replaceChildren(...brief(rules).map((it) => make("li", {}, it)));
      rulesDialog.open();
    },
  });
  // A page that the browser has frozen hears of no change.
  for (const type of ["storage", "focus", "pageshow"]) addEventListener(type, catchUp);
  addEventListener("hashchange", followLink);
  guardDoubleTaps();
}

// English will do if another language cannot be fetched.
const spoken = speak([settings().language, ...navigator.languages]).catch(reportError);
Promise.all([init(), spoken]).then(
  () => {
    listen();
    resume();
    return followLink();
  },
  (error) => notify(say("not_loaded", { cause: messageOf(error) })),
);
