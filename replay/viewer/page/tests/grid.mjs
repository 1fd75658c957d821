// The grid of tiles.
import assert from "node:assert/strict";

/** @typedef {import("./tab.mjs").Tab} Tab */

const lookout = "corpora/tiles/lookout.scenario";

/** @param {Tab} tab */
function showsFalling(tab) {
  return tab.page.$eval("canvas#tiles", (canvas) => {
    const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
    return new Uint32Array(Uint8Array.from(pixels).buffer).includes(0xff66a5f7);
  });
}

/**
 * The middle of the places where pointing names this tile, and how many there are.
 * @param {Tab} tab
 * @param {string} name
 */
function placeOf(tab, name) {
  return tab.page.$eval(
    "canvas#tiles",
    (canvas, name) => {
      const { left, top, right, bottom } = canvas.getBoundingClientRect();
      const sum = { x: 0, y: 0, area: 0 };
      for (let clientX = left; clientX < right; clientX += 8) {
        for (let clientY = top; clientY < bottom; clientY += 8) {
          canvas.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
          if (canvas.title.startsWith(`${name}:`))
            Object.assign(sum, { x: sum.x + clientX, y: sum.y + clientY, area: sum.area + 1 });
        }
      }
      return { x: sum.x / sum.area, y: sum.y / sum.area, area: sum.area };
    },
    name,
  );
}

/**
 * @param {{x: number, y: number}} one
 * @param {{x: number, y: number}} other
 */
function assertNear(one, other) {
  assert.ok(Math.hypot(one.x - other.x, one.y - other.y) < 12, JSON.stringify([one, other]));
}

/** @type {import("./all.mjs").Tests} */
export const gridTests = {
  async "marks the tiles that are about to fall, and turns them"(tab) {
    await tab.view(lookout);
    await tab.press("r");
    assert.equal(await tab.step(), 18);
    assert.equal(await tab.text("#now .refusal"), "Refused: unsupported");
    assert.equal(await showsFalling(tab), false);
    await tab.press("ArrowRight");
    await tab.photograph("grid");
    assert.equal(await tab.text("#grid-status"), "17 tiles, 7 about to fall");
    assert.equal(await showsFalling(tab), true);
    const picture = () => tab.page.$eval("canvas#tiles", (canvas) => canvas.toDataURL());
    const before = await picture();
    await tab.press("e");
    assert.notEqual(await picture(), before);
  },

  async "zooms towards the pointer, and pans"(tab) {
    await tab.view(lookout, { options: ["--at", "17"] });
    const before = await placeOf(tab, "stairs");
    await tab.wheel(before, -3);
    const zoomed = await placeOf(tab, "stairs");
    assertNear(zoomed, before);
    assert.ok(zoomed.area > 1.3 * before.area);

    const { mouse, keyboard } = tab.page;
    await keyboard.down("Shift");
    await mouse.down();
    await mouse.move(before.x + 50, before.y - 30, { steps: 3 });
    await mouse.up();
    await keyboard.up("Shift");
    await tab.press("a");
    assertNear(await placeOf(tab, "stairs"), { x: zoomed.x + 50 + 60, y: zoomed.y - 30 });
  },

  async "names its tiles to the keyboard"(tab) {
    await tab.view(tab.write("two.scenario", "tile a Floor 0 0 0\ntile b Wall 1 0 0\n"));
    await tab.page.focus("#tiles");
    await tab.press("ArrowDown", "ArrowDown");
    assert.equal(await tab.text("#focused"), "b: Wall at 1 0 0");
  },

  async "jumps to the next collapse"(tab) {
    await tab.view(lookout, { options: ["--at", "1"] });
    await tab.press("c");
    assert.equal(await tab.step(), 20);
    assert.equal(await tab.text("#grid-status"), "9 tiles, 8 just gone");
  },

  async "makes few elements for a hundred thousand steps"(tab) {
    const tile = (/** @type {number} */ number) =>
      `tile t${number} Floor ${number % 300} 0 ${Math.floor(number / 300)}\n`;
    await tab.view(tab.write("long.scenario", Array.from({ length: 100_001 }, (_, number) => tile(number)).join("")));
    await tab.press("PageUp");
    assert.equal(await tab.step(), 99_900);
    assert.ok((await tab.page.evaluate(() => document.querySelectorAll("*").length)) < 2000);
    assert.match(await tab.text("#notices"), /^This page shows only steps 1 to 100000 of 100001\./);
    assert.match(await tab.text("#grid-status"), /^99,900 tiles, showing the 3,000 nearest/);
  },
};
