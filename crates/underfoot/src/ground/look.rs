//! Rays, sight and heights over a world's own solids and its sectors together.

use glam::Vec3Swizzles;
use smallvec::{SmallVec, smallvec};

use super::imported::{Kind, Sector, clip};
use super::{Body, Ground};
use crate::error::Result;
use crate::prop::{Filter, Hit, Sight, Solids, Stopping, Together};
use crate::{Aabb, Error, ErrorKind, Ray, Traits, Vec3};

fn not_loaded(sector: &Sector) -> Error {
    Error::new(ErrorKind::NotLoaded, format!("sector {:?} is not loaded", sector.name))
}

impl Ground {
    /// Whether nothing hides one point from the other.
    #[inline]
    pub fn line_of_sight(&self, from: Vec3, to: Vec3, filter: &Filter) -> Result<bool> {
        let own = self.solids.sight(from, to, filter)?;
        if own == Sight::Hidden || self.imported.is_empty() {
            return Ok(own != Sight::Hidden);
        }
        let mut grazed = (own == Sight::Grazing).then_some([from, to]);
        if self.solids.has_any()
            && let Some(from) = self.off_the_floor(from)
            && let Some(to) = self.off_the_floor(to)
        {
            match self.solids.sight(from, to, filter)? {
                Sight::Hidden => return Ok(false),
                Sight::Grazing => grazed = Some([from, to]),
                Sight::Open => {}
            }
        }
        let ends = if from.to_array() <= to.to_array() { [from, to] } else { [to, from] };
        let (start, way) = (ends[0].wide(), ends[1].wide() - ends[0].wide());
        let mut clear = Ok(true);
        self.imported.along(start, way, 1.0, |sector| {
            clear = self.imported.sight_in(sector, ends, filter);
            if clear == Ok(true) { 1.0 } else { -1.0 }
        });
        if !clear? || grazed.is_some_and(|ends| self.is_sealed_with_sectors(ends, filter)) {
            return Ok(false);
        }
        self.all_loaded(start, way, 1.0, filter).map(|()| true)
    }

    /// Whether a line that is clear of the world's own solids, and of each sector's, passes where
    /// the two touch.
    #[cold]
    fn is_sealed_with_sectors(&self, [from, to]: [Vec3; 2], filter: &Filter) -> bool {
        let theirs = filter.for_other_world();
        let (sieve, ends) = (filter.or(Stopping::Sight), [from, to].map(Vec3::wide));
        let mut solids: SmallVec<[_; 8]> = smallvec![(&self.solids, sieve)];
        let mut boxes = SmallVec::<[_; 32]>::new();
        self.imported.along(ends[0], ends[1] - ends[0], 1.0, |sector| {
            match sector.source.as_ref().map(|source| (source.solids(), &source.kind)) {
                Some((Some(own), _)) => solids.push((own, theirs.or(Stopping::Sight))),
                Some((None, Kind::Grid(grid))) => {
                    let cells = grid.cells_touching(ends.map(|end| end.xz()));
                    let walls =
                        cells.filter(|&it| grid.filling(it).is_some_and(|it| sieve.takes(it)));
                    boxes.extend(walls.map(|cell| {
                        let Aabb { min, max } = grid.plan_of(cell);
                        let middle = min.wide().midpoint(max.wide()).xz();
                        let [low, high] = self.imported.wall_heights(sector, middle);
                        // No taller than is needed, which keeps the faces precise.
                        let low = low.max(ends[0].y.min(ends[1].y) - 1.0);
                        let high = high.min(ends[0].y.max(ends[1].y) + 1.0).max(low);
                        (min.wide().with_y(low), max.wide().with_y(high))
                    }));
                }
                _ => {}
            }
            1.0
        });
        (solids.len() > 1 || !boxes.is_empty())
            && !Together { solids: &solids, boxes: &boxes }.lets_graze(from, to)
    }

    /// Just over a point that is right on imported ground, so that no line passes between that
    /// ground and what stands on it.
    fn off_the_floor(&self, at: Vec3) -> Option<Vec3> {
        let (floor, rounding) =
            (self.imported.footing(at)?.height?, 4.0 * f32::EPSILON * at.y.abs());
        ((at.y - floor).abs() <= rounding)
            .then(|| Vec3 { y: floor + self.lattice.slack().max(rounding), ..at })
    }

    /// The closest hit. Of equally close ones the world's own solids win, then the oldest sector.
    #[inline]
    pub fn ray(&self, ray: Ray, filter: &Filter) -> Result<Option<Hit>> {
        let own = self.solids.ray(ray, filter)?;
        if self.imported.is_empty() { Ok(own) } else { self.ray_on_sectors(ray, filter, own) }
    }

    fn ray_on_sectors(&self, ray: Ray, filter: &Filter, own: Option<Hit>) -> Result<Option<Hit>> {
        let (from, way) = (ray.origin().wide(), ray.direction().wide().normalize());
        let reach = |best: Option<Hit>| best.map_or(ray.max_distance(), |hit| hit.distance());
        let (mut best, mut order, mut failure) = (own, None, Ok(()));
        self.imported.along(from, way, reach(best).into(), |sector| {
            match self.imported.ray_in(sector, ray.up_to(reach(best)), filter) {
                Ok(Some(hit))
                    if best.is_none()
                        || (hit.distance(), Some(sector.order)) < (reach(best), order) =>
                {
                    (best, order) = (Some(hit), Some(sector.order));
                }
                Ok(_) => {}
                Err(error) => failure = Err(error),
            }
            reach(best).into()
        });
        failure.and(self.all_loaded(from, way, reach(best).into(), filter)).map(|()| best)
    }

    /// Refuses a line that runs through a sector that is not loaded.
    fn all_loaded(
        &self,
        from: glam::DVec3,
        way: glam::DVec3,
        reach: f64,
        filter: &Filter,
    ) -> Result<()> {
        let mut missing = None;
        if self.imported.any_unloaded() && !filter.passes_unloaded() {
            self.imported.along(from, way, reach, |sector| {
                let (min, max) = (sector.bounds.min.wide(), sector.bounds.max.wide());
                let enters = |[start, end]: [f64; 2]| start < reach && end > 0.0;
                if sector.source.is_none() && clip(from, way, [min, max]).is_some_and(enters) {
                    missing = Some(sector);
                }
                if missing.is_some() { -1.0 } else { reach }
            });
        }
        missing.map_or(Ok(()), |sector| Err(not_loaded(sector)))
    }

    /// Refuses a point whose ground is in a sector that is not loaded.
    pub fn loaded_at(&self, at: Vec3, filter: &Filter) -> Result<Vec3> {
        let missing = !filter.passes_unloaded() && self.imported.is_unloaded_at(at);
        let sector = if missing { self.imported.answering(at) } else { None };
        sector.map_or(Ok(at), |sector| Err(not_loaded(sector)))
    }

    /// The nearest exposed top at or below a point, and the nearest above it. Of the sectors, only
    /// the point's owner answers.
    pub fn surfaces(&self, at: Vec3, filter: &Filter) -> (Option<Hit>, Option<Hit>) {
        self.with_owners(at, filter, self.solids.surfaces(at, filter))
    }

    /// The first half of [`Self::surfaces`].
    pub fn surface_below(&self, at: Vec3, filter: &Filter) -> Option<Hit> {
        self.with_owners(at, filter, (self.solids.surface_below(at, filter), None)).0
    }

    fn with_owners(
        &self,
        at: Vec3,
        filter: &Filter,
        (mut below, mut above): (Option<Hit>, Option<Hit>),
    ) -> (Option<Hit>, Option<Hit>) {
        let Some(source) = self.imported.answering(at).and_then(|sector| sector.source.as_ref())
        else {
            return (below, above);
        };
        if let Kind::Baked(ground) = &source.kind {
            let [own, theirs] =
                [(&self.solids, filter), (&ground.solids, &filter.for_other_world())];
            let [below, above] = [(below, -1.0), (above, 1.0)].map(|(first, heading)| {
                let ours = first.and_then(|_| self.exposed_top(at, heading, own, theirs));
                let other = self.exposed_top(at, heading, theirs, own).map(Hit::without_prop);
                ours.into_iter().chain(other).min_by(|a, b| a.distance().total_cmp(&b.distance()))
            });
            return (below, above);
        }
        let mut offer = |hit: Hit| {
            let point = hit.point();
            let is_below = point.y <= at.y + 2.0 * at.y.abs() * f32::EPSILON;
            let best = if is_below { &mut below } else { &mut above };
            let air = Vec3 { y: point.y + self.lattice.slack(), ..point };
            if best.is_none_or(|best| hit.distance() < best.distance())
                && !self.solids.inside(air, filter)
            {
                *best = Some(hit);
            }
        };
        if filter.or(Stopping::Bodies).takes(Traits::SOLID) {
            source.floors(at, &mut offer);
        }
        (below, above)
    }

    /// The first top of some solids, down or up by `heading`, that others do not bury.
    fn exposed_top(
        &self,
        at: Vec3,
        heading: f32,
        (solids, filter): (&Solids, &Filter),
        (others, their_filter): (&Solids, &Filter),
    ) -> Option<Hit> {
        let first = if heading < 0.0 { Solids::surface_below } else { Solids::surface_above };
        let mut from = at;
        loop {
            let hit = first(solids, from, filter)?;
            let y = hit.point().y;
            let past = self.lattice.slack().max(8.0 * y.abs() * f32::EPSILON);
            if !others.inside(Vec3 { y: y + past, ..at }, their_filter) {
                return Some(if from == at { hit } else { hit.with_distance((y - at.y).abs()) });
            }
            from.y = heading * ((heading * y).max(heading * from.y) + past);
        }
    }

    /// Whether a point is inside a solid or a wall.
    pub fn inside(&self, at: Vec3, filter: &Filter) -> bool {
        let mut inside = self.solids.inside(at, filter);
        self.imported.touching(Aabb::new(at, at), |sector| {
            inside |= match sector.source.as_ref().map(|source| &source.kind) {
                Some(Kind::Baked(ground)) => ground.solids.inside(at, &filter.for_other_world()),
                Some(Kind::Grid(grid)) => {
                    let (plan, y) = (at.wide().xz(), f64::from(at.y));
                    let [low, high] = self.imported.wall_heights(sector, plan);
                    let filling = grid.filling(grid.cell_at(plan)).filter(|_| low < y && y < high);
                    filling.is_some_and(|traits| filter.or(Stopping::Bodies).takes(traits))
                }
                _ => false,
            }
        });
        inside
    }

    /// A point that goes wherever the loaded grids and navmeshes lead. Without any it is a person,
    /// with a step of at least a block among voxels.
    pub fn default_body(&self) -> Body {
        let (person, voxels) = (Body::default(), &self.solids.voxels);
        // A level's sectors have its blocks, and their world only the kinds.
        let has_blocks =
            !voxels.is_empty() || voxels.palette().len() > 0 && !self.imported.is_empty();
        let step = person.max_step().max(if has_blocks { voxels.block_size() } else { 0.0 });
        self.body_for_imported().unwrap_or(person.step(step))
    }

    fn body_for_imported(&self) -> Option<Body> {
        let person = Body::default();
        let (mut step, mut height, mut imported) = (None::<f32>, person.height(), false);
        for source in self.imported.all().into_iter().filter_map(|sector| sector.source.as_ref()) {
            match &source.kind {
                Kind::Grid(grid) => {
                    step = Some(step.map_or(grid.step(), |step| step.max(grid.step())));
                    height = height.min(grid.clearance);
                }
                Kind::Navmesh(_) if self.imported.lone().is_some() => {}
                // Under a ramp there is less room than anywhere that was measured.
                Kind::Navmesh(polygons) if polygons.clearance() < height => height = 0.0,
                Kind::Navmesh(_) => {}
                Kind::Baked(_) => continue,
            }
            imported = true;
        }
        let point = Body::new(0.0, height.max(self.lattice.cell_height));
        imported.then(|| point.step(step.unwrap_or(person.max_step())).slope(90.0))
    }
}
