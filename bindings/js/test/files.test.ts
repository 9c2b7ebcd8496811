// Real files, against the native command: 32-bit addresses must change no byte and no answer.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import { test } from "node:test";
import { type OpenOptions, UnderfootError, World } from "underfoot";
import { COMMAND, data, random, scratchFolder } from "./common.js";

const SECTORS = ["dungeon", "x0_z0", "x0_z1", "x1_z0", "x1_z1"].map((id) => `realm_${id}.geo`);

const FILES: [name: string, options?: OpenOptions, flags?: string, companions?: string[]][] = [
  ["levels/dungeon.obj", { cell: 0.25 }, "--cell 0.25"],
  ["levels/nav_test.obj", { cell: 0.25, mirror: "x" }, "--cell 0.25 --mirror x"],
  ["meshes/lantern/Lantern.gltf", {}, "", ["Lantern.bin"]],
  ["meshes/Box_Draco.glb", { scale: 5 }, "--scale 5"],
  ["meshes/featuretype.STL", { up: "z", scale: 3 }, "--up z --scale 3"],
  ["vox/scene_house6.vox", { blockSize: 0.25 }, "--block 0.25"],
  ["schem/smallhouse1.schem"],
  ["png/basn0g16.png", { heights: [0, 4] }, "--heights 0,4"],
  ["png/basn2c08.png", { threshold: 200, flipX: true }, "--threshold 200 --flip-x"],
  ["setnet/keep.geo"],
  ["setnet/house.geo"],
  ["setnet/realm.geomap", {}, "", SECTORS],
];

for (const [name, options, flags = "", companions = []] of FILES) {
  test(`${name} is baked and walked as it is natively`, (t) => {
    const path = data(t, name);
    if (!path) return;
    const files = new Map(companions.map((it) => [it, readFileSync(join(dirname(path), it))]));
    const folder = scratchFolder(t);
    const world = World.open(readFileSync(path), { ...options, name: path, files });
    const [copy, saved] = [`mesh${extname(path)}`, "saved.ufw"].map((it) => join(folder, it));
    // Geometry with no name takes its file's, which for bytes is "mesh".
    copyFileSync(path, copy);
    files.forEach((bytes, companion) => writeFileSync(join(folder, companion), bytes));
    execFileSync(COMMAND, ["bake", copy, "-o", saved, ...flags.split(" ").filter(Boolean)], {
      stdio: "pipe",
    });
    assert(readFileSync(saved).equals(world.toBytes()));

    const loaded = World.open(readFileSync(saved));
    const islands = loaded.islands().slice(0, 2);
    const place = (seed: number): unknown =>
      loaded.randomPoint(islands[seed % 7 ? 0 : islands.length - 1].point, 40, seed);
    const ends = Array.from({ length: 30 }, (_, n) => ({
      from: place(2 * n),
      to: place(2 * n + 1),
    }));
    const input = ends.map((it) => JSON.stringify({ op: "path", ...it })).join("\n");
    const answers = execFileSync(COMMAND, ["query", saved], { input, encoding: "utf8" })
      .trim()
      .split("\n");
    ends.forEach(({ from, to }, n) => {
      const ours = loaded.followGround(loaded.path(from as number[], to as number[]));
      const { status, points = [] } = JSON.parse(answers[n]);
      assert.deepEqual([ours.status, ours.points], [status, Float32Array.from(points.flat())]);
    });
  });
}

test("damaged files are refused by name, and never stop the module", (t) => {
  const names = [
    "meshes/Box_Draco.glb",
    "meshes/building-small-c.glb",
    "vox/axes.vox",
    "schem/sponge-v3.schem",
    "png/basn0g08.png",
    "meshes/sphereWithHole.stl",
    "setnet/tiny-grid.geo",
    "setnet/tiny-layered.geo",
    "setnet/tiny-navmesh.geo",
    "setnet/realm.geomap",
  ];
  const paths = names.map((name) => data(t, name));
  if (paths.includes(undefined)) return;
  const files = (paths as string[]).map((path) => readFileSync(path));
  files.push(Buffer.from(World.open(files[1]).toBytes()));
  let refused = 0;
  files.forEach((file, seed) => {
    const next = random(seed);
    for (let round = 0; round < 120; round++) {
      const bytes = Buffer.from(
        round % 6 ? file : file.subarray(0, Math.floor(next() * file.length)),
      );
      // Counts that overflow 32 bits when they are multiplied or added.
      const count = [0xffffffff, 0xfffffff0, 0x7fffffff, 0x40000001, 0x10000][round % 5];
      const at = Math.floor(next() * Math.min(bytes.length - 4, round % 2 ? 100 : 4000));
      if (at >= 0) bytes.writeUInt32LE(count, round % 3 ? at & ~3 : at);
      try {
        World.open(bytes, { name: "broken", memoryLimit: 1 << 22, cell: 1 }).free();
      } catch (error) {
        const isOrdinary = error instanceof UnderfootError && error.message.startsWith("broken: ");
        assert(isOrdinary, `${names[seed]}, round ${round}: ${error}`);
        refused++;
      }
    }
  });
  assert(refused > 400);
});

test("a format that needs native code says so", (t) => {
  const path = data(t, "meshes/stairs_wood_decorated.fbx");
  if (path)
    assert.throws(() => World.open(readFileSync(path)), {
      kind: "unsupported",
      message: /FBX.*underfoot bake/,
    });
});
