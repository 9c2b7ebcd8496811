/**
 * The answer to a query: a `Map` whose values are all `true`. Hashing its keys would take several
 * times as long as finding them, and most callers only loop over them. So they stay in a list
 * until something needs more.
 */
export class Found<Key> extends Map<Key, true> {
  #listed: Key[] | undefined;

  constructor(keys: Key[]) {
    super();
    this.#listed = keys;
  }

  #fill(): void {
    this.#listed?.forEach((key) => super.set(key, true));
    this.#listed = undefined;
  }

  override get size(): number {
    return this.#listed?.length ?? super.size;
  }

  override keys(): MapIterator<Key> {
    return this.#listed?.values() ?? super.keys();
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
