import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { test } from "node:test";
import { PACKAGE } from "../common.js";
import { launch } from "./driver.js";

const TYPES: Record<string, string> = { ".js": "text/javascript", ".wasm": "application/wasm" };

test("the package starts in a browser with no bundler, after a start that failed", async (t) => {
  const server = createServer(async ({ url = "" }, response) => {
    const bytes = await readFile(join(PACKAGE, "dist", url)).catch(() => "<!doctype html>");
    response.setHeader("Content-Type", TYPES[extname(url)] ?? "text/html").end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);

  const answers = await page.evaluate(async (address) => {
    const { init, World }: typeof import("underfoot") = await import(address);
    const refusal = await init("/absent").catch(String);
    await init();
    const world = new World({ props: [{ box: { min: [0, -1, 0], max: [9, 0, 4] } }] });
    return { refusal, length: world.path([2, 0, 2], [7, 0, 2]).length };
  }, "/index.js");
  assert.match(answers.refusal ?? "", /^UnderfootError: cannot start from \/absent/);
  assert.equal(answers.length, 5);
});
