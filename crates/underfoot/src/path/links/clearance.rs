//! Whether a body has room off the ground, measured on the true solids.

use glam::{DVec2, DVec3};

use crate::ground::Point;
use crate::path::{Settle, Spot, Walker};
use crate::prop::{Filter, Swept};
use crate::{Aabb, Ray, Vec3};

/// Kinematic props move with no edit of the ground, so derived links cannot heed them.
fn obstacles() -> Filter {
    Filter::new().stopping_bodies().ignoring_kinematic().through_unloaded()
}

impl Walker<'_> {
    /// The first ground under a point that the body can stand on, at most `depth` down.
    pub(super) fn landing(&mut self, point: Point, height: f32, depth: f32) -> Option<Spot> {
        self.settle_by(self.lattice.world(point, height), Settle::new(0.0, 0.0, depth))
    }

    /// The most that the body raises its feet to get over something.
    fn lift(&self) -> f32 {
        (self.fit.step - self.lattice.slack()).min(self.fit.height)
    }

    /// How many plan units the body's axis can go at most, up to `far`.
    pub(super) fn open_ahead(&self, from: &Spot, way: DVec2, far: f64) -> f64 {
        let chest = Vec3 { y: from.at.y + 0.5 * (self.lift() + self.fit.height), ..from.at };
        let ray = Ray::new(chest, [way.x as f32, 0.0, way.y as f32]);
        let hit = self.ground.ray(ray.up_to((far * self.lattice.unit()) as f32), &obstacles());
        hit.ok().flatten().map_or(far, |hit| self.lattice.in_units(hit.distance().into()))
    }

    /// Whether there is anything to stand or slide on under a point, no lower than `lowest`.
    pub(super) fn has_ground(&self, point: Point, height: f32, lowest: f32) -> bool {
        let under = self.ground.surface_below(self.lattice.world(point, height), &obstacles());
        under.is_some_and(|hit| hit.point().y >= lowest)
    }

    /// The height at which its feet can go straight from a spot to over a point: `lowest`, or up to
    /// a step above the spot if there is a kerb on the way.
    pub(super) fn level_across(&self, from: &Spot, to: Point, lowest: f32) -> Option<f32> {
        let lifted = [0.25, 0.5, 1.0].map(|share| from.at.y + share * self.lift());
        let mut levels = [lowest].into_iter().chain(lifted.into_iter().filter(|&y| y > lowest));
        // However steep a slope it walks, it does not thread itself through a slot.
        let tangent = self.fit.tangent.min(1.0);
        levels.find(|&level| {
            let feet = level + self.lattice.slack();
            self.is_clear([from.point, to], [feet, level + self.fit.height], tangent)
        })
    }

    /// Whether it can rise from one height to another over a point, given that it fits at the lower.
    pub(super) fn is_shaft(&self, point: Point, low: f32, high: f32) -> bool {
        high <= low || self.is_clear([point; 2], [low, high].map(|y| y + self.fit.height), 0.0)
    }

    fn is_clear(&self, ends: [Point; 2], [bottom, top]: [f32; 2], tangent: f32) -> bool {
        let forgiven = f64::from(bottom.abs().max(top.abs()) * f32::EPSILON);
        let swept = Swept {
            ends: ends.map(|end| self.lattice.plan(end.real().to_array()).into()),
            radius: (f64::from(self.fit.radius) - 0.5) * self.lattice.unit(),
            bottom: f64::from(bottom) + forgiven,
            top: f64::from(top) - forgiven,
            tangent: tangent.into(),
        };
        swept.top <= swept.bottom
            || !(self.ground.solids.obstruct(&swept, &obstacles()) || self.sectors_obstruct(&swept))
    }

    fn sectors_obstruct(&self, swept: &Swept) -> bool {
        let [a, b] = swept.ends;
        let corner = |plan: DVec2| Vec3::new(plan.x as f32, 0.0, plan.y as f32);
        let area = Aabb::new(corner(a.min(b) - swept.radius), corner(a.max(b) + swept.radius));
        let (mut met, mut bare) = (false, false);
        self.ground.imported.touching(area, |sector| {
            match sector.source.as_ref().map(|source| source.solids()) {
                Some(Some(solids)) => met = met || solids.obstruct(swept, &obstacles()),
                Some(None) => bare = true,
                None => {}
            }
        });
        met || (bare && self.rays_meet(swept))
    }

    /// Ground with no solids has only walls, which are whole cells, and floors. Level rays find the
    /// first and upright ones the second.
    fn rays_meet(&self, swept: &Swept) -> bool {
        let [a, b] = swept.ends;
        let hits = |from: DVec3, to: DVec3| {
            let [from, to] = [from, to].map(Vec3::narrow);
            from != to
                && matches!(self.ground.ray(Ray::between(from, to), &obstacles()), Ok(Some(_)))
        };
        let rounding = self.lattice.rounding(Vec3::new(a.x as f32, 0.0, a.y as f32));
        let (radius, pace) = ((swept.radius - f64::from(rounding)).max(0.0), self.lattice.cell);
        let way = (b - a).try_normalize().unwrap_or(DVec2::X);
        let lanes = if radius < self.lattice.unit() { 0 } else { (radius / pace) as i32 + 1 };
        (-lanes..=lanes).any(|lane| {
            let aside = radius * f64::from(lane) / f64::from(lanes.max(1));
            let beyond = way * (radius * radius - aside * aside).max(0.0).sqrt();
            let (first, last) = (a + way.perp() * aside - beyond, b + way.perp() * aside + beyond);
            let at = |share: f64, y: f64| {
                let plan = first.lerp(last, share);
                DVec3::new(plan.x, y, plan.y)
            };
            // The underside is at its lowest here; the ends of a lane may pass over a little more.
            let bottom = (swept.bottom + aside.abs() * swept.tangent).min(swept.top);
            let stations = (2.0 * first.distance(last) / pace) as i32 + 1;
            let mut shares = (0..=stations).map(|station| f64::from(station) / f64::from(stations));
            [bottom, swept.top].into_iter().any(|y| hits(at(0.0, y), at(1.0, y)))
                || shares.any(|share| hits(at(share, swept.top), at(share, bottom)))
        })
    }
}
