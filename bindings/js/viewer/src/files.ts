// Levels in and out: dropped, chosen, served by `underfoot view`, or downloaded.

import { type Body, type OpenOptions, World } from "underfoot";
import { make } from "./page.js";

export interface Opened {
  name: string;
  world: World;
  body?: Required<Body>;
  warnings?: string[];
}

/** How to read dropped files. What is left out takes its default. */
export type Reading = Pick<OpenOptions, "scale" | "cell" | "up">;

/** Of files that come together, the level is the first that ends in the earliest of these. */
const LEVELS =
  ".geomap .tmx .tmj .kdl .gltf .glb .obj .fbx .stl .vox .schem .ufw .xml .geo .mesh .map .3dmap .png";

/** A Tiled map may be named as its tilesets and surfaces are. */
async function tiledJson(files: File[]): Promise<File | undefined> {
  for (const file of files) {
    if (/\.json$/i.test(file.name) && (await file.text()).includes('"tilesets"')) return file;
  }
  return undefined;
}

export async function openFiles(files: File[], reading: Reading): Promise<Opened> {
  const named = (end: string): File | undefined =>
    files.find(({ name }) => name.toLowerCase().endsWith(end));
  const level = (await tiledJson(files)) ?? LEVELS.split(" ").map(named).find(Boolean) ?? files[0];
  const others = new Map<string, ArrayBuffer>();
  for (const file of files) if (file !== level) others.set(file.name, await file.arrayBuffer());
  const surface = /\.(kdl|xml)$/i.test(level.name)
    ? await named(".json")?.arrayBuffer()
    : undefined;
  const options = { ...reading, name: level.name, files: others, surface };
  const world = World.open(await level.arrayBuffer(), options);
  const ending = (name: string): string => name.replace(/.*\./, "").toLowerCase();
  const leftOut = [...others.keys()]
    .filter((name) => ending(name) === ending(level.name) && ending(name) !== "json")
    .map((name) => `${name} was left out: one level is shown at a time`);
  return { name: level.name, world, warnings: [...world.warnings, ...leftOut] };
}

/** The level that the server has been given, if any. */
export async function openServed(): Promise<Opened | undefined> {
  const response = await fetch("level.json");
  // Some hosts of static pages answer every address with the front page.
  const about = response.ok ? await response.json().catch(() => null) : null;
  if (!about) return undefined;
  const bytes = await (await fetch("level.ufw")).arrayBuffer();
  const world = World.open(bytes, { name: about.name });
  return { ...about, world, body: { ...world.defaultBody, ...about.body } };
}

export function download(name: string, world: World): void {
  const href = URL.createObjectURL(new Blob([world.toBytes()]));
  make("a", { href, download: `${name.replace(/\.[^.]*$/, "")}.ufw` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function onDrop(take: (files: File[]) => void): void {
  const { classList } = document.body;
  addEventListener("dragover", (event) => {
    event.preventDefault();
    classList.add("dropping");
  });
  addEventListener("dragleave", (event) => classList.toggle("dropping", !!event.relatedTarget));
  addEventListener("drop", (event) => {
    event.preventDefault();
    classList.remove("dropping");
    if (event.dataTransfer?.files.length) take([...event.dataTransfer.files]);
  });
}
