// Text from a log reaches the page only through these, as text nodes.
/* exported byId, html, svg, tableOf, counted, fittedContext, paint, reveal, around, squaresAround, clamp */

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} "${id}"`);
  return element;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function html(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * The rows that are controls are one stop for Tab.
 * @param {string[]} heads
 * @param {HTMLElement[]} rows
 */
function tableOf(heads, rows) {
  asList(rows.filter((row) => row.dataset.key));
  const heading = html("tr", "", ...heads.map((head) => html("th", "", head)));
  return html("table", "", html("thead", "", heading), html("tbody", "", ...rows));
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Clears a canvas, and scales it so that a unit is a CSS pixel.
 * @param {HTMLCanvasElement} canvas
 */
function fittedContext(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

/**
 * A colour from the style sheet.
 * @param {string} variable
 * @param {string} selector
 */
function paint(variable, selector = "body") {
  return getComputedStyle(document.querySelector(selector) ?? document.body).getPropertyValue(variable);
}

/**
 * Scrolls an element to the middle of its pane, and leaves the page where it is.
 * @param {Element} pane
 * @param {Element | null | undefined} element
 */
function reveal(pane, element) {
  if (!element) return;
  const [inner, outer] = [element.getBoundingClientRect(), pane.getBoundingClientRect()];
  pane.scrollTop += inner.top - outer.top - (pane.clientHeight - inner.height) / 2;
  if (inner.width < pane.clientWidth) pane.scrollLeft += inner.left - outer.left - (pane.clientWidth - inner.width) / 2;
}

/**
 * The indices near `middle`, so that a long list costs no more to show than a short one.
 * @param {number} middle
 * @param {number} first
 * @param {number} last
 */
function around(middle, first, last) {
  const reach = 150;
  const start = Math.max(first, middle - reach);
  return Array.from({ length: Math.min(last, middle + reach) - start + 1 }, (_, index) => start + index);
}

/**
 * A square of a grid, and its eight neighbours.
 * @param {number} column
 * @param {number} row
 */
function squaresAround(column, row) {
  return Array.from({ length: 9 }, (_, near) => [column + (near % 3) - 1, row + Math.floor(near / 3) - 1]);
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}
