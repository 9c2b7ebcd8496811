// Every action of the viewer, on a served mesh and on dropped voxels. The package, asked directly
// about the downloaded world, says what the page should show.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test, type TestContext } from "node:test";
import type { Vec3, World } from "underfoot";
import { assertNear, data } from "../common.js";
import { Driver, launch } from "./driver.js";

const browser = await launch();
after(() => browser.close());

const beside = ([x, y, z]: Vec3, dx: number, dy = 0, dz = 0): Vec3 => [x + dx, y + dy, z + dz];

/** Level ground with room for a tall body, where the page can be clicked from above. */
function clearing(world: World): Vec3 {
  const giant = { radius: 3.2, height: 6, step: 0.05, slope: 3 };
  const isOpen = (at: Vec3): boolean => world.raycast(beside(at, 0, 0.5), [0, 1, 0], 20) === null;
  const island = world.islands(giant).find(({ point }) => isOpen(point));
  assert(island);
  return island.point;
}

async function tryEverything(t: TestContext, driver: Driver, name: string): Promise<void> {
  const { page } = driver;
  const { name: saved, world } = await driver.download();
  assert.deepEqual([await driver.text("name"), saved], [name, name.replace(/\.\w+$/, ".ufw")]);
  const middle = clearing(world);
  const [west, east] = [beside(middle, -2.6), beside(middle, 2.6)];
  const lookDown = (at: Vec3): Promise<void> => driver.lookAt(beside(at, 0, 16, 0.5), at);
  const pathLength = async (): Promise<number> =>
    Number((await driver.text("note-path")).match(/^Path: ([\d.]+)/)?.[1]);

  await t.test("orbit", async () => {
    const [before, picture] = [
      await driver.placeOf(middle),
      await page.locator("#stage").screenshot(),
    ];
    await driver.drag({ x: 500, y: 300 }, { x: 620, y: 330 });
    assert.notDeepEqual(await driver.placeOf(middle), before);
    assert(!picture.equals(await page.locator("#stage").screenshot()));
    assert.equal(await driver.text("note-path"), "", "a drag is not a click");
  });

  await t.test("the body's sliders", async () => {
    const usual = await driver.walkable();
    for (const [slider, part] of [
      ["Radius", 0.6],
      ["Height", 0.95],
      ["Step", 0.05],
    ] as const) {
      const putBack = await driver.slide(slider, part);
      const value = Number(await page.getByRole("spinbutton", { name: slider }).inputValue());
      const [shown, islands] = [
        await driver.walkable(),
        world.islands({ [slider.toLowerCase()]: value }),
      ];
      assert(shown.area < usual.area, slider);
      assert.equal(shown.islands, islands.length, slider);
      assertNear(
        shown.area,
        islands.reduce((sum, { planArea }) => sum + planArea, 0),
        0.6,
      );
      await putBack();
    }
    assert.deepEqual(await driver.walkable(), usual);
  });

  await t.test("hover", async () => {
    const places = Array.from(
      { length: 4000 },
      (_, n) => world.groundBelow(beside(middle, n / 40, 1))?.point,
    );
    const tight = places.find(
      (at) => at && world.whyNot(at)?.reason.startsWith("near") && world.whyNot(beside(at, -0.1)),
    );
    assert(tight);
    await driver.lookAt(beside(tight, -0.3, 1.5), tight);
    assert.match(await driver.hover(tight), /^Not walkable: (wall|ledge) at 0\.\d+, needs 0\.3 /);
    await lookDown(middle);
    assert.match(await driver.hover(middle), /^Walkable \| /);
  });

  await t.test("a path", async () => {
    const far = world.randomPoint(middle, 25, 3) as Vec3;
    await driver.click(west);
    await driver.lookAt(beside(far, 0, 1.5, 0.1), far);
    await driver.click(far);
    assertNear(await pathLength(), world.path(west, far, { search: "near_exact" }).length, 0.3);
    await lookDown(middle);
    await driver.click(west, east);
    assertNear(await pathLength(), 5.2, 0.15);
  });

  await t.test("sight", async () => {
    await driver.press("Sight");
    await driver.click(west, east);
    assert.match(await driver.text("note-sight"), /^Sight: clear, over 5\.\d+/);
  });

  await t.test("build, and dig it out again", async () => {
    await driver.press("Build");
    await driver.click(middle);
    assert.match(await driver.text("note-sight"), /^Sight: blocked by /);
    assert((await pathLength()) > 5.5);
    await driver.press("Dig");
    await driver.click(
      (await driver.download()).world.groundBelow(beside(middle, 0, 5))?.point as Vec3,
    );
    assert.match(await driver.text("note-sight"), /^Sight: clear/);
  });

  await t.test("dig the level itself, download that and undo it", async () => {
    await driver.press("Undo");
    await driver.press("Undo");
    const whole = await driver.walkable();
    await driver.click(middle);
    assert.notDeepEqual(await driver.walkable(), whole);
    assert(!(await driver.download()).world.walkable(middle) && world.walkable(middle));
    await page.keyboard.press("Control+z");
    assert.deepEqual(await driver.walkable(), whole);
  });

  await t.test("a door", async () => {
    // Two posts make a doorway across the line of sight.
    await driver.press("Build");
    await driver.click(beside(middle, 0, 0, -2), beside(middle, 0, 0, 2));
    assert.match(await driver.text("note-sight"), /^Sight: clear/);
    await driver.press("Door");
    await driver.click(middle);
    assert.match(await driver.text("note-sight"), /^Sight: blocked by door/);
    assert(!((await pathLength()) < 6));
    await driver.click(
      (await driver.download()).world.groundBelow(beside(middle, 0, 5))?.point as Vec3,
    );
    assert.equal(await driver.text("note-edit"), "Opened the door.");
    assertNear(await pathLength(), 5.2, 0.6);
  });

  await t.test("a crowd", async () => {
    await driver.press("Crowd");
    await driver.type("Agents", 6);
    await driver.click(west);
    await page.getByText("Crowd: 6 agents, strolling.").waitFor();
    await driver.click(east);
    await page.getByText(/Crowd: 6 agents, [4-6] arrived/).waitFor();
    await page.keyboard.press("Escape");
    assert.deepEqual([await driver.text("note-crowd"), await driver.text("note-path")], ["", ""]);
  });
}

test("a real level, served by the command", async (t) => {
  const path = data(t, "levels/dungeon.obj");
  if (!path) return;
  const driver = await Driver.view(browser, [path]);
  t.after(() => driver.close());
  await tryEverything(t, driver, "dungeon.obj");
});

test("a .vox file, dropped on the demo", async (t) => {
  const path = data(t, "vox/scene_sumo.vox");
  if (!path) return;
  const driver = await Driver.view(browser, []);
  t.after(() => driver.close());
  assert.match(await driver.text("note-path"), /^Path: /);
  await driver.drop({ "sumo.vox": readFileSync(path) });
  await tryEverything(t, driver, "sumo.vox");
});
