// A script's failure: each frame of its stack, with the user's own lines around it.
/* exported ScriptView, problemOf */

/**
 * What a failure is and how to mend it.
 * @param {Failure} failure
 */
function problemOf({ name, remark, message, place, fix }) {
  const title = html("strong", remark ? "remark" : "failure", remark ? `${name} (${remark})` : name);
  const where = place ? [html("span", "quiet", ` at ${place}`)] : [];
  return html(
    "div",
    "problem",
    html("p", "", title, ...where),
    html("p", "", message),
    html("p", "fix", `Fix: ${fix}`),
  );
}

class ScriptView {
  /**
   * @param {ViewerData} data
   * @param {(step: number) => void} jumpTo
   */
  constructor(data, jumpTo) {
    this.failures = data.json.failures.filter((failure) => failure.frames.length > 0);
    this.jumpTo = jumpTo;
    this.shownStep = -1;
  }

  /** @param {number} step */
  show(step) {
    if (step === this.shownStep) return;
    this.shownStep = step;
    const here = this.failures.filter((failure) => failure.step === step);
    const sections = here.map((failure) => html("section", "", problemOf(failure), ...this.framesOf(failure)));
    byId("script", HTMLElement).replaceChildren(...(here.length > 0 ? sections : this.linksToFailures()));
  }

  linksToFailures() {
    const links = this.failures.map(({ step, name }) => {
      const link = html("button", "", `Step ${step}: ${name}`);
      link.addEventListener("click", () => this.jumpTo(step));
      return link;
    });
    return [html("p", "quiet", "No script fails at this step."), html("p", "controls", ...links)];
  }

  /** @param {Failure} failure */
  framesOf({ frames, locals, remark }) {
    return frames.map((frame, index) => {
      const owner = html("span", "owner", frame.source ? "your script" : "not your script");
      const heading = html("h2", "", `${frame.function} `, html("span", "quiet", frame.place), owner);
      const element = html("div", frame.source ? "frame own" : "frame", heading);
      if (frame.source) element.append(this.excerpt(frame, index === 0 && !remark ? "fails" : "calls"));
      if (index === 0 && locals.length > 0) {
        const pairs = locals.map(([name, value]) => html("li", "", html("b", "", name), ` = ${value}`));
        element.append(html("ul", "locals", ...pairs));
      }
      return element;
    });
  }

  /**
   * @param {Frame} frame
   * @param {string} mark The class of its own line.
   */
  excerpt({ source = [], line }, mark) {
    const indent = Math.min(...source.map(([, text]) => text.search(/\S/)).filter((column) => column >= 0));
    const lines = source.map(([number, text]) =>
      html(
        "div",
        number === line ? mark : "",
        html("span", "number", String(number)),
        html("code", "", text.slice(indent)),
      ),
    );
    return html("div", "excerpt", ...lines);
  }
}
