// The scrubber with its marks, and the buttons and keys that move through the log.
/* exported Timeline */

class Timeline {
  /**
   * @param {ViewerData} data
   * @param {(step: number) => void} goTo
   * @param {(step: number) => void} jumpTo For a move from which Back returns.
   */
  constructor(data, goTo, jumpTo) {
    this.data = data;
    this.goTo = goTo;
    this.jumpTo = jumpTo;
    this.step = data.first;
    this.findings = data.json.failures.map((failure) => failure.step);

    const [scrubber, box] = (this.inputs = [byId("scrubber", HTMLInputElement), byId("step", HTMLInputElement)]);
    for (const input of this.inputs) {
      input.min = String(data.first);
      input.max = String(data.last);
    }
    scrubber.addEventListener("input", () => goTo(scrubber.valueAsNumber));
    box.addEventListener("change", () => (box.value === "" ? this.show() : jumpTo(box.valueAsNumber)));
    // The box keeps the arrows for editing, so Enter leaves it.
    box.addEventListener("keydown", (event) => event.key === "Enter" && scrubber.focus());
    byId("last", HTMLElement).textContent = `of ${data.last}`;

    /** @type {[string, string, number[] | null][]} */
    const buttons = [
      ["back", "arrowleft", null],
      ["forward", "arrowright", null],
      ["first-failure", "f", this.findings],
      ["next-failure", "n", this.findings],
      ["next-refusal", "r", data.refusals],
      ["next-collapse", "c", data.collapses],
      ["next-lead", "l", data.leads],
    ];
    for (const [id, key, marks] of buttons) {
      const button = byId(id, HTMLButtonElement);
      button.disabled = marks?.length === 0;
      button.addEventListener("click", (event) => this.press(key, event.shiftKey));
    }
    byId("next-lead", HTMLElement).hidden = data.json.report.length === 0;
  }

  /**
   * @param {string} key In lower case.
   * @param {boolean} shift
   * @returns {boolean} Whether the key is one of the timeline's, even if it has nowhere to go.
   */
  press(key, shift) {
    const { data, step } = this;
    const next = (/** @type {number[]} */ marks) =>
      shift ? (marks.findLast((mark) => mark < step) ?? marks.at(-1)) : (marks.find((mark) => mark > step) ?? marks[0]);
    const stride = shift ? 10 : 1;
    const targets = new Map([
      ["arrowleft", step - stride],
      ["arrowright", step + stride],
      ["pageup", step - 100],
      ["pagedown", step + 100],
      ["home", data.first],
      ["end", data.last],
      ["f", data.failures[0] ?? this.findings[0]],
      ["n", next(this.findings)],
      ["r", next(data.refusals)],
      ["c", next(data.collapses)],
      ["l", next(data.leads)],
    ]);
    const target = targets.get(key);
    if (target !== undefined) (/^(arrow|page)/.test(key) ? this.goTo : this.jumpTo)(target);
    return targets.has(key);
  }

  drawMarks() {
    const { data } = this;
    const canvas = byId("marks", HTMLCanvasElement);
    const context = fittedContext(canvas);
    const draw = (/** @type {number[]} */ marks, /** @type {string} */ colour, /** @type {number} */ height) => {
      context.fillStyle = paint(colour);
      const scale = (canvas.clientWidth - 3) / Math.max(data.last - data.first, 1);
      for (const x of new Set(marks.map((mark) => Math.round((mark - data.first) * scale)))) {
        context.fillRect(x, canvas.clientHeight - height, 3, height);
      }
    };
    draw(data.collapses, "--quiet", 9);
    draw(data.refusals, "--refusal", 6);
    draw(data.remarks, "--accent", 14);
    draw(data.leads, "--lead", 14);
    draw(data.failures, "--failure", 14);
  }

  show() {
    for (const input of this.inputs) input.value = String(this.step);
  }
}
