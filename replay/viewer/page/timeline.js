// The scrubber with its marks, the keys that move through the log, and the steps around the current one.
/* exported Timeline */

class Timeline {
  /**
   * @param {Film} film
   * @param {(step: number) => void} goTo
   */
  constructor(film, goTo) {
    this.film = film;
    this.goTo = goTo;
    this.step = film.first;
    this.failing = new Set(film.failures);

    this.inputs = [byId("scrubber", HTMLInputElement), byId("step", HTMLInputElement)];
    for (const input of this.inputs) {
      input.min = String(film.first);
      input.max = String(film.last);
      input.addEventListener(input.type === "range" ? "input" : "change", () => goTo(Number(input.value)));
    }
    byId("last", HTMLElement).textContent = `of ${film.last}`;

    /** @type {[string, string, number[] | null][]} */
    const buttons = [
      ["back", "arrowleft", null],
      ["forward", "arrowright", null],
      ["first-failure", "f", film.failures],
      ["next-failure", "n", film.failures],
      ["next-refusal", "r", film.refusals],
    ];
    for (const [id, key, marks] of buttons) {
      const button = byId(id, HTMLButtonElement);
      button.disabled = marks?.length === 0;
      button.addEventListener("click", (event) => this.press(key, event.shiftKey));
    }
  }

  /**
   * @param {string} key In lower case.
   * @param {boolean} shift
   * @returns {boolean} Whether the key moves through the log.
   */
  press(key, shift) {
    const { film, step } = this;
    const next = (/** @type {number[]} */ marks) =>
      shift ? (marks.findLast((mark) => mark < step) ?? marks.at(-1)) : (marks.find((mark) => mark > step) ?? marks[0]);
    const stride = shift ? 10 : 1;
    const target = new Map([
      ["arrowleft", step - stride],
      ["arrowright", step + stride],
      ["pageup", step - 100],
      ["pagedown", step + 100],
      ["home", film.first],
      ["end", film.last],
      ["f", film.failures[0]],
      ["n", next(film.failures)],
      ["r", next(film.refusals)],
    ]).get(key);
    if (target !== undefined) this.goTo(target);
    return target !== undefined;
  }

  drawMarks() {
    const { film } = this;
    const canvas = byId("marks", HTMLCanvasElement);
    const context = fittedContext(canvas);
    const draw = (/** @type {number[]} */ marks, /** @type {string} */ colour, /** @type {number} */ height) => {
      context.fillStyle = paint(colour);
      const scale = (canvas.clientWidth - 3) / Math.max(film.last - film.first, 1);
      for (const x of new Set(marks.map((mark) => Math.round((mark - film.first) * scale)))) {
        context.fillRect(x, canvas.clientHeight - height, 3, height);
      }
    };
    draw(film.refusals, "--refusal", 6);
    draw(film.failures, "--failure", 14);
  }

  /** @param {number} number */
  show(number) {
    this.step = number;
    for (const input of this.inputs) input.value = String(number);
    this.describeStep();
    const list = byId("steps", HTMLElement);
    list.replaceChildren(...around(number, this.film.first, this.film.last).map((each) => this.row(each)));
    reveal(list, list.querySelector('[aria-current="true"]'));
  }

  describeStep() {
    const step = this.film.step(this.step);
    const origin = [`Step ${this.step}`, step.time, step.player, step.source].filter(Boolean).join(" · ");
    const lines = [html("p", "quiet", origin), html("p", "action", step.text)];
    if (step.inferred) lines.push(html("p", "inferred", "Inferred: no line of the server's log says this."));
    if (step.refused) lines.push(html("p", "refusal", `Refused: ${step.refused}`));
    if (step.story) lines.push(html("p", "", step.story));
    if (step.note) lines.push(html("p", "quiet", step.note));
    for (const failure of this.film.failuresAt(this.step)) {
      const problem = html("div", "problem", html("strong", "failure", failure.name), html("p", "", failure.message));
      if (failure.fix) problem.append(html("p", "quiet", `Fix: ${failure.fix}`));
      lines.push(problem);
    }
    byId("now", HTMLElement).replaceChildren(...lines);
  }

  /** @param {number} number */
  row(number) {
    const step = this.film.step(number);
    const kind = this.failing.has(number) ? "failure" : step.refused ? "refusal" : step.inferred ? "inferred" : "";
    const text = step.refused ? `${step.text}  (${step.refused})` : step.text;
    const row = html("div", kind, html("span", "number", String(number)), html("span", "", text));
    row.ariaCurrent = String(number === this.step);
    row.addEventListener("click", () => this.goTo(number));
    return row;
  }
}
