// What lets the page be used with no pointer: drawn things that take the focus, and whose turn it is to have a key.
/* exported listStrides, asControl, asList, keepingFocus, isLeftToFocus */

/**
 * Makes an element that a view drew answer a click, Enter and Space.
 * @template {HTMLElement | SVGElement} Kind
 * @param {Kind} element
 * @param {string} key Tells it from the others in its pane, from one drawing to the next.
 * @param {() => void} action
 */
function asControl(element, key, action) {
  element.tabIndex = 0;
  element.dataset.key = key;
  element.addEventListener("click", action);
  element.addEventListener("keydown", (event) => {
    if (!["Enter", " "].includes(/** @type {KeyboardEvent} */ (event).key)) return;
    event.preventDefault();
    action();
  });
  return element;
}

/** How far each key moves within a list. */
const listStrides = new Map([
  ["ArrowUp", -1],
  ["ArrowDown", 1],
  ["PageUp", -10],
  ["PageDown", 10],
]);

/**
 * Makes some controls one stop for Tab, within which ↑, ↓, Page Up and Page Down move.
 * @param {(HTMLElement | SVGElement)[]} controls
 */
function asList(controls) {
  const stop = controls.find((control) => control.getAttribute("aria-current") === "true") ?? controls[0];
  controls.forEach((control, index) => {
    control.tabIndex = control === stop ? 0 : -1;
    control.addEventListener("focus", () => controls.forEach((each) => (each.tabIndex = each === control ? 0 : -1)));
    control.addEventListener("keydown", (event) => {
      const stride = listStrides.get(/** @type {KeyboardEvent} */ (event).key);
      if (!stride) return;
      event.preventDefault();
      event.stopPropagation();
      controls[clamp(index + stride, 0, controls.length - 1)].focus();
    });
  });
}

/**
 * Drawing replaces elements, and the focus would fall back to the top of the page.
 * @param {() => void} draw
 */
function keepingFocus(draw) {
  const focused = document.activeElement;
  const key = focused?.getAttribute("data-key");
  const pane = focused?.closest("[id]");
  draw();
  if (!key || !pane || focused?.isConnected) return;
  const heir = [...pane.querySelectorAll("[data-key]")].find((each) => each.getAttribute("data-key") === key) ?? pane;
  /** @type {HTMLElement} */ (heir).focus({ preventScroll: true });
}

/**
 * Whether the element with the focus has its own use for a key: to edit the step's number, to choose, or to scroll.
 * @param {KeyboardEvent} event
 */
function isLeftToFocus({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target instanceof HTMLSelectElement) return true;
  if (target.id === "step") return !/^[a-z]$/i.test(key);
  const pane = target.closest(".pane");
  if (!pane) return false;
  if (["ArrowLeft", "ArrowRight"].includes(key)) return pane.scrollWidth > pane.clientWidth;
  return ["PageUp", "PageDown", "Home", "End"].includes(key) && pane.scrollHeight > pane.clientHeight;
}
