import { Box3 } from "three";
import type { Body, Box, Hit, Vec3 } from "underfoot";
import { BodyPanel } from "./body.js";
import type { Opened } from "./files.js";
import { Level } from "./level.js";
import { attempt, busy, counted, element, make, rough, say, Slider } from "./page.js";
import { Scenery } from "./scenery.js";
import { Stage } from "./stage.js";
import { hideTip, showTip } from "./tip.js";
import { BuildTool, DigTool } from "./tools/brush.js";
import { CrowdTool } from "./tools/crowd.js";
import { DoorTool } from "./tools/door.js";
import { PathTool } from "./tools/path.js";
import { SightTool } from "./tools/sight.js";
import type { Bench, Tool } from "./tools/tool.js";
import { Walkable } from "./walkable.js";

const NOWHERE =
  "Nowhere to stand. Check the body's size, the scale, that Y is up and that floors face up.";

/** One level, a body and the tools, with all that is shown of them. */
export class Viewer implements Bench {
  readonly stage = new Stage(element("stage"));
  readonly paths = new PathTool(this);
  readonly tools: Tool[] = [
    this.paths,
    ...[SightTool, CrowdTool, DigTool, BuildTool, DoorTool].map((Kind) => new Kind(this)),
  ];
  readonly #scenery = new Scenery(this.stage);
  readonly #walkable = new Walkable(this.stage);
  readonly #bodyPanel = new BodyPanel(() => this.#refreshSoon());
  readonly #cut = new Slider("Cut at", () => attempt(() => this.#applyCut()));
  #tool = this.tools[0];
  #level?: Level;
  #top = 0;
  #isDue = false;

  constructor() {
    element("view").append(this.#cut.row);
  }

  get isOpen(): boolean {
    return this.#level !== undefined;
  }

  get level(): Level {
    if (!this.#level) throw new Error("Open a level first.");
    return this.#level;
  }

  get body(): Required<Body> {
    return this.#bodyPanel.body;
  }

  open({ name, world, body, warnings }: Opened): void {
    this.clear();
    this.#level?.free();
    this.#level = undefined;
    this.#scenery.uncut();
    this.#level = new Level(name, world, this.#scenery);
    this.#bodyPanel.reset(body ?? world.defaultBody, world.cell);
    this.tools.forEach((tool) => tool.reset?.());

    const bounds: Box<Vec3> = world.bounds ?? { min: [-8, 0, -8], max: [8, 0, 8] };
    const step = world.voxels.bounds ? world.voxels.blockSize : this.body.height / 18;
    const bottom = Math.floor(bounds.min[1] / step) * step;
    this.#top = bounds.max[1] + step / 2;
    const beyond = bottom + (Math.ceil((this.#top - bottom) / step) + 1) * step;
    this.#cut.span(bottom, beyond, step, beyond);
    const whole = new Box3().setFromArray([...bounds.min, ...bounds.max]);
    this.stage.frame(whole, this.#scenery.focus(whole));

    document.title = `${name} · Underfoot`;
    say("name", name);
    const notes = (warnings ?? world.warnings).map((textContent) => make("li", { textContent }));
    element("warnings").replaceChildren(...notes);
    this.#refresh();
  }

  choose(tool: Tool): void {
    this.hover();
    this.#tool = tool;
    say("hint", tool.hint);
    element("tool-settings").replaceChildren(...(tool.settings ? [tool.settings] : []));
  }

  click(event: MouseEvent): void {
    const hit = this.#pick(event);
    if (hit) this.#tool.click(hit, event);
  }

  /** The pointer has moved, or with no event, has left. */
  hover(event?: MouseEvent): void {
    const hit = event ? this.#pick(event) : null;
    if (event && hit) showTip(this.level, this.body, hit, event);
    else hideTip();
    if (this.isOpen) this.#tool.hover?.(hit);
  }

  change(work: () => string): void {
    this.hover();
    void busy("Baking…", () => {
      say("note-edit", work());
      this.#refresh();
    });
  }

  undo(): void {
    if (!this.#level?.canUndo) return;
    this.change(() => {
      this.level.undo();
      return "Undid the last edit.";
    });
  }

  clear(): void {
    this.tools.forEach((tool) => tool.clear?.());
    say("note-edit", "");
  }

  showWalkable(isShown: boolean): void {
    this.#walkable.group.visible = isShown;
    this.stage.redraw();
    this.#refreshSoon();
  }

  #pick(event: MouseEvent): Hit | null {
    return this.#level?.pick(this.stage.rayAt(event), this.stage.cut.constant) ?? null;
  }

  #applyCut(): void {
    this.#scenery.cutAt(
      this.level.world,
      this.#cut.value >= this.#top ? Infinity : this.#cut.value,
    );
  }

  /** A slider that is dragged asks many times, and only the last matters. */
  #refreshSoon(): void {
    if (this.#isDue || !this.isOpen) return;
    this.#isDue = true;
    say("error", "");
    void busy("Finding islands…", () => {
      this.#isDue = false;
      this.#refresh();
    });
  }

  #refresh(): void {
    const { world, canUndo } = this.level;
    const props = world.propIds();
    const facts: [number, string][] = [
      [world.voxels.solidCount, "voxel"],
      [props.length, "prop"],
      [props.reduce((sum, id) => sum + world.prop(id).triangles, 0), "triangle"],
    ];
    const size = world.bounds?.max.map((high, axis) =>
      rough(high - (world.bounds?.min[axis] ?? 0)),
    );
    const contents = facts.filter(([count]) => count > 0).map((fact) => counted(...fact));
    say("facts", [size?.join(" × ") ?? "Empty", ...contents].join(" · "));
    element<HTMLButtonElement>("undo").disabled = !canUndo;

    say("walkable", "");
    this.tools.forEach((tool) => attempt(() => tool.refresh?.()));
    if (!this.#walkable.group.visible) return;
    const islands = this.#walkable.show(world, this.body);
    const area = islands.reduce((sum, island) => sum + island.planArea, 0);
    const summary = `Walkable area ${rough(area)}, in ${counted(islands.length, "island")}.`;
    say("walkable", islands.length > 0 ? summary : NOWHERE);
  }
}
