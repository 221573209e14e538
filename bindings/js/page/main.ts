// The page: it joins the board, the panel, the dialogs and the computer.

import "merels/board";
import { init, moveParts, type Side } from "merels";
import type { MerelsBoard } from "merels/board";
import { brief } from "./brief.js";
import { decide, findHint } from "./computer.js";
import { byId, Dialog, make, messageOf } from "./dom.js";
import { currentRecord, notify, showPanel } from "./panel.js";
import { setupDialog } from "./setup.js";
import * as tables from "./table.js";
import { exportDialog, importDialog } from "./transfer.js";

/** The computer's least time for a move, so that the eye can follow. */
const PAUSE_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 550;

const board = byId<MerelsBoard>("board");
let table: tables.Table;
let unsubscribe = () => {};
/** Counts changes, so that an answer to an earlier game is dropped. */
let revision = 0;

/** Passes on the computer's answer if the game is still as it was. */
function whenAnswered<Answer>(question: Promise<Answer>, use: (answer: Answer) => void): void {
  const asked = revision;
  question
    .then((answer) => asked === revision && use(answer))
    .catch((error) => notify(messageOf(error)));
}

function refresh(): void {
  const asked = ++revision;
  showPanel(table);
  // Several changes may come at once, and the computer answers only the last.
  queueMicrotask(() => asked === revision && letComputerAct());
}

function letComputerAct(): void {
  const { session, computer, choices } = table;
  const view = session.view();
  if (!computer || view.outcome) return;
  if (view.prompt === "deadlock" && !view.draw_offer) {
    notify("Press Draw, and the computer will agree.");
  } else if (view.side_to_move === computer || view.draw_offer) {
    const pause = new Promise((resume) => setTimeout(resume, view.draw_offer ? 0 : PAUSE_MS));
    whenAnswered(Promise.all([decide(session, computer, choices.level), pause]), ([action]) => {
      session.act(action);
      if (action?.kind === "decline_draw") notify("The computer declines the draw.");
    });
  }
}

function save(): void {
  try {
    tables.save(table);
  } catch (error) {
    notify(`This game cannot be saved, so a reload would lose it. ${messageOf(error)}`);
  }
}

function sit(next: tables.Table): void {
  unsubscribe();
  table = next;
  board.session = table.session;
  notify("");
  unsubscribe = table.session.subscribe(([first]) => {
    if (first?.kind === "ignored") return;
    if (first?.kind !== "picked_up" && first?.kind !== "put_down") notify("");
    save();
    refresh();
  });
  refresh();
}

function begin(next: tables.Table): void {
  sit(next);
  scrollTo(0, 0);
  if (next.computer && next.choices.side === "lot") {
    notify(`The lot gives you ${tables.title(tables.opponent(next.computer))}.`);
  }
  save();
}

function resume(): void {
  try {
    sit(tables.load() ?? tables.newTable(tables.FIRST_CHOICES));
  } catch (error) {
    sit(tables.newTable(tables.FIRST_CHOICES));
    notify(`The saved game could not be opened, so this is a new one. ${messageOf(error)}`);
  }
}

/** The side of the person who is pressing the buttons. */
function person(): Side {
  return table.computer ? tables.opponent(table.computer) : table.session.view().side_to_move;
}

function undo(): void {
  const { session, computer } = table;
  if (session.reopen().length > 0) return;
  if (computer) session.undoToTurn(tables.opponent(computer));
  else session.undo();
}

function hint(): void {
  notify("Thinking…");
  whenAnswered(findHint(table.session), (best) => {
    board.hint = best?.move;
    if (!best) return;
    const { kind, value } = best.evaluation;
    const outlook = {
      win: ` It wins by force in ${Math.ceil(value / 2)}.`,
      loss: " It holds out longest.",
      estimate: "",
    };
    const parts = moveParts(best.move);
    const advice = parts.kind === "removal" ? `removing ${parts.captures[0]}` : best.move;
    const reason = best.reasons[0] ? ` ${best.reasons[0].text}` : "";
    notify(`Try ${advice}.${outlook[kind]}${reason}`);
  });
}

function answerOffer(accepts: boolean): void {
  const { session } = table;
  const offerer = session.view().draw_offer;
  if (offerer) session[accepts ? "acceptDraw" : "declineDraw"](tables.opponent(offerer));
  board.focus();
}

function listen(): void {
  const openSetup = setupDialog((choices) => begin(tables.newTable(choices)));
  const openImport = importDialog((record) => begin(tables.importedTable(record, table.choices)));
  const openExport = exportDialog();
  const rules = new Dialog("rules");
  const resignation = new Dialog("resignation", () => {
    if (!table.session.view().outcome) table.session.resign(person());
  });
  const actions = {
    undo,
    hint,
    draw: () => table.session.offerDraw(person()),
    accept: () => answerOffer(true),
    decline: () => answerOffer(false),
    resign() {
      byId("resignation-title").textContent = `Resign as ${tables.title(person())}?`;
      resignation.open();
    },
    again() {
      begin(tables.newTable(table.choices));
      board.focus();
    },
    "show-setup": () => openSetup(table.choices),
    "show-import": openImport,
    "show-export": () => openExport(currentRecord(table)),
    "show-rules"() {
      byId("rule-list").replaceChildren(
        ...brief(table.session.game.rules).map((it) => make("li", {}, it)),
      );
      rules.open();
    },
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  tables.onSavedElsewhere(resume);
}

// Without this, the board would start a game of its own.
board.view = null;
init().then(
  () => {
    resume();
    listen();
  },
  (error) => notify(`The game could not be loaded. ${messageOf(error)}`),
);
