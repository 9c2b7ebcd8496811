import { UnderfootError } from "./error.js";
import load, * as raw from "./wasm/underfoot.js";

let memory: WebAssembly.Memory | undefined;
let loading: Promise<void> | undefined;

/**
 * Loads the WebAssembly module: by default, from beside this script. In node, importing the package
 * has done so already. Once it is loaded, this does nothing.
 */
export function init(source?: string | URL | Response | Promise<Response>): Promise<void> {
  if (memory) return Promise.resolve();
  const from = source ?? new URL("./wasm/underfoot_bg.wasm", import.meta.url);
  loading ??= load({ module_or_path: from })
    .then((exports) => void (memory = exports.memory))
    .catch((cause) => {
      const place = typeof from === "string" || from instanceof URL ? from : "source";
      const message = `cannot start from ${place}, which must give underfoot/underfoot.wasm (${cause})`;
      throw new UnderfootError("not_started", message);
    })
    .finally(() => (loading = undefined));
  return loading;
}

/** Starts at once, from the contents of `underfoot/underfoot.wasm`. Once started, it does nothing. */
export function initSync(module: ArrayBuffer | ArrayBufferView | WebAssembly.Module): void {
  if (loading) {
    throw new UnderfootError("invalid_input", "init() is under way; wait for it instead");
  }
  try {
    memory ??= raw.initSync({ module }).memory;
  } catch (cause) {
    const message = `module must be the contents of underfoot/underfoot.wasm (${cause})`;
    throw new UnderfootError("invalid_input", message);
  }
}

/** @internal */
export function wasmMemory(): WebAssembly.Memory {
  if (memory) return memory;
  throw new UnderfootError("not_started", "call `await init()` or `initSync(bytes)` first");
}

/** @internal */
export function wasm(): typeof raw {
  wasmMemory();
  return raw;
}
