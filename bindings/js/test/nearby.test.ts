import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { indexOf, Interest, Nearby, NearbyIndex, type NearbyObject } from "underfoot";
import { box, random, yard } from "./common.js";

/** The rule itself, on every object. */
function scan(objects: Iterable<NearbyObject<number>>, size: number, at: number[]): number[] {
  const isNear = ({ box }: NearbyObject): boolean =>
    (["X", "Y", "Z"] as const).every((axis, n) => {
      const first = Math.floor(box[`min${axis}`] / size);
      const last = Math.max(first, Math.ceil(box[`max${axis}`] / size) - 1);
      return first <= Math.floor(at[n] / size) + 1 && last >= Math.floor(at[n] / size) - 1;
    });
  return [...objects]
    .filter(isNear)
    .map(({ id }) => id)
    .sort();
}

function idsIn<Id>(found: Map<NearbyObject<Id>, true>): Id[] {
  return [...found.keys()].map(({ id }) => id).sort();
}

test("Nearby equals a scan of the 27 bins, whatever the bin size and however far out", () => {
  const cases = [
    [50, 0],
    [0.1, 0],
    [1 / 3, -77],
    [1, 3e7],
    [0.001, 1e9],
  ];
  cases.forEach(([size, offset], seed) => {
    const next = random(seed);
    const nearby = new Nearby<number>(10, 10, 10, size);
    // Half of all measures are whole half bins, so that faces lie on boundaries.
    const bins = (most: number): number =>
      size * (next() < 0.5 ? next() * most : Math.floor(next() * most * 2) / 2);
    const place = (): [number, number, number] => [
      offset + bins(14),
      bins(6) - 3 * size,
      bins(14) - offset,
    ];
    const sides = (): [number, number, number] => [bins(next() < 0.02 ? 1e6 : 3), bins(2), bins(3)];
    const objects = Array.from({ length: 300 }, (_, id) =>
      nearby.createObject(id, nearby.createBox(...place(), ...sides())),
    );
    const inserted = new Set<NearbyObject<number>>();
    let total = 0;
    for (let step = 0; step < 3000; step++) {
      const [object, choice] = [objects[Math.floor(next() * objects.length)], next()];
      if (choice < 0.2) nearby.delete(object);
      else if (choice < 0.4) nearby.insert(object);
      else nearby.update(object, ...place(), ...sides());
      inserted[choice < 0.2 ? "delete" : "add"](object);
      const at = place();
      const found = idsIn(nearby.query(...at));
      assert.deepEqual(found, scan(inserted, size, at), `case ${seed}, step ${step}`);
      total += found.length;
    }
    assert(total > 10_000);
  });
});

test("Nearby has the original's reach, and keeps what leaves the world", () => {
  const nearby = new Nearby<number>(1000, 1000, 1000, 50);
  for (const x of [-51, -50, 99, 100])
    nearby.insert(nearby.createObject(x, nearby.createBox(x, 0, 0, 0, 0, 0)));
  const before = nearby.query(0, 0, 0);
  const object = nearby.createObject(7, nearby.createBox(0, 100, -100, 10, 50, 100));
  nearby.insert(object);
  assert(!nearby.query(0, 0, 0).has(object));

  nearby.update(object, -500, 100, 100, 1000, 1000, 1000);
  assert.equal(nearby.query(-990, 0, 0).get(object), true);
  assert.deepEqual(idsIn(before), [-50, 99]);
  assert(before instanceof Map && !nearby.limitBox.containsBox(object.box));
});

test("Nearby takes a heap in one bin, and an object in two indexes", () => {
  const [fine, coarse] = [1, 100].map((size) => new Nearby<number>(0, 0, 0, size));
  const objects = Array.from({ length: 20_000 }, (_, id) =>
    fine.createObject(id, fine.createBox(id / 400, 0, 0, 0, 0, 0)),
  );
  objects.forEach((object) => [fine, coarse].forEach((it) => it.insert(object)));
  fine.delete(objects[0]);
  assert.deepEqual([fine.query(0, 0, 0).size, coarse.query(0, 0, 0).size], [799, 20_000]);
});

test("the index's bulk calls equal a scan", () => {
  const [next, index, count] = [random(1), new NearbyIndex(), 500];
  const scatter = (): Float32Array =>
    Float32Array.from(
      Array.from({ length: count }, () => [next() * 40, next() * 4, next() * 40]).flatMap((min) => [
        ...min,
        ...min.map((it) => it + next()),
      ]),
    );
  const ids = index.insertAll(
    scatter(),
    Uint32Array.from({ length: count }, (_, n) => 1 << (n % 2)),
  );
  const boxes = scatter();
  index.updateAll(ids, boxes);
  index.removeAll(ids.subarray(400));
  const points = Float32Array.from({ length: 150 }, () => next() * 12);
  const { ids: found, starts } = index.withinAll(points, 9, ~2);
  for (let n = 0; n < 50; n++) {
    const gap = (at: number, axis: number): number =>
      Math.max(
        boxes[at + axis] - points[3 * n + axis],
        points[3 * n + axis] - boxes[at + 3 + axis],
        0,
      );
    const near = ids.filter(
      (_, k) =>
        k < 400 && k % 2 === 0 && Math.hypot(gap(6 * k, 0), gap(6 * k, 1), gap(6 * k, 2)) <= 9,
    );
    assert.deepEqual(found.subarray(starts[n], starts[n + 1]), near);
  }
  assert(found.length > 200);
  assert.deepEqual([index.size, indexOf(ids[7]), index.ids()], [400, 7, ids.subarray(0, 400)]);
});

test("the index answers cones, rays, pairs, perception and interest", () => {
  const index = new NearbyIndex();
  const [guard, seen, hidden, beside] = index.insertAll([
    box(2, 0, 8, 3, 2, 9),
    box(15, 0, 8, 16, 2, 9),
    box(12, 0, 1, 13, 2, 2),
    box(16, 0, 8, 17, 2, 9),
  ]);
  const view = { eye: [2.5, 1.6, 8.5], facing: [1, 0, 0], halfAngle: 60, range: 13 };
  assert.deepEqual([...index.inCone(view)], [guard, seen, hidden]);
  assert.deepEqual(index.perceive(yard(), [{ ...view, own: guard }]), [Float64Array.of(seen)]);
  assert.deepEqual([...index.alongRay([10, 1, 8.5], [2, 0, 0]).distances], [5, 6]);
  assert.deepEqual([...index.pairs()], [seen, beside]);

  const known = new Interest();
  assert.deepEqual([...known.updateWithin(index, [0, 0, 8], 3, 5).entered], [guard]);
  index.remove(guard);
  assert.deepEqual([...known.updateWithin(index, [0, 0, 8], 3, 5).left], [guard]);
});

test("a query's answer is a whole Map", () => {
  const nearby = new Nearby<string>(9, 9, 9, 1);
  const [a, b] = ["a", "b"].map((id) =>
    nearby.createObject(id, nearby.createBox(0, 0, 0, 1, 1, 1)),
  );
  [a, b].forEach((object) => nearby.insert(object));
  const ask = (): Map<NearbyObject<string>, true> => nearby.query(0, 0, 0);
  const expected = new Map([a, b].map((object) => [object, true]));
  assert.deepEqual(
    [new Map(ask()), [...ask().values()], inspect(ask())],
    [expected, [true, true], inspect(expected)],
  );

  const found = ask();
  assert.deepEqual([found.delete(a), found.size, [...found.keys()], ask().size], [true, 1, [b], 2]);
});

test("a loop over an answer sees changes to it, as one over a plain Map does", () => {
  const nearby = new Nearby<number>(Infinity, Infinity, 0, 1);
  const objects = Array.from({ length: 6 }, (_, id) =>
    nearby.createObject(id, nearby.createBox(0, 0, 0, 1, 1, 0)),
  );
  objects.slice(0, 4).forEach((object) => nearby.insert(object));
  assert(nearby.limitBox.containsBox(objects[0].box));
  const history = (map: Map<NearbyObject<number>, true>, seed: number): unknown[] => {
    const next = random(seed);
    const loops = [map.keys()];
    return Array.from({ length: 16 }, () => {
      const [choice, object] = [next(), objects[Math.floor(next() * 6)]];
      if (choice < 0.7) return loops[object.id % loops.length].next();
      if (choice < 0.75) return loops.push(map.keys());
      if (choice < 0.77) return map.clear();
      return choice < 0.9 ? map.delete(object) : map.set(object, true).size;
    });
  };
  for (let seed = 0; seed < 500; seed++) {
    const plain = new Map(nearby.query(0, 0, 0));
    assert.deepEqual(history(nearby.query(0, 0, 0), seed), history(plain, seed), `seed ${seed}`);
  }
});
