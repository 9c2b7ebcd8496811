// Joins the page's controls to the viewer, and opens the first level.

import { init, UnderfootError } from "underfoot";
import { demo, DEMO_PATH } from "./demo.js";
import { download, onDrop, openFiles, openServed } from "./files.js";
import { attempt, busy, element, make, say } from "./page.js";
import { Viewer } from "./viewer.js";

/** A press that moves further than this many pixels is a drag, and not a click. */
const MOST_CLICK_TRAVEL = 5;

function onClick(id: string, work: () => void): void {
  element(id).addEventListener("click", () => act(work));
}

/** Does what the user has asked, in place of any complaint about the last thing. */
function act(work: () => void): void {
  say("error", "");
  attempt(work);
}

function openDemo(viewer: Viewer): void {
  viewer.open({ name: "Riverside keep", world: demo() });
  viewer.paths.show(DEMO_PATH);
  element("reading").hidden = true;
}

/** The number in a box, unless it is blank. */
function sizeIn({ value, valueAsNumber }: HTMLInputElement, name: string): number | undefined {
  if (value === "") return undefined;
  if (!(valueAsNumber > 0)) throw new Error(`The ${name} must be above 0.`);
  return valueAsNumber;
}

function connectFiles(viewer: Viewer): void {
  const [chooser, scale, cell, zUp] = ["files", "scale", "cell", "z-up"].map((id) =>
    element<HTMLInputElement>(id),
  );
  /** The files that the scale, the cell and the axis are for. */
  let latest: File[] = [];
  const start = (work: () => Promise<void>): void => {
    say("error", "");
    void busy("Baking…", work);
  };
  const reopen = (): void =>
    start(async () => {
      const up = zUp.checked ? "z" : undefined;
      const reading = { scale: sizeIn(scale, "scale"), cell: sizeIn(cell, "cell"), up } as const;
      viewer.open(await openFiles(latest, reading));
    });
  const keep = (files: File[]): void => {
    [latest, scale.value, cell.value, zUp.checked] = [files, "1", "", false];
    element("reading").hidden = false;
  };
  const take = (files: File[]): void =>
    start(async () => {
      try {
        viewer.open(await openFiles(files, {}));
        keep(files);
      } catch (error) {
        // Another scale or cell may be the cure. Otherwise they stay with the level on show.
        if (error instanceof UnderfootError && error.kind === "too_large") keep(files);
        throw error;
      }
    });
  onDrop(take);
  chooser.addEventListener("change", () => {
    if (chooser.files?.length) take([...chooser.files]);
    chooser.value = "";
  });
  [scale, cell, zUp].forEach((input) => input.addEventListener("change", reopen));
  onClick("open", () => chooser.click());
  onClick("demo", () => void busy("Baking…", () => openDemo(viewer)));
  onClick("download", () => download(viewer.level.name, viewer.level.world));
}

function connectTools(viewer: Viewer): void {
  const buttons = viewer.tools.map((tool, nth) => {
    const button = make("button", {
      textContent: tool.name,
      title: `Key ${nth + 1}`,
      role: "radio",
    });
    button.addEventListener("click", () => {
      buttons.forEach((other) => (other.ariaChecked = String(other === button)));
      viewer.choose(tool);
    });
    return button;
  });
  element("tools").append(...buttons);
  buttons[0].click();

  onClick("undo", () => viewer.undo());
  onClick("clear", () => viewer.clear());
  onClick("error", () => {});
  onClick("show-walkable", () =>
    viewer.showWalkable(element<HTMLInputElement>("show-walkable").checked),
  );
  addEventListener("keydown", ({ key, target, ctrlKey, metaKey, shiftKey }) => {
    if (target instanceof HTMLInputElement && target.type === "number") return;
    if (key === "Escape") act(() => viewer.clear());
    else if (!ctrlKey && !metaKey) buttons[Number(key) - 1]?.click();
    else if (key.toLowerCase() === "z" && !shiftKey) act(() => viewer.undo());
  });
}

function connectPointer(viewer: Viewer): void {
  const canvas = element("stage");
  let press: PointerEvent | undefined;
  canvas.addEventListener("pointerdown", (event) => (press = event.isPrimary ? event : undefined));
  canvas.addEventListener("pointerup", (event) => {
    const travel = press
      ? Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY)
      : Infinity;
    if (event.button === 0 && travel <= MOST_CLICK_TRAVEL) act(() => viewer.click(event));
  });
  canvas.addEventListener("pointermove", (event) =>
    attempt(() => viewer.hover(event.buttons ? undefined : event)),
  );
  canvas.addEventListener("pointerleave", () => viewer.hover());
}

void busy("Starting…", async () => {
  await init("underfoot.wasm");
  const viewer = new Viewer();
  // For the browser's console: `viewer.level.world` is the package's `World`.
  Object.assign(window, { viewer });
  [connectFiles, connectTools, connectPointer].forEach((connect) => connect(viewer));
  const served = await openServed();
  if (served) viewer.open(served);
  else openDemo(viewer);
});
