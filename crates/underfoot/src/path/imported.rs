//! Standing and settling by the rules of imported grids and navmeshes, which forgive more height.

use super::{Place, Settle, Spot, Status, Walker};
use crate::ground::imported::Footing;
use crate::prop::Filter;
use crate::{Aabb, Vec3};

impl Walker<'_> {
    /// What the imported ground says of a point, unless the caller has set the distances to settle by.
    #[inline]
    fn footing(&self, at: Vec3) -> Option<Footing> {
        let imported = &self.ground.imported;
        (!imported.is_empty() && self.walk.settle.is_none()).then(|| imported.footing(at))?
    }

    /// The place near a point that is on a prop or a block, and not on the imported ground.
    fn place_on_solids(&mut self, at: Vec3, settle: Settle) -> Option<Place> {
        let place = self.ground.solids.has_any().then(|| self.place_near(at, settle))??;
        let position = self.position(&place);
        let height = self.footing(position).and_then(|footing| footing.height);
        height
            .is_none_or(|height| (height - position.y).abs() > self.lattice.slack())
            .then_some(place)
    }

    /// Where the body stands at a point, if it can.
    pub fn standing_place(&mut self, at: Vec3) -> Option<Place> {
        let standing = self.walk.standing();
        let Some(Footing { height: Some(y), tolerance, .. }) = self.footing(at) else {
            return self.place_near(at, standing);
        };
        // A point keeps one unit from walls, which the ground's own rule knows nothing of.
        let sideways = if self.fit.is_point() { 2.0 * self.lattice.unit() as f32 } else { 0.0 };
        let on_floor = (y - at.y).abs() <= tolerance;
        let place =
            on_floor.then(|| self.place_near(Vec3 { y, ..at }, Settle { sideways, ..standing }));
        place.flatten().or_else(|| self.place_on_solids(at, standing))
    }

    /// Where a point settles.
    #[inline]
    pub fn settled_place(&mut self, at: Vec3) -> Option<Place> {
        if self.ground.imported.is_empty() {
            return self.place_near(at, self.walk.settling());
        }
        // A point that is right on a floor needs nobody to say which floor it meant.
        if self.walk.settle.is_none() {
            let slack = self.lattice.slack();
            let place = self.place_straight_under(at, [at.y - slack, at.y + slack]).or_else(|| {
                self.is_on_edge(at, self.lattice.units(at)).then(|| self.place_on_edge(at, None))?
            });
            if place.is_some() {
                return place;
            }
        }
        match self.footing(at) {
            None => self.place_near(at, self.walk.settling()),
            Some(footing) => self.settle_on_imported(at, footing),
        }
    }

    fn settle_on_imported(&mut self, at: Vec3, footing: Footing) -> Option<Place> {
        let settling = self.walk.settling();
        if let Some(place) = self.place_on_solids(at, Settle { sideways: 0.0, ..settling }) {
            return Some(place);
        }
        if let Some(y) = footing.height.filter(|_| footing.settles) {
            return self.place_near(Vec3 { y, ..at }, settling);
        }
        self.place_near(at, settling).or_else(|| {
            // Where Y is ignored, the cells round about tell what height was meant.
            let steps = [
                [1., 0.],
                [-1., 0.],
                [0., 1.],
                [0., -1.],
                [1., 1.],
                [1., -1.],
                [-1., 1.],
                [-1., -1.],
            ];
            steps.into_iter().filter(|_| footing.tolerance.is_infinite()).find_map(|[x, z]| {
                let y = self.footing(at + Vec3::new(x, 0.0, z) * settling.sideways)?.height?;
                self.place_near(Vec3 { y, ..at }, settling)
            })
        })
    }

    /// A point at the height that a grid which ignores Y gives it, unless a solid's top is nearer.
    #[inline]
    pub fn levelled(&self, at: Vec3) -> Vec3 {
        let Some(Footing { height: Some(y), tolerance: f32::INFINITY, .. }) = self.footing(at)
        else {
            return at;
        };
        if y == at.y || !self.ground.solids.has_any() {
            return Vec3 { y, ..at };
        }
        let (below, above) = self.ground.solids.surfaces(at, &Filter::new().ignoring_kinematic());
        let is_nearer = below.into_iter().chain(above).any(|top| top.distance() < (at.y - y).abs());
        if is_nearer { at } else { Vec3 { y, ..at } }
    }

    /// A point on the imported floor that it counts as standing on, if there is one.
    pub fn on_footing(&self, at: Vec3) -> Vec3 {
        let floor = self
            .footing(at)
            .and_then(|footing| footing.height.filter(|y| (y - at.y).abs() <= footing.tolerance));
        floor.map_or(at, |y| Vec3 { y, ..at })
    }

    /// Why imported ground refuses a straight walk between points that have settled, if it does.
    /// A point must start and end on its cells, and on layers must end within a step of its goal.
    #[inline]
    pub fn refuses_straight(&self, asked: [Vec3; 2], spots: &[Spot; 2]) -> Option<Status> {
        if self.ground.imported.is_empty() || !self.fit.is_point() {
            return None;
        }
        let near = 4.0 * self.lattice.unit() + 2.0 * f64::from(self.lattice.rounding(asked[0]));
        let moved = |end: usize| (spots[end].at - asked[end]).wide().with_y(0.0).length() > near;
        let off = |end: usize| {
            moved(end) && self.footing(asked[end]).is_some_and(|footing| footing.height.is_none())
        };
        let short = (spots[1].at.y - asked[1].y).abs() > self.fit.step
            && self.footing(asked[1]).is_some_and(|footing| footing.layered);
        off(0).then_some(Status::BadStart).or((off(1) || short).then_some(Status::BadGoal))
    }

    /// What to say of a straight walk that does not arrive.
    #[inline]
    pub fn stopped(&mut self, [from, to]: &[Spot; 2]) -> Status {
        if !self.ground.imported.any_unloaded() {
            return Status::Blocked;
        }
        let stride = self.stride(from.node, from.point, to.point);
        let Some([a, b]) = stride.wall else { return Status::Blocked };
        let share =
            (b - a).cross(a - from.point) as f64 / (b - a).cross(to.point - from.point) as f64;
        let [x, z] = self.lattice.plan(from.point.real().lerp(to.point.real(), share).into());
        let at = Vec3::new(x as f32, self.spot_in(stride.node, a).at.y, z as f32);
        let aside = self.walk.body.radius() + self.lattice.cell as f32;
        let around = Vec3::new(aside, self.fit.step, aside);
        let missing = self.ground.imported.unloaded_touches(Aabb::new(at - around, at + around));
        if missing { Status::NotLoaded } else { Status::Blocked }
    }
}
