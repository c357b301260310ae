// Which hex is under a point. That is all the geometry the browser needs; it holds no rules.

const ACROSS = 81; // between columns
const HALF_HEIGHT = 27 * Math.sqrt(3);

/** The server's own [column, y] for the hex whose centre is nearest. */
export function hexAt([x, y]) {
  const near = Math.floor(x / ACROSS);
  const candidates = [near, near + 1].map((column) => {
    const odd = Math.abs(column + 1) % 2;
    return [column, 2 * Math.round((y / HALF_HEIGHT - odd) / 2) + odd];
  });
  const distance = ([column, half]) => Math.hypot(column * ACROSS - x, half * HALF_HEIGHT - y);
  return distance(candidates[0]) <= distance(candidates[1]) ? candidates[0] : candidates[1];
}

export function centreOf([column, half]) {
  return [column * ACROSS, half * HALF_HEIGHT];
}

/** The named hexes that lie whole in the box, column by column. */
export function hexesIn([left, top, width, height]) {
  const span = (from, length, unit, margin) => {
    const [first, last] = [Math.ceil((from + margin) / unit), Math.floor((from + length - margin) / unit)];
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  };
  const places = span(left, width, ACROSS, 50).flatMap((column) => span(top, height, HALF_HEIGHT, 45).map((half) => [column, half]));
  return places.filter((hex) => (hex[0] + hex[1]) % 2 && nameOf(hex));
}

let atlas = null;

/** How the map's boards lie, as board/atlas.py reads it: their size, and their ids row by row. */
export function nameBy(written) {
  const [, columns, rows, ids] = /^(\d+)x(\d+) (.+)/.exec(written) ?? [];
  atlas = ids && { across: columns - 1, down: 2 * rows, leaves: ids.split("/").map((row) => row.split(" ")) };
}

export function nameOf([column, half]) {
  if (column < 0 || half < 0) return null;
  if (!atlas) return plainName(column, half);
  const place = (at, size) => Math.max(0, Math.floor((at - 1) / size));
  const [east, south] = [place(column, atlas.across), place(half, atlas.down)];
  const leaf = atlas.leaves[south]?.[east];
  const [x, y] = [column - east * atlas.across, half - south * atlas.down];
  if (!leaf) return null;
  return leaf.endsWith("'") ? leaf.slice(0, -1) + plainName(atlas.across - x, atlas.down - y) : leaf + plainName(x, y);
}

function plainName(column, half) {
  return String.fromCharCode(65 + (column % 26)).repeat(Math.floor(column / 26) + 1) + Math.floor((half + 1) / 2);
}
