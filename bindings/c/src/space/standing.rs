//! Where a body can stand, and why not.

use std::ffi::c_char;

use underfoot::{Refusal, Space};

use super::UfWalk;
use crate::bridge::{UfError, call};
use crate::effort::UfEffort;
use crate::values::{UfAabb, UfVec3};
use crate::world::{UfSpace, now};

/// The rule that keeps a body from standing at a point.
#[repr(u32)]
#[derive(Clone, Copy, Default, PartialEq)]
pub enum UfRule {
    /// There is none: it can stand there.
    #[default]
    None,
    /// There is no ground under the point.
    Outside,
    /// The point is inside something solid.
    InsideSolid,
    /// The point is too far above the ground, by the measured height.
    InAir,
    /// The measured slope is over the limit, both in degrees.
    TooSteep,
    /// The measured headroom is under the body's height.
    LowCeiling,
    /// The measured distance to a wall is under the body's radius.
    NearWall,
    /// The measured distance to a ledge is under the body's radius.
    NearLedge,
    /// The walk forbids the ground's area, whose number is the measure.
    Forbidden,
    /// The ground is a kinematic prop, which has no floors.
    Kinematic,
    /// The point is in a sector that is not loaded.
    NotLoaded,
}

/// Why a body cannot stand at a point.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfRefusal {
    /// The rule.
    pub rule: UfRule,
    /// What was measured, if the rule says so.
    pub measured: f32,
    /// The body's limit on that.
    pub limit: f32,
}

impl From<Option<Refusal>> for UfRefusal {
    fn from(refusal: Option<Refusal>) -> Self {
        let (rule, measured, limit) = match refusal {
            None => (UfRule::None, 0.0, 0.0),
            Some(Refusal::InsideSolid) => (UfRule::InsideSolid, 0.0, 0.0),
            Some(Refusal::InAir { height, .. }) => (UfRule::InAir, height, 0.0),
            Some(Refusal::TooSteep { slope, limit, .. }) => (UfRule::TooSteep, slope, limit),
            Some(Refusal::LowCeiling { headroom, needs, .. }) => {
                (UfRule::LowCeiling, headroom, needs)
            }
            Some(Refusal::NearWall { distance, needs, .. }) => (UfRule::NearWall, distance, needs),
            Some(Refusal::NearLedge { distance, needs, .. }) => {
                (UfRule::NearLedge, distance, needs)
            }
            Some(Refusal::Forbidden { area, .. }) => (UfRule::Forbidden, area.index().into(), 0.0),
            Some(Refusal::Kinematic) => (UfRule::Kinematic, 0.0, 0.0),
            Some(Refusal::NotLoaded) => (UfRule::NotLoaded, 0.0, 0.0),
            Some(_) => (UfRule::Outside, 0.0, 0.0),
        };
        Self { rule, measured, limit }
    }
}

/// Ground that a body can cross freely, and cannot leave.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfIsland {
    /// The area in plan over which the body's centre can move, in square world units.
    pub plan_area: f32,
    /// A box round it.
    pub bounds: UfAabb,
    /// A standable point on it.
    pub point: UfVec3,
}

/// Whether the body can stand at a point, give or take an eighth of its height up or down.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_walkable(
    space: *const UfSpace,
    at: UfVec3,
    walk: *const UfWalk,
    walkable: *mut bool,
) -> UfError {
    call(|| out!(walkable).set(now(space)?.walkable(at, &options!(walk).get()?)?))
}

/// Why the body cannot stand at a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_why_not(
    space: *const UfSpace,
    at: UfVec3,
    walk: *const UfWalk,
    refusal: *mut UfRefusal,
) -> UfError {
    call(|| out!(refusal).set(now(space)?.why_not(at, &options!(walk).get()?)?))
}

/// The same as a sentence for people, which is empty if the body can stand there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_why_not_text(
    space: *const UfSpace,
    at: UfVec3,
    walk: *const UfWalk,
    text: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        let refusal = now(space)?.why_not(at, &options!(walk).get()?)?;
        buffer!(text, capacity, count)
            .write(&refusal.map_or_else(String::new, |why| why.to_string()))
    })
}

/// Where a walking query would put a point: nearby, and never through a wall or a ceiling.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_settle(
    space: *const UfSpace,
    at: UfVec3,
    walk: *const UfWalk,
    point: *mut UfVec3,
    found: *mut bool,
) -> UfError {
    call(|| out!(point).set_if(now(space)?.settle(at, &options!(walk).get()?)?, out!(found)))
}

/// The nearest point within a distance at which the body can stand, whatever is between.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_nearest_standable(
    space: *const UfSpace,
    at: UfVec3,
    within: f32,
    walk: *const UfWalk,
    point: *mut UfVec3,
    found: *mut bool,
) -> UfError {
    call(|| {
        let nearest = now(space)?.nearest_standable(at, within, &options!(walk).get()?)?;
        out!(point).set_if(nearest, out!(found))
    })
}

/// A point within `radius` of `center` that the body can reach from there. A seed always gives the
/// same one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_random_point(
    space: *const UfSpace,
    center: UfVec3,
    radius: f32,
    seed: u64,
    walk: *const UfWalk,
    point: *mut UfVec3,
    found: *mut bool,
) -> UfError {
    call(|| {
        let chosen = now(space)?.random_point(center, radius, seed, &options!(walk).get()?)?;
        out!(point).set_if(chosen, out!(found))
    })
}

/// Everywhere that the walk's body can stand, largest first. It goes over the whole world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_islands(
    space: *const UfSpace,
    walk: *const UfWalk,
    effort: *const UfEffort,
    islands: *mut UfIsland,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        let survey = now(space)?.survey(&options!(walk).body(), options!(effort).get())?;
        buffer!(islands, capacity, count).fill(survey.islands().iter().map(|island| UfIsland {
            plan_area: island.plan_area(),
            bounds: island.bounds().into(),
            point: island.point().into(),
        }))
    })
}
