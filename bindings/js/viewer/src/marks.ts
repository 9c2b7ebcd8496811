import * as three from "three";
import { Line2 } from "three/addons/lines/Line2.js";
import { LineGeometry } from "three/addons/lines/LineGeometry.js";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import type { Body, Vec3 } from "underfoot";
import { discard, type Stage } from "./stage.js";

export const [YELLOW, GREEN, RED, WHITE] = [0xffd24a, 0x7be08a, 0xff5a4f, 0xffffff];

/** What a tool draws over the level. */
export class Marks {
  readonly #stage: Stage;
  readonly #group = new three.Group();
  readonly #materials = new Map<string, three.Material>();

  constructor(stage: Stage) {
    this.#stage = stage;
    stage.scene.add(this.#group);
  }

  clear(): void {
    if (this.#group.children.length > 0) this.#stage.redraw();
    [...this.#group.children].forEach(discard);
  }

  /** A line that shows faintly where something hides it. */
  line(points: ArrayLike<number>, color: number, lift = 0): void {
    if (points.length < 6) return;
    const geometry = new LineGeometry().setPositions(Float32Array.from(points));
    for (const depthTest of [true, false]) {
      const look = { color, depthTest, linewidth: depthTest ? 5 : 3, opacity: depthTest ? 1 : 0.4 };
      const material = this.#material(
        `line ${color} ${depthTest}`,
        () => new LineMaterial({ ...look, transparent: true }),
      );
      this.#add(new Line2(geometry, material), [0, lift, 0]);
    }
  }

  /** The body, standing at a point. */
  figure([x, y, z]: Vec3, { radius, height }: Required<Body>, color: number): void {
    const girth = Math.max(radius, height / 20);
    const shape = new three.CylinderGeometry(girth, girth, height, 24);
    this.#add(new three.Mesh(shape, this.#solid(color, 0.9)), [x, y + height / 2, z]);
  }

  ball(at: Vec3, radius: number, color: number): void {
    this.#add(new three.Mesh(new three.SphereGeometry(radius), this.#solid(color, 1)), at);
  }

  /** A box that is not there yet. */
  ghost(centre: Vec3, size: Vec3, color: number, degrees = 0): void {
    const shape = new three.BoxGeometry(...size).scale(1.01, 1.01, 1.01);
    shape.rotateY(three.MathUtils.degToRad(degrees));
    this.#add(new three.Mesh(shape, this.#solid(color, 0.45)), centre);
  }

  #solid(color: number, opacity: number): three.Material {
    const look = { color, opacity, transparent: true, emissive: color, emissiveIntensity: 0.25 };
    return this.#material(`solid ${color} ${opacity}`, () => new three.MeshLambertMaterial(look));
  }

  /** Materials are kept, since a new one has its shader compiled. */
  #material<T extends three.Material>(key: string, create: () => T): T {
    if (!this.#materials.has(key)) this.#materials.set(key, create());
    return this.#materials.get(key) as T;
  }

  #add(object: three.Object3D, at: Vec3): void {
    object.position.set(...at);
    object.renderOrder = 1;
    this.#group.add(object);
    this.#stage.redraw();
  }
}
