// The film: every state that the core computed for the steps on this page. Nothing here knows a rule.
/* exported Film */

/**
 * @typedef {[number, number, number]} Point In studs.
 * @typedef {{name: string, id: number, requires: number[], unknown: string[]}} Part
 * @typedef {{name: string, parts: Part[]}} StructureType
 * @typedef {object} State
 * @property {number} type
 * @property {string} status
 * @property {string} parts A letter for each: unbuilt, standing, damaged or floating.
 * @property {[number, number][]} health A damaged part, and the percentage that it has left.
 * @property {string[]} slots Those that hold something.
 * @property {number[]} sync
 * @typedef {{step: number, state: number | null, fallen?: number[]}} Change
 * @typedef {{name: string, changes: Change[], position?: [number, number]}} Structure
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
 * @property {Point} [cell]
 * @property {string} [time]
 * @property {string} [player]
 * @property {string} [source]
 * @property {boolean} [inferred]
 * @typedef {{step: number, name: string, message: string, fix: string, subject: string}} Failure
 * @typedef {object} Reel
 * @property {string} title
 * @property {string} summary
 * @property {string[]} notices
 * @property {number} start How many steps come before those in `steps`.
 * @property {number} opening
 * @property {Step[]} steps
 * @property {Failure[]} failures In order of step.
 * @property {StructureType[]} types
 * @property {State[]} states
 * @property {Structure[]} structures
 * @property {TileShape[]} shapes
 * @property {Tile[]} tiles
 * @property {Point[]} ground The height in studs at the middle of a column of cells: x, height, z.
 */

class Film {
  /** @param {Reel} reel */
  constructor(reel) {
    this.reel = reel;
    this.first = reel.start;
    this.last = reel.start + reel.steps.length;
    this.refusals = this.stepsWhere((step) => step.refused !== undefined);
    this.failures = reel.failures.map((failure) => failure.step);
  }

  /**
   * @param {number} number
   * @returns {Step}
   */
  step(number) {
    return this.reel.steps[number - this.first - 1] ?? { text: number === 0 ? "the start" : "the start of this page" };
  }

  /** @param {(step: Step) => boolean} accept */
  stepsWhere(accept) {
    return this.reel.steps.flatMap((step, index) => (accept(step) ? [this.first + index + 1] : []));
  }

  /** @param {number} number */
  failuresAt(number) {
    return this.reel.failures.filter((failure) => failure.step === number);
  }

  /**
   * The last step up to `number` that `accept` takes, or failing that the first.
   * @param {number} number
   * @param {(step: Step) => boolean} accept
   */
  latest(number, accept) {
    const steps = this.reel.steps;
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
    return change && change.state !== null ? this.reel.states[change.state] : undefined;
  }
}
