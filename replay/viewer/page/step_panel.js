// All that is known of the current step, and the steps around it.
/* exported StepPanel */

class StepPanel {
  /**
   * @param {ViewerData} data
   * @param {(step: number) => void} jumpTo
   */
  constructor(data, jumpTo) {
    this.data = data;
    this.jumpTo = jumpTo;
    this.failing = new Set(data.failures);
    this.remarked = new Set(data.remarks);
    this.shownStep = -1;
  }

  /** @param {number} number */
  show(number) {
    if (number === this.shownStep) return;
    this.shownStep = number;
    const [origin, action, ...details] = this.describe(number);
    byId("now", HTMLElement).replaceChildren(origin, action, ...this.problemsAt(number), ...details);
    const rows = around(number, this.data.first, this.data.last).map((each) => this.row(each));
    asList(rows);
    const list = byId("steps", HTMLElement);
    list.replaceChildren(...rows);
    reveal(list, list.querySelector('[aria-current="true"]'));
  }

  /** @param {number} number */
  describe(number) {
    const step = this.data.step(number);
    const { time, player } = this.data.originOf(number);
    const id = this.data.rowsAt(number).find((row) => row.id)?.id;
    const who = player ?? (step.by && step.by > 1 ? `Player ${step.by}` : "");
    const origin = [`Step ${number}`, time, step.inferred ? "" : who, step.source].filter(Boolean).join(" · ");
    const lines = [html("p", "quiet", origin), html("p", "action", step.text)];
    if (step.inferred) lines.push(html("p", "inferred", "Inferred: no line of the server's log says this."));
    if (step.refused) lines.push(html("p", "refusal", `Refused: ${step.refused}`));
    if (step.story) lines.push(html("p", "", step.story));
    if (step.note) lines.push(html("p", isAmbiguous(step) ? "ambiguous" : "quiet", step.note));
    if (player && id) lines.push(html("p", "quiet", `id=${id}`));
    return lines;
  }

  /** @param {number} number */
  problemsAt(number) {
    const failures = this.data.failuresAt(number).map(problemOf);
    const leads = this.data.leadsAt(number).map(({ kind, structure, player, text, details }) => {
      // An error has a step of its own, whose text is its message.
      const [title, body] =
        kind === "error"
          ? ["Script error", stackOf(details ?? [])]
          : ["Worth a look", [html("p", "", `${structure}: ${player} ${text}`)]];
      return html("div", "problem", html("strong", "lead", title), ...body);
    });
    return [...failures, ...leads];
  }

  /** @param {number} number */
  row(number) {
    const step = this.data.step(number);
    /** @type {[unknown, string][]} */
    const kinds = [
      [this.failing.has(number), "failure"],
      [this.remarked.has(number), "remark"],
      [step.refused, "refusal"],
      [this.data.leadsAt(number).length > 0, "lead"],
      [isAmbiguous(step), "ambiguous"],
      [step.inferred, "inferred"],
    ];
    const remark = step.refused ?? (isAmbiguous(step) ? "ambiguous" : "");
    const text = remark ? `${step.text}  (${remark})` : step.text;
    const kind = kinds.find(([applies]) => applies)?.[1] ?? "";
    const row = html("div", kind, html("span", "number", String(number)), html("span", "", text));
    row.setAttribute("role", "button");
    row.setAttribute("aria-current", String(number === this.shownStep));
    return asControl(row, String(number), () => this.jumpTo(number));
  }
}

/** @param {string[]} frames */
function stackOf(frames) {
  return frames.length > 0 ? [html("ol", "stack", ...frames.map((frame) => html("li", "", frame)))] : [];
}
