import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { fileURLToPath } from "node:url";
import { type Box, World } from "underfoot";

export const PACKAGE = fileURLToPath(new URL(".", import.meta.resolve("underfoot/package.json")));
export const ROOT = join(PACKAGE, "../..");
/** The command, which `cargo build` or `cargo test` at the root makes. */
export const COMMAND = process.env.UNDERFOOT ?? join(ROOT, "target/debug/underfoot");

/** The path of a real file. If the folder of them is not there, the test is skipped, or under CI fails. */
export function data(test: TestContext, name: string): string | undefined {
  const path = join(ROOT, "../shared/data", name);
  if (existsSync(path)) return path;
  assert(!process.env.CI, `${path} is missing`);
  test.skip(`${path} is missing`);
  return undefined;
}

export function scratchFolder(test: TestContext): string {
  const folder = mkdtempSync(join(tmpdir(), "underfoot-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** The code blocks of a page that are fenced as `language`. */
export function examples(page: string, language: string): string[] {
  const fenced = readFileSync(page, "utf8").matchAll(/^```(.*)\n([^]*?)^```/gm);
  return [...fenced].filter((block) => block[1] === language).map((block) => block[2]);
}

/** Numbers from 0 up to 1, the same for each seed. */
export function random(seed: number): () => number {
  let state = Math.imul(seed + 1, 2654435761);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export function box(...[x0, y0, z0, x1, y1, z1]: number[]): Box {
  return { min: [x0, y0, z0], max: [x1, y1, z1] };
}

export function triples(flat: ArrayLike<number>): number[][] {
  return Array.from({ length: flat.length / 3 }, (_, n) =>
    [0, 1, 2].map((axis) => flat[3 * n + axis]),
  );
}

export function assertNear(
  found: number | null | undefined,
  expected: number,
  margin = 1e-3,
): void {
  assert(Math.abs((found ?? NaN) - expected) <= margin, `${found} should be ${expected}`);
}

/** A floor of 20 x 10, with a wall across it at x = 9..10 that leaves z = 7..10 open. */
export function yard(): World {
  const props = [
    { name: "floor", box: box(0, -1, 0, 20, 0, 10) },
    { name: "wall", box: box(9, 0, 0, 10, 3, 7) },
  ];
  return new World({ props, cell: 0.25 });
}

/** A point at each end of the yard. */
export const [FROM, TO] = [
  [2, 0, 2],
  [18, 0, 2],
];
