import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { type Browser, chromium, type Page } from "playwright-core";
import { type Vec3, World } from "underfoot";
import { COMMAND } from "../common.js";

/** What the page offers to the browser's console. */
declare const viewer: {
  stage: { placeOf(point: Vec3): { x: number; y: number }; lookAt(from: Vec3, target: Vec3): void };
};

export function launch(): Promise<Browser> {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert(executablePath, "put chromium on PATH, or set CHROMIUM");
  return chromium.launch({
    executablePath,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
}

/** `underfoot view`, and its page as a user works it. */
export class Driver {
  readonly page: Page;
  readonly #stop: () => void;
  /** The page's uncaught errors, and its requests to anywhere but the server. */
  readonly #faults: string[] = [];

  private constructor(page: Page, stop: () => void) {
    this.page = page;
    this.#stop = stop;
  }

  static async view(
    browser: Browser,
    args: string[],
    viewport = { width: 900, height: 720 },
  ): Promise<Driver> {
    const page = await browser.newPage({ viewport });
    const server = spawn(COMMAND, ["view", "--json", ...args], {
      stdio: ["ignore", "pipe", "ignore"],
    });
    const driver = new Driver(page, () => server.kill());
    try {
      const [line] = await once(createInterface(server.stdout), "line");
      const { url, error } = JSON.parse(line);
      assert.equal(error, undefined);
      page.setDefaultTimeout(120_000);
      page.on("pageerror", (fault) => driver.#faults.push(String(fault)));
      page.on("console", (note) => note.type() === "error" && driver.#faults.push(note.text()));
      page.on("request", (it) => it.url().includes(url) || driver.#faults.push(it.url()));
      await page.goto(url);
      await driver.settled();
    } catch (error) {
      server.kill();
      throw error;
    }
    return driver;
  }

  async close(): Promise<void> {
    this.#stop();
    await this.page.close();
    assert.deepEqual(this.#faults, []);
  }

  async settled(): Promise<void> {
    await this.page.waitForSelector("body[aria-busy=false]");
  }

  /** What an element says once the page is at rest, and has no complaint. */
  async text(id: string): Promise<string> {
    await this.settled();
    if (id !== "error") assert.equal(await this.page.textContent("#error"), "");
    return (await this.page.textContent(`#${id}`)) ?? "";
  }

  async walkable(): Promise<{ area: number; islands: number }> {
    const numbers = (await this.text("walkable")).replaceAll(",", "").match(/\d[\d.]*/g);
    const [area = 0, islands = 0] = numbers?.map(Number) ?? [];
    return { area, islands };
  }

  async press(name: string): Promise<void> {
    await this.page.locator("button", { hasText: name }).click();
  }

  placeOf(point: Vec3): Promise<{ x: number; y: number }> {
    return this.page.evaluate((at) => viewer.stage.placeOf(at), point);
  }

  lookAt(from: Vec3, target: Vec3): Promise<void> {
    return this.page.evaluate(([eye, at]) => viewer.stage.lookAt(eye, at), [from, target]);
  }

  async hover(point: Vec3): Promise<string> {
    const { x, y } = await this.placeOf(point);
    await this.page.mouse.move(x, y);
    assert(await this.page.isVisible("#tip"), `nothing is at ${point}`);
    return `${await this.text("tip-verdict")} | ${await this.text("tip-place")}`;
  }

  async click(...points: Vec3[]): Promise<void> {
    for (const point of points) {
      const { x, y } = await this.placeOf(point);
      await this.page.mouse.click(x, y);
      await this.settled();
    }
  }

  async drag(from: { x: number; y: number }, to: { x: number; y: number }): Promise<void> {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y, { steps: 2 });
    await this.page.mouse.up();
  }

  /** Drags a slider to a part of its length, and gives what puts it back. */
  async slide(name: string, part: number): Promise<() => Promise<void>> {
    const before = await this.page.getByRole("spinbutton", { name }).inputValue();
    const track = await this.page.getByRole("slider", { name }).boundingBox();
    assert(track);
    const along = (share: number): { x: number; y: number } => ({
      x: track.x + share * track.width,
      y: track.y + track.height / 2,
    });
    await this.drag(along(part + 0.02), along(part));
    return () => this.type(name, before);
  }

  async type(name: string, value: string | number): Promise<void> {
    const box = this.page.getByRole("spinbutton", { name });
    await box.fill(String(value));
    await box.blur();
    await this.settled();
  }

  async drop(files: Record<string, Uint8Array | string>): Promise<void> {
    const encoded = Object.entries(files).map(([name, bytes]) => [
      name,
      Buffer.from(bytes).toString("base64"),
    ]);
    const dataTransfer = await this.page.evaluateHandle((all) => {
      const transfer = new DataTransfer();
      for (const [name, text] of all) {
        transfer.items.add(new File([Uint8Array.from(atob(text), (it) => it.charCodeAt(0))], name));
      }
      return transfer;
    }, encoded);
    await this.page.dispatchEvent("#stage", "drop", { dataTransfer });
    await this.settled();
  }

  async download(): Promise<{ name: string; world: World }> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press("Download")]);
    return { name: file.suggestedFilename(), world: World.open(readFileSync(await file.path())) };
  }
}
