// The page's longest wait for its main thread, while the computer thinks and while it reviews.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Bot, Game, GameRecord, init } from "../bindings/js/dist/node.js";
import { chromium } from "../bindings/js/node_modules/playwright-core/index.mjs";
import { preview } from "../bindings/js/node_modules/vite/dist/node/index.js";

await init();
const game = new Game();
const bot = new Bot("level:4", 1);
while (!game.isOver) game.play(bot.choose(game));

const root = join(import.meta.dirname, "../bindings/js/page");
const server = await preview({ root, preview: { port: 0 } });
const executablePath =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ serviceWorkers: "block" });
await page.goto(server.resolvedUrls.local[0]);

async function measure(name, work) {
  await page.evaluate(() => {
    let last = performance.now();
    globalThis.longest = 0;
    clearInterval(globalThis.ticker);
    globalThis.ticker = setInterval(() => {
      globalThis.longest = Math.max(globalThis.longest, performance.now() - last);
      last = performance.now();
    }, 4);
  });
  const began = performance.now();
  await work();
  const [seconds, longest] = [(performance.now() - began) / 1000, await page.evaluate("longest")];
  console.log(`${name}: ${seconds.toFixed(1)} s, longest wait ${longest.toFixed(0)} ms`);
}

await page.click("#show-setup");
await page.getByRole("slider").fill("10");
await page.locator("#setup [type=submit]").press("Enter");
await measure("Five replies of level 10", async () => {
  for (let turn = 0; turn < 5; turn++) {
    await page.locator("merels-board").evaluate(({ session }) => {
      session.play(session.game.legalMoves()[0]);
    });
    await page.waitForFunction(() => document.querySelector("merels-board").view.prompt !== "wait");
  }
});

await page.click("#show-menu");
await page.locator("#show-import").press("Enter");
await page.fill("#import textarea", GameRecord.fromGame(game).toPGN());
await page.locator("#import [type=submit]").press("Enter");
await measure(`A review of ${game.moves.length} moves`, async () => {
  await page.locator("#review").press("Enter");
  await page.waitForSelector("#accuracy:not(:empty)");
});
await Promise.all([browser.close(), server.close()]);
