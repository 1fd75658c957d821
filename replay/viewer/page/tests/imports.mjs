// The map, the histories and the report of an imported server log.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";

import { root } from "./tab.mjs";

/** @typedef {import("./tab.mjs").Tab} Tab */

const vanishedGate = "corpora/admin-logs/vanished-gate.ADM";
const myServer = "corpora/admin-logs/my-server";
const marker = (/** @type {string} */ map, /** @type {string} */ name) => `#${map} [data-key="${name}"] circle`;

/**
 * An admin log in which each line comes a minute after the one before.
 * @param {Tab} tab
 * @param {[player: string, east: number, words: string][]} lines
 */
function adminLog(tab, lines) {
  const dated = lines.map(
    ([player, east, words], minute) =>
      `10:${10 + minute}:00 | Player "${player}" (id=${player}= pos=<${east}, 500, 10>)${words}\n`,
  );
  return tab.write("server.ADM", `AdminLog started on 2026-03-01 at 10:00:00\n${dated.join("")}`);
}

/**
 * Each line of the text report must be in the page: in a structure's history, or under Report.
 * @param {Tab} tab
 * @param {string} report
 */
async function assertSaysAll(tab, report) {
  /** @type {string[]} */
  const shown = [];
  const read = async (/** @type {string} */ pane) => shown.push(...(await tab.texts(`${pane} :is(h2, tr, p)`)));
  for (const value of await tab.page.$$eval("option", (options) => options.map((option) => option.value))) {
    await tab.page.select("#structure-choice", value);
    await tab.drawn();
    await read("#history");
  }
  await tab.click("#report-tab");
  await read("#report");

  // The page puts a line's words in columns and names no folder. The last line is the replay's, which the header has.
  for (const line of report.trim().split("\n").slice(0, -1)) {
    const words = line.replace(/\([^(]*\/|id=/g, "").split(/[ (),:]+/);
    const isSaid = shown.some((text) => words.every((word) => text.includes(word)));
    assert.ok(isSaid, `the page lacks: ${line}`);
  }
}

/** @param {string} colour As `rgb(…)`. */
function luminanceOf(colour) {
  const linear = (colour.match(/\d+/g) ?? []).map((channel) => ((Number(channel) / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2];
}

/** @type {import("./all.mjs").Tests} */
export const importTests = {
  async "maps an import, with who and when"(tab) {
    await tab.viewImport(vanishedGate);
    assert.equal((await tab.texts("#overview .site")).length, 3);
    assert.equal((await tab.texts("#close-up .site")).length, 2);
    await tab.click(marker("close-up", "fence2"));
    assert.equal(
      await tab.text("#history tbody tr:last-child td"),
      "28,2024-03-06 02:13:36,Visitorvvvvvvvv3=,dismantled wall_wood_down with Hatchet" +
        "Worth a look: dismantled wall_wood_down, and never built there,line 18",
    );
    // The history opens at its end, where the table's heading may lie over the first row.
    await tab.page.$eval("#history", (pane) => pane.scrollTo(0, 0));
    await tab.click("#history tbody tr");
    assert.equal(await tab.step(), 2);
    assert.equal((await tab.texts("#overview .site")).length, 2);
  },

  async "gives an inferred raid no player, and a range of time"(tab) {
    await tab.viewImport(vanishedGate);
    await tab.follow("#step=29");
    await tab.photograph("raid");
    const range = "between 2024-03-05 18:09:31 and 2024-03-06 09:31:55";
    assert.ok((await tab.text("#now")).startsWith(`Step 29 · ${range} ·`));
    assert.doesNotMatch(await tab.text("#now"), /Builder/);
    assert.equal(await tab.text('#history [aria-current="true"] td'), `29,${range},,inferred: a raid took wall_gate,`);
  },

  async "does not blame the victim in a log that the first release imported"(tab) {
    await tab.view("corpora/release-1/imported.stlog");
    assert.equal(await tab.text("#history .inferred td:nth-child(3)"), "");
    assert.equal(await tab.text("#history .inferred td:nth-child(2)"), "before 2024-03-06 09:31:55");
  },

  async "says all that the text report says"(tab) {
    await assertSaysAll(tab, await tab.viewImport(myServer, "--anonymise"));
    await tab.photograph("report");
  },

  async "says all that the text report says of a real server's day"(tab, test) {
    const log = join(root, "../shared/data/logs/server-ru.ADM");
    if (!existsSync(log)) return test.skip(`${log} is not here`);
    const report = await tab.viewImport(log, "--anonymise");
    await tab.photograph("real-server");
    assert.equal((await tab.texts("#overview .site")).length, 42);
    await assertSaysAll(tab, report);
  },

  async "marks what is worth a look, and jumps to it"(tab) {
    await tab.viewImport(vanishedGate);
    assert.equal((await tab.texts("#overview .lead")).length, 2);
    await tab.press("Home", "l");
    assert.equal(await tab.step(), 28);
    assert.match(await tab.text("#now .problem"), /^Worth a lookfence2: Visitor dismantled/);
  },

  async "marks an ambiguous line, and lists the other reading"(tab) {
    const log = adminLog(tab, [
      ["Ann", 100, " placed Fence Kit"],
      ["Ann", 104, " placed Fence Kit"],
      ["Bob", 102, "Built base on Fence with Shovel"],
    ]);
    await tab.viewImport(log);
    assert.match(await tab.text("#history .ambiguous small:not(.id)"), /^ambiguous: it may have been base of fence/);
    assert.match(await tab.text("#now .ambiguous"), /^ambiguous: it may have been base of fence/);
    assert.match(await tab.text("#steps .ambiguous"), /\(ambiguous\)$/);
  },

  async "shows a server's script error with its stack, beside the line of that moment"(tab) {
    await tab.viewImport(myServer);
    await tab.press("Home", "l");
    await tab.photograph("script-error");
    assert.match(await tab.text("#now .stack li"), /Ann built wall_gate.*,at GateAlarm\/scripts\/4_World\/fence.c:31,/);
    assert.match(await tab.text("#history .error + tr"), /built wall_gate with Pliers/);
  },

  async "lets history rows and markers take the focus"(tab) {
    await tab.viewImport(vanishedGate);
    await tab.page.$eval("svg#close-up", (map) => map.focus());
    await tab.press("Tab", "PageDown", "Enter");
    assert.equal(await tab.text("#focused"), "fence2: 2 of 11 parts standing");
    assert.equal(await tab.text("#close-up :focus title"), "fence2: 2 of 11 parts standing");
    assert.match(await tab.text("#history h2"), /^fence2:/);
    await tab.press("Tab", "Tab", "ArrowUp", "Enter");
    assert.match(await tab.text("#history tr:focus"), /Partner.*mounted wire/);
    assert.match(await tab.text("#now .action"), /^mount fence2/);
  },

  async "keeps a history's main column on a phone's screen"(tab) {
    await tab.viewImport(myServer);
    await tab.page.setViewport({ width: 390, height: 740 });
    await tab.drawn();
    await tab.photograph("phone-history");
    assert.equal(await tab.isTooWide("#history"), false);
    const what = await tab.box("#history td.what");
    assert.ok(what.width > 300 && what.right <= 390);
  },

  async "reaches a history in a few Tabs, however many markers there are"(tab) {
    await tab.viewImport(
      adminLog(
        tab,
        Array.from({ length: 30 }, (_, at) => ["Ann", 100 + at, " placed Fence Kit"]),
      ),
    );
    await tab.page.$eval("#overview .site", (site) => /** @type {SVGElement} */ (site).focus());
    await tab.press("Tab", "Tab", "Tab");
    assert.equal((await tab.texts("#history:focus")).length, 1);
  },

  async "draws the chosen marker over its replacement, and shows that they are stacked"(tab) {
    const log = adminLog(tab, [
      ["Ann", 100, " placed Fence Kit"],
      ["Ann", 100, " folded Fence"],
      ["Ann", 100, " placed Fence Kit"],
      ["Ann", 100, "Built base on Fence with Shovel"],
    ]);
    await tab.viewImport(log);
    assert.equal(await tab.text("#close-up .stacked"), "×2");
    await tab.click(marker("close-up", "fence2"));
    await tab.photograph("stacked");
    assert.match(await tab.text("#close-up .site.gone:last-child title"), /^fence1: gone.*also here: fence2$/);
    const fill = await tab.page.$eval(marker("close-up", "fence1"), (circle) => getComputedStyle(circle).fill);
    assert.equal(fill, await tab.page.$eval("#close-up", (map) => getComputedStyle(map).backgroundColor));
  },

  async "draws a finished shelter as standing, and a packed one as gone"(tab) {
    await tab.viewImport("corpora/admin-logs/shelter-packed.ADM");
    assert.match(await tab.text("#overview .gone title"), /^sheltersite1: gone/);
    await tab.press("ArrowLeft");
    assert.equal(await tab.text("#overview .standing title"), "sheltersite1: finished as a ShelterStick");
  },

  async "gives a click to what stands, and shows what is gone in the dark"(tab) {
    const log = adminLog(tab, [
      ["Ann", 100, " placed Fence Kit"],
      ["Ann", 100, "Built base on Fence with Shovel"],
      ["Ann", 100, " placed Watchtower Kit"],
      ["Ann", 100, " folded Watchtower"],
      ["Ann", 110, " placed Watchtower Kit"],
      ["Ann", 110, " folded Watchtower"],
    ]);
    await tab.viewImport(log);
    await tab.click(marker("close-up", "watchtower2"));
    assert.match(await tab.text("#history h2"), /^fence1:/);

    await tab.darken();
    await tab.photograph("dark");
    const ring = await tab.page.$eval("#close-up .gone circle", (circle) => getComputedStyle(circle).stroke);
    const ground = await tab.page.$eval("#close-up", (map) => getComputedStyle(map).backgroundColor);
    assert.ok(luminanceOf(ground) < 0.1);
    assert.ok((luminanceOf(ring) + 0.05) / (luminanceOf(ground) + 0.05) > 3, "WCAG's least contrast for graphics");
  },

  async "zooms the overview"(tab) {
    await tab.viewImport(vanishedGate);
    const apart = async () =>
      (await tab.box(marker("overview", "fence2"))).x - (await tab.box(marker("overview", "fence1"))).x;
    const before = await apart();
    await tab.wheel(await tab.box(marker("overview", "fence1")), -3);
    assert.ok((await apart()) > 1.2 * before);
  },
};
