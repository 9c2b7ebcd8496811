//! Flow fields.

use underfoot::{FlowField, Space};

use super::path::UfSegmentKind;
use super::{UfGoal, UfPath, UfWalk};
use crate::bridge::{Frozen, UfError, call};
use crate::values::{UfStatus, UfVec3};
use crate::world::{UfSpace, now};

/// The way to a goal from every point near it, in the version of the world that it was made in. It
/// never changes.
pub struct UfFlowField(pub FlowField);

impl Frozen for UfFlowField {}

/// Where a flow field leads from one point.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfHeading {
    /// The level direction to go in, of length 1. It is zero at the goal.
    pub direction: UfVec3,
    /// The next corner, where that direction stops holding.
    pub next: UfVec3,
    /// How the way to that corner is covered.
    pub kind: UfSegmentKind,
    /// The cost of the whole way left.
    pub cost: f32,
}

/// Searches once for every point whose route to the goal costs at most `radius`, which may be
/// infinite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_flow_field(
    space: *const UfSpace,
    goal: *const UfGoal,
    radius: f32,
    walk: *const UfWalk,
    field: *mut *mut UfFlowField,
) -> UfError {
    call(|| {
        let field = made!(field);
        field.set(UfFlowField(now(space)?.flow_field(
            UfGoal::read(goal)?,
            radius,
            &options!(walk).get()?,
        )?))
    })
}

/// Complete, or why the goal did not settle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_flow_field_status(
    field: *const UfFlowField,
    status: *mut UfStatus,
) -> UfError {
    call(|| out!(status).set(frozen!(field).0.status()))
}

/// The direction and the cost left at a point, if the field has a way from there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_flow_field_heading(
    field: *const UfFlowField,
    at: UfVec3,
    heading: *mut UfHeading,
    found: *mut bool,
) -> UfError {
    call(|| {
        let way = frozen!(field).0.heading(at)?.map(|way| UfHeading {
            direction: way.direction().into(),
            next: way.next().into(),
            kind: way.kind().into(),
            cost: way.cost(),
        });
        out!(heading).set_if(way, out!(found))
    })
}

/// The whole way from a point, with no search. Beyond the radius its budget is spent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_flow_field_path(
    field: *const UfFlowField,
    from: UfVec3,
    path: *mut UfPath,
    status: *mut UfStatus,
) -> UfError {
    call(|| {
        let (status, mut path) = (out!(status), unique!(path));
        frozen!(field).0.path_into(from, &mut path.0)?;
        status.set(path.0.status())
    })
}
