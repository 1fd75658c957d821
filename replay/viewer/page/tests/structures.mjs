// The timeline, the step's explanation and a structure's diagram.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

const cascade = "corpora/scenarios/cascade-one-level.scenario";
const towerAndFence =
  "place f Fence\nplace t Watchtower\nbuild t level_3_wall_3_metal_up Hammer\nplace r Fence\nbuild r base Shovel\n";

/** @type {import("./all.mjs").Tests} */
export const structureTests = {
  async "opens at the failure, and steps by keyboard"(tab) {
    await tab.view(cascade);
    await tab.photograph("failure");
    assert.equal(await tab.step(), 7);
    assert.equal(await tab.text("#now .failure"), "cascade-complete (expected)");
    assert.equal(await tab.text("#parts .floating text"), "trim");
    assert.equal(await tab.text("#parts .fallen text"), "frame,panel");
    await tab.press("ArrowLeft");
    assert.equal(await tab.step(), 6);
    assert.equal(await tab.text("#parts .standing text"), "base,frame,panel,trim");
    assert.equal(await tab.text("#sync span"), "15,0,0");
    assert.equal((await tab.texts("#sync .set")).length, 4);
    assert.equal(await tab.text("#slots span"), "Material_Nails × 12");
    await tab.press("Home");
    assert.equal(await tab.step(), 0);
    assert.equal(await tab.text("#structure-status"), "w TallWall: not placed yet");
    await tab.press("f");
    assert.match(await tab.page.evaluate(() => location.hash), /^#step=7&/);
  },

  async "keeps names as text"(tab) {
    await tab.view(tab.write("<b>.scenario", 'place "</script><img/src/onerror=alert(1)><!--" Fence\n'));
    assert.deepEqual(await tab.texts("img, h1 b"), []);
    assert.equal(
      await tab.text("h1, #structure-status strong"),
      "<b>.scenario,</script><img/src/onerror=alert(1)><!--",
    );
  },

  async "shows an empty log"(tab) {
    await tab.view(tab.write("empty.scenario", "rules standard\n"));
    await tab.press("End");
    assert.equal(await tab.step(), 0);
    assert.equal(await tab.text("#now .action"), "the start");
  },

  async "fits a Watchtower, and zooms it"(tab) {
    await tab.view(tab.write("tower.scenario", towerAndFence), { options: ["--at", "3"] });
    await tab.photograph("watchtower");
    assert.ok(await tab.isWithin("#parts", "#diagram"));
    const fitted = await tab.box("#parts");
    await tab.press("+", "+");
    assert.ok((await tab.box("#parts")).width > 1.5 * fitted.width);
    await tab.press("0");
    assert.deepEqual(await tab.box("#parts"), fitted);
  },

  async "brings a refused part into view"(tab) {
    await tab.view(tab.write("tower.scenario", towerAndFence), { options: ["--at", "2"] });
    await tab.press("+", "+", "+", "+", "+", "r");
    await tab.photograph("refused-part");
    assert.equal(await tab.text("#parts .refused text"), "level_3_wall_3_metal_up");
    assert.ok(!(await tab.isWithin("#parts", "#diagram")));
    assert.ok(await tab.isWithin("#parts .refused", "#diagram"));
  },

  async "leaves the arrows to a diagram that has the focus and can scroll"(tab) {
    await tab.view(tab.write("tower.scenario", towerAndFence), { options: ["--at", "2"] });
    await tab.page.focus("#diagram");
    await tab.press("+", "+", "+");
    const before = await tab.page.$eval("#diagram", (pane) => pane.scrollLeft);
    await tab.press("ArrowRight");
    await tab.page.waitForFunction((left) => (document.querySelector("#diagram")?.scrollLeft ?? 0) > left, {}, before);
    assert.equal(await tab.step(), 2);
    await tab.press("0", "ArrowRight");
    assert.equal(await tab.step(), 3);
  },

  async "takes keys again after Enter in the Step box"(tab) {
    await tab.view(cascade);
    await tab.page.focus("#step");
    await tab.press("End", "Backspace", "3", "Enter", "ArrowRight");
    assert.equal(await tab.step(), 4);
  },

  async "goes to a refusal on R, and keeps the structure that was picked"(tab) {
    await tab.view(tab.write("tower.scenario", towerAndFence));
    await tab.page.focus("#structure-choice");
    await tab.page.select("#structure-choice", "0");
    await tab.press("Tab", "r");
    assert.equal(await tab.step(), 3);
    assert.equal(await tab.text("#structure-status strong"), "f");
  },

  async "shows what a link's sender saw, whatever was picked before"(tab) {
    await tab.view(tab.write("tower.scenario", towerAndFence));
    await tab.follow("#step=4&view=structure&structure=f");
    assert.equal(await tab.text("#structure-status strong"), "f");
    await tab.follow("#step=3&view=structure");
    assert.equal(await tab.text("#structure-status strong"), "t");
  },

  async "lists structures with their type and state, standing ones first"(tab) {
    const scenario = "place a Fence\nfold a\nplace b Watchtower\nplace c Fence\nattach c Material_WoodenLogs 2\n";
    await tab.view(tab.write("list.scenario", scenario + "build c base Shovel\n"));
    assert.deepEqual(await tab.texts("#structure-choice option"), [
      "c · Fence · 1 of 11 parts standing",
      "b · Watchtower · an empty site",
      "a · Fence · gone since step 2",
    ]);
  },

  async "leaves letters and Page Down to a list that has the focus"(tab) {
    await tab.view(tab.write("tower.scenario", towerAndFence), { options: ["--at", "4"] });
    await tab.page.focus("#structure-choice");
    await tab.press("f");
    assert.equal(await tab.text("#structure-status strong"), "f");
    await tab.press("PageDown");
    await tab.page.focus('#steps [aria-current="true"]');
    await tab.press("PageUp");
    assert.equal(await tab.text("#steps :focus .number"), "0");
    assert.equal(await tab.step(), 4);
  },

  async "stays at its step when the Step box is emptied"(tab) {
    await tab.view(cascade);
    await tab.page.focus("#step");
    await tab.press("End", "Backspace", "Enter");
    assert.equal(await tab.step(), 7);
  },

  async "returns from a jump on Back"(tab) {
    await tab.view(cascade, { options: ["--at", "2"] });
    await tab.press("ArrowRight", "f", "ArrowLeft");
    assert.equal(await tab.step(), 6);
    await tab.back();
    assert.equal(await tab.step(), 3);
  },

  async "tells the keyboard what hovering over a part or a sync bit shows"(tab) {
    await tab.view(cascade);
    await tab.page.focus("#diagram");
    await tab.press("Tab", "ArrowDown");
    assert.equal(await tab.text("#focused"), "frame: fallen, id 2");
    await tab.page.focus("#sync i");
    assert.equal(await tab.text("#focused"), "id 1 base");
  },

  async "keeps a Watchtower legible and each card whole in a small window"(tab) {
    await tab.view(tab.write("tower.scenario", towerAndFence), { width: 960, height: 650, options: ["--at", "3"] });
    await tab.photograph("small-window");
    const label = await tab.box("#parts text");
    assert.ok(label.bottom - label.top >= 10);
    for (const [inner, outer] of [
      [".panels", ".stage"],
      ["#steps", "aside"],
      [".stage", "main"],
    ])
      assert.ok(await tab.isWithin(inner, outer), inner);
    assert.equal(await tab.isTooWide("html"), false);
  },

  async "shows the warning about a log that was cut short"(tab) {
    const whole = join(tab.folder, "whole.stlog");
    tab.stockade("replay", tab.write("long.scenario", "place f Fence\n" + "wait 1\n".repeat(2000)), "--record", whole);
    await tab.view(tab.write("cut.stlog", readFileSync(whole).subarray(0, -20)));
    assert.match(await tab.text("#warnings"), /^Warning: cut\.stlog: /);
    assert.match(await tab.text("#summary"), /1 warning$/);
  },

  async "explains the step above the fold of a phone"(tab) {
    await tab.view(cascade, { width: 420, height: 740 });
    await tab.photograph("phone");
    assert.ok((await tab.box("#now .problem")).bottom < 740);
    assert.equal(await tab.isTooWide("html"), false);
  },
};
