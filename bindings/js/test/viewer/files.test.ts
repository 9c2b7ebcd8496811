// What the page does with names, bad files and each kind of ground.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { VoxelGrid, World } from "underfoot";
import { data, examples, ROOT, scratchFolder } from "../common.js";
import { Driver, launch } from "./driver.js";

const browser = await launch();
after(() => browser.close());

const MARKUP = `<img src=x onerror="document.title='run'"><b id=planted>&amp;`;
const FLOOR = "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n";

test("markup in the name of a file, a block or a prop shows as text", async (t) => {
  const voxels = new VoxelGrid();
  voxels.fillBox([0, -1, 0], [8, -1, 8], voxels.addBlock(MARKUP));
  const path = join(scratchFolder(t), `${MARKUP}.ufw`);
  writeFileSync(path, new World({ voxels }).toBytes());
  // A saved world earns a warning for the scale, with its name in it.
  const driver = await Driver.view(browser, [path, "--scale", "2"]);
  t.after(() => driver.close());
  const assertShown = async (text: string): Promise<void> => {
    assert(text.includes(MARKUP), text);
    assert.equal(await driver.page.locator("img, #planted").count(), 0);
  };
  for (const text of [
    await driver.text("name"),
    await driver.text("warnings"),
    await driver.page.title(),
  ]) {
    await assertShown(text);
  }
  await assertShown(await driver.hover([4, 0, 4]));

  await driver.drop({ [`${MARKUP}.obj`]: `o ${MARKUP}\n${FLOOR}` });
  await assertShown(await driver.text("name"));
  await assertShown(await driver.hover([4, 0, 4]));

  await driver.drop({ [`${MARKUP}.vox`]: "VOX not really" });
  await assertShown(await driver.text("error"));
  await driver.page.click("#error");
  assert.match(await driver.hover([4, 0, 4]), /^Walkable/, "the last level is still there");

  await driver.drop({ "floor.obj": FLOOR });
  await driver.type("Scale", 2);
  assert.equal(Math.round((await driver.walkable()).area), Math.round(17.4 ** 2));
  await driver.press("Demo");
  assert.equal(await driver.text("name"), "Riverside keep");

  for (const example of examples(join(ROOT, "docs/viewer.md"), "js"))
    await driver.page.evaluate(example);
});

test("the scale and the cell are for the level on show, or for one that was too large", async (t) => {
  const driver = await Driver.view(browser, [], { width: 400, height: 700 });
  t.after(() => driver.close());
  await driver.drop({ "empty.obj": "" });
  assert.equal(await driver.text("error"), "empty.obj: the file is empty");
  assert(await driver.page.isHidden("#reading"));

  await driver.drop({ "floor.obj": FLOOR, "other.OBJ": FLOOR });
  assert.match(await driver.text("warnings"), /^other\.OBJ was left out/);
  await driver.drop({ "bad.obj": "v 0 0 0\nf 1 2 9\n" });
  assert.match(await driver.text("error"), /^bad\.obj: line 2/);
  await driver.type("Scale", 2);
  assert.match(await driver.text("facts"), /^18 × 0 × 18 /);
  await driver.type("Scale", 0);
  assert.equal(await driver.text("error"), "The scale must be above 0.");
  await driver.type("Scale", "");
  assert.match(await driver.text("facts"), /^9 × 0 × 9 /);

  await driver.drop({ "plain.obj": FLOOR.replaceAll("9", "90000") });
  assert.match(await driver.text("error"), /raise the cell size/);
  await driver.type("Cell", 1000);
  assert.match(await driver.text("facts"), /^90,000 × 0 × 90,000 /);
});

const GROUNDS: [name: string, ...flags: string[]][] = [
  ["meshes/stairs_wood_decorated.fbx"],
  ["setnet/realm.geomap"],
  ["setnet/house.geo"],
  ["png/basn2c08.png", "--threshold", "200"],
];

for (const [name, ...flags] of GROUNDS) {
  test(`${name} is shown, and can be pointed at and built on`, async (t) => {
    const path = data(t, name);
    if (!path) return;
    const driver = await Driver.view(browser, [path, ...flags]);
    t.after(() => driver.close());
    const [{ point }, ...others] = (await driver.download()).world.islands();
    const before = await driver.walkable();
    assert.equal(before.islands, 1 + others.length);
    await driver.lookAt([point[0], point[1] + 1.5, point[2] + 0.1], point);
    assert.match(await driver.hover(point), /^Walkable/);
    await driver.press("Build");
    await driver.click(point);
    assert.notDeepEqual(await driver.walkable(), before);
  });
}

test("a glTF, a document and a Tiled map are dropped with the files that they need", async (t) => {
  const drops: [folder: string, names: string[], facts: RegExp][] = [
    ["meshes/lantern", ["Lantern.bin", "Lantern.gltf"], /3 props · 5,394 triangles/],
    ["mibo/cases", ["surface.json", "spans.kdl"], /^12 × [\d.]+ × 8 /],
    ["tiled/all_layer_types", ["tileset.json", "map.json"], /^8 × [\d.]+ × 6 /],
  ];
  const driver = await Driver.view(browser, []);
  t.after(() => driver.close());
  for (const [folder, names, facts] of drops) {
    const path = data(t, folder);
    if (!path) return;
    await driver.drop(
      Object.fromEntries(names.map((name) => [name, readFileSync(join(path, name))])),
    );
    assert.equal(await driver.text("name"), names[1]);
    assert.match(await driver.text("facts"), facts);
  }
});
