//! Paths, and searches that are spread over frames.

use underfoot::{Goal, Path, PathSearch, Segment, SegmentKind, Space, Vec3};

use super::UfWalk;
use super::standing::UfRefusal;
use crate::bridge::{Result, UfError, call, init, invalid};
use crate::values::{UfStatus, UfVec3, index_or_none};
use crate::world::{UfLinkId, UfLinkTag, UfSpace, now};

/// Where a path should end. Unlike other options, it cannot be NULL.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UfGoal {
    /// The size of this struct, which its init function sets.
    pub struct_size: u32,
    /// The point.
    pub point: UfVec3,
    /// Unless it is 0, anywhere this near the point will do, and that need not be standable.
    pub within: f32,
    /// Unless it is NULL, whichever of these is cheapest to reach, in place of the point.
    pub nearest_of: *const UfVec3,
    /// How many those are.
    pub count: usize,
}

impl Default for UfGoal {
    fn default() -> Self {
        let (point, nearest_of) = (UfVec3::default(), std::ptr::null());
        Self { struct_size: 0, point, within: 0.0, nearest_of, count: 0 }
    }
}

impl UfGoal {
    pub unsafe fn read<'a>(goal: *const Self) -> Result<Goal<'a>> {
        if goal.is_null() {
            return Err(invalid("goal is NULL".into()));
        }
        let Self { point, within, nearest_of, count, .. } = options!(goal);
        match (nearest_of.is_null() && count == 0, within == 0.0) {
            (true, true) => Ok(point.into()),
            (true, false) => Ok(Goal::within(point, within)),
            (false, true) => Ok(Goal::nearest_of(list!(nearest_of as Vec3, count))),
            (false, false) => Err(invalid("a goal cannot have both within and nearest_of".into())),
        }
    }
}

/// The way to a goal, or why there is none. Keep one and fill it again, and searches allocate
/// nothing.
pub struct UfPath(pub Path);

/// A search under way. It keeps its version of the world in memory, and freeing it cancels it.
pub struct UfPathSearch(PathSearch);

/// What a search found.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfPathInfo {
    /// The steps that it took, as a budget counts them.
    pub steps: u64,
    /// How it ended.
    pub status: UfStatus,
    /// How many points the path has. There are none unless it is complete or partial.
    pub point_count: u32,
    /// The length along those, in world units.
    pub length: f32,
    /// The length with each stretch multiplied by its ground's cost, and each link's cost in place
    /// of its length.
    pub cost: f32,
    /// Which of several goals it leads to or toward, or -1 if it has no points.
    pub goal_index: i32,
    /// For a bad start or goal, why the body cannot stand there.
    pub refusal: UfRefusal,
}

/// How a body gets from one point of a path to the next.
#[repr(u32)]
#[derive(Clone, Copy, Default, PartialEq)]
pub enum UfSegmentKind {
    /// Over the ground.
    #[default]
    Walk,
    /// Off a ledge.
    Drop,
    /// Over a gap.
    Jump,
    /// Along climbable blocks.
    Climb,
    /// By a link that was placed by hand.
    Link,
}

/// The stretch between two points of a path.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfSegment {
    /// The link, or 0 if it is not one.
    pub link: UfLinkId,
    /// How it is covered.
    pub kind: UfSegmentKind,
    /// The link's tag.
    pub tag: UfLinkTag,
    /// The game's own number for the link.
    pub number: u32,
    /// Where it starts, on the ground.
    pub from: UfVec3,
    /// Where it ends, on the ground.
    pub to: UfVec3,
}

impl From<SegmentKind> for UfSegmentKind {
    fn from(kind: SegmentKind) -> Self {
        match kind {
            SegmentKind::Walk => Self::Walk,
            SegmentKind::Drop { .. } => Self::Drop,
            SegmentKind::Jump { .. } => Self::Jump,
            SegmentKind::Climb { .. } => Self::Climb,
            _ => Self::Link,
        }
    }
}

impl From<Segment> for UfSegment {
    fn from(segment: Segment) -> Self {
        let (from, to) = (segment.from().into(), segment.to().into());
        let plain = Self { kind: segment.kind().into(), from, to, ..Self::default() };
        let SegmentKind::Link { id, tag, number, .. } = segment.kind() else { return plain };
        Self { link: id.to_bits(), tag: tag.into(), number, ..plain }
    }
}

/// Makes it the plain point at the origin. `size` is `sizeof(UfGoal)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_goal_init(options: *mut UfGoal, size: usize) -> UfError {
    init(options, size)
}

/// An empty path, for searches to fill.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_path_new(path: *mut *mut UfPath) -> UfError {
    call(|| made!(path).set(UfPath(Path::default())))
}

/// Its status and its measures.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_path_info(path: *const UfPath, info: *mut UfPathInfo) -> UfError {
    call(|| {
        let path = &shared!(path).0;
        out!(info).set(UfPathInfo {
            steps: path.steps(),
            status: path.status().into(),
            point_count: path.points().len() as u32,
            length: path.length(),
            cost: path.cost(),
            goal_index: index_or_none(path.goal_index()),
            refusal: path.refusal().into(),
        })
    })
}

/// The settled start, each corner and the end, on the ground. Between them that may rise and fall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_path_points(
    path: *const UfPath,
    points: *mut UfVec3,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| buffer!(points, capacity, count).copy(shared!(path).0.points()))
}

/// The stretch from each point to the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_path_segments(
    path: *const UfPath,
    segments: *mut UfSegment,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| buffer!(segments, capacity, count).fill(shared!(path).0.segments()))
}

/// Finds the way to a goal, or why there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_path(
    space: *const UfSpace,
    from: UfVec3,
    goal: *const UfGoal,
    walk: *const UfWalk,
    path: *mut UfPath,
    status: *mut UfStatus,
) -> UfError {
    call(|| {
        let (status, mut path) = (out!(status), unique!(path));
        now(space)?.path_into(from, UfGoal::read(goal)?, &options!(walk).get()?, &mut path.0)?;
        status.set(path.0.status())
    })
}

/// Fills another path with this one and the points that keep each segment within a step of the
/// ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_follow_ground(
    space: *const UfSpace,
    path: *const UfPath,
    followed: *mut UfPath,
) -> UfError {
    call(|| {
        now(space)?.follow_ground_into(&shared!(path).0, &mut unique!(followed).0);
        Ok(())
    })
}

/// Whether a path that was found in any version of this world can be walked in this one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_is_valid(
    space: *const UfSpace,
    path: *const UfPath,
    valid: *mut bool,
) -> UfError {
    call(|| out!(valid).set(now(space)?.is_valid(&shared!(path).0)))
}

/// Starts a search to run a little at a time. It finds the path that one call would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_begin_path(
    space: *const UfSpace,
    from: UfVec3,
    goal: *const UfGoal,
    walk: *const UfWalk,
    search: *mut *mut UfPathSearch,
) -> UfError {
    call(|| {
        let search = made!(search);
        search.set(UfPathSearch(now(space)?.begin_path(
            from,
            UfGoal::read(goal)?,
            &options!(walk).get()?,
        )?))
    })
}

/// Takes up to `steps` more steps, and fills `path` with the result so far. The status is that of a
/// spent budget until the search has ended.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_path_search_resume(
    search: *mut UfPathSearch,
    steps: u64,
    path: *mut UfPath,
    status: *mut UfStatus,
) -> UfError {
    call(|| {
        let (status, mut search, mut path) = (out!(status), unique!(search), unique!(path));
        status.set(search.0.resume(steps))?;
        path.0.clone_from(search.0.path());
        Ok(())
    })
}
