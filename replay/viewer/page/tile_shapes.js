// What to draw for a tile type. Only its masks are known, so this is a likeness and not the game's model.
/* exported cellSize, polygonsOf */

/** @type {Point} */
const cellSize = [20, 16, 20];

/**
 * The side of a box that is square to an axis.
 * @param {Point} middle Of the side.
 * @param {number} axis
 * @param {number} size Of the box, in cells.
 * @returns {Point[]}
 */
function sideAt(middle, axis, size) {
  const [across, along] = [(axis + 1) % 3, (axis + 2) % 3];
  return [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([u, v]) => {
    const corner = /** @type {Point} */ ([...middle]);
    corner[across] += (u * size * cellSize[across]) / 2;
    corner[along] += (v * size * cellSize[along]) / 2;
    return corner;
  });
}

/**
 * The outline of points that lie in one plane which rises along x or z, as a ramp's do.
 * @param {Point[]} points
 */
function slopeThrough(points) {
  const [width, height] = cellSize;
  const rises = (/** @type {number} */ axis, /** @type {number} */ sign) =>
    points.every((point) => point[1] / height - 0.5 === sign * (point[axis] / width - 0.5));
  if (points.length < 4 || ![0, 2].some((axis) => rises(axis, 1) || rises(axis, -1))) return undefined;
  const bearing = (/** @type {Point} */ [x, , z]) => Math.atan2(z - width / 2, x - width / 2);
  return [...points].sort((one, other) => bearing(one) - bearing(other));
}

/**
 * The sides of octants that are not hidden between two of them.
 * @param {Point[]} octants
 */
function sidesOf(octants) {
  /** @type {Map<string, Point[]>} */
  const sides = new Map();
  for (const centre of octants) {
    for (let side = 0; side < 6; ++side) {
      const axis = side % 3;
      const middle = /** @type {Point} */ ([...centre]);
      middle[axis] += ((side < 3 ? 1 : -1) * cellSize[axis]) / 4;
      if (!sides.delete(String(middle))) sides.set(String(middle), sideAt(middle, axis, 0.5));
    }
  }
  return [...sides.values()];
}

/** @param {TileShape} shape */
function polygonsOf({ points, occupied }) {
  const faceAxis = (/** @type {Point} */ centre) => centre.findIndex((studs, axis) => studs % cellSize[axis] === 0);
  const faces = occupied.filter((centre) => faceAxis(centre) >= 0).map((centre) => sideAt(centre, faceAxis(centre), 1));
  const slope = slopeThrough(points);
  const polygons = [...faces, ...(slope ? [slope] : sidesOf(occupied.filter((centre) => faceAxis(centre) < 0)))];
  return polygons.length > 0 ? polygons : [points];
}
