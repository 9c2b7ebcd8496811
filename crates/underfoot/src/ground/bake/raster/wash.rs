//! What is done to floors once they are stacked: coats of paint, and a navmesh's borders.

use glam::DVec3;

use super::{INSET, Raster, claim, ordered};
use crate::ground::lattice::{ceil, floor};
use crate::ground::paint::Coat;
use crate::ground::tile::Patch;

/// A volume that coats the floors inside it, or with no coat takes them away.
pub(super) struct Wash {
    pub patch: Patch,
    heights: [f32; 2],
    coat: Option<Coat>,
}

impl Raster {
    /// A volume between two local points that coats the floors whose centres are inside it.
    pub fn add_wash(&mut self, min: DVec3, max: DVec3, coat: Coat) {
        let centres = |min: f64, max: f64| {
            (ceil((min - 0.5).clamp(-1.0, 99.0)), ceil((max - 0.5).clamp(-1.0, 99.0)))
        };
        let [x0, x1] = self.clip_x(centres(min.x, max.x), 1);
        let rows = self.clip_z(centres(min.z, max.z));
        if x0 < x1 && !rows.is_empty() {
            let patch = Patch { x0, x1, z0: rows.start as u8, z1: rows.end as u8 };
            self.washes.push(Wash {
                patch,
                heights: [min.y as f32, max.y as f32],
                coat: Some(coat),
            });
        }
    }

    /// Takes away the floors that a line between two local points runs over. Along a lattice line it
    /// takes none, or if it is a `wall`, those on one side.
    pub fn add_border(&mut self, [a, b]: [DVec3; 2], wall: bool) {
        let claimed = |ends: [f64; 2]| match ordered(ends[0], ends[1]) {
            [min, max] if wall => claim(min, max, 0.0),
            [min, max] => (floor(min + INSET), ceil(max - INSET)),
        };
        for z in self.clip_z(claimed([a.z, b.z])) {
            let [p, q] = match a.z == b.z {
                true => [a, b],
                false => {
                    [z, z + 1].map(|z| a.lerp(b, ((z as f64 - a.z) / (b.z - a.z)).clamp(0.0, 1.0)))
                }
            };
            let [x0, x1] = self.clip_x(claimed([p.x, q.x]), 1);
            let (patch, heights) = (
                Patch { x0, x1, z0: z as u8, z1: z as u8 + 1 },
                ordered(p.y, q.y).map(|y| y as f32),
            );
            self.washes.extend((x0 < x1).then_some(Wash { patch, heights, coat: None }));
        }
    }

    pub(super) fn coat(&mut self, x: u8, z: u8, slack: f32) {
        let column = Patch { x0: x, x1: x + 1, z0: z, z1: z + 1 };
        for wash in self.washes.iter().filter(|wash| wash.patch.overlaps(column)) {
            let inside = wash.heights[0] - slack..=wash.heights[1] + slack;
            for floor in self.stack.iter_mut().filter(|floor| inside.contains(&floor.mid)) {
                match wash.coat {
                    Some(Coat::Area(area)) => floor.area = area,
                    Some(Coat::Cost(cost)) => floor.cost = cost,
                    None => {}
                }
            }
            self.stack.retain(|floor| {
                wash.coat.is_some() || floor.top() < *inside.start() || *inside.end() < floor.low()
            });
        }
    }
}
