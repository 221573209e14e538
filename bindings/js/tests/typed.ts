// Is only compiled, against the installed tarball, to check the types that users get.

import "merels/board";
import { Game, makeRules, matchOf, type Point, Session } from "merels";

const session = new Session(new Game(makeRules("six", { flying: true, protection: "none" })));
const lit: Point[] = session.view().targets;
for (const event of session.tap(lit[0] ?? "d6")) if (event.kind === "moved") session.tap(event.to);

for (const event of session.undo())
  if (event.kind === "mill_closed") event.lines.map((line) => line.split("-"));

const board = document.createElement("merels-board");
board.addEventListener("merels-move", ({ detail }) =>
  session.playAs(detail.side, detail.number, detail.move),
);

// @ts-expect-error: a match has no usual mode
matchOf(session.game);
// @ts-expect-error: there is no such point
session.tap("d8");
// @ts-expect-error: nor such a choice
makeRules("six", { protection: "some" });
