//! SetNet's way of snapping, for programs that come from it and rely on its answers.

use underfoot::geodata::{Geodata, Sector};
use underfoot::{Space, Vec3};

use super::{UfGeodataInfo, UfGeodataKind};
use crate::bridge::{Result, UfError, call, invalid};
use crate::values::UfVec3;
use crate::world::{UfSpace, now};

/// Snaps a point to imported ground as SetNet does, from any distance. On a grid that is the centre
/// of its own cell or else of the first with ground, in square rings round it by z and then x. On a
/// navmesh it is straight up or down, or else the nearest point. Of several sectors, its owner
/// answers, or else the nearest in plan. A point stays as it is if there is no ground. New code
/// wants `uf_space_settle` or `uf_space_nearest_standable`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_setnet_snap(
    space: *const UfSpace,
    at: UfVec3,
    point: *mut UfVec3,
) -> UfError {
    call(|| {
        let (point, world, at) = (out!(point), now(space)?, Vec3::from(at));
        if !at.to_array().iter().all(|part| part.is_finite()) {
            return Err(invalid(format!("the point is {:?}, but must be finite", at.to_array())));
        }
        let gap = |sector: &Sector| {
            let (min, max) = (sector.bounds().min, sector.bounds().max);
            at.distance(Vec3::new(at.x.clamp(min.x, max.x), at.y, at.z.clamp(min.z, max.z)))
        };
        let owner = world.sector_at(at).and_then(|name| world.sector(name));
        let sector = owner.or_else(|| world.sectors().min_by(|a, b| gap(a).total_cmp(&gap(b))));
        let ground = sector.as_ref().and_then(|sector| sector.ground());
        point.set(ground.map(|ground| snap(ground, at)).transpose()?.flatten().unwrap_or(at))
    })
}

fn snap(ground: &Geodata, at: Vec3) -> Result<Option<Vec3>> {
    let info = UfGeodataInfo::of(ground);
    if matches!(info.kind, UfGeodataKind::HeightGrid | UfGeodataKind::LayeredGrid) {
        return Ok(snap_to_cell(ground, &info, at));
    }
    if let Some(floor) = ground.nearest_floor(at)? {
        return Ok(Some(floor.point()));
    }
    let bounds = ground.bounds();
    let everywhere = at.distance(bounds.min) + bounds.size().length() + 1.0;
    Ok(ground.nearest_standable(at, everywhere, &ground.default_body())?)
}

fn snap_to_cell(ground: &Geodata, info: &UfGeodataInfo, at: Vec3) -> Option<Vec3> {
    let (plain, layered) = (ground.as_height_grid(), ground.as_layered_grid());
    let height = |x, z| match &layered {
        Some(grid) => {
            let floors = grid.layers(x, z).filter(|it| it.is_walkable()).map(|it| it.height());
            floors.min_by(|a, b| (a - at.y).abs().total_cmp(&(b - at.y).abs()))
        }
        None => plain.as_ref()?.cell(x, z).filter(|it| it.is_walkable()).map(|it| it.height()),
    };
    let index = |offset: f32, count: u32| ((offset / info.cell_size) as u32).min(count - 1);
    let own = [index(at.x - info.origin.x, info.width), index(at.z - info.origin.z, info.depth)];
    let middle = |origin: f32, index: u32| origin + (index as f32 + 0.5) * info.cell_size;
    let size = [info.width, info.depth];
    (0..info.width.max(info.depth)).flat_map(|radius| ring(own, radius, size)).find_map(|[x, z]| {
        Some(Vec3::new(middle(info.origin.x, x), height(x, z)?, middle(info.origin.z, z)))
    })
}

/// The cells of the grid that are `radius` from one along X or Z, row by row.
fn ring([x, z]: [u32; 2], radius: u32, [width, depth]: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    let span = move |middle: u32, count: u32| {
        middle.saturating_sub(radius)..count.min(middle + radius + 1)
    };
    let sides = [x.checked_sub(radius), Some(x + radius).filter(|&right| right < width)];
    // With both sides off the grid, only the first and the last row have cells.
    let stride = if sides == [None; 2] { 2 * radius as usize } else { 1 };
    let rows = span(z, depth);
    let first = if sides == [None; 2] && z < radius { z + radius } else { rows.start };
    (first..rows.end).step_by(stride).flat_map(move |row| {
        let is_whole = row.abs_diff(z) == radius;
        let whole = if is_whole { span(x, width) } else { 0..0 };
        whole.chain(sides.into_iter().flatten().filter(move |_| !is_whole)).map(move |x| [x, row])
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_ring_is_the_cells_at_its_distance_in_row_order() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let size = [rng.u32(1..9), rng.u32(1..9)];
            let (own, radius) = (size.map(|side| rng.u32(..side)), rng.u32(..10));
            let all = (0..size[1]).flat_map(|z| (0..size[0]).map(move |x| [x, z]));
            let expected =
                all.filter(|[x, z]| x.abs_diff(own[0]).max(z.abs_diff(own[1])) == radius);
            assert!(super::ring(own, radius, size).eq(expected), "{own:?} {radius} {size:?}");
        }
    }
}
