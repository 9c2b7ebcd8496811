import * as three from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Vec3 } from "underfoot";

/** A height of the cut that is above everything, and that a shader can still hold. */
export const UNCUT = 1e30;

/** The camera, the lights and the canvas. It draws only when something has changed. */
export class Stage {
  readonly scene = new three.Scene();
  readonly camera = new three.PerspectiveCamera(36);
  /** Materials that heed it are not drawn above the cut. */
  readonly cut = new three.Plane(new three.Vector3(0, -1, 0), UNCUT);
  readonly #canvas: HTMLCanvasElement;
  readonly #renderer: three.WebGLRenderer;
  readonly #controls: OrbitControls;
  readonly #sun = new three.DirectionalLight(0xfff1dc, 2.1);
  #depth = 1;
  #isDue = false;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    this.#renderer = new three.WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.#renderer.localClippingEnabled = true;
    Object.assign(this.#renderer.shadowMap, { enabled: true, autoUpdate: false });
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.set(2048, 2048);
    this.scene.add(this.#sun, this.#sun.target, new three.HemisphereLight(0xdce9ff, 0x6b6258, 1.6));

    this.#controls = new OrbitControls(this.camera, canvas);
    this.#controls.zoomToCursor = true;
    this.#controls.addEventListener("change", () => this.redraw());
    new ResizeObserver(() => this.#resize()).observe(canvas);
    this.#resize();
  }

  #resize(): void {
    const { clientWidth, clientHeight } = this.#canvas;
    this.#renderer.setSize(clientWidth, clientHeight, false);
    this.camera.aspect = clientWidth / Math.max(clientHeight, 1);
    this.redraw();
  }

  /** Shows and lights a part of a level. */
  frame(whole: three.Box3, part: three.Box3): void {
    this.#depth = Math.max(whole.min.distanceTo(whole.max), 1);
    const { center, radius } = part.getBoundingSphere(new three.Sphere());
    const reach = Math.max(radius, 1);
    const toward = (x: number, y: number, z: number, radii: number): three.Vector3 =>
      new three.Vector3(x, y, z).setLength(radii * reach).add(center);
    this.lookAt(
      toward(0.55, 0.78, 0.85, 2.9 / Math.min(this.camera.aspect, 1)).toArray(),
      center.toArray(),
    );

    this.#sun.position.copy(toward(-0.45, 1, 0.6, 2));
    this.#sun.target.position.copy(center);
    const { shadow } = this.#sun;
    Object.assign(shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach });
    Object.assign(shadow.camera, { near: 0, far: 4 * reach }).updateProjectionMatrix();
    Object.assign(shadow, { bias: -0.0006, normalBias: reach / 500, intensity: 0.75 });
    this.reshade();
  }

  lookAt(from: Vec3, target: Vec3): void {
    this.camera.position.set(...from);
    this.#controls.target.set(...target);
    this.#controls.update();
  }

  /** Draws again, with new shadows. */
  reshade(): void {
    this.#renderer.shadowMap.needsUpdate = true;
    this.redraw();
  }

  redraw(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#fitDepth();
      this.#renderer.render(this.scene, this.camera);
    });
  }

  #fitDepth(): void {
    const { camera } = this;
    camera.near = Math.max(this.#controls.getDistance() / 50, 0.02);
    camera.far = camera.position.distanceTo(this.#sun.target.position) + 2 * this.#depth;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  /** The ray under a place in the window. */
  rayAt({ clientX, clientY }: { clientX: number; clientY: number }): three.Ray {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    const place = new three.Vector2(
      ((clientX - left) / width) * 2 - 1,
      1 - ((clientY - top) / height) * 2,
    );
    const caster = new three.Raycaster();
    this.#fitDepth();
    caster.setFromCamera(place, this.camera);
    return caster.ray;
  }

  /** Where in the window a point is drawn. */
  placeOf(point: Vec3): { x: number; y: number } {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    this.#fitDepth();
    const { x, y } = new three.Vector3(...point).project(this.camera);
    return { x: left + ((x + 1) / 2) * width, y: top + ((1 - y) / 2) * height };
  }
}

/** Takes something off the stage, and frees its buffers. */
export function discard(object: three.Object3D | undefined): void {
  object?.removeFromParent();
  object?.traverse((part) => (part as Partial<three.Mesh>).geometry?.dispose());
}

export function geometryOf(
  positions: Float32Array,
  colors?: Float32Array,
  channels = 3,
): three.BufferGeometry {
  const geometry = new three.BufferGeometry();
  geometry.setAttribute("position", new three.BufferAttribute(positions, 3));
  return colors
    ? geometry.setAttribute("color", new three.BufferAttribute(colors, channels))
    : geometry;
}
