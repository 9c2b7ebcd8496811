//! Moving a position along a route.

use underfoot::{Follower, Vec3};

use super::{UfPath, UfSegment};
use crate::bridge::{UfError, call, when};
use crate::values::{UfBool, UfVec3};

/// Moves a position along a route, toward each point in turn. It knows nothing of walls.
pub struct UfFollower(Follower);

/// How far a follower has come.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfFollowerInfo {
    /// The segment that it is on, until it arrives.
    pub segment: UfSegment,
    /// Which point it is heading for: 0 at first, and their number at the end.
    pub index: u32,
    /// Whether it has passed the last point.
    pub arrived: UfBool,
    /// Whether it stops at links, and has come to one.
    pub waiting: UfBool,
}

/// A follower that goes through some points, such as a patrol's, or through none yet. One that
/// stops at links waits there for `uf_follower_finish_segment`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_follower_new(
    points: *const UfVec3,
    count: usize,
    stopping_at_links: UfBool,
    follower: *mut *mut UfFollower,
) -> UfError {
    call(|| {
        let follower = made!(follower);
        let along = Follower::along(list!(points as Vec3, count).iter().copied())?;
        follower.set(UfFollower(when(along, stopping_at_links, Follower::stopping_at_links)))
    })
}

/// Starts on a copy of a path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_follower_follow(
    follower: *mut UfFollower,
    path: *const UfPath,
) -> UfError {
    call(|| {
        unique!(follower).0.follow(&shared!(path).0);
        Ok(())
    })
}

/// Moves from `position` by `distance` world units, or until it arrives or must wait.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_follower_step(
    follower: *mut UfFollower,
    position: UfVec3,
    distance: f32,
    next: *mut UfVec3,
) -> UfError {
    call(|| out!(next).set(unique!(follower).0.step(position, distance)?))
}

/// Counts the current segment as done and gives its end, unless it had arrived.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_follower_finish_segment(
    follower: *mut UfFollower,
    end: *mut UfVec3,
    found: *mut bool,
) -> UfError {
    call(|| {
        let (end, found) = (out!(end), out!(found));
        end.set_if(unique!(follower).0.finish_segment(), found)
    })
}

/// How far it has come.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_follower_info(
    follower: *const UfFollower,
    info: *mut UfFollowerInfo,
) -> UfError {
    call(|| {
        let follower = &shared!(follower).0;
        out!(info).set(UfFollowerInfo {
            segment: follower.segment().map(Into::into).unwrap_or_default(),
            index: follower.index() as u32,
            arrived: follower.has_arrived().into(),
            waiting: follower.is_waiting().into(),
        })
    })
}
