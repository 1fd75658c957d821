// Zooming and panning a picture, by wheel, drag and key.
/* exported Viewport, zoomOfKey, zoomOfWheel */

const zoomOfKey = new Map([
  ["+", 1.25],
  ["-", 0.8],
]);
const panOfKey = new Map([
  ["w", [0, 60]],
  ["a", [60, 0]],
  ["s", [0, -60]],
  ["d", [-60, 0]],
]);
/** A press that moves less than this many pixels is a click. */
const dragPixelsMin = 4;

/**
 * A mouse turns by notches of about 100 pixels, and a touchpad by many small amounts.
 * @param {WheelEvent} event
 */
function zoomOfWheel(event) {
  const notches = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY / 100 : Math.sign(event.deltaY);
  return 0.8 ** clamp(notches, -3, 3);
}

class Viewport {
  /**
   * @param {HTMLElement | SVGElement} element
   * @param {[number, number]} zoomRange
   * @param {() => void} redraw
   * @param {(pixels: number) => void} [turn] If given, a plain drag does this, and any other pans.
   */
  constructor(element, zoomRange, redraw, turn) {
    this.zoomRange = zoomRange;
    this.redraw = redraw;
    this.zoom = 1;
    /** How far the picture's middle is from the element's, in pixels to the right and down. */
    this.shift = [0, 0];

    const surface = /** @type {HTMLElement} */ (element);
    const zoomByWheel = (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      const { left, top, width, height } = surface.getBoundingClientRect();
      this.zoomBy(zoomOfWheel(event), [event.clientX - left - width / 2, event.clientY - top - height / 2]);
    };
    surface.addEventListener("wheel", zoomByWheel, { passive: false });
    if (turn) surface.addEventListener("contextmenu", (event) => event.preventDefault());

    /** @type {PointerEvent | undefined} */
    let last;
    surface.addEventListener("pointerdown", (event) => (last = event));
    surface.addEventListener("pointermove", (event) => {
      if (event.buttons === 0) last = undefined;
      if (!last) return;
      const moved = [event.clientX - last.clientX, event.clientY - last.clientY];
      // Capturing at the press would take the click from whatever is under it.
      if (!surface.hasPointerCapture(event.pointerId) && Math.hypot(...moved) < dragPixelsMin) return;
      surface.setPointerCapture(event.pointerId);
      last = event;
      if (turn && event.buttons === 1 && !event.shiftKey) turn(moved[0]);
      else this.panBy(moved);
    });
  }

  /**
   * @param {string} key
   * @returns {boolean} Whether it is one of these.
   */
  press(key) {
    const [zoom, pan] = [zoomOfKey.get(key), panOfKey.get(key)];
    if (zoom) this.zoomBy(zoom, [0, 0]);
    if (pan) this.panBy(pan);
    if (key === "0") this.reset();
    return Boolean(zoom ?? pan) || key === "0";
  }

  reset() {
    this.zoom = 1;
    this.shift = [0, 0];
    this.redraw();
  }

  /**
   * @param {number} factor
   * @param {number[]} anchor What holds still, in pixels from the element's middle.
   */
  zoomBy(factor, anchor) {
    const zoom = clamp(this.zoom * factor, ...this.zoomRange);
    this.shift = anchor.map((pixels, axis) => pixels - ((pixels - this.shift[axis]) * zoom) / this.zoom);
    this.zoom = zoom;
    this.redraw();
  }

  /** @param {number[]} pixels */
  panBy(pixels) {
    this.shift = this.shift.map((shift, axis) => shift + pixels[axis]);
    this.redraw();
  }
}
