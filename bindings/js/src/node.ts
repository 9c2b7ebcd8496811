import { readFileSync } from "node:fs";
import { initSync } from "./start.js";

initSync(readFileSync(new URL("./wasm/underfoot_bg.wasm", import.meta.url)));

export * from "./index.js";
