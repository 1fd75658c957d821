// The tiles in isometric 3-D, painted from back to front.
/* exported GridView */

/**
 * @typedef {object} Facet
 * @property {Point[]} corners Projected.
 * @property {string} condition
 * @property {number} light
 * @property {number} depth
 * @property {Tile} [tile]
 */

const tilesDrawnMax = 3000;
const markedConditions = ["current", "target", "falling", "fallen", "floating"];
const tileConditions = ["standing", "damaged", ...markedConditions];

class GridView {
  /**
   * @param {ViewerData} data
   * @param {() => void} redraw
   */
  constructor(data, redraw) {
    this.data = data;
    this.polygons = data.json.shapes.map(polygonsOf);
    this.heights = new Map(data.json.ground.map(([x, height, z]) => [`${x} ${z}`, height]));
    this.canvas = byId("tiles", HTMLCanvasElement);
    this.camera = new GridCamera(this.canvas, redraw);
    this.shownStep = -1;
    /** @type {{path: Path2D, tile?: Tile}[]} */
    this.painted = [];
    /** @type {Tile[]} */
    this.drawn = [];
    /** @type {Tile | undefined} The one that the keyboard has come to. */
    this.picked = undefined;
    this.canvas.addEventListener("keydown", (event) => {
      const stride = listStrides.get(event.key);
      if (!stride) return;
      event.preventDefault();
      event.stopPropagation();
      const at = this.picked ? this.drawn.indexOf(this.picked) + stride : 0;
      this.picked = this.drawn[clamp(at, 0, this.drawn.length - 1)];
      this.canvas.title = this.nameOf(this.picked);
      redraw();
    });
    this.canvas.addEventListener("blur", () => {
      this.picked = undefined;
      redraw();
    });
    this.canvas.addEventListener("pointermove", (event) => {
      if (event.buttons === 0) this.nameTileAt(event.offsetX, event.offsetY);
    });
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  nameTileAt(x, y) {
    const context = this.canvas.getContext("2d");
    const tile = this.painted.findLast(({ path }) =>
      context?.isPointInPath(path, x * devicePixelRatio, y * devicePixelRatio),
    )?.tile;
    this.canvas.title = this.nameOf(tile);
  }

  /** @param {Tile | undefined} tile */
  nameOf(tile) {
    return tile ? `${tile.name}: ${this.data.json.shapes[tile.shape].name} at ${tile.cell.join(" ")}` : "";
  }

  /** @param {string} key */
  press(key) {
    return this.camera.press(key);
  }

  /** @param {number} step */
  show(step) {
    const { data, camera } = this;
    const { cell } = data.step(step);
    if (cell && step !== this.shownStep) camera.bringIntoView(cell);
    this.shownStep = step;
    const focus =
      camera.cellAimedAt() ??
      data.latest(step, (each) => each.cell !== undefined && !each.refused)?.cell ??
      data.json.tiles[0].cell;
    const present = data.json.tiles.filter(
      (tile) => tile.from <= step && (tile.until ?? Infinity) + (tile.end ? 1 : 0) > step,
    );
    const culprits = data.culpritsAt(step, present);
    const conditionOf = (/** @type {Tile} */ tile) =>
      tile === this.picked ? "current" : culprits.has(tile.name) ? "floating" : this.conditionOf(tile, step);

    const count = (/** @type {string} */ condition) =>
      present.filter((tile) => this.conditionOf(tile, step) === condition).length;
    const facts = [counted(present.length - count("fallen"), "tile")];
    if (count("falling") > 0) facts.push(`${count("falling").toLocaleString("en")} about to fall`);
    if (count("fallen") > 0) facts.push(`${count("fallen").toLocaleString("en")} just gone`);
    const atFault = present.filter((tile) => culprits.has(tile.name)).map((tile) => tile.name);
    if (atFault.length > 0)
      facts.push(`${atFault.length.toLocaleString("en")} in violation: ${atFault.slice(0, 12).join(" ")}`);
    if (present.length > tilesDrawnMax)
      facts.push(`showing the ${tilesDrawnMax.toLocaleString("en")} nearest to cell ${focus.join(" ")}`);
    byId("grid-status", HTMLElement).textContent = facts.join(", ");

    const marked = present.filter((tile) => markedConditions.includes(conditionOf(tile)));
    const drawn = (this.drawn = [...new Set([...this.nearest(present, focus), ...this.nearest(marked, focus)])]);
    // A small log is framed whole, so that the picture holds still from step to step.
    const framed = data.json.tiles.length <= 200 || drawn.length === 0 ? this.nearest(data.json.tiles, focus) : drawn;
    const ground = this.groundAround(framed);
    const facets = drawn.flatMap((tile) => this.facetsOf(tile, conditionOf(tile)));
    const frame = [...ground, ...(framed === drawn ? facets : framed.flatMap((tile) => this.facetsOf(tile, "")))];
    camera.frame(
      frame.flatMap((facet) => facet.corners),
      focus,
    );
    this.draw(ground, facets);
  }

  /**
   * @param {Tile} tile
   * @param {number} step
   */
  conditionOf(tile, step) {
    if (tile.until === step) return "fallen";
    if (tile.until === step + 1 && tile.end) return tile.end === "fell" ? "falling" : "target";
    if (tile.from === step && this.data.step(step).cell) return "current";
    return tile.damaged ? "damaged" : "standing";
  }

  /**
   * @param {Tile[]} tiles
   * @param {Point} focus
   */
  nearest(tiles, [x, y, z]) {
    if (tiles.length <= tilesDrawnMax) return tiles;
    const distance = (/** @type {Tile} */ { cell }) => (cell[0] - x) ** 2 + (cell[1] - y) ** 2 + (cell[2] - z) ** 2;
    const reach = Float64Array.from(tiles, distance).sort()[tilesDrawnMax - 1];
    return [
      ...tiles.filter((tile) => distance(tile) < reach),
      ...tiles.filter((tile) => distance(tile) === reach),
    ].slice(0, tilesDrawnMax);
  }

  /**
   * @param {Point[]} polygon
   * @param {Point} cell
   * @param {string} condition
   * @returns {Facet}
   */
  facet(polygon, cell, condition) {
    const corners = polygon.map((point) =>
      this.camera.project(point.map((studs, axis) => studs + cell[axis] * cellSize[axis])),
    );
    const isSquareTo = (/** @type {number} */ axis) => polygon.every((point) => point[axis] === polygon[0][axis]);
    const light = isSquareTo(1) ? 100 : isSquareTo(0) ? 76 : isSquareTo(2) ? 86 : 94;
    return { corners, condition, light, depth: corners.reduce((sum, corner) => sum + corner[2], 0) / corners.length };
  }

  /**
   * @param {Tile} tile
   * @param {string} condition
   */
  facetsOf(tile, condition) {
    return this.polygons[tile.shape].map((polygon) => ({ ...this.facet(polygon, tile.cell, condition), tile }));
  }

  /** @param {Tile[]} tiles */
  groundAround(tiles) {
    /** @type {Map<string, Facet[]>} */
    const columns = new Map();
    for (const { cell } of tiles) {
      for (const [x, z] of squaresAround(cell[0], cell[2])) {
        if (!columns.has(`${x} ${z}`)) columns.set(`${x} ${z}`, this.groundAt(x, z));
      }
    }
    return [...columns.values()].flat();
  }

  /**
   * The top of a column of ground, and the cliffs to its neighbours on two sides.
   * @param {number} x
   * @param {number} z
   */
  groundAt(x, z) {
    const top = this.heights.get(`${x} ${z}`);
    if (top === undefined) return [];
    const [east, north] = [this.heights.get(`${x + 1} ${z}`) ?? top, this.heights.get(`${x} ${z + 1}`) ?? top];
    const width = cellSize[0];
    /** @type {Point[][]} */
    const polygons = [
      [
        [0, top, 0],
        [width, top, 0],
        [width, top, width],
        [0, top, width],
      ],
    ];
    if (east !== top)
      polygons.push([
        [width, top, 0],
        [width, top, width],
        [width, east, width],
        [width, east, 0],
      ]);
    if (north !== top)
      polygons.push([
        [0, top, width],
        [width, top, width],
        [width, north, width],
        [0, north, width],
      ]);
    return polygons.map((polygon) => this.facet(polygon, [x, 0, z], "ground"));
  }

  /**
   * @param {Facet[]} ground It goes beneath everything, so that a buried tile shows.
   * @param {Facet[]} facets
   */
  draw(ground, facets) {
    const { scale, left, top } = this.camera.picture();
    const colours = new Map(
      tileConditions.map((name) => [name, ["--fill", "--edge"].map((part) => paint(part, `#grid-view .${name}`))]),
    );
    colours.set("ground", [paint("--page"), paint("--line")]);
    const context = fittedContext(this.canvas);
    context.lineJoin = "round";
    context.lineWidth = Math.min(1, scale);
    const byDepth = (/** @type {Facet} */ one, /** @type {Facet} */ other) => one.depth - other.depth;
    this.painted = [];
    const solid = [...ground.sort(byDepth), ...facets.sort(byDepth)];
    // What matters is painted a second time, faintly, so that it shows through whatever hides it.
    for (const [index, facet] of [
      ...solid,
      ...facets.filter((each) => markedConditions.includes(each.condition)),
    ].entries()) {
      context.globalAlpha = index < solid.length || facet.condition === "fallen" ? 1 : 0.6;
      const [fill, edge] = colours.get(facet.condition) ?? [];
      const path = new Path2D();
      for (const [x, y] of facet.corners) path.lineTo((x - left) * scale, (y - top) * scale);
      path.closePath();
      this.painted.push({ path, tile: facet.tile });
      if (facet.condition !== "fallen") {
        context.fillStyle = fill;
        context.fill(path);
        context.fillStyle = `rgb(0 0 0 / ${100 - facet.light}%)`;
        if (facet.light < 100) context.fill(path);
      }
      context.strokeStyle = edge;
      context.setLineDash(facet.condition === "fallen" ? [4, 3] : []);
      context.stroke(path);
    }
  }
}
