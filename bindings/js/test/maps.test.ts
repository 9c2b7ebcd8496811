import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { AuthoredMap, type Stamp, World } from "underfoot";
import { data } from "./common.js";

const PIECES = {
  grass: { height: 0.5 },
  plate: { height: 0.25, span: [3, 2] },
  pillar: { height: 2, model: "pillar.glb" },
} as const;

function plated(): AuthoredMap {
  return new AuthoredMap([8, 6], PIECES, [
    ["ground", { paint: [["fill", "grass"]] }],
    ["plates", { paint: [["cell", [1, 1], "plate"]] }],
    [
      "pillars",
      { children: [{ at: [3, 2], size: [1, 1], tag: "spot", paint: [["fill", "pillar"]] }] },
    ],
  ]);
}

test("layers stand on each other, and are drawn by model", () => {
  const map = plated();
  assert.deepEqual([map.layers, map.surface([3, 2])], [["ground", "plates", "pillars"], 2.75]);
  assert.deepEqual(
    map.column([3, 2]).map(({ name }) => name),
    ["ground/3,2", "plates/1,1", "pillars/3,2"],
  );
  assert.deepEqual(map.landmarks("pillars"), [{ tag: "spot", rect: [3, 2, 1, 1] }]);
  const [{ model, transforms }, ...others] = map.drawList(map.window([3, 2], [3.5, 2.5]), [2]);
  assert.deepEqual(
    [model, [...transforms.subarray(12)], others],
    ["pillar.glb", [3.5, 0.75, 2.5, 1], []],
  );
});

test("stamps are laid out in tracks", () => {
  const children = ["hall", "yard"].map((area) => ({ area, tag: area }));
  const town: Stamp = {
    layout: "grid",
    padding: 1,
    gap: 1,
    columns: [3, "1fr"],
    areas: ["hall yard"],
    children,
  };
  const map = new AuthoredMap([12, 6], {}, [["town", town]]);
  assert.deepEqual(
    map.landmarks(0).map(({ rect }) => rect),
    [
      [1, 1, 3, 4],
      [5, 1, 6, 4],
    ],
  );
});

test("a world keeps its map and its cells in step, through edits and undoing", () => {
  const world = new World({ map: plated() });
  const [before, top] = [world.fork(), (): unknown => world.groundBelow([3.5, 9, 2.5])?.point[1]];
  world.edit((edit) => {
    edit.removeInstance("plates", [3, 2]);
    edit.add({ name: "crate", box: { min: [6, 0.5, 4], max: [7, 3, 5] } });
    assert.throws(() => edit.placeInstance("plates", [7, 5], "plate"), { message: /^cell: / });
    for (let y = 0; y < 6; y++) edit.placeInstance("pillars", [5, y], "pillar");
  });
  assert.deepEqual(
    [top(), world.map()?.surface([3, 2]), world.propNamed("crate") !== null],
    [2.5, 2.5, true],
  );
  assert.equal(world.reachable([0.5, 0.5, 0.5], [7.5, 0.5, 0.5]), "unreachable");
  assert.equal(world.mapCells()?.reachable([0, 0, 0], [7, 0, 0], "four"), "unreachable");
  assert.throws(() => world.edit(() => world.edit(() => {})), { message: /has changed since/ });

  world.restore(before);
  assert.deepEqual(
    [top(), world.mapCells()?.reachable([0, 0, 0], [7, 0, 0], "four")],
    [2.75, "complete"],
  );
  assert.throws(() => world.restore(new World()), { message: /^fork: / });
});

test("a bad stamp is named by its place", () => {
  const painting = (stamp: Stamp) => (): unknown =>
    new AuthoredMap([4, 4], PIECES, [["only", stamp]]);
  assert.throws(painting({ children: [{ paint: [["fill", "lava"]] }] }), {
    message: /^layers\[0]\[1]\.children\[0]\.paint\[0]\[1] must be the name of/,
  });
  const endless = { children: [] as Stamp[] };
  endless.children.push(endless);
  assert.throws(painting(endless), { message: /is past 64 levels/ });
});

test("a document is read with its surface, whose words can be placed", (t) => {
  const paths = ["spans.kdl", "surface.json"].map((name) => data(t, `mibo/cases/${name}`));
  if (!paths[0] || !paths[1]) return;
  const [text, surface] = [readFileSync(paths[0], "utf8"), readFileSync(paths[1])];
  const map = AuthoredMap.open(text, { surface });
  assert.deepEqual(
    [map.instances("ground").length, map.owner("ground", [6, 2])?.rect],
    [74, [4, 1, 5, 3]],
  );

  const world = World.open(text, { surface });
  world.edit((edit) => edit.placeInstance("props", [0, 7], "b"));
  assert.equal(world.map()?.owner("props", [0, 7])?.piece.name, "b");
  assert.throws(
    () => World.open("map 2 2 {\n  layer a { fill lava }\n}", { name: "bad.kdl", surface }),
    { message: /^bad\.kdl\D+2\D.*lava/ },
  );
});

test("a Tiled map is read with its tileset", (t) => {
  const paths = ["map.tmx", "tileset.tsx"].map((name) => data(t, `tiled/hexagonal/${name}`));
  if (!paths[0] || !paths[1]) return;
  const map = AuthoredMap.open(readFileSync(paths[0]), {
    files: { "tileset.tsx": readFileSync(paths[1]) },
  });
  const numbers = map.instances("Tile Layer 1").map(({ piece }) => piece.number);
  assert.deepEqual(
    [numbers.length, numbers.reduce((a, b) => a + b), map.cellGrid().hexes],
    [100, 800, "pointy"],
  );
});
