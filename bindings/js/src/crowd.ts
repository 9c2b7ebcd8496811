import { adopt, Handle } from "./handle.js";
import { type FlowField, Path } from "./path.js";
import { wasm } from "./start.js";
import type { Goal, Point, Segment, Status, Vec3, Walk } from "./types.js";
import type * as raw from "./wasm/underfoot.js";
import type { World } from "./world.js";

export interface Agent extends Walk {
  /** Its top speed, in world units a second. */
  speed: number;
  /** The room that it keeps from others, where that is not its radius. */
  personalRadius?: number;
  /** While others hold it up, it draws in toward them, down to this part of its radius. */
  squeezing?: number;
  /** It waits at each link until `finishLink`, so that the game can animate the crossing. */
  stopsAtLinks?: boolean;
}

export type AgentState = "idle" | "planning" | "moving" | "at_link" | "arrived" | "blocked";

export interface AgentNow {
  position: Vec3;
  velocity: Vec3;
  state: AgentState;
  /** How it arrived, or why it is blocked. */
  status: Status;
  /** The link that it is at. */
  link: Segment | null;
}

/** An agent has arrived, been blocked or come to a link. */
export interface CrowdEvent {
  id: number;
  state: AgentState;
  status: Status;
}

/** Agents that walk to their goals, keep clear of each other, and plan again after edits. */
export class Crowd extends Handle {
  /** @internal */
  declare raw: raw.Crowd;

  /** The crowd sees the world's later edits, and keeps it in memory. */
  constructor(world: World) {
    super("Crowd", () => wasm().Crowd.create(world));
  }

  get size(): number {
    return this.raw.size();
  }

  ids(): number[] {
    return this.raw.ids();
  }

  has(id: number): boolean {
    return this.raw.has(id);
  }

  /** Puts an agent where a point settles, and gives its id. */
  add(at: Point, agent: Agent): number {
    return this.raw.add(at, agent);
  }

  remove(id: number): void {
    this.raw.remove(id);
  }

  /** Teleports an agent. */
  place(id: number, at: Point): void {
    this.raw.place(id, at);
  }

  setGoal(id: number, goal: Goal): void {
    this.raw.set_goal(id, goal);
  }

  followField(id: number, field: FlowField): void {
    this.raw.follow_field(id, field);
  }

  stop(id: number): void {
    this.raw.stop(id);
  }

  setSpeed(id: number, speed: number): void {
    this.raw.set_speed(id, speed);
  }

  finishLink(id: number): void {
    this.raw.finish_link(id);
  }

  /** Limits the steps of search in one step of the crowd: 10,000 at first. */
  setBudget(steps: number): void {
    this.raw.set_budget(steps);
  }

  /** Moves everyone by 0 to 60 seconds. */
  step(seconds: number): CrowdEvent[] {
    return this.raw.step(seconds);
  }

  /** Three numbers for each agent, at `3 * indexOf(id)`. */
  positions(): Float32Array {
    return this.raw.positions();
  }

  /** Laid out as `positions` is. */
  velocities(): Float32Array {
    return this.raw.velocities();
  }

  agent(id: number): AgentNow {
    return this.raw.agent(id);
  }

  /** The path that an agent is following. */
  path(id: number): Path | null {
    const path = this.raw.path(id);
    return path ? adopt(Path, path) : null;
  }
}
