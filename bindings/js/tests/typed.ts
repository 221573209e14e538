// Is only compiled, against the installed tarball, to check the types that users get.

import "merels/board";
import {
  Analyst,
  Client,
  Exercise,
  Game,
  makeRules,
  matchOf,
  type Point,
  parseMove,
  puzzles,
  Referee,
  Session,
} from "merels";

const session = new Session(new Game(makeRules("six", { flying: true, protection: "none" })));
const lit: Point[] = session.view().targets;
for (const event of session.tap(lit[0] ?? "d6")) if (event.kind === "moved") session.tap(event.to);

for (const event of session.undo())
  if (event.kind === "mill_closed") event.lines.map((line) => line.split("-"));

const parts = parseMove("xa1");
if (parts.kind === "shift") session.drag(parts.from, parts.to);
makeRules("dooz", { placing_mill: "mark", blocked: "pass", fly_at: 4, intervention: true });
// @ts-expect-error: a pass or a removal lands on no point
session.tap(parts.to);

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

const exercise = Exercise.fromLesson({ id: "own", title: "Own", steps: [{ text: "Begin." }] });
for (const { solution, themes } of puzzles({ count: 1 }))
  exercise.play(solution[0] ?? themes.join());
new Analyst("level:3", { words: { closes_mill: "Zu." } }).analyse(exercise).hints[0]?.reasons[0]
  ?.points;
// @ts-expect-error: there is no such reason
new Analyst("level:3", { words: { close_mill: "Zu." } });

const [referee, client] = [new Referee("six", { clock: { initial_ms: 1 } }), new Client("white")];
client.receive(referee.receive("white", { kind: "abort", revision: 0 }, 0), 0);
board.source = client;
// @ts-expect-error: a message names the revision that its sender saw
referee.receive("white", { kind: "resign" }, 0);
