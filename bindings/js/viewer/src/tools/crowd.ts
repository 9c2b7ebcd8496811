import * as three from "three";
import { Crowd, type Hit, indexOf, type Vec3 } from "underfoot";
import { attempt, counted, say, Slider } from "../page.js";
import type { Bench, Tool } from "./tool.js";

const MOST_AGENTS = 2000;
const TICK = 1 / 30;
/** A slow frame catches up by no more than this many ticks. */
const MOST_TICKS = 8;

export class CrowdTool implements Tool {
  readonly name = "Crowd";
  readonly hint =
    "Click to release a crowd, and again to send it somewhere. Shift-click to add to it.";
  readonly #count = new Slider("Agents").span(1, 400, 1, 40);
  readonly settings = this.#count.row;
  readonly #bench: Bench;
  readonly #figures: three.InstancedMesh;
  #crowd?: Crowd;
  /** The radius and height of each agent, by id. */
  readonly #shapes = new Map<number, [radius: number, height: number]>();
  /** Where all are going. Without it they stroll. */
  #goal?: Vec3;
  #seed = 0;

  constructor(bench: Bench) {
    this.#bench = bench;
    const shape = new three.CapsuleGeometry(0.5, 1.6, 3, 10)
      .translate(0, 1.3, 0)
      .scale(2, 1 / 2.6, 2);
    const material = new three.MeshLambertMaterial({ clippingPlanes: [bench.stage.cut] });
    this.#figures = new three.InstancedMesh(shape, material, MOST_AGENTS);
    for (let nth = 0; nth < MOST_AGENTS; nth++) {
      this.#figures.setColorAt(
        nth,
        new three.Color().setHSL(0.9 + ((nth * 0.618) % 1) * 0.2, 0.85, 0.55),
      );
    }
    Object.assign(this.#figures, { count: 0, frustumCulled: false });
    bench.stage.scene.add(this.#figures);
  }

  click({ point }: Hit, { shiftKey }: MouseEvent): void {
    const {
      level: { world },
      body,
    } = this.#bench;
    const at = world.nearestStandable(point, 2 * body.height, body);
    if (!at) throw new Error("The body cannot stand anywhere near there.");
    if (!this.#crowd || shiftKey) return this.#release(at);
    this.#goal = at;
    for (const id of this.#shapes.keys()) this.#crowd.setGoal(id, at);
  }

  clear(): void {
    this.#crowd?.free();
    this.#crowd = this.#goal = undefined;
    this.#shapes.clear();
    this.#figures.count = 0;
    this.#bench.stage.redraw();
    say("note-crowd", "");
  }

  #release(at: Vec3): void {
    const {
      level: { world },
      body,
    } = this.#bench;
    const crowd = this.#crowd ?? new Crowd(world);
    const count = Math.min(Math.round(this.#count.value), MOST_AGENTS - crowd.size);
    const radius = body.radius || body.height / 6;
    for (let nth = 0; nth < count; nth++) {
      const place = world.randomPoint(at, 3 * radius * Math.sqrt(count), this.#seed++, body) ?? at;
      const speed = body.height * (1.3 + ((nth * 0.618) % 0.6));
      const id = crowd.add(place, { ...body, speed, personalRadius: radius, partial: true });
      this.#shapes.set(id, [radius, body.height]);
      if (this.#goal) crowd.setGoal(id, this.#goal);
      else this.#stroll(crowd, id);
    }
    if (this.#crowd) return;
    this.#crowd = crowd;
    this.#run(crowd, performance.now());
  }

  #stroll(crowd: Crowd, id: number): void {
    const {
      level: { world },
      body,
    } = this.#bench;
    const place = world.randomPoint(crowd.agent(id).position, 12 * body.height, this.#seed++, body);
    if (place) crowd.setGoal(id, place);
  }

  #run(crowd: Crowd, last: number): void {
    requestAnimationFrame(() =>
      attempt(() => {
        if (crowd.freed) return;
        const now = performance.now();
        const seconds = Math.min((now - last) / 1000, MOST_TICKS * TICK);
        const ticks = Math.ceil(seconds / TICK);
        for (let tick = 0; tick < ticks; tick++) {
          const events = crowd.step(seconds / ticks);
          if (!this.#goal) events.forEach(({ id }) => this.#stroll(crowd, id));
        }
        this.#draw(crowd);
        this.#run(crowd, now);
      }),
    );
  }

  #draw(crowd: Crowd): void {
    const [positions, matrix] = [crowd.positions(), new three.Matrix4()];
    const states = { arrived: 0, blocked: 0 };
    let hasMoved = this.#figures.count !== crowd.size || crowd.velocities().some((it) => it !== 0);
    for (const [id, [radius, height]] of this.#shapes) {
      const nth = indexOf(id);
      matrix.makeScale(radius, height, radius);
      this.#figures.setMatrixAt(
        nth,
        matrix.setPosition(new three.Vector3().fromArray(positions, 3 * nth)),
      );
      const { state } = crowd.agent(id);
      if (state === "arrived" || state === "blocked") states[state]++;
      else hasMoved = true;
    }
    this.#figures.count = crowd.size;
    this.#figures.instanceMatrix.needsUpdate = true;
    if (hasMoved) this.#bench.stage.redraw();
    const blocked = states.blocked > 0 ? `, ${states.blocked} blocked` : "";
    const doing = this.#goal ? `${states.arrived} arrived${blocked}` : "strolling";
    say("note-crowd", `Crowd: ${counted(crowd.size, "agent")}, ${doing}.`);
  }
}
