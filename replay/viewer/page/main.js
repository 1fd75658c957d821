// Which step, view and structure are shown. The address keeps all three, so that a link can point at a moment.

class Page {
  /** @param {ViewerJson} json */
  constructor(json) {
    const data = (this.data = new ViewerData(json));
    this.step = json.opening;
    this.view = "";
    this.chosen = 0;
    this.follow = byId("follow", HTMLInputElement);
    this.isStale = false;

    const goTo = (/** @type {number} */ step) => this.goTo(step);
    const jumpTo = (/** @type {number} */ step) => this.jumpTo(step);
    const redraw = () => this.redrawSoon();
    this.timeline = new Timeline(data, goTo, jumpTo);
    this.stepPanel = new StepPanel(data, jumpTo);
    this.chooser = new Chooser(data, (index) => this.choose(index));
    this.structureView = new StructureView(data, redraw);
    this.gridView = new GridView(data, redraw);
    this.mapView = new MapView(data, (structure) => this.choose(json.structures.indexOf(structure)), redraw);
    this.reportView = new ReportView(data, jumpTo, (row) => this.open(row));
    this.scriptView = new ScriptView(data, jumpTo);
    this.itemsView = new ItemsView(data, jumpTo);
    this.available = new Map([
      ["script", this.scriptView.failures.length > 0],
      ["items", this.itemsView.hasAny],
      ["structure", json.structures.length > 0],
      ["grid", json.tiles.length > 0],
      ["map", this.mapView.sites.length > 0 || json.structures.some((structure) => structure.history)],
      ["report", json.report.length > 0],
    ]);

    document.title = `${json.title} · Stockade`;
    byId("title", HTMLElement).textContent = json.title;
    byId("summary", HTMLElement).textContent = json.summary;
    byId("notices", HTMLElement).replaceChildren(...json.notices.map((notice) => html("p", "", notice)));
    byId("warnings", HTMLElement).replaceChildren(...json.warnings.map((text) => html("p", "", `Warning: ${text}`)));
    this.listen();
    this.readAddress();
  }

  listen() {
    for (const view of this.available.keys()) {
      byId(`${view}-tab`, HTMLElement).addEventListener("click", () => {
        this.view = view;
        this.redrawSoon();
      });
    }
    for (const [id, key] of Object.entries({ "zoom-in": "+", "zoom-out": "-", "zoom-fit": "0" })) {
      byId(id, HTMLElement).addEventListener("click", () => this.pressInView(key));
    }
    this.follow.addEventListener("change", () => this.goTo(this.step));
    addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || isLeftToFocus(event)) return;
      const key = event.key === "=" ? "+" : event.key.toLowerCase();
      if (this.timeline.press(key, event.shiftKey) || this.pressInView(key)) event.preventDefault();
    });
    for (const type of ["focusin", "focusout"]) addEventListener(type, () => this.nameWhatHasTheFocus());
    addEventListener("hashchange", () => this.readAddress());
    const repaint = () => {
      this.timeline.drawMarks();
      this.draw();
    };
    addEventListener("resize", repaint);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);
    this.timeline.drawMarks();
  }

  /** What a pointer shows by hovering, the keyboard shows here. */
  nameWhatHasTheFocus() {
    const focused = document.querySelector(".stage :focus");
    const title = focused?.getAttribute("title") ?? focused?.querySelector(":scope > title")?.textContent;
    byId("focused", HTMLElement).textContent = focused instanceof HTMLButtonElement ? "" : (title ?? "");
  }

  /** @param {string} key */
  pressInView(key) {
    const view = { structure: this.structureView, grid: this.gridView, map: this.mapView }[this.view];
    return view?.press(key) ?? false;
  }

  /** What the address leaves out is as in a new tab, whatever this one showed before. */
  readAddress() {
    const { data } = this;
    const address = new URLSearchParams(location.hash.slice(1));
    const step = Number(address.get("step") ?? data.json.opening);
    const failures = data.failuresAt(step);
    const first = failures.length === 0 ? ["map"] : failures[0].frames.length > 0 ? ["script"] : [];
    const usual = [...first, "structure", "grid", "items", "report", "script"];
    this.view = usual.find((view) => this.available.get(view)) ?? "";
    this.follow.checked = true;
    this.goTo(step);

    const view = address.get("view") ?? "";
    if (this.available.get(view)) this.view = view;
    const named = data.indexByName.get(address.get("structure") ?? "");
    if (named !== undefined) this.choose(named);
    this.draw();
  }

  /** @param {number} wanted */
  goTo(wanted) {
    this.step = clamp(Math.round(wanted) || 0, this.data.first, this.data.last);
    this.timeline.step = this.step;
    if (this.follow.checked) this.followStep();
    this.redrawSoon();
  }

  /**
   * Leaves the present moment in the browser's history, for Back.
   * @param {number} wanted
   */
  jumpTo(wanted) {
    if (wanted !== this.step) {
      this.writeAddress("replaceState");
      this.writeAddress("pushState");
    }
    this.goTo(wanted);
  }

  followStep() {
    const { data } = this;
    const [failure] = data.failuresAt(this.step);
    const culprit = data.indexByName.get(failure?.subjects[0]);
    this.chosen = culprit ?? data.latest(this.step, (step) => step.structure !== undefined)?.structure ?? 0;

    const { cell, structure } = data.step(this.step);
    if (this.view === "script" && !failure?.frames.length)
      this.view = ["structure", "grid", "items"].find((view) => this.available.get(view)) ?? this.view;
    if (failure?.frames.length && this.view !== "report") this.view = "script";
    if (this.view === "structure" && cell && this.available.get("grid")) this.view = "grid";
    if (this.view === "grid" && structure !== undefined) this.view = "structure";
  }

  /** @param {number} index */
  choose(index) {
    this.chosen = index;
    this.follow.checked = false;
    this.redrawSoon();
  }

  /** @param {Row} row Of the report. */
  open(row) {
    const named = this.data.indexByName.get(row.structure ?? "");
    if (row.step) this.jumpTo(row.step);
    if (named === undefined) return;
    this.choose(named);
    this.view = "map";
    byId("map-tab", HTMLElement).focus();
  }

  /** Input that comes faster than drawing is drawn once. */
  redrawSoon() {
    if (this.isStale) return;
    this.isStale = true;
    setTimeout(() => {
      this.isStale = false;
      this.draw();
    });
  }

  draw() {
    keepingFocus(() => {
      this.drawControls();
      this.drawView();
    });
    this.nameWhatHasTheFocus();
    this.writeAddress("replaceState");
  }

  /** @param {"replaceState" | "pushState"} how */
  writeAddress(how) {
    const structure = this.data.json.structures[this.chosen];
    const address = new URLSearchParams({ step: String(this.step), view: this.view });
    if (structure && !this.follow.checked) address.set("structure", structure.name);
    try {
      history[how](null, "", `#${address}`);
    } catch {
      // Some browsers refuse frequent changes, and any in a sandboxed preview. The page works without them.
    }
  }

  drawControls() {
    for (const [view, isAvailable] of this.available) {
      const tab = byId(`${view}-tab`, HTMLElement);
      tab.hidden = !isAvailable;
      tab.setAttribute("aria-pressed", String(view === this.view));
      byId(`${view}-view`, HTMLElement).hidden = view !== this.view;
    }
    const isAPicture = ["structure", "grid", "map"].includes(this.view);
    byId("zoom", HTMLElement).hidden = !isAPicture;
    byId("chooser", HTMLElement).hidden = !this.available.get("structure") || !isAPicture;
    this.chooser.list.hidden = this.view === "grid";
    this.chooser.show(this.step, this.chosen);
    this.timeline.show();
    this.stepPanel.show(this.step);
  }

  drawView() {
    const { step, view } = this;
    const structure = this.data.json.structures[this.chosen];
    if (view === "structure") this.structureView.show(step, structure);
    if (view === "script") this.scriptView.show(step);
    if (view === "items") this.itemsView.show(step);
    if (view === "grid") this.gridView.show(step);
    if (view === "report") this.reportView.showReport(step);
    if (view === "map") {
      this.mapView.show(step, structure);
      this.reportView.showHistory(step, structure);
    }
  }
}

new Page(JSON.parse(byId("data", HTMLScriptElement).text));
