// One structure: its parts as a diagram of requirements, its slots and its sync words.
/* exported StructureView */

/** @type {Record<string, string>} */
const conditionNames = { u: "unbuilt", s: "standing", d: "damaged", f: "floating" };

const diagramScale = { min: 0.75, legible: 0.8, fittedMax: 1.4, max: 3 };

class StructureView {
  /**
   * @param {ViewerData} data
   * @param {() => void} redraw
   */
  constructor(data, redraw) {
    this.data = data;
    this.pane = byId("diagram", HTMLElement);
    this.diagram = byId("parts", SVGSVGElement);
    this.redraw = redraw;
    this.fittedScale = 1;
    /** @type {number | undefined} The diagram fits its pane until the user zooms in. */
    this.wantedScale = undefined;
    /** @type {[number, number] | undefined} The place in the window that the next drawing holds still. */
    this.anchor = undefined;
    this.shown = "";
    if (data.json.states.some((state) => !state.sync)) {
      byId("slots-title", HTMLElement).textContent = "What the engine lists";
      byId("sync-panel", HTMLElement).hidden = true;
    }

    // The plain wheel is left to scroll. A pinch on a touchpad comes as the wheel with Ctrl.
    const zoomByWheel = (/** @type {WheelEvent} */ event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoomBy(zoomOfWheel(event), [event.clientX, event.clientY]);
    };
    this.pane.addEventListener("wheel", zoomByWheel, { passive: false });
  }

  /** @param {string} key */
  press(key) {
    const { left, top, width, height } = this.pane.getBoundingClientRect();
    const factor = new Map([...zoomOfKey, ["0", 0]]).get(key);
    if (factor !== undefined) this.zoomBy(factor, [left + width / 2, top + height / 2]);
    return factor !== undefined;
  }

  /**
   * @param {number} factor
   * @param {[number, number]} anchor
   */
  zoomBy(factor, anchor) {
    const scale = Math.min((this.wantedScale ?? this.fittedScale) * factor, diagramScale.max);
    this.wantedScale = scale > this.fittedScale * 1.001 ? scale : undefined;
    this.anchor = anchor;
    this.redraw();
  }

  /**
   * @param {number} step
   * @param {Structure} structure
   */
  show(step, structure) {
    const { data } = this;
    const change = data.changeAt(structure, step);
    const state = data.stateAfter(change);
    const type = data.typeAt(structure, step);
    const taken = data.step(step);
    const isRefused = taken.refused && data.json.structures[taken.structure ?? -1] === structure;
    const refused = isRefused ? type.parts.findIndex((part) => part.name === taken.part) : -1;

    byId("structure-status", HTMLElement).replaceChildren(
      html("strong", "", structure.name),
      ` ${type.name}: ${data.presenceAt(structure, step).status}`,
    );

    const fallen = change?.step === step ? (change.fallen ?? []) : [];
    const conditions = type.parts.map((_, part) =>
      fallen.includes(part) ? "fallen" : conditionNames[state?.parts[part] ?? "u"],
    );

    const slots = state?.slots.map((slot) => html("span", "", slot)) ?? [];
    byId("slots", HTMLElement).replaceChildren(...(slots.length > 0 ? slots : [html("p", "quiet", "nothing")]));
    byId("sync", HTMLElement).replaceChildren(
      ...(state?.sync ?? [0, 0, 0]).map((word, index) => this.syncWord(word, index, type.parts)),
    );
    asList([...byId("sync", HTMLElement).querySelectorAll("i")]);

    // Last, because it takes the room that the rest leaves.
    const nodes = this.drawParts(type.parts, conditions, new Map(state?.health));
    nodes[refused]?.classList.add("refused");

    // Only a new step or structure moves the diagram, so that zooming and scrolling are not undone.
    if (this.shown === `${step} ${structure.name}`) return;
    this.shown = `${step} ${structure.name}`;
    const before = data.stateAfter(data.changeAt(structure, step - 1))?.parts;
    const changed = conditions.findIndex((_, part) => state?.parts[part] !== before?.[part]);
    reveal(this.pane, nodes[refused] ?? nodes[conditions.indexOf("floating")] ?? nodes[changed]);
  }

  /**
   * Names are shortened where they would be too small to read in full, until the user zooms in.
   * @param {Part[]} parts
   */
  chooseLayout(parts) {
    const fitting = (/** @type {{width: number, height: number}} */ { width, height }) =>
      Math.min(diagramScale.fittedMax, (this.pane.offsetWidth - 2) / width, (this.pane.offsetHeight - 2) / height);
    const roomy = layOut(parts, false);
    const layout = fitting(roomy) < diagramScale.legible ? layOut(parts, true) : roomy;
    this.fittedScale = Math.max(fitting(layout), diagramScale.min);
    return this.wantedScale === undefined ? layout : roomy;
  }

  /**
   * @param {number} width Of the layout.
   * @param {number} height
   */
  resize(width, height) {
    const { diagram, pane, anchor } = this;
    const before = diagram.getBoundingClientRect();
    const scale = Math.max(this.wantedScale ?? 0, this.fittedScale);
    diagram.setAttribute("viewBox", `0 0 ${width} ${height}`);
    diagram.style.width = `${width * scale}px`;
    diagram.style.height = `${height * scale}px`;
    if (anchor) {
      const after = diagram.getBoundingClientRect();
      pane.scrollLeft += after.left + ((anchor[0] - before.left) * after.width) / before.width - anchor[0];
      pane.scrollTop += after.top + ((anchor[1] - before.top) * after.height) / before.height - anchor[1];
    }
    this.anchor = undefined;
  }

  /**
   * @param {Part[]} parts
   * @param {string[]} conditions
   * @param {Map<number, number>} health
   * @returns The element of each part.
   */
  drawParts(parts, conditions, health) {
    const { boxes, gap, width, height } = this.chooseLayout(parts);
    const stands = (/** @type {number} */ part) => !["unbuilt", "fallen"].includes(conditions[part]);

    const lines = parts.flatMap(({ requires }, part) =>
      requires.flatMap((required) => {
        const [from, to] = [boxes[required], boxes[part]];
        const start = from.x + from.width;
        const bend = gap / 2;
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

    const nodes = parts.map((part, index) => this.partNode(part, boxes[index], conditions[index], health.get(index)));
    this.diagram.replaceChildren(...lines, ...nodes);
    asList(nodes);
    this.resize(width, height);
    return nodes;
  }

  /**
   * @param {Part} part
   * @param {Box} box
   * @param {string} condition
   * @param {number | undefined} health
   */
  partNode(part, { x, y, width, label }, condition, health) {
    const facts = [`${part.name}: ${condition}`, `id ${part.id}`];
    if (health !== undefined) facts.push(`${health}% health`);
    if (part.unknown.length > 0) facts.push(`requires ${part.unknown.join(", ")}, which the type does not have`);
    const node = svg(
      "g",
      { class: condition, "data-key": part.name, transform: `translate(${x} ${y - partBox.height / 2})` },
      svg("title", {}, facts.join(", ")),
      svg("rect", { width, height: partBox.height, rx: 5 }),
      svg("text", { x: partBox.padding, y: 16 }, label),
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
      cell.dataset.key = String(id);
      cell.title = [`id ${id}`, ...parts.filter((part) => part.id === id).map((part) => part.name)].join(" ");
      return cell;
    });
    return html("div", "", ...cells, html("span", "", String(word)));
  }
}
