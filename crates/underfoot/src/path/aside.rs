//! Settling a point that is not plainly over one floor: by a wall, or on a column's edge.

use super::nearby::Around;
use super::{Place, Walker};
use crate::ground::{Floor, UNIT_SHIFT, floor};
use crate::prop::Filter;
use crate::{Ray, Vec3};

impl Walker<'_> {
    /// How far sideways, in world units, rounding may have moved a point that a query returned.
    #[inline]
    fn forgiven(&self, at: Vec3) -> f64 {
        1.5 * f64::from(self.lattice.rounding(at)) + 0.5 * self.lattice.unit()
    }

    /// Whether a point, which is at `plan`, could as well be in another column.
    #[inline]
    pub(super) fn is_on_edge(&self, at: Vec3, plan: [f64; 2]) -> bool {
        let by = self.lattice.in_units(self.forgiven(at));
        let crosses = |units: f64| (floor(units - by) ^ floor(units + by)) >> UNIT_SHIFT != 0;
        crosses(plan[0]) | crosses(plan[1])
    }

    /// The ground has two heights on the edge of a step. A point that is at the other one stays there.
    #[inline(never)]
    pub(super) fn place_on_edge(&mut self, at: Vec3, under: Option<Place>) -> Option<Place> {
        let leeway = self.height_slack(at) + self.lattice.rounding(at) * self.fit.tangent;
        let level = [at.y - leeway, at.y + leeway];
        let is_level = under.is_some_and(|under| self.is_between(&under, level));
        if is_level || self.ground.sheet_key(self.fit).is_some() {
            return under;
        }
        self.place_aside(at, 0.0, level).or(under)
    }

    /// The nearest place between two heights that a point can move to.
    #[inline(never)]
    pub(super) fn place_aside(
        &mut self,
        at: Vec3,
        sideways: f32,
        heights: [f32; 2],
    ) -> Option<Place> {
        let forgiven = self.forgiven(at);
        let sideways = f64::from(sideways) + forgiven;
        let around = Around { centre: at, sideways, heights, by_piece: true };
        let (mut best, mut best_rank) = (None, [f64::INFINITY; 4]);
        self.scan(&around, f64::INFINITY, |walker, place, distance, bound| {
            // Tiles decide the order in which places come, so ties go by position.
            let rank = [distance, -place.plan[1], -place.plan[0], -f64::from(place.plane)];
            if rank >= best_rank {
                return;
            }
            let meant = walker.is_between(place, heights).then_some(*place);
            let meant = meant.or_else(|| walker.across_riser(at, place, heights));
            if meant.is_some_and(|meant| walker.is_open_between(at, &meant, forgiven)) {
                (best, best_rank) = (Some(*place), rank);
                *bound = distance + 1e-3 * walker.lattice.unit();
            }
        });
        best
    }

    /// Rounding may have carried a point over a riser within its column. This is the place on the
    /// other tread, if that is between the heights.
    fn across_riser(&self, at: Vec3, place: &Place, heights: [f32; 2]) -> Option<Place> {
        let (by, slot) =
            (self.lattice.in_units(self.lattice.rounding(at).into()), self.slot(place.slot));
        if by <= 0.5 || slot.regions.on_sheet().is_some() {
            return None;
        }
        let ([x, z], origin) = (place.plan, slot.origin.real());
        let column = self.place_in(place.slot, place.rect, [x - origin.x, z - origin.y]);
        let corners = [[-by, -by], [-by, by], [by, -by], [by, by]].into_iter();
        let mut nearby = corners.map(|[dx, dz]| Place { plan: [x + dx, z + dz], ..column });
        nearby.find(|other| other.rough > 0.0 && self.is_between(other, heights))
    }

    /// Whether a point can move to a place without passing through a wall or a ceiling.
    fn is_open_between(&self, from: Vec3, place: &Place, forgiven: f64) -> bool {
        let to = self.position(place);
        let sunk = self.lattice.cell_height;
        let aside = f64::from(Vec3::new(to.x - from.x, 0.0, to.z - from.z).length());
        if aside <= 2.0 * forgiven && (to.y - from.y).abs() <= sunk {
            return true;
        }
        // Over anything that the body would step over, but not over its head.
        let level = (from.y + sunk)
            .max(to.y + self.fit.step.min(0.5 * self.fit.height) + self.lattice.slack());
        let (ground, bodies) = (self.ground, Filter::new().stopping_bodies().through_unloaded());
        let clear = |a: Vec3, b: Vec3| ground.line_of_sight(a, b, &bodies).unwrap_or(false);
        let (start, end) = (Vec3 { y: level, ..from }, Vec3 { y: level, ..to });
        let under_ceiling = || {
            // A sheet at the place's own height is a ceiling if the point is over other ground.
            let [x, z] = self.lattice.units(from).map(|units| floor(units) >> UNIT_SHIFT);
            let is_roofed = ground.column(x, z).first().is_some_and(|it| it.ceiling <= level);
            let end = to.y + if is_roofed { 1.0 } else { -1.0 } * self.lattice.slack();
            let rise = Ray::new(Vec3 { y: from.y + sunk, ..from }, [0.0, 1.0, 0.0])
                .up_to((end - from.y - sunk).max(0.0));
            !ground.inside(rise.origin(), &bodies)
                && ground.ray(rise, &bodies).is_ok_and(|hit| hit.is_some())
        };
        if self.is_air_between(from, to, level) {
            return true;
        }
        clear(start, end)
            && clear(end, Vec3 { y: to.y + sunk, ..to })
            && !(to.y > from.y + sunk && under_ceiling())
    }

    /// Whether the floors alone show open air from both points up to `level` and across.
    fn is_air_between(&self, from: Vec3, to: Vec3, level: f32) -> bool {
        let column = |at: Vec3| self.lattice.units(at).map(|units| floor(units) >> UNIT_SHIFT);
        let ([ax, az], [bx, bz]) = (column(from), column(to));
        let airy = |floor: &Floor| floor.top() <= level && level < floor.ceiling;
        let rises = |x, z, y: f32| {
            self.ground.column(x, z).iter().find(|floor| y < floor.ceiling).is_some_and(airy)
        };
        (ax - bx).abs().max((az - bz).abs()) <= 16
            && rises(ax, az, from.y)
            && rises(bx, bz, to.y)
            && (az.min(bz)..=az.max(bz)).all(|z| {
                (ax.min(bx)..=ax.max(bx)).all(|x| self.ground.column(x, z).iter().any(airy))
            })
    }
}
