// An import's report as tables: one structure's history, and the sections that are about them all.
/* exported ReportView */

class ReportView {
  /**
   * @param {ViewerData} data
   * @param {(step: number) => void} jumpTo
   * @param {(row: Row) => void} open Shows the step and the structure of a row.
   */
  constructor(data, jumpTo, open) {
    this.data = data;
    this.jumpTo = jumpTo;
    this.open = open;
    /** @type {{step?: number, structure?: Structure}} */
    this.shown = {};
  }

  /** @param {number} step */
  showReport(step) {
    // The summary comes last in the text, where a terminal leaves it in view, and first here.
    const sections = this.data.json.report.filter((section) => !section.structure).reverse();
    const drawn = sections.map(({ title, rows, closing }, number) => {
      const lines = rows.map((row, index) => {
        const line = this.line(row, row.step === step, []);
        return row.step || row.structure ? asControl(line, `${number} ${index}`, () => this.open(row)) : line;
      });
      return this.section(title || "Summary", lines, closing);
    });
    byId("report", HTMLElement).replaceChildren(...drawn);
  }

  /**
   * @param {number} step
   * @param {Structure} structure
   */
  showHistory(step, structure) {
    if (this.shown.step === step && this.shown.structure === structure) return;
    this.shown = { step, structure };
    const { title, rows, closing } = structure.history ?? this.historyFromSteps(structure);
    const latest = rows.findLastIndex((row) => row.step !== undefined && row.step <= step);
    const lines = around(latest, 0, rows.length - 1).map((index) => {
      const row = rows[index];
      const number = row.step;
      const notices = number && row.kind !== "inferred" && row.kind !== "error" ? this.data.leadsAt(number) : [];
      const line = this.line(row, index === latest, notices);
      return number ? asControl(line, String(index), () => this.jumpTo(number)) : line;
    });
    const shown = lines.length < rows.length ? ` (the nearest ${lines.length} of ${counted(rows.length, "row")})` : "";
    const pane = byId("history", HTMLElement);
    pane.replaceChildren(this.section(title + shown, lines, closing));
    if (latest === rows.length - 1) pane.scrollTop = pane.scrollHeight;
    else reveal(pane, pane.querySelector('[aria-current="true"]'));
  }

  /**
   * For a log that holds no report: one that was cut down, recorded by a game, or imported by the first release.
   * @param {Structure} structure
   * @returns {Section}
   */
  historyFromSteps(structure) {
    const { data } = this;
    // An import supplies the materials for every build, which would bury what players did.
    const isSupply = (/** @type {Step} */ each) => each.inferred && each.text.startsWith("attach ");
    const steps = data.stepsWhere(
      (each) => data.json.structures[each.structure ?? -1] === structure && !isSupply(each),
    );
    const rows = steps.map((number) => {
      const step = data.step(number);
      /** @type {Row["kind"]} */
      const kind = step.refused ? "refused" : step.inferred ? "inferred" : isAmbiguous(step) ? "ambiguous" : "logged";
      const details = step.note ? [step.note] : [];
      return { kind, step: number, text: step.text, source: step.source, details, ...data.originOf(number) };
    });
    return { title: structure.name, rows, closing: [] };
  }

  /**
   * @param {string} title
   * @param {HTMLElement[]} lines
   * @param {string[]} closing
   */
  section(title, lines, closing) {
    const table = tableOf(["Step", "When", "Who", "What", "Line"], lines);
    table.hidden = lines.length === 0;
    return html("section", "", html("h2", "", title), table, ...closing.map((text) => html("p", "quiet", text)));
  }

  /**
   * @param {Row} row
   * @param {boolean} isCurrent
   * @param {Row[]} notices
   */
  line(row, isCurrent, notices) {
    const when = html("td", "");
    // A range of time takes two lines, to leave room for what happened.
    for (const part of (row.time ?? "").split(/(?<= )(?=and )/)) when.append(html("div", "", part));
    const who = html("td", "", row.player ?? "");
    if (row.id) who.append(Object.assign(html("small", "id", row.id), { title: row.id }));
    const opening = row.kind === "inferred" ? "inferred: " : row.structure ? `${row.structure}: ` : "";
    const what = html(
      "td",
      "what",
      opening + row.text,
      ...(row.details ?? []).map((detail) => html("small", "", detail)),
      ...notices.map((notice) => html("p", "lead", `Worth a look: ${notice.text}`)),
    );
    const source = Object.assign(html("div", "source", html("bdi", "", row.source ?? "")), { title: row.source ?? "" });
    const line = html("tr", row.kind, html("td", "", String(row.step ?? "")), when, who, what, html("td", "", source));
    line.setAttribute("aria-current", String(isCurrent));
    return line;
  }
}
