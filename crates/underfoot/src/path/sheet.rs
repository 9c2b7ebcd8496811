//! Finding places on a sheet, whose regions have no rectangles to look through.

use glam::{DVec2, IVec2};

use super::nearby::Around;
use super::{Node, Place, Reach, Spot, Walker};
use crate::Vec3;
use crate::ground::regions::OnSheet;
use crate::ground::{Point, TileKey};

impl Walker<'_> {
    /// The sheet in a slot, and its corner.
    #[inline]
    pub(super) fn sheet_in(&self, slot: u32) -> Option<(OnSheet<'_>, DVec2)> {
        let slot = self.slot(slot);
        Some((slot.regions.on_sheet()?, slot.origin.real()))
    }

    #[inline]
    pub(super) fn place_on_sheet(&self, slot: u32, region: u32, local: DVec2) -> Option<Place> {
        let (on, corner) = self.sheet_in(slot)?;
        Some(Place {
            slot,
            rect: region,
            plan: (corner + local).into(),
            plane: on.height(region, local),
            rough: 0.0,
        })
    }

    /// A point that is in a region, given one that rounding may have put over a slanting edge.
    #[inline]
    pub(super) fn held_in(&self, node: Node, point: Point) -> Point {
        let slot = self.slot(node.slot);
        let held =
            |on: OnSheet| slot.origin + on.point_in(node.region, (point - slot.origin).real());
        slot.regions.on_sheet().map_or(point, held)
    }

    /// The place straight over or under a point that is nearest in height.
    pub(super) fn sheet_under(
        &mut self,
        key: TileKey,
        at: Vec3,
        [low, high]: [f32; 2],
    ) -> Option<Place> {
        let slot = self.slot_of(key)?;
        let (on, corner) = self.sheet_in(slot)?;
        let local = DVec2::from(self.lattice.units(at)) - corner;
        let regions = on.sheet.index.at(local).iter().copied().filter(|&region| {
            (low..=high).contains(&on.height(region, local))
                && (!self.forbids_any() || self.rate(Node { slot, region }).is_finite())
        });
        let apart =
            |region: u32| ((on.height(region, local) - at.y).abs() / self.lattice.slack()) as u32;
        // Where two pieces touch at a corner, that belongs to the one toward +X and +Z, as a cell's does.
        let rank = |&region: &u32| (apart(region), !on.holds(region, local + 0.25));
        let holding = regions.clone().filter(|&region| on.holds(region, local));
        if let Some(region) = holding.reduce(|a, b| if rank(&b) < rank(&a) { b } else { a }) {
            return self.place_on_sheet(slot, region, local);
        }
        // Welding and rounding may have moved a border a little.
        let beside = regions.map(|region| (region, on.nearest(region, local, 0.0, 0.0)));
        let near = beside.filter(|(_, at)| at.distance(local) <= on.sheet.margin);
        let (region, held) =
            near.min_by_key(|&(region, at)| (apart(region), at.distance(local).to_bits()))?;
        self.place_on_sheet(slot, region, if held.distance(local) <= 1.0 { local } else { held })
    }

    /// [`Self::scan`] with the nearest place of each region.
    pub(super) fn scan_sheet(
        &mut self,
        key: TileKey,
        around: &Around,
        mut bound: f64,
        visit: &mut dyn FnMut(&mut Self, &Place, f64, &mut f64),
    ) {
        let Some(slot) = self.slot_of(key) else { return };
        let (regions, corner) = (self.slot(slot).regions.clone(), self.slot(slot).origin.real());
        let Some(on) = regions.on_sheet() else { return };
        let (index, lattice) = (&on.sheet.index, self.lattice);
        let centre = DVec2::from(lattice.units(around.centre)) - corner;
        let scale = if around.sideways.is_finite() { 0.0 } else { lattice.in_units(1.0) };
        let own = index.square_at(centre);
        for ring in 0..index.squares.max_element() {
            if bound <= 0.0
                || f64::from(ring - 1) * index.side > lattice.in_units(bound.min(around.sideways))
            {
                return;
            }
            let (first, last) =
                ((own - ring).max(IVec2::ZERO), (own + ring).min(index.squares - 1));
            let squares = (first.y..=last.y).flat_map(|z| {
                let stride = if (z - own.y).abs() == ring { 1 } else { 2 * ring as usize };
                let from = if stride == 1 { first.x } else { own.x - ring };
                (from..=last.x).step_by(stride).filter(|&x| x >= 0).map(move |x| IVec2::new(x, z))
            });
            for square in squares {
                for &region in index.in_square(square) {
                    let local = on.nearest(region, centre, around.centre.y, scale);
                    let Some(place) = self.place_on_sheet(slot, region, local) else { continue };
                    let [x, z] = lattice.plan(place.plan);
                    let offset = glam::DVec3::new(x, place.plane.into(), z) - around.centre.wide();
                    // A region is listed in many squares, and counts in the one with its nearest place.
                    let counts = index.square_at(local) == square
                        && offset.length() < bound
                        && offset.with_y(0.0).length() <= around.sideways
                        && (around.heights[0]..=around.heights[1]).contains(&place.plane);
                    if counts && self.rate(Node { slot, region }).is_finite() {
                        visit(self, &place, offset.length(), &mut bound);
                    }
                }
            }
        }
    }

    /// A place drawn from a region within a square round a centre, and the area that it was drawn from.
    pub(super) fn draw_on_sheet(
        &self,
        nearest: &Place,
        centre: [f64; 2],
        reach: f64,
        draws: [f64; 2],
    ) -> Option<(Place, f64)> {
        let (on, corner) = self.sheet_in(nearest.slot)?;
        let corners = on.sides(nearest.rect).map(|[corner, _]| corner.real());
        let centre = DVec2::from(centre) - corner;
        let min = corners.clone().fold(DVec2::MAX, DVec2::min).max(centre - reach);
        let size =
            (corners.fold(DVec2::MIN, DVec2::max).min(centre + reach) - min).max(DVec2::ZERO);
        let local = on.nearest(nearest.rect, min + size * DVec2::from(draws), 0.0, 0.0);
        Some((
            self.place_on_sheet(nearest.slot, nearest.rect, local)?,
            on.area(nearest.rect).min(size.x * size.y) + 1.0,
        ))
    }

    /// The closest pair of points, one joined to each spot. One of them is a region's corner.
    pub(super) fn gap_on_sheet(&mut self, reach: &mut Reach, ends: [&Spot; 2]) -> [Vec3; 2] {
        let (slot, mut best) = (ends[0].node.slot, ends.map(|spot| *spot));
        let (regions, origin) = (self.slot(slot).regions.clone(), self.slot(slot).origin);
        let islands = [0, 1].map(|side| {
            reach.begin_facing(self, ends[side], side == 1);
            let nodes: Vec<_> = reach.whole(self).collect();
            nodes
                .into_iter()
                .map(|node| self.region(node).island)
                .collect::<std::collections::BTreeSet<_>>()
        });
        for (side, (region, own)) in [0, 1]
            .into_iter()
            .flat_map(|side| (0..).zip(&regions.regions).map(move |it| (side, it)))
        {
            for edge in regions.edges[own.edge_range()]
                .iter()
                .filter(|_| islands[side].contains(&own.island))
            {
                let corner = self.spot_in(Node { slot, region }, origin + Point::from(edge.from));
                let bound = best[0].at.distance(best[1].at).into();
                self.scan(
                    &Around::unlimited(corner.at),
                    bound,
                    |walker, place, distance, bound| {
                        if islands[1 - side].contains(&regions.regions[place.rect as usize].island)
                        {
                            (best[side], best[1 - side], *bound) =
                                (corner, walker.spot(place), distance);
                        }
                    },
                );
            }
        }
        best.map(|spot| self.on_own_side(spot).at)
    }
}
