// The dialog that lists past games.

import { confirm, Dialog } from "./dialog.js";
import { byId, make, messageOf } from "./dom.js";
import { isolated, say } from "./language.js";
import { namePlayer, nameResult, nameRules } from "./names.js";
import { keyOf, list, load, movesOf, type Saved } from "./shelf.js";
import * as store from "./store.js";
import type { Table } from "./table.js";

function describe(saved: Saved): [title: string, details: string] {
  const [white, black] = [namePlayer(saved, "white"), namePlayer(saved, "black")];
  const when = new Date(saved.time).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const details = [
    nameResult(saved.result),
    say("move_count", { count: Math.ceil(movesOf(saved) / 2) }),
    nameRules(saved.choices),
    ...(saved.time ? [when] : []),
  ];
  return [say("players", { white, black }), details.map(isolated).join(" · ")];
}

/** Gives the function that opens it, given the present game. */
export function pastDialog(open: (table: Table) => void): (present: Table) => void {
  const dialog = new Dialog("past");

  function choose(key: string): void {
    try {
      open(load(key));
      dialog.close();
    } catch (error) {
      dialog.complain(say("unreadable_game", { cause: messageOf(error) }));
    }
  }

  function row(key: string, saved: Saved | null, isPresent: boolean): HTMLElement {
    const [title, details] = saved ? describe(saved) : [say("unreadable_title"), ""];
    const note = make("span", { className: "muted" }, details);
    const opener = make(
      "button",
      { type: "button", onclick: () => choose(key), ariaCurrent: isPresent ? "true" : null },
      make("span", {}, title),
      note,
    );
    const texts = {
      question: say("delete_game", { title: details ? `${title} (${details})` : title }),
      yes: say("delete"),
      no: say("cancel"),
    };
    function remove(): void {
      store.remove(key);
      note.textContent = `${say("deleted")} · ${details}`;
      // Its row stays, so that no other game's comes under the finger.
      for (const button of [opener, bin]) button.disabled = true;
    }
    const bin = make(
      "button",
      { type: "button", ariaLabel: `${say("delete")}: ${title}`, disabled: isPresent },
      "×",
    );
    bin.onclick = () => confirm(texts, remove);
    return make("li", {}, opener, bin);
  }

  return (present) => {
    const rows = list().map(({ key, saved }) => row(key, saved, key === keyOf(present)));
    byId("games").replaceChildren(...rows);
    byId("games").dataset.empty = say("no_games");
    dialog.open();
  };
}
