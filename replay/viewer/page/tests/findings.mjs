// Findings, from every target.
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { root } from "./tab.mjs";

const adapters = join(root, "engines/adapters");
const fiveSlips = join(root, "corpora/scripts/five-slips");
const game = ["--game", join(root, "corpora/miniature-game")];
const adapter = ["--adapter", "examples/roblox_game/build.luau"];
const python = ["--engine", `python3 '${adapters}/python/adapter.py'`];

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

  async "opens on a script's failing line, with its locals"(tab) {
    const { findings } = JSON.parse(tab.stockade("check", fiveSlips, ...game, "--json"));
    const error = findings.find((/** @type {{id: string}} */ finding) => finding.id === "no-script-error");
    await tab.view(tab.write("script.scenario", error.scenario), { options: game });
    await tab.photograph("script");
    assert.equal(await tab.text("#now .failure"), "no-script-error");
    assert.equal(
      (await tab.texts("#now > *")).findIndex((text) => text.includes("Fix: ")),
      2,
    );
    const frames = await tab.texts("#script .frame h2");
    assert.equal(frames[0], "Coop.EEItemDetached coop.c:10your script");
    assert.equal(frames.length, error.stack.length);
    const line = readFileSync(join(fiveSlips, "scripts/4_World/coop.c"), "utf8").split("\n")[9].trim();
    assert.equal((await tab.text("#script .fails code")).trim(), line);
    assert.match(await tab.text("#script .locals"), /item = /);
    await tab.press("ArrowLeft");
    assert.equal(await tab.text('.tabs [aria-pressed="true"]'), "Structure");
  },

  async "tells the game's frames from the mod's, and holds no line of the game's"(tab) {
    const mod = join(tab.folder, "raided");
    cpSync(join(root, "corpora/scripts/cascade-finished-in-script"), mod, { recursive: true });
    const script = readFileSync(join(mod, "scripts/4_World/coop.c"), "utf8");
    tab.write("raided/scripts/4_World/coop.c", script.replace("if (destroyed_by", "player.GetType(); $&"));
    const steps = "place c Coop\nattach c Material_Nails 2\nbuild c floor Hammer\ndamage c floor 100000\n";
    await tab.view(tab.write("raid.scenario", steps), { options: ["--content", mod, ...game] });
    assert.equal(await tab.text("#script .owner"), "your script,not your script");
    assert.ok(!(await tab.page.content()).includes("IsPartConstructed"));
  },

  async "shows a finding that is not checked in no red, and with a fix"(tab) {
    cpSync(join(root, "examples/roblox_game"), join(tab.folder, "lacking"), { recursive: true });
    tab.write(
      "lacking/src/Mass.server.luau",
      "game.ReplicatedStorage.Place.OnServerEvent:Connect(function() SharedTable.new() end)",
    );
    const options = ["--content", join(tab.folder, "lacking"), ...adapter];
    await tab.view(tab.write("lacking.scenario", "tile a Crate 0 0 0\n"), { options });
    await tab.photograph("not-checked");
    assert.match(await tab.text("#now .remark"), /^no-script-error \(not checked\)/);
    assert.deepEqual(await tab.texts(".failure, .fails"), []);
    assert.match(await tab.text("#now .fix"), /^Fix: \w/);
    assert.match(await tab.text("#summary"), /0 failures, 1 note$/);
  },

  async "shows a Roblox game's pieces, players and values"(tab) {
    const options = ["--content", "examples/roblox_game", ...adapter];
    await tab.view(tab.write("pieces.scenario", "tile a Crate 0 0 0\ntile b Stone 0 1 0 by=2\nremove a\n"), {
      options,
    });
    await tab.photograph("roblox");
    assert.match(await tab.text("#script .fails code"), /above\.Lid/);
    assert.match(await tab.text("#script .locals"), /above = Stone/);
    await tab.press("ArrowLeft");
    assert.match(await tab.text("#grid-status"), /^2 tiles/);
    await tab.click("#items-tab");
    await tab.photograph("players");
    assert.match(await tab.text("#items tbody tr"), /Player 22: tile b Stone 0 1 0 by=2,The game.*coins/);
  },

  async "shows a script's items, and the verbs that name them"(tab) {
    const steps = "spawn nails Nail 5\ntake nails by=2\n";
    await tab.view(tab.write("items.scenario", steps), { options: ["--content", fiveSlips, ...game] });
    assert.match(await tab.text("#items tbody tr:last-child td"), /^nails,Nail,2: take nails by=2$/);
  },

  async "marks every floating tile, for as long as it floats"(tab) {
    const steps = ["tile a Pillar 0 0 0", "tile b Floor 0 1 0", "tile c Floor 1 1 0", "remove a"];
    steps.push("tile far Pillar 5 0 5", "tile prop Pillar 1 0 0", "tile last Pillar 7 0 7");
    await tab.view(tab.write("tiles.scenario", steps.join("\n")), { options: python });
    await tab.photograph("engine-tiles");
    assert.match(await tab.text("#now .problem"), /^nothing-floats.*b and c are left floating/);
    assert.equal(await tab.text("#grid-status"), "2 tiles, 1 just gone, 2 in violation: b c");
    await tab.press("ArrowRight");
    assert.equal(await tab.text("#grid-status"), "3 tiles, 2 in violation: b c");
    await tab.press("ArrowRight");
    assert.equal(await tab.text("#grid-status"), "4 tiles");
  },

  async "shows every kind of finding that a campaign writes, from both of its files"(tab) {
    /** @type {(words: string) => [string[], string[]]} */
    const design = (words) => [[], ["--engine", `python3 corpora/engines/designs.py ${words}`]];
    /** @type {[string[], string[]][]} The content, and the target. */
    const campaigns = [
      [["corpora/mods/palisade"], []],
      [[fiveSlips], game],
      [["examples/roblox_game"], adapter],
      [[], python],
      ...[
        "LogsErrors",
        "OneWayOverlap",
        "Replaces",
        "CostsAndKeepsThePlace",
        "Stacks never-falls",
        "Flat players=2 owners",
        "RefundDupe wallet=ground/Coin",
      ].map(design),
    ];
    const kinds = new Set();
    for (const [number, [content, options]] of campaigns.entries()) {
      const out = join(tab.folder, `campaign-${number}`);
      tab.stockade("fuzz", ...content, ...options, "--runs", "60", "--out", out);
      for (const file of readdirSync(out).filter((name) => /\.(scenario|stlog)$/.test(name))) {
        await tab.view(join(out, file), { options });
        const names = await tab.texts("#now .problem strong");
        const kind = names.map((name) => name.split(" ")[0]).find((id) => file.startsWith(id));
        assert.ok(kind, `${file} opens on: ${names}`);
        for (const fix of await tab.texts("#now .fix")) assert.match(fix, /^Fix: \S/, file);
        kinds.add(kind);
      }
    }
    assert.deepEqual([...kinds].sort(), [
      "action-takes-effect",
      "cascade-complete",
      "collapse-minimal",
      "history-independent",
      "materials-conserved",
      "no-engine-failure",
      "no-overlap",
      "no-script-error",
      "nothing-floats",
      "order-independent",
      "owner-only",
      "sync-round-trip",
    ]);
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
