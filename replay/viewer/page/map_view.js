// An imported log: where its structures are, and who did what to the chosen one.
/* exported MapView */

/** @typedef {{structure: Structure, x: number, z: number}} Site In metres, east and north. */

class MapView {
  /**
   * @param {Film} film
   * @param {(step: number) => void} goTo
   * @param {(structure: Structure) => void} choose
   */
  constructor(film, goTo, choose) {
    this.film = film;
    this.goTo = goTo;
    this.choose = choose;
    this.closeUpMetres = 40;
    /** @type {Site[]} */
    this.sites = film.reel.structures.flatMap((structure) =>
      structure.position ? [{ structure, x: structure.position[0], z: structure.position[1] }] : [],
    );
  }

  /** @param {string} key */
  press(key) {
    if (key === "+") this.closeUpMetres = Math.max(this.closeUpMetres / 1.25, 5);
    if (key === "-") this.closeUpMetres = Math.min(this.closeUpMetres * 1.25, 30000);
    return ["+", "-"].includes(key);
  }

  /**
   * @param {number} step
   * @param {Structure} chosen
   */
  show(step, chosen) {
    const [east, north] = [this.sites.map((site) => site.x), this.sites.map((site) => site.z)].map((values) => {
      const sorted = Float64Array.from(values).sort();
      const [low, high] = [sorted[0], sorted[sorted.length - 1]];
      return { middle: (low + high) / 2, span: high - low };
    });
    const whole = { x: east.middle, z: north.middle, metres: Math.max(east.span, north.span, 100) * 1.25 };
    const [x, z] = chosen.position ?? [whole.x, whole.z];
    this.draw(byId("overview", SVGSVGElement), whole, step, chosen, false);
    this.draw(byId("close-up", SVGSVGElement), { x, z, metres: this.closeUpMetres }, step, chosen, true);
    this.listHistory(step, chosen);
  }

  /**
   * @param {SVGSVGElement} map
   * @param {{x: number, z: number, metres: number}} area Its middle, and its shorter side.
   * @param {number} step
   * @param {Structure} chosen
   * @param {boolean} namesAll Or only the chosen one.
   */
  draw(map, area, step, chosen, namesAll) {
    const { width, height } = map.getBoundingClientRect();
    const scale = Math.max(Math.min(width, height), 1) / area.metres;
    const across = (/** @type {number} */ x) => width / 2 + (x - area.x) * scale;
    const down = (/** @type {number} */ z) => height / 2 - (z - area.z) * scale;

    const power = 10 ** Math.floor(Math.log10(60 / scale));
    const spacing = power * ([1, 2, 5].find((factor) => factor * power * scale >= 60) ?? 10);
    const ticks = (/** @type {number} */ middle, /** @type {number} */ pixels) => {
      const first = Math.ceil((middle - pixels / 2 / scale) / spacing);
      return Array.from({ length: Math.ceil(pixels / scale / spacing) }, (_, tick) =>
        Number(((first + tick) * spacing).toFixed(2)),
      );
    };
    map.replaceChildren();
    for (const x of ticks(area.x, width)) {
      map.append(svg("line", { x1: across(x), x2: across(x), y2: height }));
      if (across(x) < width - 40) map.append(svg("text", { x: across(x) + 3, y: height - 4 }, String(x)));
    }
    for (const z of ticks(area.z, height)) {
      map.append(svg("line", { y1: down(z), y2: down(z), x2: width }));
      if (down(z) > 14 && down(z) < height - 16) map.append(svg("text", { x: 3, y: down(z) - 3 }, String(z)));
    }

    const inView = this.sites.filter(
      ({ x, z }) => across(x) > 0 && across(x) < width && down(z) > 0 && down(z) < height,
    );
    inView.sort((one, other) => Number(other.structure === chosen) - Number(one.structure === chosen));
    /** @type {Site[]} */
    const named = [];
    const markers = [];
    for (const site of inView) {
      const { structure, x, z } = site;
      if (structure !== chosen && !this.film.changeAt(structure, step)) continue;
      const isClearOf = (/** @type {Site} */ other) =>
        Math.abs(other.z - z) * scale > 13 ||
        Math.abs(other.x - x) * scale > 3.4 * (other.structure.name.length + structure.name.length);
      const isNamed = structure === chosen || (namesAll && named.every(isClearOf));
      if (isNamed) named.push(site);
      const marker = this.marker(structure, step, structure === chosen, isNamed);
      marker.setAttribute("transform", `translate(${across(x)} ${down(z)})`);
      markers.push(marker);
    }
    for (const marker of markers.reverse()) map.append(marker);
  }

  /**
   * @param {Structure} structure
   * @param {number} step
   * @param {boolean} isChosen
   * @param {boolean} isNamed
   */
  marker(structure, step, isChosen, isNamed) {
    const change = this.film.changeAt(structure, step);
    const state = this.film.stateAfter(change);
    const condition = change && !state ? "fallen" : /[^u]/.test(state?.parts ?? "") ? "standing" : "unbuilt";
    const marker = svg(
      "g",
      { class: `site ${condition}` },
      svg("title", {}, structure.name),
      svg("circle", { r: 5.5 }),
    );
    if (isChosen) marker.append(svg("circle", { class: "ring", r: 9.5 }));
    if (isNamed) marker.append(svg("text", { y: -13, "text-anchor": "middle" }, structure.name));
    marker.addEventListener("click", () => this.choose(structure));
    return marker;
  }

  /**
   * @param {number} step
   * @param {Structure} chosen
   */
  listHistory(step, chosen) {
    const { film } = this;
    // An import supplies the materials for every build, which would bury what players did.
    const isSupply = (/** @type {Step} */ each) => each.inferred && each.text.startsWith("attach ");
    const history = film.stepsWhere((each) => film.reel.structures[each.structure ?? -1] === chosen && !isSupply(each));
    const latest = history.findLastIndex((number) => number <= step);
    const rows = around(latest, 0, history.length - 1).map((index) => {
      const { time, player, text, source, inferred, refused } = film.step(history[index]);
      const cells = [String(history[index]), time, inferred ? "inferred" : player, text, source];
      const row = html(
        "tr",
        refused ? "refusal" : inferred ? "inferred" : "",
        ...cells.map((cell) => html("td", "", cell ?? "")),
      );
      row.ariaCurrent = String(index === latest);
      row.addEventListener("click", () => this.goTo(history[index]));
      return row;
    });
    const shown = rows.length < history.length ? `, of which the nearest ${rows.length} are listed` : "";
    byId("history-title", HTMLElement).textContent =
      `History of ${chosen.name}: ${counted(history.length, "step")}${shown}`;
    const table = byId("history", HTMLElement);
    table.replaceChildren(...rows);
    reveal(table.closest(".history") ?? table, table.querySelector('[aria-current="true"]'));
  }
}
