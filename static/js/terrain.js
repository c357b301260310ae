// The terrain: blocks of cached SVG in three palettes, the upper two shown through a clip path.

const BLOCKS_PER_FRAME = 3;

export class Terrain {
  #map;
  #asked = new Set();
  #queue = [];

  constructor(world, camera) {
    this.world = world;
    this.camera = camera;
  }

  get opened() {
    return Boolean(this.#map);
  }

  open(map) {
    this.#map = map;
    const [left, top, width, height] = map.extent;
    const span = (from, length) => {
      const first = Math.floor(from / map.block);
      return Array.from({ length: Math.ceil((from + length) / map.block) - first }, (_, index) => first + index);
    };
    this.#want("dark", span(left, width).flatMap((column) => span(top, height).map((row) => [column, row])));
  }

  light(palette, { clip, blocks }) {
    this.#layer(palette).style.clipPath = `path("${clip || "M0 0"}")`;
    this.#want(palette, blocks);
  }

  #layer(palette) {
    return this.world.querySelector(`[data-palette="${palette}"]`);
  }

  #want(palette, blocks) {
    const idle = !this.#queue.length;
    for (const [column, row] of blocks) {
      const name = `${palette}/${column}/${row}`;
      if (!this.#asked.has(name)) this.#queue.push({ name, palette, column, row });
      this.#asked.add(name);
    }
    if (idle && this.#queue.length) requestAnimationFrame(() => this.#loadSome());
  }

  /** Those in view come first, and only a few to a frame, so that the page never stalls. */
  #loadSome() {
    const { block } = this.#map;
    const [x, y] = this.camera.centre;
    const distance = ({ column, row }) => Math.hypot((column + 0.5) * block - x, (row + 0.5) * block - y);
    this.#queue.sort((one, other) => distance(one) - distance(other));
    for (const next of this.#queue.splice(0, BLOCKS_PER_FRAME)) this.#load(next);
    if (this.#queue.length) requestAnimationFrame(() => this.#loadSome());
  }

  #load({ name, palette, column, row }) {
    const { terrain, block, overlap } = this.#map;
    const image = new Image(block + 2 * overlap, block + 2 * overlap);
    image.alt = "";
    image.style.left = `${column * block - overlap}px`;
    image.style.top = `${row * block - overlap}px`;
    image.addEventListener("load", () => image.classList.add("loaded"));
    image.addEventListener("error", () => {
      image.remove();
      this.#asked.delete(name); // asked for again when the connection is back
    });
    image.src = `${terrain}/${name}.svg`;
    this.#layer(palette).append(image);
  }
}
