import type * as three from "three";
import { type Edit, type Hit, Mesh, type Vec3, World } from "underfoot";
import type { Scenery } from "./scenery.js";

const MOST_UNDOS = 50;
/** How many faces a pick passes through from behind, where they are not drawn. */
const MOST_BACK_FACES = 32;

/** The world that is on show, kept in step with its picture. */
export class Level {
  readonly name: string;
  readonly world: World;
  readonly #scenery: Scenery;
  readonly #earlier: World[] = [];
  /** Imported ground as it is drawn. To the world's own rays, its walls have no top. */
  #drawnGround?: World;

  constructor(name: string, world: World, scenery: Scenery) {
    this.name = name;
    this.world = world;
    this.#scenery = scenery;
    scenery.show(world);
    this.#copyGround();
  }

  get canUndo(): boolean {
    return this.#earlier.length > 0;
  }

  /** Edits the world. `change` gives the ids of the props that it changed or removed. */
  edit(change: (edit: Edit) => number[]): void {
    const before = this.world.fork();
    let touched: number[] = [];
    try {
      const { added, chunks } = this.world.edit((edit) => (touched = change(edit)));
      this.#scenery.drawChunks(this.world, chunks);
      this.#scenery.drawProps(this.world, [...added, ...touched]);
    } catch (error) {
      before.free();
      throw error;
    }
    if (this.#earlier.push(before) > MOST_UNDOS) this.#earlier.shift()?.free();
    if (this.world.cells) {
      this.#scenery.drawGround(this.world);
      this.#copyGround();
    }
  }

  undo(): void {
    const before = this.#earlier.pop();
    if (!before) return;
    this.world.restore(before);
    before.free();
    this.#scenery.show(this.world);
    this.#copyGround();
  }

  /** What is drawn along a ray, below a height. */
  pick(ray: three.Ray, below: number): Hit | null {
    const from = ray.origin.clone();
    if (from.y > below) {
      if (ray.direction.y >= 0) return null;
      ray.at((below - from.y) / ray.direction.y, from);
    }
    const hit = firstFront(this.world, from, ray.direction);
    if (!this.#drawnGround) return hit;
    const ground = firstFront(this.#drawnGround, from, ray.direction);
    const isSolid = hit && (hit.prop !== null || (hit.cell && this.world.voxels.get(hit.cell)));
    if (isSolid && (!ground || hit.distance <= ground.distance)) return hit;
    return ground && { ...ground, prop: null, cell: null };
  }

  /** The name of the prop or block that was hit. */
  nameOf({ prop, cell, instance }: Hit): string {
    if (instance) return `${instance.piece.name} (${instance.name})`;
    if (prop !== null) return this.world.prop(prop).name ?? `prop ${prop}`;
    return (cell && this.world.voxels.nameAt(cell)) ?? "the ground";
  }

  free(): void {
    [this.world, this.#drawnGround, ...this.#earlier].forEach((world) => world?.free());
  }

  #copyGround(): void {
    const props = this.world.groundSurfaces().map(({ positions, indices, transform }) => {
      // Nothing is baked for a kinematic prop.
      return { mesh: new Mesh(positions, indices), transform, kinematic: true };
    });
    this.#drawnGround?.free();
    this.#drawnGround = props.length > 0 ? new World({ props, cell: this.world.cell }) : undefined;
    props.forEach(({ mesh }) => mesh.free());
  }
}

function firstFront(world: World, origin: three.Vector3, direction: three.Vector3): Hit | null {
  const from = origin.clone();
  for (let passed = 0; passed < MOST_BACK_FACES; passed++) {
    const hit = world.raycast(from, direction, Infinity, {
      stopping: "anything",
      throughUnloaded: true,
    });
    if (!hit) return null;
    if (!hit.fromBehind || hit.cell)
      return { ...hit, distance: hit.distance + from.distanceTo(origin) };
    from.set(...hit.point).addScaledVector(direction, 1e-3 + from.length() * 1e-6);
  }
  return null;
}

export function moved(point: Vec3, direction: Vec3, distance: number): Vec3 {
  return point.map((at, axis) => at + direction[axis] * distance) as Vec3;
}

export function raised(point: Vec3, height: number): Vec3 {
  return moved(point, [0, 1, 0], height);
}
