import * as three from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { PlacedProp, Surface, Vec3, World } from "underfoot";
import { discard, geometryOf, type Stage, UNCUT } from "./stage.js";

/** Props are drawn this many to a mesh: few draw calls, and little to make again after an edit. */
const BATCH = 256;
const STONE = new three.Color(0xb9b4aa);
const NAMED = new Map([
  ["door", new three.Color(0xc2562f)],
  ["crate", new three.Color(0xc89a55)],
]);

/** The world's voxels, props and imported ground, as meshes on the stage. */
export class Scenery {
  readonly #stage: Stage;
  readonly #parts = new Map<string, three.Mesh>();
  readonly #props: three.Material[];
  readonly #blocks: three.Material[];
  #cutAbove?: number;

  constructor(stage: Stage) {
    this.#stage = stage;
    const materials = (options: three.MeshLambertMaterialParameters): three.Material[] =>
      [false, true].map(
        (transparent) =>
          new three.MeshLambertMaterial({
            ...{ vertexColors: true, transparent, opacity: transparent ? 0.45 : 1 },
            ...options,
          }),
      );
    this.#blocks = materials({});
    this.#props = materials({ flatShading: true, clippingPlanes: [stage.cut], clipShadows: true });
  }

  /** Draws a world in place of the last. */
  show(world: World): void {
    [...this.#parts.keys()].forEach((key) => this.#put(key));
    this.drawChunks(world, world.voxels.chunks());
    this.drawProps(world, world.propIds());
    this.drawGround(world);
  }

  /** Leaves out what is above a height. Voxels are meshed again, so that their cut has a cap. */
  cutAt(world: World, height: number): void {
    const { origin, blockSize } = world.voxels;
    this.#stage.cut.constant = Math.min(height, UNCUT);
    const layer = Math.floor((height - origin[1]) / blockSize + 1e-3) - 1;
    const cutAbove = Math.abs(layer) < 2 ** 30 ? layer : undefined;
    if (cutAbove !== this.#cutAbove) {
      this.#cutAbove = cutAbove;
      this.drawChunks(world, world.voxels.chunks());
    }
    this.#stage.reshade();
  }

  /** The box to look at first: all of the level, unless nearly all its detail is in a small part. */
  focus(whole: three.Box3): three.Box3 {
    const axes: number[][] = [[], [], []];
    for (const part of this.#parts.values()) {
      const { array } = part.geometry.getAttribute("position");
      // A stride that is no multiple of three takes each axis in turn.
      for (let at = 0; at < array.length; at += 7) axes[at % 3].push(array[at]);
    }
    if (axes[2].length < 1000) return whole;
    const sorted = axes.map((values) => Float32Array.from(values).sort());
    const [low, high] = [0.02, 0.98].map((part) =>
      sorted.map((it) => it[Math.floor(part * it.length)]),
    );
    const detail = new three.Box3().setFromArray([...low, ...high]);
    const across = (box: three.Box3): number => box.min.distanceTo(box.max);
    return across(detail) < across(whole) / 4 ? detail.expandByScalar(across(detail) / 20) : whole;
  }

  /** Lifts the cut from what is drawn after this. */
  uncut(): void {
    this.#stage.cut.constant = UNCUT;
    this.#cutAbove = undefined;
  }

  drawChunks(world: World, chunks: Vec3[]): void {
    const grid = world.voxels.clone();
    grid.ambientOcclusion = true;
    for (const chunk of withNeighbours(world, chunks)) {
      const mesh = grid.chunkMesh(chunk, { cutAbove: this.#cutAbove });
      const colors = mesh.colors.map((value, at) =>
        at % 4 === 3 ? 1 : value * (1 - 0.6 * mesh.occlusion[at >> 2]),
      );
      const geometry = geometryOf(mesh.positions, colors, 4);
      geometry.setAttribute("normal", new three.BufferAttribute(mesh.normals, 3));
      geometry.setIndex(new three.BufferAttribute(mesh.indices, 1));
      mesh.submeshes.forEach((it) => geometry.addGroup(it.start, it.count, Number(it.transparent)));
      this.#put(`chunk ${chunk}`, mesh.indices.length ? shaded(geometry, this.#blocks) : undefined);
    }
    grid.free();
  }

  /** Draws these props again, whether they were added, changed or removed. */
  drawProps(world: World, ids: number[]): void {
    const batches = new Map(ids.map((id) => [Math.floor(id / BATCH), [] as number[]]));
    world.propIds().forEach((id) => batches.get(Math.floor(id / BATCH))?.push(id));
    for (const [batch, members] of batches) {
      const kinds: three.BufferGeometry[][] = [[], []];
      for (const id of members) {
        const prop = world.prop(id);
        // A map's boxes on no layer only lend their cost to a floor.
        if (prop.layers === 0) continue;
        kinds[Number(!prop.stopsSight)].push(placed(world.propSurface(id), colourOf(prop)));
      }
      kinds.forEach((parts, kind) =>
        this.#put(`props ${batch} ${kind}`, this.#merged(parts, kind)),
      );
    }
  }

  drawGround(world: World): void {
    this.#put(
      "ground",
      this.#merged(
        world.groundSurfaces().map((it) => placed(it, STONE)),
        0,
      ),
    );
  }

  #merged(parts: three.BufferGeometry[], kind: number): three.Mesh | undefined {
    if (parts.length === 0) return undefined;
    return Object.assign(shaded(mergeGeometries(parts), this.#props[kind]), { castShadow: !kind });
  }

  #put(key: string, part?: three.Mesh): void {
    discard(this.#parts.get(key));
    this.#parts.delete(key);
    if (part) {
      this.#parts.set(key, part);
      this.#stage.scene.add(part);
    }
    this.#stage.reshade();
  }
}

/** The world lists the chunks whose plain mesh has changed, but shading reaches a cell further. */
function withNeighbours(world: World, chunks: Vec3[]): Vec3[] {
  const keys = new Set(chunks.map(String));
  const steps = [-1, 0, 1].flatMap((x) =>
    [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z) => [x, y, z])),
  );
  const isBeside = (chunk: Vec3): boolean =>
    !keys.has(String(chunk)) &&
    steps.some((step) => keys.has(String(chunk.map((at, axis) => at + step[axis]))));
  return world.voxels.ambientOcclusion
    ? chunks
    : [...chunks, ...world.voxels.chunks().filter(isBeside)];
}

function shaded(
  geometry: three.BufferGeometry,
  material: three.Material | three.Material[],
): three.Mesh {
  return Object.assign(new three.Mesh(geometry, material), {
    castShadow: true,
    receiveShadow: true,
  });
}

/** A tint from its name, so that neighbours can be told apart. */
function colourOf({ name }: PlacedProp): three.Color {
  // A map's props are named "layer/x,y", and each layer is one colour.
  const seed = [...(name ?? "").split("/")[0]].reduce(
    (sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 997,
    0,
  );
  return NAMED.get(name ?? "") ?? STONE.clone().offsetHSL((seed % 9) / 90, 0, (seed % 5) / -40);
}

function placed(
  { positions, indices, colors, transform }: Surface,
  colour: three.Color,
): three.BufferGeometry {
  const matrix = new three.Matrix4().fromArray(transform);
  const channels = colour.toArray();
  const tints = positions.map((_, at) => colors?.[at + Math.floor(at / 3)] ?? channels[at % 3]);
  // A mirror turns faces inside out.
  if (matrix.determinant() < 0) indices.reverse();
  const geometry = geometryOf(positions, tints).setIndex(new three.BufferAttribute(indices, 1));
  return geometry.applyMatrix4(matrix);
}
