// Findings that do not come from a campaign on the core.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { root } from "./tab.mjs";

const adapters = join(root, "engines/adapters");

/** @type {import("./all.mjs").Tests} */
export const findingTests = {
  async "explains the way that a proof found"(tab) {
    const { findings } = JSON.parse(tab.stockade("check", join(root, "corpora/mods/palisade"), "--json"));
    const proved = findings.find((/** @type {{id: string}} */ finding) => finding.id === "cascade-complete");
    await tab.view(tab.write("proof.scenario", proved.scenario));
    await tab.photograph("proof");
    assert.ok((await tab.text("#now .problem")).includes(proved.message));
    assert.equal(await tab.text("#parts .floating text"), proved.part);
  },

  async "shows a script's stack beside its step"(tab) {
    const game = ["--game", join(root, "corpora/miniature-game")];
    const { findings } = JSON.parse(tab.stockade("check", join(root, "corpora/scripts/five-slips"), ...game, "--json"));
    const error = findings.find((/** @type {{id: string}} */ finding) => finding.id === "no-script-error");
    await tab.view(tab.write("script.scenario", error.scenario), { options: game });
    await tab.photograph("script");
    assert.equal(await tab.text("#now .failure"), "no-script-error");
    const frames = await tab.texts("#now .stack li");
    assert.equal(frames[0], "at Coop.EEItemDetached (coop.c:10)");
    assert.equal(frames.length, error.stack.length);
    assert.ok(await tab.isWithin("#now .stack", "#now"));
  },

  async "explains a finding about an outside engine's tiles"(tab) {
    const steps = "tile a Pillar 0 0 0\ntile b Floor 0 1 0\ntile c Floor 1 1 0\nremove a\n";
    const options = ["--engine", `python3 '${adapters}/python/adapter.py'`];
    await tab.view(tab.write("tiles.scenario", steps), { options });
    await tab.photograph("engine-tiles");
    assert.match(await tab.text("#now .problem"), /^nothing-floats.*b and c are left floating/);
    assert.equal(await tab.text("#grid-status"), "2 tiles, 1 just gone");
  },

  async "explains a finding about an outside engine's structure, and makes up no sync words"(tab) {
    const source = (/** @type {string} */ name) => readFileSync(join(adapters, "python-structures", name), "utf8");
    tab.write("server.py", source("server.py").replace("self.knock_down(dependent)", "del self.built[dependent]"));
    const engine = `python3 '${tab.write("adapter.py", source("adapter.py"))}'`;
    const builds = ["floor", "walls", "roof"].map((part) => `build a ${part} Pliers\n`).join("");
    const steps = `place a Hut\nattach a Material_WoodenPlanks 15\n${builds}damage a Floor 100\n`;
    const options = ["--engine", engine, "--content", tab.write("hut.cfg", source("hut.cfg"))];
    await tab.view(tab.write("hut.scenario", steps), { options });
    await tab.photograph("engine-structure");
    assert.match(await tab.text("#now .problem"), /^cascade-complete.*"roof" stands without "walls"/);
    assert.equal(await tab.text("#parts .floating text"), "roof");
    assert.equal(await tab.text(".panels section:not([hidden]) h2"), "What the engine lists");
  },
};
