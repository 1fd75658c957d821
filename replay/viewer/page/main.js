// Which step, view and structure are shown. The address keeps all three, so that a link can point at a moment.

class Page {
  /** @param {Reel} reel */
  constructor(reel) {
    this.film = new Film(reel);
    this.step = reel.opening;
    this.choice = byId("structure-choice", HTMLSelectElement);
    this.follow = byId("follow", HTMLInputElement);
    this.isStale = false;

    const goTo = (/** @type {number} */ step) => this.goTo(step);
    this.timeline = new Timeline(this.film, goTo);
    this.structureView = new StructureView(this.film);
    this.gridView = new GridView(this.film, () => this.redrawSoon());
    this.mapView = new MapView(this.film, goTo, (structure) => this.choose(reel.structures.indexOf(structure)));
    this.available = new Map([
      ["structure", reel.structures.length > 0],
      ["grid", reel.tiles.length > 0],
      ["map", this.mapView.sites.length > 0],
    ]);
    const isFailing = this.film.failures.includes(this.step);
    this.view =
      ["map", "structure", "grid"].find((view) => this.available.get(view) && !(isFailing && view === "map")) ?? "";

    document.title = `${reel.title} · Stockade`;
    byId("title", HTMLElement).textContent = reel.title;
    byId("summary", HTMLElement).textContent = reel.summary;
    byId("notices", HTMLElement).replaceChildren(...reel.notices.map((notice) => html("p", "notice", notice)));
    for (const structure of reel.structures) this.choice.add(new Option(structure.name));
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
    this.choice.addEventListener("change", () => this.choose(this.choice.selectedIndex));
    this.follow.addEventListener("change", () => this.goTo(this.step));
    for (const id of ["tiles", "close-up"]) {
      byId(id, Element).addEventListener(
        "wheel",
        (event) => {
          event.preventDefault();
          this.pressInView(/** @type {WheelEvent} */ (event).deltaY < 0 ? "+" : "-");
        },
        { passive: false },
      );
    }
    addEventListener("keydown", (event) => {
      const isTyping = event.target === this.choice || event.target === byId("step", HTMLElement);
      if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      const key = event.key === "=" ? "+" : event.key.toLowerCase();
      if (this.timeline.press(key, event.shiftKey) || this.pressInView(key)) event.preventDefault();
    });
    addEventListener("hashchange", () => this.readAddress());
    const repaint = () => {
      this.timeline.drawMarks();
      this.draw();
    };
    addEventListener("resize", repaint);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);
    this.timeline.drawMarks();
  }

  /** @param {string} key */
  pressInView(key) {
    const isTaken = this.view === "grid" ? this.gridView.press(key) : this.view === "map" && this.mapView.press(key);
    if (isTaken) this.redrawSoon();
    return isTaken;
  }

  readAddress() {
    const address = new URLSearchParams(location.hash.slice(1));
    this.goTo(Number(address.get("step") ?? this.step));
    const view = address.get("view") ?? "";
    if (this.available.get(view)) this.view = view;
    const named = this.film.reel.structures.findIndex((structure) => structure.name === address.get("structure"));
    if (named >= 0) this.choose(named);
    this.draw();
  }

  /** @param {number} wanted */
  goTo(wanted) {
    const { film } = this;
    this.step = Math.min(Math.max(Math.round(wanted) || 0, film.first), film.last);
    this.timeline.step = this.step;
    if (this.follow.checked) this.followStep();
    this.redrawSoon();
  }

  followStep() {
    const { film } = this;
    const subject = film.failuresAt(this.step)[0]?.subject;
    const culprit = film.reel.structures.findIndex((structure) => structure.name === subject);
    this.choice.selectedIndex =
      culprit >= 0 ? culprit : (film.latest(this.step, (step) => step.structure !== undefined)?.structure ?? 0);

    const { cell, structure } = film.step(this.step);
    if (this.view === "structure" && cell && this.available.get("grid")) this.view = "grid";
    if (this.view === "grid" && structure !== undefined) this.view = "structure";
  }

  /** @param {number} index */
  choose(index) {
    this.choice.selectedIndex = index;
    this.follow.checked = false;
    this.redrawSoon();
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
    for (const [view, isAvailable] of this.available) {
      const tab = byId(`${view}-tab`, HTMLElement);
      tab.hidden = !isAvailable;
      tab.ariaPressed = String(view === this.view);
      byId(`${view}-view`, HTMLElement).hidden = view !== this.view;
    }
    byId("chooser", HTMLElement).hidden = !this.available.get("structure");
    this.choice.hidden = this.view === "grid";

    const structure = this.film.reel.structures[this.choice.selectedIndex];
    this.timeline.show(this.step);
    if (this.view === "structure") this.structureView.show(this.step, structure);
    if (this.view === "grid") this.gridView.show(this.step);
    if (this.view === "map") this.mapView.show(this.step, structure);

    const address = new URLSearchParams({ step: String(this.step), view: this.view });
    if (structure && !this.follow.checked) address.set("structure", structure.name);
    try {
      history.replaceState(null, "", `#${address}`);
    } catch {
      // Some browsers refuse frequent changes, and any in a sandboxed preview. The page works without them.
    }
  }
}

new Page(JSON.parse(byId("film", HTMLScriptElement).text));
