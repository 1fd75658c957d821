// The list of structures, each with its type and its state at the current step.
/* exported Chooser */

/** @type {[Presence, string][]} In the order of the list. */
const presenceTitles = [
  ["standing", "Standing"],
  ["told", "Known only by their histories"],
  ["empty", "Empty sites"],
  ["gone", "Gone"],
  ["unplaced", "Not placed yet"],
];
/** A longer list is filled only when it is about to be opened, since stepping would be slow. */
const optionsKeptCurrentMax = 500;

class Chooser {
  /**
   * @param {ViewerData} data
   * @param {(index: number) => void} choose
   */
  constructor(data, choose) {
    this.data = data;
    this.list = byId("structure-choice", HTMLSelectElement);
    this.step = data.first;
    this.chosen = 0;
    /** @type {number | undefined} The step for which the list is whole. */
    this.filledAt = undefined;
    this.list.addEventListener("change", () => choose(Number(this.list.value)));
    for (const type of ["focus", "pointerdown"]) this.list.addEventListener(type, () => this.fill());
  }

  /**
   * @param {number} step
   * @param {number} chosen
   */
  show(step, chosen) {
    this.step = step;
    this.chosen = chosen;
    if (this.data.json.structures.length <= optionsKeptCurrentMax || document.activeElement === this.list) {
      this.fill();
    } else {
      this.list.replaceChildren(this.entry(chosen).option);
      this.filledAt = undefined;
    }
  }

  fill() {
    if (this.filledAt !== this.step) {
      this.filledAt = this.step;
      const entries = this.data.json.structures.map((_, index) => this.entry(index));
      const groups = presenceTitles.map(([presence, label]) => {
        const group = Object.assign(document.createElement("optgroup"), { label });
        for (const entry of entries) if (entry.presence === presence) group.append(entry.option);
        return group;
      });
      this.list.replaceChildren(...groups.filter((group) => group.childElementCount > 0));
    }
    this.list.value = String(this.chosen);
  }

  /** @param {number} index */
  entry(index) {
    const structure = this.data.json.structures[index];
    const { presence, status } = this.data.presenceAt(structure, this.step);
    const text = `${structure.name} · ${this.data.typeAt(structure, this.step).name} · ${status}`;
    return { presence, option: new Option(text, String(index)) };
  }
}
