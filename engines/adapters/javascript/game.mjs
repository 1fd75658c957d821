// A block game with clients. Blocks join by their faces, and one that has lost the ground falls half a second later,
// unless a player props it up in time.

const fallDelay = 500;

/** @typedef {{label: string, x: number, y: number, z: number, fallsIn?: number}} Block */

/** @param {{x: number, y: number, z: number}} place */
const cellOf = ({ x, y, z }) => `${x} ${y} ${z}`;

export class Game {
  /** @type {Map<string, Block>} By label. */
  blocks = new Map();
  /** @type {Map<string, Block>} */
  cells = new Map();
  /** @type {Map<string, Set<string>>} The labels that each client has been told of. */
  clients = new Map();

  /** @param {Block} block */
  neighboursOf({ x, y, z }) {
    return [-1, 1]
      .flatMap((step) => [cellOf({ x: x + step, y, z }), cellOf({ x, y: y + step, z }), cellOf({ x, y, z: z + step })])
      .flatMap((cell) => this.cells.get(cell) ?? []);
  }

  /** @param {Block} block */
  add(block) {
    this.blocks.set(block.label, block);
    this.cells.set(cellOf(block), block);
    for (const seen of this.clients.values()) seen.add(block.label);
  }

  /** @param {Block} block */
  erase(block) {
    this.blocks.delete(block.label);
    this.cells.delete(cellOf(block));
    for (const seen of this.clients.values()) seen.delete(block.label);
  }

  /** Starts the timer of each block that has lost the ground, and stops that of each that has found it again. */
  reviewSupport() {
    const held = new Set([...this.blocks.values()].filter((block) => block.y === 0));
    for (const block of held) this.neighboursOf(block).forEach((other) => held.add(other));
    for (const block of this.blocks.values()) {
      block.fallsIn = held.has(block) ? undefined : (block.fallsIn ?? fallDelay);
    }
  }

  /**
   * @param {string} label
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  place(label, x, y, z) {
    const block = { label, x, y, z };
    if (y < 0 || this.cells.has(cellOf(block))) return "CellTaken";
    const neighbours = this.neighboursOf(block);
    if (y > 0 && neighbours.length === 0) return "NothingToAttachTo";
    this.add(block);
    if (neighbours.some((other) => other.fallsIn !== undefined)) this.reviewSupport();
  }

  /** @param {string} label */
  remove(label) {
    const block = this.blocks.get(label);
    if (!block) return "NoSuchBlock";
    this.erase(block);
    this.reviewSupport();
  }

  /** @param {number} milliseconds */
  advance(milliseconds) {
    for (const block of this.blocks.values()) {
      if (block.fallsIn === undefined) continue;
      block.fallsIn -= milliseconds;
      if (block.fallsIn <= 0) this.erase(block);
    }
  }

  /** @param {string} client */
  connect(client) {
    if (this.clients.has(client)) return "AlreadyConnected";
    this.clients.set(client, new Set(this.blocks.keys()));
  }

  /** @param {string} client */
  disconnect(client) {
    if (!this.clients.delete(client)) return "NotConnected";
  }

  /** @param {string} client */
  seenBy(client) {
    return this.clients.get(client) ?? [];
  }

  save() {
    return JSON.stringify([...this.blocks.values()]);
  }

  /** @param {string} saved */
  static load(saved) {
    const game = new Game();
    for (const block of JSON.parse(saved)) game.add(block);
    return game;
  }
}
