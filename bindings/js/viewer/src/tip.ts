import type { Body, Hit } from "underfoot";
import type { Level } from "./level.js";
import { element, say } from "./page.js";

export function hideTip(): void {
  element("tip").hidden = true;
}

/** Says beside the pointer whether the body can stand at what is under it, and if not, why. */
export function showTip(
  level: Level,
  body: Body,
  hit: Hit,
  { clientX, clientY }: MouseEvent,
): void {
  const refusal = level.world.whyNot(hit.point, body);
  // On a wall, the world would tell of the air beside it or the solid behind it.
  const isWall = hit.distance > 0 && Math.abs(hit.normal[1]) < 0.05;
  say("tip-verdict", refusal ? `Not walkable: ${isWall ? "a wall" : refusal.message}` : "Walkable");
  const place = hit.point.map((it) => Number(it.toFixed(2))).join(", ");
  say("tip-place", `${level.nameOf(hit)} at (${place})`);
  const tip = Object.assign(element("tip"), { hidden: false, className: refusal ? "bad" : "good" });
  tip.style.left = "0";
  const flipped = (at: number, size: number, room: number): string =>
    `${at + 18 + size > room ? at - 10 - size : at + 18}px`;
  Object.assign(tip.style, {
    left: flipped(clientX, tip.offsetWidth, innerWidth),
    top: flipped(clientY, tip.offsetHeight, innerHeight),
  });
}
