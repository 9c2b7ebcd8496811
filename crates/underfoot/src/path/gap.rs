//! Where two islands come closest.

use std::collections::BTreeMap;

use super::{Reach, Spot, Walker};
use crate::Vec3;
use crate::ground::regions::Rect;
use crate::ground::{MAX_CELL, TileKey, UNITS};

/// For each tile of an island, its slot and which of the tile's own islands belong.
type Tiles = BTreeMap<TileKey, (u32, Vec<u32>)>;

/// The nearest pair of values from two ranges, in the middle of their overlap if they have one.
fn nearest_pair(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    let (low, high) = (a[0].max(b[0]), a[1].min(b[1]));
    match low <= high {
        true => [0.5 * (low + high); 2],
        false if a[1] < b[0] => [a[1], b[0]],
        false => [a[0], b[1]],
    }
}

impl Walker<'_> {
    fn tiles_joined_to(&mut self, reach: &mut Reach, spot: &Spot) -> Tiles {
        let mut tiles = Tiles::new();
        reach.begin(self, spot);
        for node in reach.whole(self).collect::<Vec<_>>() {
            let key = self.lattice.tile_of(self.slot(node.slot).origin);
            let islands = &mut tiles.entry(key).or_insert((node.slot, Vec::new())).1;
            if !islands.contains(&self.region(node).island) {
                islands.push(self.region(node).island);
            }
        }
        tiles
    }

    /// The closest pair of standable points, one joined to each spot.
    pub fn gap(&mut self, reach: &mut Reach, from: &Spot, to: &Spot) -> [Vec3; 2] {
        let mut sides = [from, to].map(|spot| self.tiles_joined_to(reach, spot));
        let mut best = [from.at, to.at];
        let swapped = sides[0].len() > sides[1].len();
        if swapped {
            sides.reverse();
            best.reverse();
        }
        // A good first pair keeps the range that each tile must look through small.
        let nearest = |tiles: &Tiles, to: TileKey| {
            *tiles
                .keys()
                .min_by_key(|key| {
                    i64::from(key[0] - to[0]).pow(2) + i64::from(key[1] - to[1]).pow(2)
                })
                .unwrap_or(&to)
        };
        let far =
            nearest(&sides[1], self.lattice.tile_of(if swapped { to.point } else { from.point }));
        let near = nearest(&sides[0], far);
        self.narrow([&sides[0][&near], &sides[1][&nearest(&sides[1], near)]], &mut best);
        for (key, own) in &sides[0] {
            let units = self
                .lattice
                .in_units(best[0].distance(best[1]).into())
                .min(4.0 * MAX_CELL * f64::from(UNITS));
            let tiles = (units / f64::from(self.lattice.tile_units())) as i32 + 1;
            let within = sides[1].range([key[0] - tiles, i32::MIN]..=[key[0] + tiles, i32::MAX]);
            for (_, other) in within.filter(|(other, _)| (other[1] - key[1]).abs() <= tiles) {
                self.narrow([own, other], &mut best);
            }
        }
        if swapped { [best[1], best[0]] } else { best }
    }

    fn narrow(&self, tiles: [&(u32, Vec<u32>); 2], best: &mut [Vec3; 2]) {
        let origins = tiles.map(|&(slot, _)| self.slot(slot).origin.real());
        let mut bound = self.lattice.in_units(best[0].distance(best[1]).into());
        let width = f64::from(self.lattice.tile_units());
        if ((origins[0] - origins[1]).abs() - width).max(glam::DVec2::ZERO).length() >= bound {
            return;
        }
        let rects = |side: usize| {
            let (regions, islands) = (&self.slot(tiles[side].0).regions, &tiles[side].1);
            let belongs =
                |rect: &Rect| islands.contains(&regions.regions[rect.region as usize].island);
            (0u32..).zip(&regions.rects).filter(|(_, rect)| belongs(rect)).collect::<Vec<_>>()
        };
        let others = rects(1);
        for own in rects(0) {
            for &other in &others {
                let pair = [own, other];
                let along = |axis: usize| {
                    let [a, b] = [0, 1].map(|side| {
                        [pair[side].1.x, pair[side].1.z][axis]
                            .map(|end| origins[side][axis] + f64::from(end))
                    });
                    nearest_pair(a, b)
                };
                let (x, z) = (along(0), along(1));
                let y = nearest_pair(own.1.heights.map(f64::from), other.1.heights.map(f64::from));
                if glam::DVec3::new(x[0] - x[1], self.lattice.in_units(y[0] - y[1]), z[0] - z[1])
                    .length()
                    < bound
                {
                    let points = [0, 1].map(|side| {
                        let local = [x[side] - origins[side].x, z[side] - origins[side].y];
                        self.position(&self.place_in(tiles[side].0, pair[side].0, local))
                    });
                    let distance = self.lattice.in_units(points[0].distance(points[1]).into());
                    if distance < bound {
                        (*best, bound) = (points, distance);
                    }
                }
            }
        }
    }
}
