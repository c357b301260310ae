// What a drag on the map passes over, and its provisional picture. Each kind gives `hexes` or `sides` to an edit.

import { centreOf, hexAt } from "../map/hexes.js";

const HALF = 27 * Math.sqrt(3);
const STEPS = [[0, -2], [1, -1], [1, 1], [0, 2], [-1, 1], [-1, -1]];
const WELL_INSIDE = 42; // from a hex's centre: a stroke that only clips a corner has not entered it
const ALONG = 17; // from the middle of a hexside

const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
const alike = (one, other) => String(one) === String(other);
const around = ([column, half]) => STEPS.map(([across, down]) => [column + across, half + down]);
const nearest = (hexes, cost) => hexes.reduce((best, hex) => (cost(hex) < cost(best) ? hex : best));
const middle = ([one, other]) => centreOf([(one[0] + other[0]) / 2, (one[1] + other[1]) / 2]);

function hexagon(hex) {
  const [x, y] = centreOf(hex);
  return `M${x - 27} ${y - HALF}h54l27 ${HALF}-27 ${HALF}h-54l-27-${HALF}z`;
}

function sideAt(point) {
  const hex = hexAt(point);
  return [hex, nearest(around(hex), (other) => apart(centreOf(other), point))].sort();
}

function hexside(side) {
  const [[x, y], [ox, oy]] = [middle(side), centreOf(side[0])];
  const [dx, dy] = [((oy - y) * 27) / HALF, ((x - ox) * 27) / HALF];
  return `M${x - dx} ${y - dy}L${x + dx} ${y + dy}`;
}

/** What a click here would take. */
export function under(kind, point) {
  return kind === "sides" ? hexside(sideAt(point)) : hexagon(hexAt(point));
}

export class Stroke {
  #hexes;
  #sides = [];
  #last;

  constructor(kind, point) {
    this.kind = kind;
    this.#hexes = [hexAt(point)];
    this.#last = point;
    this.#visit(point);
  }

  to(point) {
    const [from, count] = [this.#last, Math.ceil(apart(this.#last, point) / 6)];
    for (let step = 1; step <= count; step += 1) this.#visit(from.map((at, axis) => at + ((point[axis] - at) * step) / count));
    this.#last = point;
  }

  get taken() {
    return this.kind === "sides" ? { sides: this.#sides.length ? this.#sides : [sideAt(this.#last)] } : { hexes: this.#hexes };
  }

  get path() {
    const centres = this.#hexes.map(centreOf);
    if (this.kind === "sides") return this.#sides.map(hexside).join("") || under("sides", this.#last);
    if (this.kind === "chain") return `M${centres[0]}L${centres.join(" ")}`;
    if (this.kind !== "box") return this.#hexes.map(hexagon).join("");
    const ends = (axis, margin) => [Math.min(...centres.map((at) => at[axis])) - margin, Math.max(...centres.map((at) => at[axis])) + margin];
    const [[left, right], [top, bottom]] = [ends(0, 40), ends(1, HALF)];
    return `M${left} ${top}H${right}V${bottom}H${left}z`;
  }

  #visit(point) {
    const hex = hexAt(point);
    if (this.kind === "hex") this.#hexes = [hex];
    else if (this.kind === "box") this.#hexes = [this.#hexes[0], hex];
    else if (this.kind === "sides") this.#follow(sideAt(point), point);
    else if (apart(centreOf(hex), point) < WELL_INSIDE) this.#enter(hex, point);
  }

  #follow(side, point) {
    if (apart(middle(side), point) < ALONG && !this.#sides.some((other) => alike(other, side))) this.#sides.push(side);
  }

  /** By way of neighbours. Going back along a chain shortens it. */
  #enter(hex, point) {
    const hexes = this.#hexes;
    while (!alike(hexes.at(-1), hex)) {
      const next = nearest(around(hexes.at(-1)), (one) => 9 * apart(centreOf(one), centreOf(hex)) + apart(centreOf(one), point));
      if (this.kind === "chain" && alike(hexes.at(-2), next)) hexes.pop();
      else hexes.push(next);
    }
  }
}
