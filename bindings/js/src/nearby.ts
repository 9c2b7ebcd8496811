import { Found } from "./found.js";
import { Handle } from "./handle.js";
import { wasm, wasmMemory } from "./start.js";
import { refuse } from "./values.js";
import type * as raw from "./wasm/underfoot.js";

/** Past this, the index's 32-bit floats may round one bin onto the next. */
const LAST_EXACT_BIN = 2 ** 21;
/**
 * In the index, boxes run from bin to bin, so any reach from 1 to under 2 finds the same. At 1 it
 * would test each box that just touches, and further out it scans more.
 */
const REACH = 1 + 1 / 32;

function checkNumber(name: string, value: number): void {
  if (!Number.isFinite(value)) refuse(name, "a finite number", value);
}

function checkSize(name: string, value: number): void {
  if (!(Number.isFinite(value) && value >= 0)) refuse(name, "a finite number, 0 or more", value);
}

function checkLimit(name: string, value: number): void {
  if (!(typeof value === "number" && value >= 0)) refuse(name, "a number, 0 or more", value);
}

/** The box of an object in a `Nearby`. */
export class NearbyBox {
  minX = 0;
  maxX = 0;
  minY = 0;
  maxY = 0;
  minZ = 0;
  maxZ = 0;

  containsBox(box: NearbyBox): boolean {
    return (
      this.minX <= box.minX &&
      box.maxX <= this.maxX &&
      this.minY <= box.minY &&
      box.maxY <= this.maxY &&
      this.minZ <= box.minZ &&
      box.maxZ <= this.maxZ
    );
  }

  /** An index sees the change at its next `insert` of the object. */
  setFromCenterAndSize(
    x: number,
    y: number,
    z: number,
    width: number,
    height: number,
    depth: number,
  ): void {
    checkNumber("x", x);
    checkNumber("y", y);
    checkNumber("z", z);
    checkSize("width", width);
    checkSize("height", height);
    checkSize("depth", depth);
    this.minX = x - width / 2;
    this.maxX = x + width / 2;
    this.minY = y - height / 2;
    this.maxY = y + height / 2;
    this.minZ = z - depth / 2;
    this.maxZ = z + depth / 2;
  }
}

export interface NearbyObject<Id = unknown> {
  id: Id;
  box: NearbyBox;
}

/** An object's slot in the index, and the first and last bins that it covers along each axis. */
interface Entry {
  slot: number;
  x0: number;
  y0: number;
  z0: number;
  x1: number;
  y1: number;
  z1: number;
}

function boxOf(object: NearbyObject): NearbyBox {
  const box = object?.box;
  return box instanceof NearbyBox ? box : refuse("object", "from createObject", object);
}

function isSpan(min: number, max: number): boolean {
  return typeof min === "number" && typeof max === "number" && min <= max;
}

/**
 * Brings objects into the processor's cache. In a loop this tight their fetches overlap, whereas
 * the caller's loop would wait for each in turn, and take up to twice as long over a tick.
 */
function warm(objects: NearbyObject[]): void {
  for (let nth = 0; nth < objects.length; nth++) void objects[nth].box;
}

/**
 * The calls of `nearby-js`. A query finds the objects in the 3 x 3 x 3 bins around a point's bin.
 * `NearbyIndex` has exact queries, and is faster still.
 */
export class Nearby<Id = unknown> extends Handle {
  /** @internal */
  declare raw: raw.Bins;
  readonly binSize: number;
  /** The box that was given to the constructor. Objects outside it are kept like any other. */
  readonly limitBox: NearbyBox;
  readonly #entries = new Map<NearbyObject<Id>, Entry>();
  readonly #objects: (NearbyObject<Id> | undefined)[] = [];
  #words = new Uint32Array();

  constructor(width: number, height: number, depth: number, binSize: number) {
    super("Nearby", () => wasm().Bins.create());
    if (!(Number.isFinite(binSize) && binSize > 0))
      refuse("binSize", "a finite number above 0", binSize);
    this.binSize = binSize;
    checkLimit("width", width);
    checkLimit("height", height);
    checkLimit("depth", depth);
    this.limitBox = Object.assign(new NearbyBox(), {
      ...{ minX: 0 - width / 2, minY: 0 - height / 2, minZ: 0 - depth / 2 },
      ...{ maxX: width / 2, maxY: height / 2, maxZ: depth / 2 },
    });
  }

  /** A box from its centre and its whole size. */
  createBox(
    x: number,
    y: number,
    z: number,
    width: number,
    height: number,
    depth: number,
  ): NearbyBox {
    const box = new NearbyBox();
    box.setFromCenterAndSize(x, y, z, width, height, depth);
    return box;
  }

  /** The id is the caller's own: objects are told apart by identity. */
  createObject(id: Id, box: NearbyBox): NearbyObject<Id> {
    if (!(box instanceof NearbyBox)) refuse("box", "from createBox", box);
    return { id, box };
  }

  /** Puts an object where its box now is. */
  insert(object: NearbyObject<Id>): void {
    const box = boxOf(object);
    if (!(isSpan(box.minX, box.maxX) && isSpan(box.minY, box.maxY) && isSpan(box.minZ, box.maxZ)))
      refuse("object.box", "six numbers, with no min past its max", box);
    const size = this.binSize;
    const x0 = Math.floor(box.minX / size);
    const y0 = Math.floor(box.minY / size);
    const z0 = Math.floor(box.minZ / size);
    // A face that lies on a boundary does not enter the next bin.
    const x1 = Math.max(x0, Math.ceil(box.maxX / size) - 1);
    const y1 = Math.max(y0, Math.ceil(box.maxY / size) - 1);
    const z1 = Math.max(z0, Math.ceil(box.maxZ / size) - 1);

    const entry = this.#entries.get(object);
    if (!entry) {
      const slot = this.raw.insert(x0, y0, z0, x1, y1, z1);
      this.#entries.set(object, { slot, x0, y0, z0, x1, y1, z1 });
      this.#objects[slot] = object;
    } else if (
      entry.x0 !== x0 ||
      entry.y0 !== y0 ||
      entry.z0 !== z0 ||
      entry.x1 !== x1 ||
      entry.y1 !== y1 ||
      entry.z1 !== z1
    ) {
      this.raw.update(entry.slot, x0, y0, z0, x1, y1, z1);
      Object.assign(entry, { x0, y0, z0, x1, y1, z1 });
    }
  }

  /** Gives an object a new centre and size, and inserts it if it is not here. */
  update(
    object: NearbyObject<Id>,
    x: number,
    y: number,
    z: number,
    width: number,
    height: number,
    depth: number,
  ): void {
    this.checkNotFreed();
    boxOf(object).setFromCenterAndSize(x, y, z, width, height, depth);
    this.insert(object);
  }

  /** Takes an object out. It does no harm if it is not here. */
  delete(object: NearbyObject<Id>): void {
    this.checkNotFreed();
    boxOf(object);
    const entry = this.#entries.get(object);
    if (!entry) return;
    this.raw.remove(entry.slot);
    this.#entries.delete(object);
    this.#objects[entry.slot] = undefined;
  }

  /** A new map whose keys are the objects near a point. */
  query(x: number, y: number, z: number): Map<NearbyObject<Id>, true> {
    checkNumber("x", x);
    checkNumber("y", y);
    checkNumber("z", z);
    const i = Math.floor(x / this.binSize);
    const j = Math.floor(y / this.binSize);
    const k = Math.floor(z / this.binSize);
    const at = this.raw.query(i - REACH, j - REACH, k - REACH, i + REACH, j + REACH, k + REACH);
    // Growing the module's memory empties the views of it.
    if (this.#words.length === 0) this.#words = new Uint32Array(wasmMemory().buffer);

    const words = this.#words;
    const objects = this.#objects as NearbyObject<Id>[];
    const found = new Array<NearbyObject<Id>>(words[at]);
    for (let nth = 0; nth < found.length; nth++) found[nth] = objects[words[at + 1 + nth]];
    warm(found);
    const isFar = Math.max(Math.abs(i), Math.abs(j), Math.abs(k)) > LAST_EXACT_BIN;
    return new Found(isFar ? found.filter((object) => this.#isBeside(object, i, j, k)) : found);
  }

  #isBeside(object: NearbyObject<Id>, i: number, j: number, k: number): boolean {
    const { x0, y0, z0, x1, y1, z1 } = this.#entries.get(object) as Entry;
    return x0 <= i + 1 && y0 <= j + 1 && z0 <= k + 1 && x1 >= i - 1 && y1 >= j - 1 && z1 >= k - 1;
  }

  override free(): void {
    this.#entries.clear();
    this.#objects.length = 0;
    super.free();
  }
}
