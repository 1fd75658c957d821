// One structure: its parts as a diagram of requirements, its slots and its sync words.
/* exported StructureView */

/** @type {Record<string, string>} */
const conditionNames = { u: "unbuilt", s: "standing", d: "damaged", f: "floating" };
const partBox = { height: 24, row: 31, gap: 44, letter: 7.25, padding: 8, lettersMax: 32 };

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

/** @param {Part[]} parts */
function layOut(parts) {
  const columns = columnsOf(parts);
  const height = Math.max(0, ...columns.map((column) => column.length)) * partBox.row;
  const boxes = parts.map(() => ({ x: 0, y: height / 2, width: 0 }));
  let x = 2;
  for (const column of columns) {
    // Level with what they require, so that few lines cross.
    const level = (/** @type {number} */ part) =>
      parts[part].requires.reduce((sum, other) => sum + boxes[other].y, 0) / Math.max(parts[part].requires.length, 1);
    column.sort((one, other) => level(one) - level(other));
    const letters = Math.min(Math.max(...column.map((part) => parts[part].name.length)), partBox.lettersMax);
    const width = letters * partBox.letter + 2 * partBox.padding;
    column.forEach((part, row) => (boxes[part] = { x, y: (height * (row + 0.5)) / column.length, width }));
    x += width + partBox.gap;
  }
  return { boxes, width: Math.max(x - partBox.gap + 2, 1), height: Math.max(height, 1) };
}

class StructureView {
  /** @param {Film} film */
  constructor(film) {
    this.film = film;
  }

  /**
   * @param {number} step
   * @param {Structure} structure
   */
  show(step, structure) {
    const { film } = this;
    const change = film.changeAt(structure, step);
    const state = film.stateAfter(change);
    // While it is not there, its outline is that of what it was last, or will be first.
    const exists = (/** @type {Change} */ each) => each.state !== null;
    const outline =
      state ??
      film.stateAfter(
        structure.changes.findLast((each) => exists(each) && each.step <= step) ?? structure.changes.find(exists),
      );
    const type = outline ? film.reel.types[outline.type] : { name: "", parts: [] };

    const status = state?.status ?? (change ? `gone since step ${change.step}` : "not placed yet");
    byId("structure-status", HTMLElement).replaceChildren(
      html("strong", "", structure.name),
      ` ${type.name}: ${status}`,
    );

    const fallen = change?.step === step ? (change.fallen ?? []) : [];
    const conditions = type.parts.map((_, part) =>
      fallen.includes(part) ? "fallen" : conditionNames[state?.parts[part] ?? "u"],
    );

    const slots = state?.slots.map((slot) => html("span", "", slot)) ?? [];
    byId("slots", HTMLElement).replaceChildren(
      ...(slots.length > 0 ? slots : [html("p", "quiet", "nothing attached")]),
    );
    byId("sync", HTMLElement).replaceChildren(
      ...(state?.sync ?? [0, 0, 0]).map((word, index) => this.syncWord(word, index, type.parts)),
    );

    // Last, because it takes the room that the rest leaves.
    this.drawParts(type.parts, conditions, new Map(state?.health));
    const before = film.stateAfter(film.changeAt(structure, step - 1))?.parts;
    const news = conditions.findIndex(
      (condition, part) => condition === "floating" || state?.parts[part] !== before?.[part],
    );
    reveal(byId("diagram", HTMLElement), document.querySelectorAll("#parts g")[news]);
  }

  /**
   * @param {Part[]} parts
   * @param {string[]} conditions
   * @param {Map<number, number>} health
   */
  drawParts(parts, conditions, health) {
    const { boxes, width, height } = layOut(parts);
    const stands = (/** @type {number} */ part) => !["unbuilt", "fallen"].includes(conditions[part]);

    const lines = parts.flatMap(({ requires }, part) =>
      requires.flatMap((required) => {
        const [from, to] = [boxes[required], boxes[part]];
        const start = from.x + from.width;
        const bend = partBox.gap / 2;
        const kind = !stands(part) ? "" : stands(required) ? "holds" : "broken";
        // A line that a chain of others implies would only run behind them.
        const isImplied = requires.some(
          (other) => parts[other].requires.includes(required) && boxes[other].x > from.x && boxes[other].x < to.x,
        );
        if (isImplied && kind !== "broken") return [];
        return svg("path", {
          class: kind,
          d: `M${start} ${from.y} C${start + bend} ${from.y} ${to.x - bend} ${to.y} ${to.x} ${to.y}`,
        });
      }),
    );
    lines.sort((one, other) => one.classList.length - other.classList.length);

    const diagram = byId("parts", SVGSVGElement);
    diagram.replaceChildren(
      ...lines,
      ...parts.map((part, index) => this.partNode(part, boxes[index], conditions[index], health.get(index))),
    );
    // It fits its pane while it stays legible, and scrolls beyond that.
    const pane = byId("diagram", HTMLElement);
    const scale = Math.max(0.8, Math.min(1.4, (pane.offsetWidth - 2) / width, (pane.offsetHeight - 2) / height));
    diagram.setAttribute("viewBox", `0 0 ${width} ${height}`);
    diagram.style.width = `${width * scale}px`;
    diagram.style.height = `${height * scale}px`;
  }

  /**
   * @param {Part} part
   * @param {{x: number, y: number, width: number}} box
   * @param {string} condition
   * @param {number | undefined} health
   */
  partNode(part, { x, y, width }, condition, health) {
    const facts = [`${part.name}: ${condition}`, `id ${part.id}`];
    if (health !== undefined) facts.push(`${health}% health`);
    if (part.unknown.length > 0) facts.push(`requires ${part.unknown.join(", ")}, which the type does not have`);
    const name = part.name.length > partBox.lettersMax ? `${part.name.slice(0, partBox.lettersMax - 1)}…` : part.name;
    const node = svg(
      "g",
      { class: condition, transform: `translate(${x} ${y - partBox.height / 2})` },
      svg("title", {}, facts.join(", ")),
      svg("rect", { width, height: partBox.height, rx: 5 }),
      svg("text", { x: partBox.padding, y: 16 }, name),
    );
    if (health !== undefined) {
      node.append(
        svg("rect", { class: "health", x: 4, y: partBox.height - 4, height: 2.5, width: ((width - 8) * health) / 100 }),
      );
    }
    return node;
  }

  /**
   * @param {number} word
   * @param {number} index
   * @param {Part[]} parts
   */
  syncWord(word, index, parts) {
    const bits = 31;
    const cells = Array.from({ length: bits }, (_, bit) => {
      const id = index * bits + bit + 1;
      const cell = html("i", (word >> bit) & 1 ? "set" : "");
      cell.title = [`id ${id}`, ...parts.filter((part) => part.id === id).map((part) => part.name)].join(" ");
      return cell;
    });
    return html("div", "", ...cells, html("span", "", String(word)));
  }
}
