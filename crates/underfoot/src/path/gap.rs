//! Where two islands come closest.

use std::collections::BTreeMap;

use glam::DVec2;

use super::{Reach, Spot, Walker};
use crate::Vec3;
use crate::ground::regions::Rect;
use crate::ground::{MAX_CELL, TileKey, UNITS};

/// For each tile of an island, its slot and which of the tile's own islands belong.
type Tiles = BTreeMap<TileKey, (u32, Vec<u32>)>;

/// A box round some standable ground: plan units along X and Z, and heights.
#[derive(Clone, Copy)]
struct Piece {
    x: [f64; 2],
    y: [f64; 2],
    z: [f64; 2],
}

impl Piece {
    fn of(rect: &Rect, origin: DVec2) -> Self {
        let [x, z] = [(rect.x, origin.x), (rect.z, origin.y)]
            .map(|(ends, origin)| ends.map(|end| origin + f64::from(end)));
        Self { x, y: rect.heights.map(f64::from), z }
    }
}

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
    fn tiles_joined_to(&mut self, reach: &mut Reach, spot: &Spot, backward: bool) -> Tiles {
        let mut tiles = Tiles::new();
        reach.begin_facing(self, spot, backward);
        for node in reach.whole(self).collect::<Vec<_>>() {
            let key = self.lattice.tile_of(self.slot(node.slot).origin);
            let islands = &mut tiles.entry(key).or_insert((node.slot, Vec::new())).1;
            if !islands.contains(&self.region(node).island) {
                islands.push(self.region(node).island);
            }
        }
        tiles
    }

    /// The closest pair of standable points, one that `from` leads to and one that leads to `to`.
    pub fn gap(&mut self, reach: &mut Reach, from: &Spot, to: &Spot) -> [Vec3; 2] {
        if self.sheet_in(from.node.slot).is_some() {
            return self.gap_on_sheet(reach, [from, to]);
        }
        let mut sides = [(from, false), (to, true)]
            .map(|(spot, backward)| self.tiles_joined_to(reach, spot, backward));
        let mut best = [*from, *to];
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
                .in_units(best[0].at.distance(best[1].at).into())
                .min(4.0 * MAX_CELL * f64::from(UNITS));
            let tiles = (units / f64::from(self.lattice.tile_units())) as i32 + 1;
            let within = sides[1].range([key[0] - tiles, i32::MIN]..=[key[0] + tiles, i32::MAX]);
            for (_, other) in within.filter(|(other, _)| (other[1] - key[1]).abs() <= tiles) {
                self.narrow([own, other], &mut best);
            }
        }
        let best = best.map(|spot| self.on_own_side(spot).at);
        if swapped { [best[1], best[0]] } else { best }
    }

    fn narrow(&self, tiles: [&(u32, Vec<u32>); 2], best: &mut [Spot; 2]) {
        let origins = tiles.map(|&(slot, _)| self.slot(slot).origin.real());
        let mut bound = self.lattice.in_units(best[0].at.distance(best[1].at).into());
        let width = f64::from(self.lattice.tile_units());
        if ((origins[0] - origins[1]).abs() - width).max(DVec2::ZERO).length() >= bound {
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
                let whole = [0, 1].map(|side| Piece::of(pair[side].1, origins[side]));
                if self.closest_of(whole).0 >= bound {
                    continue;
                }
                for near in self.pieces(tiles[0].0, own.1, whole[0]) {
                    if self.closest_of([near, whole[1]]).0 >= bound {
                        continue;
                    }
                    for far in self.pieces(tiles[1].0, other.1, whole[1]) {
                        let (least, plans) = self.closest_of([near, far]);
                        if least < bound {
                            let spots = [0, 1].map(|side| {
                                let local = (plans[side] - origins[side]).to_array();
                                self.spot(&self.place_in(tiles[side].0, pair[side].0, local))
                            });
                            let apart =
                                self.lattice.in_units(spots[0].at.distance(spots[1].at).into());
                            if apart < bound {
                                (*best, bound) = (spots, apart);
                            }
                        }
                    }
                }
            }
        }
    }

    /// A level rectangle whole, and any other column by column, each with its own heights.
    fn pieces(&self, slot: u32, rect: &Rect, whole: Piece) -> impl Iterator<Item = Piece> {
        let level = rect.heights[0] == rect.heights[1];
        let [first, last] = [rect.x[0], rect.x[1] - 1].map(|x| i32::from(x) / UNITS);
        let origin = self.slot(slot).origin.x as f64;
        (first..=if level { first } else { last }).map(move |column| {
            let floor = self.floor_in(slot, rect, column).filter(|_| !level);
            floor.map_or(whole, |floor| {
                // Just inside, since a place on the far edge has the next column's height.
                let x = [column * UNITS, (column + 1) * UNITS - 1]
                    .map(|x| (origin + f64::from(x)).clamp(whole.x[0], whole.x[1]));
                Piece { x, y: [floor.low(), floor.top()].map(f64::from), ..whole }
            })
        })
    }

    /// How close two pieces come in plan units, and where on each in plan.
    fn closest_of(&self, [a, b]: [Piece; 2]) -> (f64, [DVec2; 2]) {
        let [x, y, z] = [(a.x, b.x), (a.y, b.y), (a.z, b.z)].map(|(a, b)| nearest_pair(a, b));
        let plans = [0, 1].map(|side| DVec2::new(x[side], z[side]));
        ((plans[0] - plans[1]).extend(self.lattice.in_units(y[0] - y[1])).length(), plans)
    }
}
