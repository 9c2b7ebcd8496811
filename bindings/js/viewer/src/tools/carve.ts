// Cutting a box out of triangles and out of other boxes.

import { Matrix4, Vector3 } from "three";
import type { Box, Surface, Vec3 } from "underfoot";

/** What is left of a surface outside a hole, as placed; or null if the hole takes nothing. */
export function carveSurface(
  surface: Surface,
  hole: Box<Vec3>,
): { positions: number[]; indices: number[] } | null {
  const matrix = new Matrix4().fromArray(surface.transform);
  const vertices: Vec3[] = [];
  for (let at = 0; at < surface.positions.length; at += 3) {
    vertices.push(new Vector3().fromArray(surface.positions, at).applyMatrix4(matrix).toArray());
  }
  const given = matrix.determinant() < 0 ? surface.indices.toReversed() : surface.indices;
  const indices: number[] = [];
  let isCut = false;
  for (let at = 0; at < given.length; at += 3) {
    const corners = [given[at], given[at + 1], given[at + 2]];
    const pieces = piecesOutside(
      corners.map((corner) => vertices[corner]),
      hole,
    );
    if (!pieces) indices.push(...corners);
    isCut ||= pieces !== null;
    for (const piece of pieces ?? []) {
      const first = vertices.push(...piece) - piece.length;
      for (let nth = 2; nth < piece.length; nth++)
        indices.push(first, first + nth - 1, first + nth);
    }
  }
  return isCut ? { positions: vertices.flat(), indices } : null;
}

/** The convex pieces of a polygon that lie outside a box, or null if none of it is inside. */
function piecesOutside(polygon: Vec3[], { min, max }: Box<Vec3>): Vec3[][] | null {
  const pieces: Vec3[][] = [];
  let inside = polygon;
  for (const axis of [0, 1, 2]) {
    for (const depth of [(at: Vec3) => at[axis] - min[axis], (at: Vec3) => max[axis] - at[axis]]) {
      // A face that lies on the hole's side stays, so a floor is not lost from under it.
      if (inside.every((corner) => depth(corner) <= 0)) return null;
      if (inside.every((corner) => depth(corner) >= 0)) continue;
      pieces.push(clipped(inside, (at) => -depth(at)));
      inside = clipped(inside, depth);
    }
  }
  return pieces;
}

function clipped(polygon: Vec3[], depth: (at: Vec3) => number): Vec3[] {
  return polygon.flatMap((from, nth) => {
    const to = polygon[(nth + 1) % polygon.length];
    const [here, there] = [depth(from), depth(to)];
    const crossing = from.map((at, axis) => at + ((to[axis] - at) * here) / (here - there)) as Vec3;
    return [...(here >= 0 ? [from] : []), ...(here * there < 0 ? [crossing] : [])];
  });
}

export function overlaps(a: Box<Vec3>, b: Box<Vec3>): boolean {
  return [0, 1, 2].every((axis) => a.min[axis] < b.max[axis] && b.min[axis] < a.max[axis]);
}

/** The boxes that are left of a box round a hole that overlaps it. */
export function carveBox(box: Box<Vec3>, hole: Box<Vec3>): Box<Vec3>[] {
  const left: Box<Vec3>[] = [];
  let { min, max } = box;
  const set = (corner: Vec3, axis: number, value: number): Vec3 => corner.with(axis, value) as Vec3;
  for (const axis of [1, 0, 2]) {
    const [low, high] = [hole.min[axis], hole.max[axis]];
    if (min[axis] < low) left.push({ min, max: set(max, axis, low) });
    if (max[axis] > high) left.push({ min: set(min, axis, high), max });
    [min, max] = [
      set(min, axis, Math.max(min[axis], low)),
      set(max, axis, Math.min(max[axis], high)),
    ];
  }
  return left;
}
