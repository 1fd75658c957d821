// A browser with a page of `stockade view` in it, used through a real keyboard and mouse.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

/** @typedef {import("puppeteer-core").Page} Page */
/** @typedef {import("puppeteer-core").KeyInput} Key */

export const root = fileURLToPath(new URL("../../../..", import.meta.url));
const program = resolve(root, process.env.STOCKADE ?? "build/bin/stockade");
const patienceMs = 120_000;

/** Neither browser may look up a host: the page needs none, and nor do the tests. */
function launch() {
  const name = process.env.STOCKADE_BROWSER ?? "chromium";
  const executablePath = execFileSync("which", [name], { encoding: "utf8" }).trim();
  const common = { executablePath, timeout: patienceMs };
  if (name.includes("firefox")) {
    return puppeteer.launch({ ...common, browser: "firefox", extraPrefsFirefox: { "network.dns.disabled": true } });
  }
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",
  ];
  return puppeteer.launch({ ...common, pipe: true, args: process.getuid?.() === 0 ? [...args, "--no-sandbox"] : args });
}

export class Tab {
  static async open() {
    return new Tab(await (await launch()).newPage());
  }

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.folder = mkdtempSync(join(tmpdir(), "stockade-page-"));
    this.pages = 0;
    /** @type {unknown[]} What the page's scripts threw. */
    this.errors = [];
    page.setDefaultTimeout(patienceMs);
    page.on("pageerror", (error) => this.errors.push(error));
  }

  async close() {
    await this.page.browser().close();
    rmSync(this.folder, { recursive: true });
  }

  /** @param {string[]} words */
  stockade(...words) {
    const { status, stdout, stderr, error } = spawnSync(program, words, { cwd: root, encoding: "utf8" });
    // 1 is for a finding, and 3 for one that is not checked.
    assert.ok(status === 0 || status === 1 || status === 3, error ?? stderr);
    return stdout;
  }

  /**
   * @param {string} name
   * @param {string | Uint8Array} text
   */
  write(name, text) {
    writeFileSync(join(this.folder, name), text);
    return join(this.folder, name);
  }

  /**
   * @param {string} log
   * @param {{width?: number, height?: number, options?: string[]}} how
   */
  async view(log, { width = 1280, height = 720, options = [] } = {}) {
    const file = join(this.folder, `${++this.pages}.html`);
    this.stockade("view", log, "-o", file, ...options);
    await this.page.setViewport({ width, height });
    await this.page.goto(pathToFileURL(file).href);
    await this.drawn();
  }

  /**
   * @param {string} logs Of a server.
   * @param flag With --anonymise, the terminal shows what the page does.
   * @returns The report, as the terminal shows it.
   */
  async viewImport(logs, flag = "--keep-names") {
    const log = join(this.folder, "imported.stlog");
    const report = this.stockade("import", logs, flag, "-o", log);
    await this.view(log);
    return report;
  }

  async drawn() {
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    assert.deepEqual(this.errors.splice(0), []);
  }

  /** @param {Key[]} keys */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.drawn();
    }
  }

  /** @param {string} selector */
  async click(selector) {
    await this.page.click(selector);
    await this.drawn();
  }

  /** @param {string} hash As when a link to this page is pasted over its address. */
  async follow(hash) {
    await this.page.evaluate(async (hash) => {
      location.hash = hash;
      await new Promise((done) => addEventListener("hashchange", done, { once: true }));
    }, hash);
    await this.drawn();
  }

  async back() {
    await this.page.evaluate(async () => {
      history.back();
      await new Promise((done) => addEventListener("hashchange", done, { once: true }));
    });
    await this.drawn();
  }

  /** @param {string} selector */
  isTooWide(selector) {
    return this.page.$eval(selector, (element) => element.scrollWidth > element.clientWidth);
  }

  /**
   * @param {{x: number, y: number}} place
   * @param {number} notches Towards the user zooms out.
   */
  async wheel({ x, y }, notches) {
    await this.page.mouse.move(x, y);
    await this.page.evaluate(() =>
      addEventListener("wheel", () => (document.body.dataset.wheeled = ""), { once: true }),
    );
    await this.page.mouse.wheel({ deltaY: 100 * notches });
    await this.page.waitForFunction(() => "wheeled" in document.body.dataset && delete document.body.dataset.wheeled);
    await this.drawn();
  }

  /** Firefox cannot be told to prefer another scheme once it runs, so the style sheet is told to apply it always. */
  async darken() {
    await this.page.evaluate(() => {
      for (const rule of document.styleSheets[0].cssRules) {
        if (rule instanceof CSSMediaRule && rule.conditionText.includes("dark")) rule.media.mediaText = "all";
      }
      dispatchEvent(new Event("resize"));
    });
  }

  /** @param {string} selector */
  texts(selector) {
    return this.page.$$eval(selector, (elements) => elements.map((element) => element.textContent ?? ""));
  }

  /** @param {string} selector */
  async text(selector) {
    return (await this.texts(selector)).join(",");
  }

  step() {
    return this.page.$eval("input#step", (box) => box.valueAsNumber);
  }

  /** @param {string} selector */
  box(selector) {
    return this.page.$eval(selector, (element) => {
      const { left, top, right, bottom, width } = element.getBoundingClientRect();
      return { left, top, right, bottom, width, x: (left + right) / 2, y: (top + bottom) / 2 };
    });
  }

  /**
   * @param {string} selector
   * @param {string} pane
   */
  async isWithin(selector, pane) {
    const [inner, outer] = [await this.box(selector), await this.box(pane)];
    const margins = [
      inner.left - outer.left,
      inner.top - outer.top,
      outer.right - inner.right,
      outer.bottom - inner.bottom,
    ];
    return margins.every((margin) => margin > -1);
  }

  /** @param {string} name Saves a picture, if STOCKADE_SCREENSHOTS names a folder for them. */
  async photograph(name) {
    const folder = process.env.STOCKADE_SCREENSHOTS;
    if (folder) await this.page.screenshot({ path: `${resolve(folder, name)}.png` });
  }
}
