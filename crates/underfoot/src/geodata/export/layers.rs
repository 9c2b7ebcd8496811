//! Samples a body's ground into the cells of a height grid or a layered grid.

use std::collections::VecDeque;
use std::ops::Range;

use glam::{DVec2, Vec3Swizzles};

use super::nowhere;
use crate::error::Result;
use crate::geodata::{GridCell, HeightGrid, LayeredGrid};
use crate::ground::regions::Side;
use crate::{Body, Effort, Settle, Space, Vec3, Walk};

/// The share of a body's height at which a cell must hide it to be a wall.
const HEAD: f32 = 0.9;

struct Samples {
    origin: DVec2,
    cell: f64,
    size: [u32; 2],
    /// Where each cell's heights start, and one more.
    starts: Vec<usize>,
    /// NaN for one that was given up.
    heights: Vec<f32>,
}

/// Which of the floors in a cell are sampled.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Floors {
    All,
    /// The lowest of those on the largest island, so that a roof never takes a room's place.
    One,
}

/// A grid that has at most one layer to a cell, as a height grid.
pub(super) fn flatten(layers: &LayeredGrid) -> Result<HeightGrid> {
    let (origin, cell_size) = (layers.origin(), layers.cell_size());
    let mut grid = HeightGrid::builder(origin, cell_size, layers.width(), layers.depth())?;
    grid.set_max_step(layers.max_step()).fill(|x, z| match layers.layers(x, z).next() {
        Some(layer) => GridCell::walkable(layer.height()),
        None if layers.is_wall(x, z) => GridCell::BLOCKED,
        None => GridCell::EMPTY,
    })?;
    grid.build()
}

pub(super) fn sample(
    space: &impl Space,
    cell_size: f32,
    body: &Body,
    floors: Floors,
    effort: Effort,
) -> Result<LayeredGrid> {
    LayeredGrid::builder(Vec3::ZERO, cell_size, 1, 1)?;
    let ground = space.asker().ground;
    let (bounds, cell) = (ground.bounds().ok_or_else(nowhere)?, f64::from(cell_size));
    // On the world's own lattice, so that a grid or voxels keep their cells.
    let start = DVec2::from(ground.lattice.origin);
    let [min, max] = [bounds.min, bounds.max].map(|corner| (corner.wide().xz() - start) / cell);
    let (first, end) = ((min + 1e-3).floor(), (max - 1e-3).ceil());
    let size @ [width, depth] = (end - first).max(DVec2::ONE).as_uvec2().to_array();
    let origin = (start + first * cell).as_vec2();
    let mut grid = LayeredGrid::builder([origin.x, 0.0, origin.y], cell_size, width, depth)?;

    let mut samples =
        Samples { origin: origin.as_dvec2(), cell, size, starts: vec![0], heights: Vec::new() };
    samples.stand(space, body, floors, effort)?;
    grid.set_max_step(samples.keep_true_steps(space, body)?);
    for (index, is_wall) in samples.walls(space, body)?.into_iter().enumerate() {
        let [x, z] = samples.place(index);
        if is_wall {
            grid.set_wall(x, z)?;
        }
        samples.kept(index).try_for_each(|height| grid.add_layer(x, z, height).map(drop))?;
    }
    grid.build()
}

impl Samples {
    fn count(&self) -> usize {
        self.size[0] as usize * self.size[1] as usize
    }

    fn place(&self, cell: usize) -> [u32; 2] {
        [cell % self.size[0] as usize, cell / self.size[0] as usize].map(|index| index as u32)
    }

    fn layers(&self, cell: usize) -> Range<usize> {
        self.starts[cell]..self.starts[cell + 1]
    }

    fn kept(&self, cell: usize) -> impl Iterator<Item = f32> {
        self.heights[self.layers(cell)].iter().copied().filter(|height| !height.is_nan())
    }

    fn beside(&self, cell: usize, side: Side) -> Option<usize> {
        let ([x, z], [dx, dz], [width, depth]) = (self.place(cell), side.offset(), self.size);
        let (x, z) = (x.checked_add_signed(dx)?, z.checked_add_signed(dz)?);
        (x < width && z < depth).then(|| z as usize * width as usize + x as usize)
    }

    /// A point that is some cells from the middle of one.
    fn point(&self, cell: usize, by: DVec2, y: f32) -> Vec3 {
        let at =
            self.origin + (DVec2::from(self.place(cell).map(f64::from)) + 0.5 + by) * self.cell;
        Vec3::new(at.x as f32, y, at.y as f32)
    }

    fn stand(
        &mut self,
        space: &impl Space,
        body: &Body,
        floors: Floors,
        effort: Effort,
    ) -> Result<()> {
        let survey = space.survey(body, effort)?;
        // A baked height is a bound on the true one, taken in the middle of a column.
        let within = body.max_step() + space.asker().ground.lattice.cell as f32;
        let upright = Walk::new(body).settle(Settle::new(0.0, within, within));
        for cell in 0..self.count() {
            let Vec3 { x, z, .. } = self.point(cell, DVec2::ZERO, 0.0);
            let standable = || survey.storeys(x, z).filter(|storey| storey.island.is_some());
            // Islands are numbered from the largest.
            let only = standable().min_by_key(|it| it.island).filter(|_| floors == Floors::One);
            for storey in standable().filter(|it| only.is_none_or(|only| only == *it)) {
                // Not the nearest floor, which may be at the bottom of a crack that the body spans.
                let feet = space.settle([x, storey.height, z], &upright)?;
                self.heights.push(feet.map_or(storey.height, |feet| feet.y));
            }
            self.starts.push(self.heights.len());
        }
        if self.heights.is_empty() { Err(nowhere()) } else { Ok(()) }
    }

    /// Chooses the grid's step, and gives up a layer of each pair that it would wrongly join.
    fn keep_true_steps(&mut self, space: &impl Space, body: &Body) -> Result<f32> {
        let climb = libm::tanf(body.max_slope().min(89.0).to_radians()) * self.cell as f32;
        let (mut step, mut apart) = (body.max_step(), Vec::new());
        for cell in 0..self.count() {
            for next in [Side::East, Side::North].into_iter().flat_map(|to| self.beside(cell, to)) {
                for (a, b) in self.layers(cell).flat_map(|a| self.layers(next).map(move |b| (a, b)))
                {
                    let rise = (self.heights[a] - self.heights[b]).abs();
                    if rise > body.max_step() + climb {
                        continue;
                    }
                    let [from, to] = [(cell, a), (next, b)]
                        .map(|(cell, layer)| self.point(cell, DVec2::ZERO, self.heights[layer]));
                    let walks = |from, to| space.straight_walk(from, to, body);
                    match walks(from, to)?.is_complete() && walks(to, from)?.is_complete() {
                        true => step = step.max(rise),
                        false => apart.push([a, b]),
                    }
                }
            }
        }
        // Queries forgive a step this much.
        let taken = step + self.cell as f32 / 128.0;
        for [a, b] in apart {
            if (self.heights[a] - self.heights[b]).abs() <= taken {
                self.heights[b] = f32::NAN;
            }
        }
        Ok(step)
    }

    /// Looks outward from the layers at head height, over the margin that the body keeps and on
    /// through any wall.
    fn walls(&self, space: &impl Space, body: &Body) -> Result<Vec<bool>> {
        let margin = (f64::from(body.radius()) / self.cell) as u32 + 3;
        let (mut walls, mut seen) = (vec![false; self.count()], vec![false; self.count()]);
        let mut queue = VecDeque::new();
        for (cell, seen) in seen.iter_mut().enumerate() {
            if let Some(lowest) = self.kept(cell).next() {
                *seen = true;
                queue.push_back((cell, lowest + HEAD * body.height(), 0));
            }
        }
        while let Some((cell, head, gone)) = queue.pop_front() {
            for side in Side::ALL {
                let Some(next) = self.beside(cell, side).filter(|&next| !seen[next]) else {
                    continue;
                };
                // A sheet on the border counts, unless it is the far side of a wall.
                let (way, back) =
                    (side.offset().map(f64::from), if walls[cell] { 0.49 } else { 0.51 });
                let [from, to] =
                    [-back, 0.49].map(|by| self.point(next, DVec2::from(way) * by, head));
                (seen[next], walls[next]) = (true, !space.line_of_sight(from, to)?);
                if walls[next] || gone < margin {
                    queue.push_back((next, head, gone + 1));
                }
            }
        }
        Ok(walls)
    }
}
