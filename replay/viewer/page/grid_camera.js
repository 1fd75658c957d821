// From where the grid is seen. It frames the tiles until the user zooms or pans, and then holds still.
/* exported GridCamera */

const pixelsPerStudFittedMax = 5;

class GridCamera {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} redraw
   */
  constructor(canvas, redraw) {
    this.canvas = canvas;
    this.redraw = redraw;
    // A little off the diagonal, where ramps would be seen edge on and corners would hide each other.
    this.yaw = 0.6;
    /** The point in the world that is in the middle of the picture before panning, in studs. */
    this.pivot = [0, 0, 0];
    this.fittedScale = 1;
    this.isHeld = false;
    const hold = () => {
      this.isHeld = true;
      redraw();
    };
    this.viewport = new Viewport(canvas, [0.1, 200], hold, (pixels) => this.turn(-pixels / 150));
  }

  /** @param {string} key */
  press(key) {
    if (key === "q" || key === "e") this.turn(((key === "e" ? 1 : -1) * Math.PI) / 8);
    const isTaken = key === "q" || key === "e" || this.viewport.press(key);
    if (key === "0") this.isHeld = false;
    return isTaken;
  }

  /** @param {number} angle About what is now in the middle of the canvas. */
  turn(angle) {
    this.aimAt(this.aim());
    this.yaw += angle;
    this.redraw();
  }

  /** @param {number[]} point */
  aimAt(point) {
    this.pivot = point;
    this.viewport.shift = [0, 0];
  }

  /**
   * To right, down and towards the viewer.
   * @param {number[]} point
   * @returns {Point}
   */
  project([x, y, z]) {
    const [sin, cos] = [Math.sin(this.yaw), Math.cos(this.yaw)];
    const near = x * sin - z * cos;
    return [-x * cos - z * sin, near * 0.5 - y * 0.866, near * 0.866 + y * 0.5];
  }

  /**
   * The point at height `y` that projects to a place.
   * @param {number[]} place
   * @param {number} y
   */
  unproject([right, down], y) {
    const [sin, cos] = [Math.sin(this.yaw), Math.cos(this.yaw)];
    const near = 2 * (down + y * 0.866);
    return [near * sin - right * cos, y, -near * cos - right * sin];
  }

  /** The projected place at the canvas's top left corner, and the pixels to a stud. */
  picture() {
    const { zoom, shift } = this.viewport;
    const scale = zoom * this.fittedScale;
    const [right, down] = this.project(this.pivot);
    const left = right - (shift[0] + this.canvas.clientWidth / 2) / scale;
    return { scale, left, top: down - (shift[1] + this.canvas.clientHeight / 2) / scale };
  }

  /** The point in the middle of the canvas, at the pivot's height. */
  aim() {
    const { scale, left, top } = this.picture();
    const middle = [left + this.canvas.clientWidth / 2 / scale, top + this.canvas.clientHeight / 2 / scale];
    return this.unproject(middle, this.pivot[1]);
  }

  /** None unless the user has chosen where to look. */
  cellAimedAt() {
    if (!this.isHeld) return undefined;
    return /** @type {Point} */ (this.aim().map((studs, axis) => Math.floor(studs / cellSize[axis])));
  }

  /** @param {Point} cell */
  bringIntoView(cell) {
    const centre = cell.map((cells, axis) => (cells + 0.5) * cellSize[axis]);
    const { scale, left, top } = this.picture();
    const [right, down] = this.project(centre);
    const [x, y] = [(right - left) * scale, (down - top) * scale];
    if (x < 0 || x > this.canvas.clientWidth || y < 0 || y > this.canvas.clientHeight) this.aimAt(centre);
  }

  /**
   * @param {Point[]} corners Projected. They must all be in view, unless the camera is held.
   * @param {Point} cell Gives the pivot's height.
   */
  frame(corners, cell) {
    if (this.isHeld) return;
    const sizes = [this.canvas.clientWidth, this.canvas.clientHeight];
    const bounds = [0, 1].map((axis) => ({
      low: corners.reduce((low, corner) => Math.min(low, corner[axis]), Infinity),
      high: corners.reduce((high, corner) => Math.max(high, corner[axis]), -Infinity),
    }));
    const scales = bounds.map(({ low, high }, axis) => (sizes[axis] - 16) / (high - low));
    this.fittedScale = Math.min(pixelsPerStudFittedMax, ...scales);
    const middle = bounds.map(({ low, high }) => (low + high) / 2);
    this.aimAt(this.unproject(middle, (cell[1] + 0.5) * cellSize[1]));
  }
}
