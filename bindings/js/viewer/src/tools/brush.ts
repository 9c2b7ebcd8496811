import { Matrix4 } from "three";
import { type Box, type Edit, type Hit, Mesh, type Vec3, type World } from "underfoot";
import { moved } from "../level.js";
import { GREEN, Marks, RED } from "../marks.js";
import { counted, Slider } from "../page.js";
import { carveBox, carveSurface, overlaps } from "./carve.js";
import type { Bench, Tool } from "./tool.js";

/** A tool that acts on a cube under the pointer. */
abstract class Brush {
  readonly #size = new Slider("Size");
  readonly settings = this.#size.row;
  protected readonly bench: Bench;
  readonly #marks: Marks;
  /** 1 for a cube that stands on the surface, and -1 for one that is sunk in it. */
  readonly #side: number;

  constructor(bench: Bench, side: number) {
    this.bench = bench;
    this.#marks = new Marks(bench.stage);
    this.#side = side;
  }

  reset(): void {
    const { height } = this.bench.body;
    const unit = this.#unit() ?? height / 9;
    this.#size.span(
      unit,
      Math.max(8 * unit, 4 * height),
      unit,
      unit * Math.ceil((1.1 * height) / unit),
    );
  }

  hover(hit: Hit | null): void {
    this.#marks.clear();
    if (!hit) return;
    const { min, max } = this.cube(hit);
    const size = moved(max, min, -1);
    this.#marks.ghost(moved(min, size, 0.5), size, this.#side > 0 ? GREEN : RED);
  }

  /** The size of the cells that cubes are made of, if there are any. */
  #unit(): number | undefined {
    const { voxels, cells } = this.bench.level.world;
    return voxels.bounds ? voxels.blockSize : cells?.cellSize[0];
  }

  protected cube({ point, normal }: Hit): Box<Vec3> {
    const { world } = this.bench.level;
    const unit = this.#unit();
    const size = unit ? unit * Math.max(1, Math.round(this.#size.value / unit)) : this.#size.value;
    // A hole starts a hair outside the surface, so that it takes the surface itself.
    const depth = (this.#side * size) / 2 + (unit || this.#side > 0 ? 0 : size / 16);
    let min = moved(moved(point, normal, depth), [1, 1, 1], -size / 2);
    // On a wall near the ground, it is level with the ground: a doorway, and not a window.
    if (Math.abs(normal[1]) < 0.5) {
      const ground = world.groundBelow(moved(point, normal, size / 4));
      if (ground && ground.distance < size) min[1] = ground.point[1] + (unit ? 0 : size / 100);
    }
    if (unit) {
      const origin = world.cells?.origin ?? world.voxels.origin;
      min = min.map(
        (at, axis) => origin[axis] + Math.round((at - origin[axis]) / unit) * unit,
      ) as Vec3;
    }
    return { min, max: moved(min, [1, 1, 1], size) };
  }
}

/** Fills or empties the voxels or the cells in a cube, and says what has changed. */
function fillCells(edit: Edit, world: World, cube: Box<Vec3>, block: number | null): string[] {
  const corners = (origin: Vec3, size: Vec3): Vec3[] =>
    [cube.min, cube.max].map(
      (corner, end) =>
        corner.map((at, axis) => Math.round((at - origin[axis]) / size[axis]) - end) as Vec3,
    );
  const { voxels, cells } = world;
  if (voxels.bounds) {
    const [min, max] = corners(voxels.origin, moved([0, 0, 0], [1, 1, 1], voxels.blockSize));
    edit.voxels.fillBox(min, max, block);
    const change = Math.abs(edit.voxels.solidCount - voxels.solidCount);
    return change > 0 ? [counted(change, "voxel")] : [];
  }
  if (!cells) return [];
  const [min, max] = corners(cells.origin, cells.cellSize);
  edit.cells.fillBox(min.with(1, cells.min[1]), max.with(1, cells.max[1]), block !== null);
  return ["cells"];
}

export class DigTool extends Brush implements Tool {
  readonly name = "Dig";
  readonly hint = "Click to cut a cube out of voxels, cells, boxes or meshes.";

  constructor(bench: Bench) {
    super(bench, -1);
  }

  click(hit: Hit): void {
    const hole = this.cube(hit);
    this.bench.change(() => {
      const { level } = this.bench;
      let done: string[] = [];
      level.edit((edit) => {
        const cut = level.world.propIds().filter((id) => carveProp(edit, level.world, id, hole));
        done = fillCells(edit, level.world, hole, null);
        if (cut.length > 0) done.push(`part of ${counted(cut.length, "prop")}`);
        if (done.length === 0) throw new Error("Imported ground cannot be dug, only built on.");
        return cut;
      });
      return `Dug out ${done.join(" and ")}.`;
    });
  }
}

function carveProp(edit: Edit, world: World, id: number, hole: Box<Vec3>): boolean {
  const { name, box, bounds, transform, stopsBodies, stopsSight, layers, area, kinematic } =
    world.prop(id);
  if (!bounds || !overlaps(bounds, hole)) return false;
  const same = { name: name ?? undefined, stopsBodies, stopsSight, layers, area, kinematic };
  const matrix = new Matrix4().fromArray(transform);
  if (box && matrix.setPosition(0, 0, 0).equals(new Matrix4())) {
    edit.remove(id);
    carveBox(bounds, hole).forEach((part) => edit.add({ ...same, box: part }));
    return true;
  }
  const left = carveSurface(world.propSurface(id), hole);
  if (!left) return false;
  const mesh = new Mesh(left.positions, left.indices);
  if (left.indices.length > 0) edit.replace(id, { ...same, mesh });
  else edit.remove(id);
  mesh.free();
  return true;
}

export class BuildTool extends Brush implements Tool {
  readonly name = "Build";
  readonly hint = "Click to build a cube: of the block that you click, or else a crate.";

  constructor(bench: Bench) {
    super(bench, 1);
  }

  click(hit: Hit): void {
    const cube = this.cube(hit);
    this.bench.change(() => {
      const { level } = this.bench;
      const block = hit.prop === null && hit.cell ? level.world.voxels.get(hit.cell) : 0;
      let done = "a crate";
      level.edit((edit) => {
        if (block || level.world.cells) done = fillCells(edit, level.world, cube, block).join();
        else edit.add({ name: "crate", box: cube });
        return [];
      });
      return `Built ${done}.`;
    });
  }
}
