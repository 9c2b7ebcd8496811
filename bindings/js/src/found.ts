/** A loop over listed keys. It is quicker than an array's iterator, and can change over to a map's. */
class Cursor<Key> {
  readonly #keys: Key[];
  #at = 0;
  #rest: Iterator<Key> | undefined;

  constructor(keys: Key[]) {
    this.#keys = keys;
  }

  next(): IteratorResult<Key> {
    let done = false;
    let value: Key | undefined;
    if (this.#rest) ({ done = false, value } = this.#rest.next());
    else if (this.#at < this.#keys.length) value = this.#keys[this.#at++];
    else {
      done = true;
      // Once ended, it must not go on to keys that are added later.
      this.#at = this.#keys.length + 1;
    }
    // Made in one place, the result is never allocated.
    return { value, done } as IteratorResult<Key>;
  }

  /** Carries on from the same place in a map of the same keys, and so sees changes to it. */
  handOver(rest: Iterator<Key>): void {
    for (let passed = 0; passed < this.#at; passed++) rest.next();
    this.#rest = rest;
  }

  static {
    // For `Symbol.iterator`, and for `map`, `toArray` and the rest where the runtime has them.
    const iterators = Object.getPrototypeOf(Object.getPrototypeOf(new Map().keys()));
    Object.setPrototypeOf(this.prototype, iterators);
  }
}

/**
 * The answer to a query: a `Map` whose values are all `true`. Hashing its keys would take several
 * times as long as finding them, and most callers only loop over them. So they stay in a list
 * until something needs more.
 */
export class Found<Key> extends Map<Key, true> {
  #listed: Key[] | undefined;
  #cursor: Cursor<Key> | undefined;

  constructor(keys: Key[]) {
    super();
    this.#listed = keys;
  }

  #fill(): void {
    if (!this.#listed) return;
    for (const key of this.#listed) super.set(key, true);
    this.#cursor?.handOver(super.keys());
    this.#listed = this.#cursor = undefined;
  }

  override get size(): number {
    return this.#listed?.length ?? super.size;
  }

  override keys(): MapIterator<Key> {
    if (this.#listed && !this.#cursor) {
      this.#cursor = new Cursor(this.#listed);
      return this.#cursor as unknown as MapIterator<Key>;
    }
    this.#fill();
    return super.keys();
  }

  static {
    const others = [
      "get",
      "has",
      "set",
      "delete",
      "clear",
      "forEach",
      "values",
      "entries",
      "getOrInsert",
      "getOrInsertComputed",
      Symbol.iterator,
    ];
    for (const name of others) {
      const method = Reflect.get(Map.prototype, name) as
        ((...given: unknown[]) => unknown) | undefined;
      if (!method) continue;
      const value = function (this: Found<unknown>, ...given: unknown[]): unknown {
        this.#fill();
        return method.apply(this, given);
      };
      Object.defineProperty(this.prototype, name, { value, writable: true, configurable: true });
    }
  }

  [Symbol.for("nodejs.util.inspect.custom")](): Map<Key, true> {
    return new Map(this);
  }
}
