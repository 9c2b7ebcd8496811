//! Every question that a world answers.

use super::{FlowField, Gap, Movement, PathSearch, Sealed, Survey};
use crate::Effort;
use crate::cell::{CellField, CellPath, CellRange};
use crate::error::Result;
use crate::ground::Body;
use crate::path::{AsCellWalk, Frame};
use crate::path::{AsWalk, Goal, Path, Refusal, Status};
use crate::prop::{Filter, Hit};
use crate::{Aabb, Cell, Ray, Vec3};

/// The queries, for a [`World`](crate::World), a [`Snapshot`](crate::Snapshot) or any
/// [`geodata`](crate::geodata).
///
/// Points are in world units, and a body's position is the centre of its feet. Calls that move a
/// body take a [`Body`] or a [`Walk`](crate::Walk), and first settle their points as that says. They
/// report how they ended as a [`Status`].
///
/// The trait is sealed, so that it can gain queries.
///
/// # Errors
/// An `Err` never means that there is no way: that is a status. A body is *unusable* if a measure is
/// negative, NaN or over 1e6, its height is 0, its slope is over 90 degrees, its radius spans over
/// 256 bake cells or its jump over 1,024. A walk is unusable if its body is, a distance to settle by
/// is negative or NaN, or a cost is not finite or is over 1e6.
pub trait Space: Sealed {
    /// The body to ask with when there is no other. On imported ground it is a point with the
    /// largest step of the loaded grids, no limit of slope, and a height that fits between their
    /// storeys. Elsewhere it is [`Body::default`], with a step of at least one block among voxels.
    fn default_body(&self) -> Body {
        self.asker().ground.default_body()
    }

    /// Whether the body can stand at a point, give or take an eighth of its height up or down. On
    /// imported ground, that ground's own tolerance counts instead.
    ///
    /// # Errors
    /// The point is not finite, or the walk is [unusable](Space#errors).
    fn walkable(&self, at: impl Into<Vec3>, walk: &impl AsWalk) -> Result<bool> {
        self.asker().walkable(at.into(), &walk.as_walk())
    }

    /// Why the body cannot stand at a point, or `None` if it can.
    ///
    /// # Errors
    /// The point is not finite, or the walk is [unusable](Space#errors).
    fn why_not(&self, at: impl Into<Vec3>, walk: &impl AsWalk) -> Result<Option<Refusal>> {
        self.asker().why_not(at.into(), &walk.as_walk())
    }

    /// The first upward-facing surface at or under a point, kinematic props included.
    ///
    /// # Errors
    /// The point is not finite, or is in a sector that is not loaded.
    fn ground_below(&self, at: impl Into<Vec3>) -> Result<Option<Hit>> {
        self.ground_below_with(at, &Filter::new())
    }

    /// [`ground_below`](Self::ground_below) among what a filter lets count.
    ///
    /// # Errors
    /// As for [`Self::ground_below`].
    fn ground_below_with(&self, at: impl Into<Vec3>, filter: &Filter) -> Result<Option<Hit>> {
        self.asker().ground_below(at.into(), filter)
    }

    /// The upward-facing surface nearest in height over or under a point. A tie goes to the lower.
    ///
    /// # Errors
    /// The point is not finite, or is in a sector that is not loaded.
    fn nearest_floor(&self, at: impl Into<Vec3>) -> Result<Option<Hit>> {
        self.nearest_floor_with(at, &Filter::new())
    }

    /// [`nearest_floor`](Self::nearest_floor) among what a filter lets count.
    ///
    /// # Errors
    /// As for [`Self::nearest_floor`].
    fn nearest_floor_with(&self, at: impl Into<Vec3>, filter: &Filter) -> Result<Option<Hit>> {
        self.asker().nearest_floor(at.into(), filter)
    }

    /// The nearest point within so many world units, in 3D, at which the body can stand, whatever
    /// is between. A point that hovers over smooth standable ground comes straight down, even on a
    /// slope.
    ///
    /// # Errors
    /// As for [`Self::settle`], or `within` is negative or NaN.
    fn nearest_standable(
        &self,
        at: impl Into<Vec3>,
        within: f32,
        walk: &impl AsWalk,
    ) -> Result<Option<Vec3>> {
        self.asker().nearest(at.into(), within, &walk.as_walk())
    }

    /// Where a walking query would put a point: nearby, and never through a wall or a ceiling.
    ///
    /// # Errors
    /// The point is not finite, or the walk is [unusable](Space#errors).
    fn settle(&self, at: impl Into<Vec3>, walk: &impl AsWalk) -> Result<Option<Vec3>> {
        self.asker().settle(at.into(), &walk.as_walk())
    }

    /// Whether the body gets there without turning in plan: `Complete`, `Blocked`, or a bad end.
    ///
    /// # Errors
    /// A point is not finite, or the walk is [unusable](Space#errors).
    fn straight_walk(
        &self,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        walk: &impl AsWalk,
    ) -> Result<Status> {
        self.asker().straight(from.into(), to.into(), &walk.as_walk())
    }

    /// Moves the body over the ground toward `to`, whose height is ignored. At a wall or ledge it
    /// slides along, and it never goes further than it was asked to.
    ///
    /// # Errors
    /// A point is not finite, or the walk is [unusable](Space#errors).
    fn move_along_ground(
        &self,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        walk: &impl AsWalk,
    ) -> Result<Movement> {
        self.asker().move_along(from.into(), to.into(), &walk.as_walk())
    }

    /// Whether nothing that stops sight lies between two exact points. It is symmetric. A line that
    /// only grazes a solid is clear, and solids that touch seal the gap.
    ///
    /// # Errors
    /// An end is not finite or is past 1e9, or the answer depends on a sector that is not loaded.
    fn line_of_sight(&self, from: impl Into<Vec3>, to: impl Into<Vec3>) -> Result<bool> {
        self.line_of_sight_with(from, to, &Filter::new())
    }

    /// [`line_of_sight`](Self::line_of_sight) past what a filter lets count.
    ///
    /// # Errors
    /// As for [`Self::line_of_sight`].
    fn line_of_sight_with(
        &self,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        filter: &Filter,
    ) -> Result<bool> {
        self.asker().ground.line_of_sight(from.into(), to.into(), filter)
    }

    /// The first thing on a ray that stops bodies or sight.
    ///
    /// # Errors
    /// The ray is not finite, has no direction or has a negative length, or the answer depends on a
    /// sector that is not loaded.
    fn raycast(&self, ray: Ray) -> Result<Option<Hit>> {
        self.raycast_with(ray, &Filter::new())
    }

    /// The first thing on a ray that a filter lets count.
    ///
    /// # Errors
    /// As for [`Self::raycast`].
    fn raycast_with(&self, ray: Ray, filter: &Filter) -> Result<Option<Hit>> {
        self.asker().ground.ray(ray, filter)
    }

    /// Whether any route leads from one point to another: `Complete` if so. For a prepared body
    /// that forbids no area this is a look-up, or with links a walk over the islands that they
    /// join; otherwise it costs about twice the smaller side of a divide.
    ///
    /// # Errors
    /// A point is not finite, or the walk is [unusable](Space#errors).
    fn reachable(
        &self,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        walk: &impl AsWalk,
    ) -> Result<Status> {
        self.asker().reachable(from.into(), to.into(), &walk.as_walk())
    }

    /// Where the islands of two points come closest, if they are [`Status::Unreachable`] from each
    /// other. It goes over both islands whole, so it suits tools and messages, not every tick.
    ///
    /// # Errors
    /// A point is not finite, or the walk is [unusable](Space#errors).
    fn closest_gap(
        &self,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        walk: &impl AsWalk,
    ) -> Result<Option<Gap>> {
        self.asker().gap(from.into(), to.into(), &walk.as_walk())
    }

    /// A point within `radius` world units of `center`, in 3D, that the body can reach from there.
    /// A seed always gives the same point. `None` if `center` does not settle, or settles outside
    /// the radius.
    ///
    /// # Errors
    /// As for [`Self::settle`], or the radius is negative or NaN.
    fn random_point(
        &self,
        center: impl Into<Vec3>,
        radius: f32,
        seed: u64,
        walk: &impl AsWalk,
    ) -> Result<Option<Vec3>> {
        self.asker().random_point(center.into(), radius, seed, &walk.as_walk())
    }

    /// The way to a point or another [`Goal`], or why there is none.
    ///
    /// # Errors
    /// A point is not finite, the goal's distance is negative or NaN, or the walk is
    /// [unusable](Space#errors).
    fn path<'g>(
        &self,
        from: impl Into<Vec3>,
        to: impl Into<Goal<'g>>,
        walk: &impl AsWalk,
    ) -> Result<Path> {
        let mut path = Path::default();
        self.path_into(from, to, walk, &mut path)?;
        Ok(path)
    }

    /// [`path`](Self::path) into the memory of an earlier one. An error leaves that as it was.
    ///
    /// # Errors
    /// As for [`Self::path`].
    fn path_into<'g>(
        &self,
        from: impl Into<Vec3>,
        to: impl Into<Goal<'g>>,
        walk: &impl AsWalk,
        path: &mut Path,
    ) -> Result<()> {
        self.asker().path(from.into(), to.into(), &walk.as_walk(), path)
    }

    /// A search to run a little at a time. It keeps this version of the world until it is dropped.
    ///
    /// # Errors
    /// As for [`Self::path`].
    fn begin_path<'g>(
        &self,
        from: impl Into<Vec3>,
        to: impl Into<Goal<'g>>,
        walk: &impl AsWalk,
    ) -> Result<PathSearch> {
        PathSearch::begin(self.asker().ground, from.into(), to.into(), &walk.as_walk())
    }

    /// The way to a goal from every point whose route costs at most `radius`, which on plain ground
    /// is its length in world units. It may be infinite. One search serves any number of bodies.
    ///
    /// # Errors
    /// As for [`Self::path`], or the radius is negative or NaN.
    fn flow_field<'g>(
        &self,
        goal: impl Into<Goal<'g>>,
        radius: f32,
        walk: &impl AsWalk,
    ) -> Result<FlowField> {
        FlowField::new(self.asker(), goal.into(), radius, &walk.as_walk())
    }

    /// The same path with the points added that keep each segment within a step of the ground, and
    /// its length and cost measured along them.
    fn follow_ground(&self, path: &Path) -> Path {
        let mut followed = Path::default();
        self.follow_ground_into(path, &mut followed);
        followed
    }

    /// [`follow_ground`](Self::follow_ground) into the memory of an earlier path.
    fn follow_ground_into(&self, path: &Path, followed: &mut Path) {
        self.asker().follow_ground(path, followed);
    }

    /// Whether a path found in any version of this world can be walked in this one. Between its ends
    /// and links that is judged in plan, so the heights of its points may be out of date.
    fn is_valid(&self, path: &Path) -> bool {
        path.is_undisturbed(self.asker().ground) || self.asker().rates_along(path).is_some()
    }

    /// Replaces `paths` with a path for each start and goal, reusing their memory.
    ///
    /// # Errors
    /// As for [`Self::path`], naming the first bad item, or it was cancelled.
    fn paths(
        &self,
        ends: &[(Vec3, Vec3)],
        walk: &impl AsWalk,
        paths: &mut Vec<Path>,
        effort: Effort,
    ) -> Result<()> {
        let walk = walk.as_walk();
        self.asker().batch(ends, paths, effort, |asker, &(from, to), path| {
            asker.path(from, to.into(), &walk, path)
        })
    }

    /// Replaces `moves` with what [`move_along_ground`](Self::move_along_ground) gives for each
    /// start and end. For bodies spread over a large world it is faster than a call for each.
    ///
    /// # Errors
    /// As for [`Self::move_along_ground`], naming the first bad item, or it was cancelled.
    fn moves_along_ground(
        &self,
        ends: &[(Vec3, Vec3)],
        walk: &impl AsWalk,
        moves: &mut Vec<Movement>,
        effort: Effort,
    ) -> Result<()> {
        self.asker().moves_along(ends, &walk.as_walk(), moves, effort)
    }

    /// Replaces `visible` with whether each pair of points see each other.
    ///
    /// # Errors
    /// As for [`Self::line_of_sight`], naming the first bad item, or it was cancelled.
    fn lines_of_sight(
        &self,
        ends: &[(Vec3, Vec3)],
        filter: &Filter,
        visible: &mut Vec<bool>,
        effort: Effort,
    ) -> Result<()> {
        self.asker().batch(ends, visible, effort, |asker, &(from, to), visible| {
            asker.ground.line_of_sight(from, to, filter).map(|answer| *visible = answer)
        })
    }

    /// Replaces `hits` with what each ray hits first.
    ///
    /// # Errors
    /// As for [`Self::raycast`], naming the first bad item, or it was cancelled.
    fn raycast_many(
        &self,
        rays: &[Ray],
        filter: &Filter,
        hits: &mut Vec<Option<Hit>>,
        effort: Effort,
    ) -> Result<()> {
        self.asker().batch(rays, hits, effort, |asker, &ray, hit| {
            asker.ground.ray(ray, filter).map(|answer| *hit = answer)
        })
    }

    /// The cheapest path of cells across the floors, or through the air for [`Moves::fly`].
    ///
    /// A world's cells are those of its [`CellGrid`]; or else its voxels, if it has any kind of
    /// block; or else cubes as wide as the bake's columns. A floor stands for the cell that a body's
    /// feet are in there, which on voxels is the empty one.
    ///
    /// # Errors
    /// The moves are hex or have a size or a cost that is not usable, or the body is
    /// [unusable](Space#errors). Flight is refused over imported ground other than a cell grid, and
    /// in a box of over 2^30 cells.
    ///
    /// [`Moves::fly`]: crate::cell::Moves::fly
    /// [`CellGrid`]: crate::cell::CellGrid
    fn cell_path(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        walk: &impl AsCellWalk,
    ) -> Result<CellPath> {
        self.cell_path_to_nearest(from, &[to.into()], walk)
    }

    /// [`cell_path`](Self::cell_path) into the memory of an earlier one.
    ///
    /// # Errors
    /// As for [`Self::cell_path`].
    fn cell_path_into(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        walk: &impl AsCellWalk,
        path: &mut CellPath,
    ) -> Result<()> {
        self.cell_path_to_nearest_into(from, &[to.into()], walk, path)
    }

    /// The [`cell_path`](Self::cell_path) to whichever goal is cheapest to reach, and of those the
    /// first.
    ///
    /// # Errors
    /// As for [`Self::cell_path`].
    fn cell_path_to_nearest(
        &self,
        from: impl Into<Cell>,
        goals: &[Cell],
        walk: &impl AsCellWalk,
    ) -> Result<CellPath> {
        let mut path = CellPath::default();
        self.cell_path_to_nearest_into(from, goals, walk, &mut path).map(|()| path)
    }

    /// [`cell_path_to_nearest`](Self::cell_path_to_nearest) into the memory of an earlier path.
    ///
    /// # Errors
    /// As for [`Self::cell_path`].
    fn cell_path_to_nearest_into(
        &self,
        from: impl Into<Cell>,
        goals: &[Cell],
        walk: &impl AsCellWalk,
        path: &mut CellPath,
    ) -> Result<()> {
        self.asker().cell_path(from.into(), goals, walk.gait(), path)
    }

    /// Whether any [`cell_path`](Self::cell_path) joins two cells: `Complete` if so.
    ///
    /// Islands are joined up as far as each question needs, and after that it is a look-up until the
    /// next edit. It takes a search only with listed cells, a wide unit or one-way exits.
    ///
    /// # Errors
    /// As for [`Self::cell_path`].
    fn cell_reachable(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        walk: &impl AsCellWalk,
    ) -> Result<Status> {
        self.asker().cell_reachable(from.into(), to.into(), walk.gait())
    }

    /// The cells that a unit can get to for at most `max_cost`, with the path to each. That is in
    /// cells of length, as [`CellPath::cost`] counts them, and may be infinite.
    ///
    /// # Errors
    /// As for [`Self::cell_path`], or `max_cost` is negative or NaN.
    fn cell_range(
        &self,
        from: impl Into<Cell>,
        max_cost: f32,
        walk: &impl AsCellWalk,
    ) -> Result<CellRange> {
        let mut range = CellRange::default();
        self.cell_range_into(from, max_cost, walk, &mut range).map(|()| range)
    }

    /// [`cell_range`](Self::cell_range) into the memory of an earlier one.
    ///
    /// # Errors
    /// As for [`Self::cell_range`].
    fn cell_range_into(
        &self,
        from: impl Into<Cell>,
        max_cost: f32,
        walk: &impl AsCellWalk,
        range: &mut CellRange,
    ) -> Result<()> {
        self.asker().cell_range(from.into(), max_cost, walk.gait(), range)
    }

    /// The cost and the way to the nearest source, for every cell from which that costs at most
    /// `max_cost`, which is as for [`cell_range`](Self::cell_range).
    ///
    /// # Errors
    /// As for [`Self::cell_range`].
    fn cell_field(
        &self,
        sources: &[Cell],
        max_cost: f32,
        walk: &impl AsCellWalk,
    ) -> Result<CellField> {
        let mut field = CellField::default();
        self.cell_field_into(sources, max_cost, walk, &mut field).map(|()| field)
    }

    /// [`cell_field`](Self::cell_field) into the memory of an earlier one.
    ///
    /// # Errors
    /// As for [`Self::cell_range`].
    fn cell_field_into(
        &self,
        sources: &[Cell],
        max_cost: f32,
        walk: &impl AsCellWalk,
        field: &mut CellField,
    ) -> Result<()> {
        self.asker().cell_field(sources, max_cost, walk.gait(), field)
    }

    /// The cell of the floor that a body with its feet at a point stands on or would drop to, if it
    /// can stand there. In flight it is the cell that holds the point.
    ///
    /// # Errors
    /// As for [`Self::cell_path`], or the point is not finite.
    fn cell_under(&self, at: impl Into<Vec3>, walk: &impl AsCellWalk) -> Result<Option<Cell>> {
        self.asker().cell_under(at.into(), walk.gait())
    }

    /// The point on the ground in the middle of a cell, if the body can stand there. In flight it is
    /// the cell's centre.
    ///
    /// # Errors
    /// As for [`Self::cell_path`].
    fn cell_point(&self, cell: impl Into<Cell>, walk: &impl AsCellWalk) -> Result<Option<Vec3>> {
        self.asker().cell_point(cell.into(), walk.gait())
    }

    /// The box of one of the world's cells, in world units.
    fn cell_bounds(&self, cell: impl Into<Cell>) -> Aabb {
        Frame::of(self.asker().ground).bounds(cell.into())
    }

    /// Everywhere that a body can stand, by island, for reports and pictures.
    ///
    /// # Errors
    /// The body is [unusable](Space#errors), or it was cancelled.
    fn survey(&self, body: &Body, effort: Effort) -> Result<Survey> {
        Survey::of(self.asker().ground, body, effort)
    }
}
