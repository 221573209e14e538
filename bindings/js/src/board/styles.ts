// The board's look. Each state has a shape of its own as well as a colour.

/** Each is the variable --merels-NAME, with its light and its dark default. */
const COLOURS = {
  board: ["#e9cf9f", "#46586a"],
  edge: ["#c9a66b", "#2f3d4b"],
  line: ["#5b4023", "#d3dde6"],
  white: ["#fbf7ee", "#f6f1e4"],
  black: ["#2a2624", "#15171b"],
  target: ["#12693f", "#74e6a8"],
  movable: ["#1450b4", "#93ccff"],
  capturable: ["#c8141f", "#ff7a7a"],
  mill: ["#f5b301", "#ffc933"],
  mark: ["#6b2d12", "#ffb98a"],
  hint: ["#7a22bd", "#e7b5ff"],
  threat: ["#a8101a", "#ffa3a3"],
  text: ["#2b2118", "#eef1f4"],
  tray: ["#fffaf0", "#252e38"],
};

const variables = Object.entries(COLOURS).map(
  ([name, [light, dark]]) => `--${name}: var(--merels-${name}, light-dark(${light}, ${dark}));`,
);

export const STYLES = `
/* A parent that takes its width from its content, such as a dialog, gets the intrinsic size. */
:host { display: block; width: 100%; container-type: inline-size; contain-intrinsic-inline-size: min(480px, 80vw); }
:host([hidden]), [hidden] { display: none !important; }
:host([theme="light"]) { color-scheme: light; }
:host([theme="dark"]) { color-scheme: dark; }
:host([theme="auto"]) { color-scheme: light dark; }
* { box-sizing: border-box; }

.frame {
  ${variables.join("\n  ")}
  --pace: var(--merels-duration, 260ms);
  display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; position: relative;
  -webkit-user-select: none; user-select: none; -webkit-tap-highlight-color: transparent;
}
/* The status stands on the host's background, so it alone keeps the host's colour. */
.tray, .news, .surface { color: var(--text); }
.unseen { position: absolute; top: 0; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
.messages { display: flex; flex-wrap: wrap; justify-content: center; align-items: baseline; gap: 2px 10px; }
.status { margin: 0; min-height: 1.5em; line-height: 1.5; text-align: center; font-weight: 600; }
.status.refusal { font-style: italic; }
.news { margin: 0; padding: 0 10px; font-size: 0.875em; border: 1px solid; border-radius: 12px; background: var(--tray); line-height: 1.4; text-align: center; animation: appear var(--pace); }
@keyframes appear { from { opacity: 0; } }
.news:empty { display: none; }

.surface {
  border-radius: 14px; touch-action: manipulation;
  background:
    repeating-linear-gradient(91deg, #0000 0 7px, #00000006 9px 10px, #0000 13px 23px),
    repeating-linear-gradient(89deg, #0000 0 17px, #ffffff0b 26px, #0000 37px),
    radial-gradient(circle at 30% 20%, #ffffff24, transparent 70%) var(--board);
  box-shadow: inset 0 0 0 2px var(--edge), 0 4px 0 var(--edge), 0 10px 24px #0003;
  margin-bottom: 4px;
}
.field { --cell: calc(100cqw / var(--cells)); position: relative; aspect-ratio: 1; container-type: inline-size; isolation: isolate; direction: ltr; }
svg { position: absolute; inset: 0; width: 100%; height: 100%; fill: none; stroke-linecap: round; }
.lines, .dots { stroke: var(--line); }
.lines { stroke-width: calc(0.006px * var(--cells)); }
.dots { stroke-width: 0.2px; }
.trail { stroke: var(--line); stroke-width: 0.3px; opacity: 0.28; }
.hint { stroke: var(--hint); stroke-width: 0.13px; stroke-dasharray: 0 0.2; }

.files, .ranks { display: flex; position: absolute; color: var(--line); font-size: calc(9px + var(--margin, 0) * 3px); line-height: 1.15; }
.files { inset: auto 0 0; translate: 0 calc(var(--margin, 0) * 100%); }
.ranks { inset: 0 auto 0 2px; translate: calc(var(--margin, 0) * -13px) 0; flex-direction: column; }
.files span, .ranks span { flex: 1; display: grid; place-items: center; }
/* A board that is wide enough for a margin has its labels there. */
@container (min-width: 345px) { .surface { padding: 6px 6px 18px 18px; --margin: 1; } }
@container (min-width: 440px) { .surface { padding: 20px; } }

button, .piece, .mark { position: absolute; top: 0; left: 0; width: var(--cell); height: var(--cell); }
button { z-index: 2; padding: 0; border: 0; background: none; outline: 0; color: inherit; }
button::before, button::after, .piece::before, .mark::before { content: ""; position: absolute; box-sizing: border-box; border-radius: 50%; }
.target, .capturable { cursor: pointer; }
.movable, button.held, .to-move .hand { cursor: grab; touch-action: none; }
button:focus-visible { outline: 3px solid var(--text); outline-offset: -2px; border-radius: 22%; box-shadow: 0 0 0 3px var(--board); }

.white { --stone: var(--white); --groove: #0000002b; --rim: #00000066; }
.black { --stone: var(--black); --groove: #ffffff30; --rim: #ffffff59; }
.piece, .mark { z-index: 1; pointer-events: none; transition: translate var(--pace) ease, scale calc(var(--pace) / 2), opacity var(--pace); }
.piece::before {
  inset: 16%; border: 1px solid var(--rim);
  background:
    radial-gradient(closest-side, transparent 56%, var(--groove) 59% 64%, transparent 67%),
    radial-gradient(circle at 35% 25%, #ffffff40, transparent 55%, #00000022) var(--stone);
  box-shadow: 0 calc(var(--cell) * 0.04) calc(var(--cell) * 0.06) #0007;
}
.piece.held { scale: 1.12; }
.piece.carried { z-index: 3; transition: none; }
.arriving::before, .pip.arriving { animation: arrive var(--pace) ease-out; }
.piece.leaving, .mark.leaving { opacity: 0; scale: 0.5; transition-duration: calc(var(--pace) * 2); }
@keyframes arrive { from { opacity: 0; scale: 1.4; } }

/* A hatched diamond: all else that stands on a point is round. */
.mark::before {
  inset: 29%; rotate: 45deg; border-radius: 12%; border: calc(var(--cell) * 0.045) solid var(--mark);
  background: repeating-linear-gradient(var(--board) 0 20%, var(--mark) 0 40%);
}

/* A gold ring hugs the piece, and is outlined. The others stand off from it. */
.piece.in-mill::before {
  border-color: #3d2a00;
  box-shadow: 0 0 0 calc(var(--cell) * 0.065) var(--mill), 0 0 0 calc(var(--cell) * 0.065 + 1px) #3d2a00, 0 0 calc(var(--cell) * 0.25) var(--mill);
}
.target::before {
  inset: 33%; background: radial-gradient(closest-side, #fff 36%, var(--target) 42%);
  box-shadow: 0 0 0 calc(var(--cell) * 0.09) color-mix(in srgb, var(--target) 24%, transparent);
  transition: scale calc(var(--pace) / 2);
}
.movable::before { inset: 2%; border: calc(var(--cell) * 0.05) dashed var(--movable); }
button.held::before { inset: -2%; border: calc(var(--cell) * 0.07) solid var(--movable); }
.capturable::before { inset: 1%; border: calc(var(--cell) * 0.07) solid var(--capturable); }
.last::after { inset: 44%; background: color-mix(in srgb, var(--white), var(--black)); }
.capturable::after {
  inset: 35%; border-radius: 0; background: color-mix(in srgb, var(--capturable) 60%, #e00);
  clip-path: polygon(16% 0, 50% 34%, 84% 0, 100% 16%, 66% 50%, 100% 84%, 84% 100%, 50% 66%, 16% 100%, 0 84%, 34% 50%, 0 16%);
}
.threat::after {
  inset: 2% 2% 54% 50%; border-radius: 0; background: var(--threat);
  clip-path: polygon(evenodd, 50% 0, 100% 100%, 0 100%, 50% 0, 44% 34%, 44% 68%, 56% 68%, 56% 34%, 44% 34%, 44% 76%, 44% 90%, 56% 90%, 56% 76%, 44% 76%, 44% 34%);
}
button.hinted { border-radius: 26%; box-shadow: inset 0 0 0 calc(var(--cell) * 0.06) var(--hint); }
@media (hover: hover) { .target:hover::before { scale: 1.35; } }

.tray {
  display: flex; align-items: center; justify-content: space-between; gap: 8px; min-height: 48px;
  padding: 4px 10px; border-radius: 12px; background: var(--tray); border: 2px solid transparent;
}
.tray.to-move { border-color: var(--text); }
.who { display: flex; align-items: center; gap: 7px; min-width: 0; font-weight: 600; }
.who .pip { --size: 20px; }
.name { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.badge:not(:empty) { padding: 0 7px; border: 1px solid; border-radius: 1em; font-size: 12px; }
.stacks { display: flex; flex-direction: row-reverse; gap: 10px; flex: none; }
.stack { display: grid; gap: 2px; min-width: 72px; }
.stack.none:not(:has(.leaving)) { display: none; }
.caption { font-size: 12px; line-height: 15px; white-space: nowrap; }
.pips { display: flex; height: var(--size); padding-inline-end: var(--overlap); }
.tray { --size: 15px; --overlap: 9px; }
@container (min-width: 440px) { .tray { --size: 18px; --overlap: 8px; } .stack { min-width: 100px; } }
.pips .pip { margin-inline-end: calc(-1 * var(--overlap)); }
.pip { flex: none; width: var(--size); height: var(--size); border-radius: 50%; background: var(--stone); border: 1px solid #888; }
.pip.leaving { animation: lift calc(var(--pace) * 3) ease-in forwards; }
@keyframes lift { 30% { opacity: 1; scale: 1.5; box-shadow: 0 0 0 2px var(--capturable); } to { opacity: 0; translate: 120% 0; } }

@media (prefers-reduced-motion: reduce) { .frame { --pace: 0s; } }
@media (forced-colors: active) { .surface, .pip { forced-color-adjust: none; } }
`;
