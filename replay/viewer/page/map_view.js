// Where an imported log's structures are: all of them on one map, and those around the chosen one on another.
/* exported MapView */

/** @typedef {{structure: Structure, x: number, z: number}} Site In metres, east and north. */
/** @typedef {{structure: Structure, x: number, y: number, presence: Presence, status: string, isNamed: boolean}} Marker */
/** @typedef {{x: number, z: number, metres: number}} Area Its middle, and its shorter side. */

/** @type {Presence[]} Each is painted over those before it, and so takes the click, but for the chosen one. */
const paintingOrder = ["unplaced", "gone", "empty", "told", "standing"];
const closeUpMetres = 40;
/** Markers that are nearer than this hide one another. */
const stackPixels = 6;

class MapView {
  /**
   * @param {ViewerData} data
   * @param {(structure: Structure) => void} choose
   * @param {() => void} redraw
   */
  constructor(data, choose, redraw) {
    this.data = data;
    this.choose = choose;
    /** @type {Site[]} */
    this.sites = data.json.structures.flatMap((structure) =>
      structure.position ? [{ structure, x: structure.position[0], z: structure.position[1] }] : [],
    );
    this.withLeads = new Set(
      data.json.structures.filter(({ history }) => history?.rows.some((row) => data.leadsAt(row.step ?? 0).length > 0)),
    );
    const [east, north] = [this.sites.map((site) => site.x), this.sites.map((site) => site.z)].map((values) => {
      const sorted = Float64Array.from(values).sort();
      const [low, high] = [sorted[0], sorted[sorted.length - 1]];
      return { middle: (low + high) / 2, span: high - low };
    });
    /** @type {Area} */
    this.whole = { x: east.middle, z: north.middle, metres: Math.max(east.span, north.span, 100) * 1.4 };

    const mapOf = (/** @type {string} */ id, /** @type {[number, number]} */ zoomRange) => {
      const element = byId(id, SVGSVGElement);
      const map = { element, viewport: new Viewport(element, zoomRange, redraw) };
      for (const type of ["pointerdown", "wheel", "focusin"]) element.addEventListener(type, () => (this.active = map));
      return map;
    };
    this.overview = mapOf("overview", [0.5, this.whole.metres / 5]);
    this.closeUp = mapOf("close-up", [closeUpMetres / 30000, closeUpMetres / 5]);
    /** The keys go to the map that was used last. */
    this.active = this.closeUp;
    /** @type {Structure | undefined} */
    this.chosen = undefined;
  }

  /** @param {string} key */
  press(key) {
    if (key === "0") for (const map of [this.overview, this.closeUp]) map.viewport.reset();
    return this.active.viewport.press(key);
  }

  /**
   * @param {number} step
   * @param {Structure} chosen
   */
  show(step, chosen) {
    if (chosen !== this.chosen) this.closeUp.viewport.shift = [0, 0];
    this.chosen = chosen;
    const [x, z] = chosen.position ?? [this.whole.x, this.whole.z];
    this.draw(this.overview, this.whole, step);
    this.draw(this.closeUp, { x, z, metres: closeUpMetres }, step);
  }

  /**
   * @param {{element: SVGSVGElement, viewport: Viewport}} map
   * @param {Area} area Before zooming and panning.
   * @param {number} step
   */
  draw({ element, viewport }, area, step) {
    const { width, height } = element.getBoundingClientRect();
    const scale = (viewport.zoom * Math.max(Math.min(width, height), 1)) / area.metres;
    const west = area.x - (width / 2 + viewport.shift[0]) / scale;
    const north = area.z + (height / 2 + viewport.shift[1]) / scale;
    element.replaceChildren(...gridLines(west, north, scale, width, height));

    const inView = this.sites
      .map(({ structure, x, z }) => ({ structure, x: (x - west) * scale, y: (north - z) * scale }))
      .filter(({ x, y }) => x > 0 && x < width && y > 0 && y < height)
      .map((site) => ({ ...site, ...this.data.presenceAt(site.structure, step), isNamed: false }))
      .filter((site) => site.presence !== "unplaced" || site.structure === this.chosen)
      .sort((one, other) => this.layerOf(one) - this.layerOf(other));

    // Names go to the chosen one, and then, on a map that is close enough, to as many as fit, from the top down.
    const named = inView.filter((site) => site.structure === this.chosen);
    for (const site of scale > 1 ? inView.toReversed() : []) {
      const isClear = named.every(
        (other) =>
          Math.abs(other.y - site.y) > 13 ||
          Math.abs(other.x - site.x) > 3.4 * (other.structure.name.length + site.structure.name.length),
      );
      if (isClear) named.push(site);
    }
    for (const site of named) site.isNamed = true;
    const stacks = stacksOf(inView);
    const markers = new Map(inView.map((site) => [site.structure, this.marker(site, stacks.get(site) ?? [])]));
    element.append(...markers.values());
    asList(this.sites.flatMap((site) => markers.get(site.structure) ?? []));
  }

  /** @param {Marker} marker */
  layerOf({ structure, presence }) {
    return structure === this.chosen ? paintingOrder.length : paintingOrder.indexOf(presence);
  }

  /**
   * @param {Marker} site
   * @param {Structure[]} stack If it is on top of others, all of them and itself, in the order of their names.
   */
  marker({ structure, x, y, presence, status, isNamed }, stack) {
    const others = stack.flatMap((each) => (each === structure ? [] : each.name));
    const label = `${structure.name}: ${status}${others.length > 0 ? `; also here: ${others.join(", ")}` : ""}`;
    const isChosen = structure === this.chosen;
    const marker = svg(
      "g",
      { class: `site ${presence}`, transform: `translate(${x} ${y})`, role: "button", "aria-label": label },
      svg("title", {}, label),
      svg("circle", { r: 5.5 }),
    );
    marker.setAttribute("aria-current", String(isChosen));
    if (isChosen) marker.append(svg("circle", { class: "ring", r: 9.5 }));
    if (others.length > 0)
      marker.append(svg("text", { class: "stacked", y: 22, "text-anchor": "middle" }, `×${stack.length}`));
    if (this.withLeads.has(structure)) marker.append(svg("text", { class: "lead", x: 9, y: 5 }, "!"));
    if (isNamed) marker.append(svg("text", { y: -13, "text-anchor": "middle" }, structure.name));
    // Choosing the top of a stack again brings up the next.
    const next = isChosen && others.length > 0 ? stack[(stack.indexOf(structure) + 1) % stack.length] : structure;
    return asControl(marker, structure.name, () => this.choose(next));
  }
}

/**
 * For each marker that is painted over others, the structures of them all.
 * @param {Marker[]} markers In the order of painting.
 */
function stacksOf(markers) {
  /** @type {Map<Marker, Structure[]>} */
  const stacks = new Map();
  /** @type {Map<string, Marker>} The tops, by squares of the picture. */
  const tops = new Map();
  for (const marker of markers.toReversed()) {
    const [column, row] = [Math.floor(marker.x / stackPixels), Math.floor(marker.y / stackPixels)];
    const top = squaresAround(column, row)
      .map((square) => tops.get(square.join(" ")))
      .find((other) => other && Math.hypot(other.x - marker.x, other.y - marker.y) < stackPixels);
    if (top) {
      stacks.get(top)?.push(marker.structure);
    } else {
      stacks.set(marker, [marker.structure]);
      tops.set(`${column} ${row}`, marker);
    }
  }
  for (const stack of stacks.values())
    stack.sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
  return stacks;
}

/**
 * Lines at round numbers of metres, with those numbers.
 * @param {number} west
 * @param {number} north
 * @param {number} scale Pixels to a metre.
 * @param {number} width
 * @param {number} height
 */
function gridLines(west, north, scale, width, height) {
  const power = 10 ** Math.floor(Math.log10(60 / scale));
  const spacing = power * ([1, 2, 5].find((factor) => factor * power * scale >= 60) ?? 10);
  const ticks = (/** @type {number} */ low, /** @type {number} */ pixels) =>
    Array.from({ length: Math.ceil(pixels / scale / spacing) }, (_, tick) =>
      Number(((Math.ceil(low / spacing) + tick) * spacing).toFixed(2)),
    );
  const lines = [];
  for (const metres of ticks(west, width)) {
    const x = (metres - west) * scale;
    lines.push(svg("line", { x1: x, x2: x, y2: height }));
    if (x < width - 40) lines.push(svg("text", { x: x + 3, y: height - 4 }, String(metres)));
  }
  for (const metres of ticks(north - height / scale, height)) {
    const y = (north - metres) * scale;
    lines.push(svg("line", { y1: y, y2: y, x2: width }));
    if (y > 14 && y < height - 16) lines.push(svg("text", { x: 3, y: y - 3 }, String(metres)));
  }
  return lines;
}
