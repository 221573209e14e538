// The page's main path in Firefox and WebKit, through WebDriver.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";
import { Builder, By, Key, until } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { preview } from "vite";

const WAIT_MS = 60_000;
/** Longer than a double tap. */
const PAUSE_MS = 450;
const site = await preview({ root: join(import.meta.dirname, "../../page"), preview: { port: 0 } });
after(() => site.close());

async function launch(context, program, capabilities) {
  const port = await findFreePort();
  const server = spawn(program, [`--port=${port}`], { stdio: "ignore" });
  let browser;
  context.after(() => Promise.resolve(browser?.quit()).finally(() => server.kill()));
  await waitForServer(`http://127.0.0.1:${port}`, WAIT_MS);
  browser = await new Builder()
    .usingServer(`http://127.0.0.1:${port}`)
    .withCapabilities(capabilities)
    .build();
  await browser.manage().window().setRect({ width: 1100, height: 850 });
  return browser;
}

for (const [name, program, capabilities] of [
  ["Firefox", "geckodriver", { browserName: "firefox" }],
  ["WebKit", "WebKitWebDriver", { browserName: "MiniBrowser" }],
]) {
  test(`${name} plays, resumes, reviews, follows a link and teaches`, async (context) => {
    const browser = await launch(context, program, capabilities);
    const find = (selector) => browser.wait(until.elementLocated(By.css(selector)), WAIT_MS);
    const text = (selector) =>
      browser.executeScript((it) => document.querySelector(it)?.textContent ?? "", selector);
    const shows = (selector, pattern) =>
      browser.wait(
        async () => pattern.test(await text(selector)),
        WAIT_MS,
        `${selector}: ${pattern}`,
      );
    const view = () => browser.executeScript(() => document.querySelector("merels-board").view);
    async function press(...selectors) {
      for (const selector of selectors) {
        await (await browser.wait(until.elementIsVisible(await find(selector)), WAIT_MS)).click();
        await browser.sleep(PAUSE_MS);
      }
    }
    async function tap(point) {
      const inBoard = (it) =>
        document.querySelector("merels-board").shadowRoot.querySelector(`button[data-point=${it}]`);
      const origin = await browser.wait(() => browser.executeScript(inBoard, point), WAIT_MS);
      await browser.actions().move({ origin }).click().perform();
    }

    await browser.get(site.resolvedUrls.local[0]);
    await shows("#summary", /Nine/);
    await tap("d6");
    await find("#moves .move + .move");
    await press("#hint");
    await shows("#notice", /^Try /);
    const { pieces, targets } = await view();
    await browser.navigate().refresh();
    await find("#moves .move + .move");
    assert.deepEqual((await view()).pieces, pieces);
    await tap(targets[0]);
    await find("#moves li + li .move + .move");

    await press("#resign", "#yes");
    await shows("#verdict", /The computer wins/);
    await press("#review-ended");
    await shows("#accuracy", /^Accuracy: White \d+%/);
    await browser.actions().sendKeys(Key.HOME, Key.ARROW_RIGHT).perform();
    assert.equal((await view()).last_move, "d6");

    await press("#show-menu", "#show-share");
    const link = await (await find("#share [name=position]")).getProperty("value");
    await press("#share [type=submit]");
    await browser.get(link);
    await shows("#black-name", /^Black$/);
    assert.deepEqual(
      (await view()).pieces.map((it) => it.point),
      ["d6"],
    );
    await press("#show-menu", "#show-past");
    assert.match(await text("#games"), /You v Level 3Black wins/);

    await press("#past [type=submit]", "#show-menu", "#show-learn", "#lessons button");
    await tap("d2");
    await shows("#notice", /two lines cross/);
    await press("#show-menu", "#show-learn", "#puzzle-daily");
    await shows("#notice", /plays, and wins in/);
  });
}
