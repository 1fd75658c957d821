// The page as its reader meets it. The tests share one tab, since starting a browser costs more than all of them.
import { after, before, describe, it } from "node:test";

import { findingTests } from "./findings.mjs";
import { gridTests } from "./grid.mjs";
import { importTests } from "./imports.mjs";
import { structureTests } from "./structures.mjs";
import { Tab } from "./tab.mjs";

/** @typedef {Record<string, (tab: Tab, test: import("node:test").TestContext) => Promise<void>>} Tests */

describe("The viewer's page", () => {
  /** @type {Tab} */
  let tab;
  before(async () => void (tab = await Tab.open()));
  after(() => tab.close());
  for (const [name, run] of Object.entries({ ...structureTests, ...gridTests, ...importTests, ...findingTests })) {
    it(name, (test) => run(tab, test));
  }
});
