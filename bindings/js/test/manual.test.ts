// The package as a user gets it: packed, installed elsewhere, and running the examples.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { assertNear, examples, PACKAGE, ROOT, scratchFolder } from "./common.js";

const MANUAL = join(ROOT, "docs/javascript.md");

test("the packed package", async (t) => {
  const cwd = scratchFolder(t);
  const run = (program: string, ...args: string[]): string =>
    execFileSync(program, args, { cwd, encoding: "utf8" });
  const node = (file: string, code: string, ...flags: string[]): string => {
    writeFileSync(join(cwd, file), code);
    return run(process.execPath, ...flags, file).trim();
  };
  const [{ filename }] = JSON.parse(run("npm", "pack", "--json", PACKAGE));
  writeFileSync(join(cwd, "package.json"), '{ "private": true }');
  run("npm", "install", "--offline", "--no-audit", `./${filename}`);
  const installed = join(cwd, "node_modules/underfoot");
  writeFileSync(join(cwd, "level.obj"), "v 0 0 0\nv 0 0 10\nv 20 0 10\nv 20 0 0\nf 1 2 3 4\n");

  await t.test("prints what the examples say that it does", () => {
    const all = [join(installed, "README.md"), MANUAL].flatMap((page) => examples(page, "js"));
    assert(all.length >= 7);
    for (const example of all) {
      const promised = [...example.matchAll(/console\.log.*; \/\/ (.*)/g)].map((line) => line[1]);
      assert.equal(node("example.mjs", example), promised.join("\n"));
    }
  });

  await t.test("starts by require, and where it is not node, by initSync", () => {
    assert.equal(
      node("required.cjs", 'console.log(new (require("underfoot").World)().version)'),
      "0",
    );
    const byHand = `
      import { readFileSync } from "node:fs";
      import { initSync, World } from "./node_modules/underfoot/dist/index.js";
      try { new World(); } catch (error) { console.log(error.kind); }
      try { initSync("underfoot.wasm"); } catch (error) { console.log(error.kind); }
      initSync(readFileSync(new URL(import.meta.resolve("underfoot/underfoot.wasm"))));
      console.log(new World().version);`;
    assert.equal(node("by-hand.mjs", byHand), "not_started\ninvalid_input\n0");
  });

  await t.test("has types that take the README's example and refuse a mistake", () => {
    const mistake = "// @ts-expect-error\nworld.path([0, 0, 0], [1, 0, 1], { radus: 1 });";
    writeFileSync(
      join(cwd, "typed.mts"),
      examples(join(installed, "README.md"), "js")[0] + mistake,
    );
    run(
      join(PACKAGE, "node_modules/.bin/tsc"),
      "--strict",
      "--noEmit",
      "--module",
      "nodenext",
      "typed.mts",
    );
  });

  const module = readFileSync(join(installed, "dist/wasm/underfoot_bg.wasm"));
  const skip = module.includes("attempt to add with overflow") && "this is a build for development";
  await t.test("is the size that is stated, to a tenth", { skip }, () => {
    for (const page of [join(installed, "README.md"), MANUAL]) {
      const stated = readFileSync(page, "utf8").match(/([\d.]+) MB, or ([\d.]+) MB gzipped/) ?? [];
      [module, gzipSync(module)].forEach(({ length }, n) =>
        assertNear(Number(stated[n + 1]), length / 1e6, length / 1e7),
      );
    }
  });
});
