// The players, the items that are neither structures nor tiles, and the game's own values.
/* exported ItemsView */

class ItemsView {
  /**
   * @param {ViewerData} data
   * @param {(step: number) => void} jumpTo
   */
  constructor(data, jumpTo) {
    this.data = data;
    this.jumpTo = jumpTo;
    this.players = [...new Set(data.json.steps.flatMap((step) => step.by ?? []))].sort((one, other) => one - other);
    // An import names its players in each structure's history.
    this.hasAny = data.json.items.length > 0 || (this.players.length > 1 && data.json.report.length === 0);
  }

  /** @param {number} step */
  show(step) {
    const { data } = this;
    const players = this.players.map((player) => {
      const last = data.json.steps.findLastIndex((each, index) => index < step - data.first && each.by === player);
      return this.row(`Player ${player}`, "", last < 0 ? undefined : data.first + last + 1, step);
    });
    const items = data.json.items.flatMap(({ name, type, changes }) => {
      const change = changes.findLast((each) => each.step <= step);
      if (!change || (!name && !change.values)) return [];
      const state = [type, ...(change.values ?? ["gone"])].filter(Boolean).join(", ");
      return this.row(name || "The game", state, change.step, step);
    });
    byId("items", HTMLElement).replaceChildren(tableOf(["Who or what", "State", "Last step"], [...players, ...items]));
  }

  /**
   * @param {string} name
   * @param {string} state
   * @param {number | undefined} last The step that it last had a part in.
   * @param {number} step
   */
  row(name, state, last, step) {
    const action = last === undefined ? "" : `${last}: ${this.data.step(last).text}`;
    const row = html("tr", "", html("td", "", name), html("td", "state", state), html("td", "what", action));
    row.setAttribute("aria-current", String(last === step));
    return last === undefined ? row : asControl(row, name, () => this.jumpTo(last));
  }
}
