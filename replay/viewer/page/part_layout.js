// Where a type's parts go in its diagram.
/* exported partBox, layOut */

/** @typedef {{x: number, y: number, width: number, label: string}} Box `y` is that of its middle. */

const partBox = { height: 24, row: 31, compactRow: 26, gap: 44, letter: 7.25, padding: 8, lettersMax: 32 };

/**
 * Parts in columns, each to the right of all that it requires. A cycle is cut where it closes.
 * @param {Part[]} parts
 */
function columnsOf(parts) {
  /** @type {Map<number, number>} */
  const depths = new Map();
  /** @type {(part: number) => number} */
  const depthOf = (part) => {
    if (!depths.has(part)) {
      depths.set(part, -1);
      depths.set(part, Math.max(-1, ...parts[part].requires.map(depthOf)) + 1);
    }
    return depths.get(part) ?? 0;
  };
  /** @type {number[][]} */
  const columns = [];
  parts.forEach((_, part) => (columns[depthOf(part)] ??= []).push(part));
  return columns;
}

/**
 * A part's name without the words that it starts with in common with one that it requires: beside
 * level_1_wall_1_base_down, level_1_wall_1_wood_down is …wood_down.
 * @param {Part} part
 * @param {Part[]} parts
 */
function shortNameOf({ name, requires }, parts) {
  const shared = requires.map((other) => {
    const differs = [...name].findIndex((letter, index) => letter !== parts[other].name[index]);
    return differs > 0 ? name.lastIndexOf("_", differs - 1) + 1 : 0;
  });
  const cut = Math.max(0, ...shared);
  return cut > 1 ? `…${name.slice(cut)}` : name;
}

/**
 * @param {Part[]} parts
 * @param {boolean} isCompact With short names and narrow gaps.
 */
function layOut(parts, isCompact) {
  const gap = isCompact ? partBox.gap / 2 : partBox.gap;
  const labels = parts
    .map((part) => (isCompact ? shortNameOf(part, parts) : part.name))
    .map((name) => (name.length > partBox.lettersMax ? `${name.slice(0, partBox.lettersMax - 1)}…` : name));
  const columns = columnsOf(parts);
  const height =
    Math.max(0, ...columns.map((column) => column.length)) * (isCompact ? partBox.compactRow : partBox.row);
  /** @type {Box[]} */
  const boxes = labels.map((label) => ({ x: 0, y: height / 2, width: 0, label }));
  let x = 2;
  for (const column of columns) {
    // Level with what they require, so that few lines cross.
    const level = (/** @type {number} */ part) =>
      parts[part].requires.reduce((sum, other) => sum + boxes[other].y, 0) / Math.max(parts[part].requires.length, 1);
    column.sort((one, other) => level(one) - level(other));
    const letters = Math.max(...column.map((part) => labels[part].length));
    const width = letters * partBox.letter + 2 * partBox.padding;
    column.forEach((part, row) => Object.assign(boxes[part], { x, y: (height * (row + 0.5)) / column.length, width }));
    x += width + gap;
  }
  return { boxes, gap, width: Math.max(x - gap + 2, 1), height: Math.max(height, 1) };
}
