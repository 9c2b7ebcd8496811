import { UnderfootError } from "./error.js";

/** @internal */
export interface Raw {
  free(): void;
  /** Another reference to the same thing, for the module to take as an argument. */
  share?(): Raw;
}

let adopted: Raw | undefined;

/**
 * Something that lives in WebAssembly memory. The garbage collector frees it in the end, but only
 * between turns of the event loop, and without knowing how large it is.
 */
export abstract class Handle {
  /** @internal */
  declare raw: Raw;
  #freed = false;
  readonly #name: string;

  /** @internal */
  constructor(name: string, create?: () => Raw) {
    const raw = adopted ?? create?.();
    adopted = undefined;
    if (!raw) throw new UnderfootError("invalid_input", `a ${name} comes only from other calls`);
    this.#name = name;
    Object.defineProperty(this, "raw", { value: raw, writable: true });
  }

  /** Whether `free` has been called. */
  get freed(): boolean {
    return this.#freed;
  }

  /** Gives its memory back now. Any later use of it throws, but for freeing it again. */
  free(): void {
    if (this.#freed) return;
    const { raw } = this;
    this.#freed = true;
    this.raw = new Proxy({} as Raw, { get: () => this.checkNotFreed() });
    // Last, since it throws if a getter frees the object in the middle of one of its own calls.
    raw.free();
  }

  /** @internal */
  protected checkNotFreed(): void {
    if (this.#freed) throw new UnderfootError("not_found", `this ${this.#name} was freed`);
  }

  static {
    // For `using`, where the runtime has it.
    Object.defineProperty(this.prototype, Symbol.dispose ?? Symbol.for("Symbol.dispose"), {
      value(this: Handle) {
        this.free();
      },
    });
  }
}

/**
 * An instance round something that the module has made, in place of what its constructor would make.
 * @internal
 */
export function adopt<T extends Handle>(Class: new (...none: never[]) => T, raw: T["raw"]): T {
  adopted = raw;
  return new Class();
}
