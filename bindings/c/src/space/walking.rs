//! Moves and reachability, which need no path.

use underfoot::{Movement, Space};

use super::UfWalk;
use super::rays::ends;
use crate::bridge::{UfError, call};
use crate::effort::UfEffort;
use crate::values::{UfStatus, UfVec3};
use crate::world::{UfSpace, now};

/// Where a move along the ground ended.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfMovement {
    /// Complete if nothing was in the way, blocked if it met a wall or a ledge, or a bad start.
    pub status: UfStatus,
    /// Where the body's feet now are. After a bad start it is where they were given.
    pub position: UfVec3,
}

impl UfMovement {
    fn new(movement: Movement, from: UfVec3) -> Self {
        Self {
            status: movement.status().into(),
            position: movement.position().map_or(from, Into::into),
        }
    }
}

/// The place where two islands come closest.
// Plain `near` and `far` are macros in Windows's headers.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfGap {
    /// The standable point on the start's side.
    pub near_point: UfVec3,
    /// The standable point on the goal's side.
    pub far_point: UfVec3,
}

/// Whether the body gets there without turning in plan: complete, blocked, or a bad end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_straight_walk(
    space: *const UfSpace,
    from: UfVec3,
    to: UfVec3,
    walk: *const UfWalk,
    status: *mut UfStatus,
) -> UfError {
    call(|| out!(status).set(now(space)?.straight_walk(from, to, &options!(walk).get()?)?))
}

/// Moves the body over the ground toward `to`, whose height is ignored. At a wall or a ledge it
/// slides along.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_move_along_ground(
    space: *const UfSpace,
    from: UfVec3,
    to: UfVec3,
    walk: *const UfWalk,
    movement: *mut UfMovement,
) -> UfError {
    call(|| {
        let moved = now(space)?.move_along_ground(from, to, &options!(walk).get()?)?;
        out!(movement).set(UfMovement::new(moved, from))
    })
}

/// `uf_space_move_along_ground` for `count` bodies. In a large world it is faster than a call for
/// each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_moves_along_ground(
    space: *const UfSpace,
    from: *const UfVec3,
    to: *const UfVec3,
    count: usize,
    walk: *const UfWalk,
    effort: *const UfEffort,
    movements: *mut UfMovement,
) -> UfError {
    call(|| {
        let (movements, mut moves) = (buffer!(movements, count), spare!(Movement));
        let (ends, walk) = (ends(from, to, count)?, options!(walk).get()?);
        now(space)?.moves_along_ground(&ends, &walk, &mut moves, options!(effort).get())?;
        let starts = ends.iter().map(|&(from, _)| from.into());
        movements.fill(moves.iter().zip(starts).map(|(&moved, from)| UfMovement::new(moved, from)))
    })
}

/// Whether any route leads from one point to another: complete if so. For a prepared body it is a
/// look-up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_reachable(
    space: *const UfSpace,
    from: UfVec3,
    to: UfVec3,
    walk: *const UfWalk,
    status: *mut UfStatus,
) -> UfError {
    call(|| out!(status).set(now(space)?.reachable(from, to, &options!(walk).get()?)?))
}

/// Where the islands of two points come closest, if they are unreachable from each other. It goes
/// over both whole, so it suits tools and messages.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_closest_gap(
    space: *const UfSpace,
    from: UfVec3,
    to: UfVec3,
    walk: *const UfWalk,
    gap: *mut UfGap,
    found: *mut bool,
) -> UfError {
    call(|| {
        let closest = now(space)?.closest_gap(from, to, &options!(walk).get()?)?;
        let closest =
            closest.map(|gap| UfGap { near_point: gap.near().into(), far_point: gap.far().into() });
        out!(gap).set_if(closest, out!(found))
    })
}
