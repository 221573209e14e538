// Run from a project that has installed the tarball, and the tools of the package.json beside this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { blank, point, viewOf } from "../browser/harness.js";

const require = createRequire(resolve("package.json"));
const vites = {};
for (const name of ["vite7", "vite"]) {
  const vite = await import(pathToFileURL(require.resolve(name)));
  vites[vite.version] = vite;
}
const quiet = { configFile: false, logLevel: "error" };
const webpack = async (options) => {
  const { errors, warnings } = (
    await promisify(require("webpack"))({ mode: "development", devtool: false, ...options })
  ).toJson();
  assert.deepEqual([errors, warnings], [[], []]);
};
const esbuild = (words) =>
  execFileSync("node_modules/.bin/esbuild", `--bundle --log-level=error ${words}`.split(" "));
const run = (file) => execFileSync(process.execPath, [file], { encoding: "utf8", stdio: "pipe" });

const manual = readFileSync(join(import.meta.dirname, "../../../../docs/board.md"), "utf8");
const pageOf = (script) =>
  `<!doctype html><merels-board></merels-board><script type="module" src="./${script}"></script>`;
writeFileSync("index.html", pageOf("main.js"));
writeFileSync(
  "main.js",
  `import "merels/board";
  import { GERMAN } from "merels/board/de";
  import { Bot } from "merels";
  const board = document.querySelector("merels-board");
  board.words = GERMAN;
  board.addEventListener("merels-move", ({ detail }) => detail.local && board.play(new Bot("greedy").choose(board.session.game)));`,
);
writeFileSync(
  "server.js",
  'import { Game, init } from "merels"; await init(); console.log(new Game().legalMoves().length);',
);

async function visit(context, server, { mayFail } = {}) {
  context.after(() => server.close());
  const page = await blank(context);
  if (mayFail) page.context().removeAllListeners("weberror");
  await page.goto(server.resolvedUrls.local[0]);
  return page;
}

const serve = (outDir) =>
  Object.values(vites)[0].preview({
    ...quiet,
    build: { outDir },
    preview: { port: 0, host: "127.0.0.1" },
  });

async function assertPlays(page) {
  await point(page, "d6").click();
  assert.equal((await viewOf(page)).pieces.length, 2);
  assert.equal(await page.locator(".status").innerText(), "Weiß: Stein setzen");
}

for (const [version, vite] of Object.entries(vites)) {
  test(`Vite ${version}'s dev server gives a page that plays`, async (context) => {
    const options = {
      ...quiet,
      optimizeDeps: { force: true },
      server: { port: 0, host: "127.0.0.1" },
    };
    await assertPlays(await visit(context, await (await vite.createServer(options)).listen()));
  });

  test(`so does its build`, async (context) => {
    await vite.build({ ...quiet, build: { outDir: "by-vite" } });
    await assertPlays(await visit(context, await serve("by-vite")));
  });

  test(`the manual's game against the computer, which awaits the board, plays`, async (context) => {
    const root = `versus-${version}`;
    mkdirSync(root);
    writeFileSync(`${root}/index.html`, pageOf("main.js"));
    writeFileSync(`${root}/main.js`, manual.match(/```mjs\n(.*?)```/s)[1]);
    await vite.build({ ...quiet, root });
    const page = await visit(context, await serve(`${root}/dist`));
    await page.waitForFunction(() => document.querySelector("merels-board").locked === "black");
    await page.locator("merels-board").evaluate(({ session }) => {
      session.offerDraw("white");
      session.tap("d6");
    });
    await page.waitForFunction(() => document.querySelector("merels-board").view.move_number === 3);
  });

  test(`a server that it bundles runs, or says what it lacks`, async (context) => {
    await vite.build({
      ...quiet,
      ssr: { noExternal: true },
      build: { ssr: "server.js", outDir: "ssr" },
    });
    assert.equal(run("ssr/server.js"), "24\n");
    const elsewhere = mkdtempSync(join(tmpdir(), "merels-"));
    context.after(() => rmSync(elsewhere, { recursive: true }));
    cpSync("ssr/server.js", join(elsewhere, "server.mjs"));
    assert.throws(() => run(join(elsewhere, "server.mjs")), /Keep merels installed beside/);
  });
}

test("webpack gives a page that plays, and a server that runs", async (context) => {
  await webpack({ entry: "./main.js", output: { path: resolve("by-webpack") } });
  writeFileSync("by-webpack/index.html", pageOf("main.js"));
  await assertPlays(await visit(context, await serve("by-webpack")));
  await webpack({
    entry: "./server.js",
    target: "node",
    output: { path: resolve("node-webpack"), filename: "server.cjs" },
  });
  assert.equal(run("node-webpack/server.cjs"), "24\n");
});

test("under esbuild, the board shows the words to add, and then it plays", async (context) => {
  esbuild("main.js --outdir=by-esbuild");
  writeFileSync("by-esbuild/index.html", pageOf("main.js"));
  const page = await visit(context, await serve("by-esbuild"), { mayFail: true });
  const [, advice] = (await page.getByRole("alert").innerText()).match(/esbuild, add "(.*?)"/);
  esbuild(`main.js --outdir=by-esbuild ${advice}`);
  await page.reload();
  await assertPlays(page);
  esbuild("server.js --platform=node --format=esm --outdir=node-esbuild");
  assert.equal(run("node-esbuild/server.js"), "24\n");
});

test("the manual's React component renders on a server, hydrates and plays", async (context) => {
  const component = `${manual.match(/```jsx\n(.*?)```/s)[1]}
    import { init, Session } from "merels";
    await init();
    const app = <main><Board session={new Session()} /></main>;`;
  writeFileSync(
    "render.jsx",
    `${component} import { renderToString } from "react-dom/server"; console.log(renderToString(app));`,
  );
  writeFileSync(
    "hydrate.jsx",
    `${component} import { hydrateRoot } from "react-dom/client"; hydrateRoot(document.querySelector("div"), app);`,
  );
  esbuild(
    "render.jsx --jsx=automatic --platform=node --packages=external --format=esm --outdir=react",
  );
  esbuild(
    "hydrate.jsx --jsx=automatic --format=esm --outdir=react merels=merels/merels.wasm --loader:.wasm=copy",
  );
  writeFileSync(
    "react/index.html",
    `<!doctype html><div>${run("react/render.js").trim()}</div><script type="module" src="hydrate.js"></script>`,
  );
  const page = await visit(context, await serve("react"));
  await point(page, "d6").click();
  await point(page, "d6").click();
  assert.equal((await viewOf(page)).last_move, "d6");
  assert.match(await page.getByRole("status").textContent(), /taken/);
});
