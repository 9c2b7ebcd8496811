import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import * as underfoot from "underfoot";
import {
  AuthoredMap,
  CellGrid,
  Crowd,
  type Edit,
  Follower,
  Handle,
  Interest,
  Mesh,
  Nearby,
  NearbyIndex,
  UnderfootError,
  VoxelGrid,
  World,
} from "underfoot";
import { box, FROM, random, TO, yard } from "./common.js";

/** Slips a value past the compiler, as plain JavaScript would. */
const bad = (value: unknown): never => value as never;

function refuses(kind: string, message: RegExp, call: () => unknown): void {
  assert.throws(call, { name: "UnderfootError", kind, message });
}

test("a bad argument is named, down to the field or item", () => {
  const [world, voxels, index] = [yard(), new VoxelGrid(), new NearbyIndex()];
  const [grid, nearby, before] = [new CellGrid([4, 1, 4]), new Nearby(9, 9, 9, 1), world.toBytes()];
  const cases: [RegExp, () => unknown][] = [
    [
      /^from must be a point of three finite numbers, but is \[2, NaN, 2]$/,
      () => world.path([2, NaN, 2], TO),
    ],
    [/^to must be a point.*but is \[1, "2", 3]$/, () => world.path(FROM, bad([1, "2", 3]))],
    [/^to must be a point.*but is undefined$/, () => world.path(FROM, bad(undefined))],
    [/^at must be a point/, () => world.walkable([1e39, 0, 0])],
    [/^walk\.radius must be .*0 or more, but is -1$/, () => world.path(FROM, TO, { radius: -1 })],
    [/^walk\.radus is not a known option$/, () => world.path(FROM, TO, bad({ radus: 1 }))],
    [/^walk\.search must be one of "fast"/, () => world.path(FROM, TO, bad({ search: "best" }))],
    [/^walk must be an object, but is null$/, () => world.path(FROM, TO, bad(null))],
    [/^direction has no length$/, () => world.raycast(FROM, [0, 0, 0])],
    [/^options must be an object, but is a Promise$/, () => new World(bad(Promise.resolve({})))],
    [/^options must be an object, but is an ArrayBuffer$/, () => new World(bad(before.buffer))],
    [/^bytes must be .*, but is a Blob$/, () => World.open(bad(new Blob([])))],
    [/^bytes must be a file's contents and not its path/, () => World.open("maps/level.obj")],
    [/^path must be a Path/, () => world.isValid(bad(voxels))],
    [
      /^options\.props\[1]\.box is inside out/,
      () => new World({ props: [{ box: box(0, 0, 0, 1, 1, 1) }, { box: box(2, 0, 0, 1, 1, 1) }] }),
    ],
    [/^prop needs exactly one of/, () => world.edit((edit) => edit.add(bad({})))],
    [/^change must be a function/, () => world.edit(bad(undefined))],
    [
      /^change must not be async/,
      () => world.edit(async (edit) => edit.remove(world.propIds()[0])),
    ],
    [/^indices\[2] must be a whole number.*2\.5$/, () => new Mesh([0, 0, 0], [0, 0, 2.5])],
    [/^positions has 4 numbers, not a multiple of 3$/, () => new Mesh([0, 0, 0, 0], [])],
    [/^cell must be a cell of three whole numbers/, () => voxels.get([0, 2.9, 0])],
    [/^block must be the name or index/, () => voxels.set([0, 0, 0], 3)],
    [/through edit\.voxels/, () => world.voxels.clear()],
    [/^maxCost must be a number/, () => grid.range([0, 0, 0], NaN, "four")],
    [/^moves: /, () => grid.path([0, 0, 0], [1, 0, 1], bad("six"))],
    [
      /^boxes\[4] must be a finite number, but is NaN$/,
      () => index.insertAll(Float32Array.of(0, 0, 0, 1, NaN, 1)),
    ],
    [/^agent needs `speed`$/, () => new Crowd(world).add(FROM, bad({}))],
    [/^binSize must be .*above 0, but is 0$/, () => new Nearby(9, 9, 9, 0)],
    [/^depth must be/, () => nearby.createBox(0, 0, 0, 1, 1, -1)],
    [/^object must be from createObject/, () => nearby.insert(bad({ id: 1 }))],
    ...[bad("0"), NaN, 2].map((minX): [RegExp, () => unknown] => {
      const edited = Object.assign(nearby.createBox(0, 0, 0, 1, 1, 1), { minX });
      return [/^object\.box must be/, () => nearby.insert(nearby.createObject(1, edited))];
    }),
    [/^z must be a finite number, but is undefined$/, () => nearby.query(0, 0, bad(undefined))],
  ];
  for (const [message, call] of cases) refuses("invalid_input", message, call);
  assert.deepEqual(
    [world.toBytes(), world.path(FROM, TO).status, index.size],
    [before, "complete", 0],
  );
});

test("stale ids, freed objects and ended edits are named, and the rest still work", () => {
  const [world, index, voxels] = [yard(), new NearbyIndex(), new VoxelGrid()];
  const [crowd, path] = [new Crowd(world), world.path(FROM, TO)];
  const [agent, tracked, wall] = [
    crowd.add(FROM, { speed: 1 }),
    index.insert(box(0, 0, 0, 1, 1, 1)),
    world.propIds()[1],
  ];
  let [kept, lent] = [] as unknown as [Edit, VoxelGrid];
  world.edit((edit) => {
    [kept, lent] = [edit, edit.voxels];
    edit.remove(wall);
  });
  crowd.remove(agent);
  index.remove(tracked);
  [path, voxels, voxels].forEach((it) => it.free());

  refuses("not_found", /^id: /, () => world.edit((edit) => edit.place(wall, { turn: 5 })));
  refuses("not_found", /^id: /, () => crowd.setGoal(agent, TO));
  refuses("not_found", /^ids: item 0/, () => index.updateAll([tracked], [0, 0, 0, 1, 1, 1]));
  refuses("not_found", /^block: .*"lava"/, () =>
    world.edit((edit) => edit.voxels.set([0, 0, 0], "lava")),
  );
  refuses("not_found", /^path was freed$/, () => world.isValid(path));
  refuses("not_found", /^prop\.voxels was freed$/, () =>
    world.edit((edit) => edit.add({ voxels })),
  );
  refuses("not_found", /^this VoxelGrid was freed$/, () => voxels.solidCount);
  refuses("not_found", /^this edit has ended/, () => kept.remove(1));
  refuses("not_found", /^this edit has ended/, () => lent.clear());
  refuses("invalid_input", /has changed since/, () => world.edit(() => world.edit(() => {})));
  assert.equal(world.path(FROM, TO).length, 16);

  world.free();
  refuses("not_found", /^this World was freed$/, () => world.path(FROM, TO));
  assert.deepEqual(crowd.agent(crowd.add(TO, { speed: 1 })).position, TO);
});

test("options are read from getters and prototypes too", () => {
  class Ogre {
    get radius(): number {
      return 1.6;
    }
    roar(): void {}
  }
  const world = yard();
  for (const body of [new Ogre(), Object.create({ radius: 1.6 })])
    assert.equal(world.reachable(FROM, TO, body), "unreachable");
  refuses("invalid_input", /^walk\.radus /, () =>
    world.path(FROM, TO, Object.create({ radus: 1 })),
  );
});

test("what was freed says so and changes nothing, even if that was in one of its own calls", () => {
  const [nearby, world] = [new Nearby(9, 9, 9, 1), yard()];
  const object = nearby.createObject(1, nearby.createBox(0, 0, 0, 1, 1, 1));
  nearby.free();
  refuses("not_found", /^this Nearby was freed$/, () => nearby.update(object, 5, 5, 5, 1, 1, 1));
  refuses("not_found", /^this Nearby was freed$/, () => nearby.delete(object));
  assert.equal(object.box.maxX, 0.5);

  const walk = Object.defineProperty({}, "radius", { enumerable: true, get: () => world.free() });
  refuses("invalid_input", /^walk /, () => world.path(FROM, TO, walk));
  refuses("not_found", /^this World was freed$/, () => world.version);
});

test("no arguments make any call throw anything but an ordinary error", () => {
  const hostile = Object.defineProperty({}, "x", {
    enumerable: true,
    get: () => assert.fail("a getter"),
  });
  const freed = new VoxelGrid();
  freed.free();
  const detached = new Float32Array(6);
  structuredClone(detached, { transfer: [detached.buffer] });
  const values: unknown[] = [
    ...[
      undefined,
      null,
      true,
      NaN,
      Infinity,
      -1,
      0,
      1,
      1,
      2,
      2.5,
      2 ** 31 - 1,
      2 ** 53,
      1e30,
      5n,
      Symbol(),
    ],
    ...[
      "",
      "stone",
      "eight",
      "hex",
      "fly",
      "x",
      "solid",
      "odd_rows",
      "flat",
      () => {},
      {},
      [],
      [[]],
      hostile,
      freed,
    ],
    ...[
      FROM,
      FROM,
      TO,
      TO,
      [1, 0, 1],
      [3, 0, 3],
      [1, 3],
      [2 ** 31 - 1, 0, 2 ** 31 - 1],
      [-(2 ** 31), -(2 ** 31), 0],
      [3e38, -3e38, 0],
    ],
    ...[
      box(0, 0, 0, 1, 1, 1),
      { box: box(0, 0, 0, 2, 2, 2) },
      box(-3e38, -3e38, -3e38, 3e38, 3e38, 3e38),
    ],
    ...[
      { radius: 1e9 },
      { speed: 1 },
      { neighbors: "four", radius: 2 ** 32 - 1 },
      { length: 2 ** 32 },
    ],
    ...[
      new Float32Array(6),
      detached,
      new BigInt64Array(3),
      new Array(2 ** 31),
      Object.create(null),
    ],
  ];
  const meadow = (): AuthoredMap =>
    new AuthoredMap([8, 8], { stone: {} }, [["x", { paint: [["fill", "stone"]] }]]);
  const makers: (() => object)[] = [
    yard,
    () => underfoot.hex,
    () => new Mesh([], []),
    () => new CellGrid([8, 1, 8]),
    () => CellGrid,
    () => World,
    () => new CellGrid([8, 1, 8]).range(FROM, 3, "four"),
    () => new CellGrid([8, 1, 8]).field(FROM, 3, "four"),
    () => new CellGrid([8, 1, 8]).beginPath(FROM, [5, 0, 5], "four"),
    () => new Follower(yard().path(FROM, TO)),
    () => yard().flowField(TO, 9),
    () => yard().beginPath(FROM, TO),
    () => new Interest(),
    () => AuthoredMap,
    meadow,
    () => new World({ map: meadow() }),
    () => new Nearby(9, 9, 9, 1),
    () => also(new NearbyIndex(), (index) => index.insert(box(0, 0, 0, 1, 1, 1))),
    () => also(new Crowd(yard()), (crowd) => crowd.add(FROM, { speed: 1 })),
    () =>
      also(new VoxelGrid({ size: [32, 8, 32] }), (grid) => grid.set(FROM, grid.addBlock("stone"))),
  ];
  values.push(yard(), yard().path(FROM, TO), new NearbyIndex(), new VoxelGrid());

  const outcomes = { taken: 0, refused: 0 };
  const assail = (subject: object, name: string): void => {
    const method = Reflect.get(subject, name) as (...given: unknown[]) => unknown;
    const next = random(name.length);
    // One argument is changed at a time. It is kept if the call works or, until one has, if the
    // complaint moves to another, so that every argument is reached.
    let [hasWorked, complaint] = [false, ""];
    let given = Array.from({ length: Math.max(method.length, 1) }, (): unknown => FROM);
    for (let round = 0; round < 400; round++) {
      const tried = given.with(
        Math.floor(next() * given.length),
        values[Math.floor(next() * values.length)],
      );
      try {
        method.apply(subject, tried);
        [given, hasWorked] = [tried, true];
        outcomes.taken++;
      } catch (error) {
        if (!(error instanceof UnderfootError) || error.kind === "internal") {
          assert.fail(`${name}(${inspect(tried)}): ${error}`);
        }
        if (!hasWorked && !error.message.startsWith(complaint)) given = tried;
        complaint = error.message.split(" ")[0];
        outcomes.refused++;
      }
    }
  };
  for (const make of makers) for (const name of methodsOf(make())) assail(make(), name);
  const abandon = new Error("abandoned");
  const editing = (edit: Edit): never => {
    methodsOf(edit).forEach((name) => assail(edit, name));
    throw abandon;
  };
  assert.throws(
    () => yard().edit(editing),
    (error) => error === abandon || assert.fail(error as Error),
  );
  assert(outcomes.taken > 2000 && outcomes.refused > 2000, JSON.stringify(outcomes));
});

function also<T>(value: T, change: (value: T) => unknown): T {
  change(value);
  return value;
}

function methodsOf(subject: object): string[] {
  const ends: unknown[] = [Object.prototype, Function.prototype, Handle.prototype, Handle];
  if (ends.includes(subject)) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(subject));
  const methods = own.filter(
    ([name, { value }]) => typeof value === "function" && !["constructor", "free"].includes(name),
  );
  return [...methods.map(([name]) => name), ...methodsOf(Object.getPrototypeOf(subject))];
}
