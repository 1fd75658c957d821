// The data: every state that the core computed for the steps on this page. Nothing here knows a rule.
/* exported ViewerData, isAmbiguous */

/**
 * @typedef {[number, number, number]} Point In studs.
 * @typedef {{name: string, id: number, requires: number[], unknown: string[]}} Part
 * @typedef {{name: string, parts: Part[]}} StructureType
 * @typedef {object} State
 * @property {number} type
 * @property {string} status
 * @property {string} parts A letter for each: unbuilt, standing, damaged or floating.
 * @property {[number, number][]} health A damaged part, and the percentage that it has left.
 * @property {string[]} slots Those that hold something; or the values that an outside engine lists.
 * @property {number[]} [sync] An outside engine has none.
 * @property {boolean} [finished] It has become a shelter, which has no parts.
 * @typedef {{step: number, state: number | null, fallen?: number[]}} Change
 * @typedef {object} Structure
 * @property {string} name
 * @property {Change[]} changes None if only an import's report knows of it.
 * @property {[number, number]} [position] In metres, east and north.
 * @property {Section} [history]
 * @typedef {"standing" | "told" | "empty" | "gone" | "unplaced"} Presence "told" is there, in a state that is not known.
 * @typedef {{name: string, points: Point[], occupied: Point[]}} TileShape A type at one rotation, in cell (0, 0, 0).
 * @typedef {object} Tile It is so after each step from `from`, up to but not including `until`.
 * @property {string} name
 * @property {number} shape
 * @property {Point} cell
 * @property {number} from
 * @property {number} [until]
 * @property {"removed" | "fell"} [end]
 * @property {boolean} [damaged]
 * @typedef {object} Step
 * @property {string} text
 * @property {string} [story]
 * @property {string} [note]
 * @property {string} [refused]
 * @property {number} [structure]
 * @property {string} [part] The one that the action names.
 * @property {Point} [cell]
 * @property {number} [by] The number of the player who took it.
 * @property {string} [time]
 * @property {string} [player]
 * @property {string} [source]
 * @property {boolean} [inferred]
 * @typedef {object} Failure
 * @property {number} step
 * @property {string} name
 * @property {string} message
 * @property {string} fix
 * @property {string} [place]
 * @property {string} [remark] Why it fails no run, if it does not.
 * @property {string[]} subjects
 * @property {boolean} [lasts] It holds for as long as all of its subjects stand.
 * @property {Frame[]} frames Of a script, innermost first.
 * @property {[string, string][]} locals Of the innermost frame.
 * @typedef {object} Frame
 * @property {string} function
 * @property {string} place
 * @property {number} line
 * @property {[number, string][]} [source] The lines around it, if the script is the user's own.
 * @typedef {object} Item With no name, it holds the game's own values.
 * @property {string} name
 * @property {string} type
 * @property {{step: number, values: string[] | null}[]} changes The values are null once it is gone.
 * @typedef {object} Row A line of an import's report. replay/account.hpp describes it, and Section.
 * @property {"logged" | "ambiguous" | "inferred" | "notice" | "unexplained" | "error" | "gap" | "refused"} kind
 * @property {string} text
 * @property {number} [step]
 * @property {string} [time]
 * @property {string} [structure]
 * @property {string} [player]
 * @property {string} [id]
 * @property {string} [source]
 * @property {string[]} [details]
 * @typedef {object} Section
 * @property {string} title
 * @property {Row[]} rows
 * @property {string[]} closing
 * @property {string} [structure]
 * @property {string} [type]
 * @property {[number, number]} [position]
 * @property {number} [gone] Since this step.
 * @typedef {object} ViewerJson
 * @property {string} title
 * @property {string} summary
 * @property {string[]} notices
 * @property {string[]} warnings
 * @property {number} start How many steps come before those in `steps`.
 * @property {number} opening
 * @property {Step[]} steps
 * @property {Failure[]} failures In order of step.
 * @property {{step: number, names: string[]}[]} floating The tiles that float, from each of these steps to the next.
 * @property {Item[]} items
 * @property {StructureType[]} types
 * @property {State[]} states
 * @property {Structure[]} structures
 * @property {Section[]} report Of an import; otherwise empty.
 * @property {TileShape[]} shapes
 * @property {Tile[]} tiles
 * @property {Point[]} ground The height in studs at the middle of a column of cells: x, height, z.
 */

/** @param {Step} step */
function isAmbiguous(step) {
  return step.note?.startsWith("ambiguous") ?? false;
}

class ViewerData {
  /** @param {ViewerJson} json */
  constructor(json) {
    this.json = json;
    this.first = json.start;
    this.last = json.start + json.steps.length;
    this.indexByName = new Map(json.structures.map((structure, index) => [structure.name, index]));
    /** @type {Map<number, Row[]>} What the report says of each step. */
    this.rowsByStep = new Map();
    for (const section of json.report) this.takeIn(section);

    // The steps that the timeline marks, in order.
    const inOrder = (/** @type {number[]} */ steps) => [...new Set(steps)].sort((one, other) => one - other);
    this.refusals = this.stepsWhere((step) => step.refused !== undefined);
    this.failures = json.failures.flatMap((failure) => (failure.remark ? [] : failure.step));
    this.remarks = json.failures.flatMap((failure) => (failure.remark ? failure.step : []));
    this.collapses = inOrder([
      ...json.tiles.flatMap((tile) => (tile.end === "fell" ? (tile.until ?? []) : [])),
      ...json.structures.flatMap(({ changes }) => changes.flatMap((change) => (change.fallen ? change.step : []))),
    ]);
    this.leads = inOrder([...this.rowsByStep.keys()].filter((step) => this.leadsAt(step).length > 0));
  }

  /** @param {Section} section */
  takeIn(section) {
    const { structures } = this.json;
    const name = section.structure;
    if (name) {
      if (!this.indexByName.has(name)) this.indexByName.set(name, structures.push({ name, changes: [] }) - 1);
      const structure = structures[this.indexByName.get(name) ?? 0];
      structure.history = section;
      structure.position = section.position ?? structure.position;
      // The rules have no action that packs a shelter, so only the report knows that it went.
      if (section.gone && structure.changes.at(-1)?.state !== null) {
        structure.changes.push({ step: section.gone, state: null });
      }
    }
    for (const row of section.rows) {
      if (!row.step) continue;
      if (name) this.step(row.step).structure ??= this.indexByName.get(name);
      // An error is in the history of all that was being built, and once in a section of its own.
      if (!name || row.kind !== "error") this.rowsByStep.set(row.step, [...this.rowsAt(row.step), row]);
    }
  }

  /** @param {number} number */
  rowsAt(number) {
    return this.rowsByStep.get(number) ?? [];
  }

  /**
   * What is worth a look at a step.
   * @param {number} number
   */
  leadsAt(number) {
    return this.rowsAt(number).filter((row) => row.kind === "notice" || row.kind === "error");
  }

  /**
   * When a step happened, and who took it. The time and player of an inferred step are those of the line that came
   * after it, who may well be the victim.
   * @param {number} number
   * @returns {{time?: string, player?: string}}
   */
  originOf(number) {
    const { time, player, inferred } = this.step(number);
    if (!inferred) return { time, player };
    return { time: this.rowsAt(number).find((row) => row.kind === "inferred")?.time ?? (time && `before ${time}`) };
  }

  /**
   * @param {number} number
   * @returns {Step}
   */
  step(number) {
    return this.json.steps[number - this.first - 1] ?? { text: number === 0 ? "the start" : "the start of this page" };
  }

  /** @param {(step: Step) => boolean} accept */
  stepsWhere(accept) {
    return this.json.steps.flatMap((step, index) => (accept(step) ? [this.first + index + 1] : []));
  }

  /** @param {number} number */
  failuresAt(number) {
    return this.json.failures.filter((failure) => failure.step === number);
  }

  /**
   * The names of the tiles that some failure is about after a step.
   * @param {number} number
   * @param {Tile[]} present
   */
  culpritsAt(number, present) {
    const standing = new Set(present.flatMap((tile) => (tile.until === number ? [] : tile.name)));
    const holds = (/** @type {Failure} */ { step, lasts, subjects }) =>
      step === number || (lasts && step < number && subjects.every((name) => standing.has(name)));
    const floating = this.json.floating.findLast((moment) => moment.step <= number)?.names ?? [];
    return new Set([
      ...this.json.failures.flatMap((failure) => (!failure.remark && holds(failure) ? failure.subjects : [])),
      ...floating.filter((name) => standing.has(name)),
    ]);
  }

  /**
   * The last step up to `number` that `accept` takes, or failing that the first.
   * @param {number} number
   * @param {(step: Step) => boolean} accept
   */
  latest(number, accept) {
    const steps = this.json.steps;
    return steps.findLast((step, index) => index < number - this.first && accept(step)) ?? steps.find(accept);
  }

  /**
   * Its last change up to a step; none before it is placed.
   * @param {Structure} structure
   * @param {number} number
   */
  changeAt(structure, number) {
    return structure.changes.findLast((change) => change.step <= number);
  }

  /** @param {Change | undefined} change */
  stateAfter(change) {
    return change && change.state !== null ? this.json.states[change.state] : undefined;
  }

  /**
   * While it is not there, its type is what it was last, or will be first.
   * @param {Structure} structure
   * @param {number} number
   * @returns {StructureType}
   */
  typeAt({ changes, history }, number) {
    const exists = (/** @type {Change} */ change) => change.state !== null;
    const state = this.stateAfter(
      changes.findLast((each) => exists(each) && each.step <= number) ?? changes.find(exists),
    );
    return state ? this.json.types[state.type] : { name: history?.type ?? "", parts: [] };
  }

  /**
   * @param {Structure} structure
   * @param {number} number
   * @returns {{presence: Presence, status: string}}
   */
  presenceAt(structure, number) {
    const change = this.changeAt(structure, number);
    const state = this.stateAfter(change);
    if (state)
      return { presence: state.finished || /[^u]/.test(state.parts) ? "standing" : "empty", status: state.status };
    if (change) return { presence: "gone", status: `gone since step ${change.step}` };
    const firstTold = structure.history?.rows.find((row) => row.step && row.kind !== "error")?.step ?? 0;
    return structure.history && firstTold <= number
      ? { presence: "told", status: "known only by its history" }
      : { presence: "unplaced", status: "not placed yet" };
  }
}
