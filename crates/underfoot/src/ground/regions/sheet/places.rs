//! Places on a sheet's regions. Positions are in plan units from the sheet's corner.

use glam::{DVec2, DVec3};

use super::Sheet;
use crate::ground::Point;
use crate::ground::regions::{Edge, Regions};

/// A sheet with its regions.
#[derive(Clone, Copy)]
pub(crate) struct OnSheet<'a> {
    regions: &'a Regions,
    pub sheet: &'a Sheet,
}

impl Regions {
    #[inline]
    pub fn on_sheet(&self) -> Option<OnSheet<'_>> {
        Some(OnSheet { regions: self, sheet: self.sheet.as_deref()? })
    }
}

impl<'a> OnSheet<'a> {
    /// The ends of a region's edges.
    #[inline]
    pub fn sides(self, region: u32) -> impl Iterator<Item = [Point; 2]> + Clone + 'a {
        let edges = &self.regions.edges[self.regions.regions[region as usize].edge_range()];
        edges.iter().scan(edges[edges.len() - 1].from.into(), |last, edge| {
            Some([std::mem::replace(last, edge.from.into()), edge.from.into()])
        })
    }

    #[inline]
    pub fn height(self, region: u32, at: DVec2) -> f32 {
        self.sheet.planes[region as usize].dot(at.extend(1.0)) as f32
    }

    #[inline]
    pub fn holds(self, region: u32, at: DVec2) -> bool {
        let edges = &self.regions.edges[self.regions.regions[region as usize].edge_range()];
        let offset = |edge: &Edge| glam::IVec2::from(edge.from).as_dvec2() - at;
        let mut last = offset(&edges[edges.len() - 1]);
        edges
            .iter()
            .map(offset)
            .all(|next| std::mem::replace(&mut last, next).perp_dot(next) >= 0.0)
    }

    /// In square plan units.
    pub fn area(self, region: u32) -> f64 {
        0.5 * self.sides(region).map(|[a, b]| a.cross(b)).sum::<i128>() as f64
    }

    pub fn middle(self, region: u32) -> DVec2 {
        self.sides(region).map(|[a, _]| a.real()).sum::<DVec2>() / self.sides(region).count() as f64
    }

    /// The place of a region that is nearest to a point, with heights multiplied by `scale`. A
    /// scale of zero measures in plan.
    pub fn nearest(self, region: u32, at: DVec2, y: f32, scale: f64) -> DVec2 {
        let plane = self.sheet.planes[region as usize] * scale;
        let (lift, point) =
            (|at: DVec2| at.extend(plane.dot(at.extend(1.0))), at.extend(f64::from(y) * scale));
        let foot = at
            + plane.truncate() * (point.z - lift(at).z) / (1.0 + plane.truncate().length_squared());
        if self.holds(region, foot) {
            return foot;
        }
        let on_sides = self.sides(region).map(|[a, b]| {
            let (a, b) = (lift(a.real()), lift(b.real()));
            a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0))
        });
        let nearest =
            on_sides.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)));
        nearest.map_or(at, DVec3::truncate)
    }

    /// A whole-numbered point of a region, as near to a place as can be had.
    #[inline]
    pub fn point_in(self, region: u32, at: DVec2) -> Point {
        let point = Point::nearest(at.into());
        if self.holds(region, point.real()) { point } else { self.point_beside(region, at) }
    }

    #[cold]
    fn point_beside(self, region: u32, at: DVec2) -> Point {
        let point = Point::nearest(self.nearest(region, at, 0.0, 0.0).into());
        let around = (-2..=2).flat_map(|z| (-2..=2).map(move |x| point + Point { x, z }));
        // The tip of a sliver holds no point but its corner, and those some way toward its middle.
        let inward = (0..20).map(|halvings| {
            Point::nearest(at.lerp(self.middle(region), 1.0 / f64::from(1 << halvings)).into())
        });
        let points = around.chain(inward).chain(self.sides(region).map(|[corner, _]| corner));
        let held = points.filter(|point| self.holds(region, point.real()));
        held.min_by(|a, b| a.real().distance_squared(at).total_cmp(&b.real().distance_squared(at)))
            .unwrap_or(point)
    }

    /// Calls `found` with each share of the way along a segment at which its ground leaves a region,
    /// and the height there, starting from the storey at height `y`.
    pub fn profile(self, [from, to]: [DVec2; 2], mut y: f32, mut found: impl FnMut(f64, f32)) {
        let mut stretches = smallvec::SmallVec::<[([f64; 2], u32); 64]>::new();
        self.sheet.index.along(from, to, |region| {
            let mut within = [0.0, 1.0f64];
            for [a, b] in self.sides(region) {
                let side = (b - a).real().normalize();
                let [near, far] = [from, to].map(|end| side.perp_dot(end - a.real()) + 1.0);
                match (near < 0.0, far < 0.0) {
                    (true, true) => return,
                    (true, false) => within[0] = within[0].max(near / (near - far)),
                    (false, true) => within[1] = within[1].min(near / (near - far)),
                    (false, false) => {}
                }
            }
            stretches.extend((within[0] < within[1]).then_some((within, region)));
        });
        stretches.sort_unstable_by(|a, b| a.0[0].total_cmp(&b.0[0]).then(a.1.cmp(&b.1)));
        let (mut along, mut first) = (0.0, 0);
        loop {
            first += stretches[first..].iter().take_while(|([_, end], _)| *end <= along).count();
            let begun = stretches[first..].iter().take_while(|([start, _], _)| *start <= along);
            let apart = |region: u32| (self.height(region, from.lerp(to, along)) - y).abs();
            let next = begun
                .filter(|([_, end], _)| *end > along)
                .min_by(|a, b| apart(a.1).total_cmp(&apart(b.1)));
            let Some(&([_, end], region)) = next.filter(|([_, end], _)| *end < 1.0) else { return };
            (along, y) = (end, self.height(region, from.lerp(to, end)));
            found(along, y);
        }
    }
}
