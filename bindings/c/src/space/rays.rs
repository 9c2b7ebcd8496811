//! Rays, sight and heights.

use underfoot::prop::{Hit, PropId};
use underfoot::{Ray, Space, Vec3};

use super::UfFilter;
use crate::bridge::{Result, Spare, UfError, call};
use crate::effort::UfEffort;
use crate::values::{UfBool, UfCell, UfRay, UfVec3, index_or_none};
use crate::world::{UfPropId, UfSpace, now};

/// A point on a block, a prop or imported ground, or a miss.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfHit {
    /// The prop, or 0 if it is on none.
    pub prop: UfPropId,
    /// Whether anything was hit. If not, every field is 0.
    pub found: UfBool,
    /// Where it is.
    pub point: UfVec3,
    /// The unit normal of the surface. It is zero if the ray starts inside a block.
    pub normal: UfVec3,
    /// How far it is from where the query started.
    pub distance: f32,
    /// Whether the ray met the back of a sheet, or came from inside a solid.
    pub from_behind: UfBool,
    /// The triangle of a mesh, or -1.
    pub triangle: i32,
    /// Whether it is on a block or on a grid's ground.
    pub has_cell: UfBool,
    /// If so, the cell.
    pub cell: UfCell,
}

impl From<Option<Hit>> for UfHit {
    fn from(hit: Option<Hit>) -> Self {
        hit.map_or_else(Self::default, |hit| Self {
            prop: hit.prop().map_or(0, PropId::to_bits),
            found: 1,
            point: hit.point().into(),
            normal: hit.normal().into(),
            distance: hit.distance(),
            from_behind: hit.is_from_behind().into(),
            triangle: index_or_none(hit.triangle().map(|index| index as usize)),
            has_cell: hit.cell().is_some().into(),
            cell: hit.cell().unwrap_or_default().into(),
        })
    }
}

/// The starts and ends of a batch, in pairs.
pub unsafe fn ends(
    from: *const UfVec3,
    to: *const UfVec3,
    count: usize,
) -> Result<Spare<(Vec3, Vec3)>> {
    let (from, to) = (list!(from as Vec3, count), list!(to as Vec3, count));
    Ok(spare!((Vec3, Vec3)).holding(from.iter().copied().zip(to.iter().copied())))
}

/// Whether nothing that stops sight lies between two exact points. It is symmetric.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_line_of_sight(
    space: *const UfSpace,
    from: UfVec3,
    to: UfVec3,
    filter: *const UfFilter,
    visible: *mut bool,
) -> UfError {
    call(|| {
        // This is the commonest query, and short enough that copying a filter shows.
        let (visible, now) = (out!(visible), now(space)?);
        if filter.is_null() {
            return visible.set(now.line_of_sight(from, to)?);
        }
        visible.set(now.line_of_sight_with(from, to, &UfFilter::read(filter)?)?)
    })
}

/// `uf_space_line_of_sight` for `count` pairs of points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_lines_of_sight(
    space: *const UfSpace,
    from: *const UfVec3,
    to: *const UfVec3,
    count: usize,
    filter: *const UfFilter,
    effort: *const UfEffort,
    visible: *mut bool,
) -> UfError {
    call(|| {
        let (visible, mut answers) = (buffer!(visible, count), spare!(bool));
        let (ends, filter) = (ends(from, to, count)?, UfFilter::read(filter)?);
        now(space)?.lines_of_sight(&ends, &filter, &mut answers, options!(effort).get())?;
        visible.copy(&answers)
    })
}

/// The first thing on a ray.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_raycast(
    space: *const UfSpace,
    ray: UfRay,
    filter: *const UfFilter,
    hit: *mut UfHit,
) -> UfError {
    call(|| out!(hit).set(now(space)?.raycast_with(ray.into(), &UfFilter::read(filter)?)?))
}

/// `uf_space_raycast` for `count` rays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_raycast_many(
    space: *const UfSpace,
    rays: *const UfRay,
    count: usize,
    filter: *const UfFilter,
    effort: *const UfEffort,
    hits: *mut UfHit,
) -> UfError {
    call(|| {
        let (hits, mut answers) = (buffer!(hits, count), spare!(Option<Hit>));
        let rays = spare!(Ray).holding(list!(rays, count).iter().map(|&ray| ray.into()));
        now(space)?.raycast_many(
            &rays,
            &UfFilter::read(filter)?,
            &mut answers,
            options!(effort).get(),
        )?;
        hits.copy(&answers)
    })
}

/// The first upward-facing surface at or under a point, kinematic props included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_ground_below(
    space: *const UfSpace,
    at: UfVec3,
    filter: *const UfFilter,
    hit: *mut UfHit,
) -> UfError {
    call(|| out!(hit).set(now(space)?.ground_below_with(at, &UfFilter::read(filter)?)?))
}

/// The upward-facing surface nearest in height over or under a point. A tie goes to the lower.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_nearest_floor(
    space: *const UfSpace,
    at: UfVec3,
    filter: *const UfFilter,
    hit: *mut UfHit,
) -> UfError {
    call(|| out!(hit).set(now(space)?.nearest_floor_with(at, &UfFilter::read(filter)?)?))
}
