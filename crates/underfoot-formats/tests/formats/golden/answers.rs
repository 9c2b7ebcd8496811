//! What a world holds and answers, as text. Only answers that have one right value are asked for, so
//! that a better search changes none.

use underfoot::cell::{CellGrid, Moves};
use underfoot::prop::Filter;
use underfoot::voxel::VoxelGrid;
use underfoot::{Aabb, Body, Cell, Space, Traits, Vec3, World};

fn point(at: Vec3) -> String {
    format!("{:.3?}", at.to_array().map(|it| if it.abs() < 5e-4 { 0.0 } else { it }))
}

fn bounds(of: Option<Aabb>) -> String {
    of.map_or("nowhere".into(), |it| format!("{} to {}", point(it.min), point(it.max)))
}

fn traits(it: Traits) -> String {
    let (layers, area) = (it.layers().bits(), it.area().index());
    format!("stops {:?}, layers {layers}, area {area}", [it.stops_bodies(), it.stops_sight()])
}

fn voxels(grid: &VoxelGrid, lines: &mut Vec<String>) {
    let (size, origin) = (grid.size().map(Cell::to_array), point(grid.origin()));
    let (block, chunk) = (grid.block_size(), grid.chunk_size());
    let flags = [grid.is_dense(), grid.has_ambient_occlusion()];
    lines.push(format!("voxels {size:?} of {block} from {origin}, chunk {chunk}, {flags:?}"));
    for (block, kind) in grid.palette() {
        let cells = grid.blocks().filter(|&(_, it)| it == block).map(|(it, _)| it.to_array());
        let sums = cells.fold([0; 4], |[n, a, b, c], [x, y, z]| [n + 1, a + x, b + y, c + z]);
        let look = (kind.name(), kind.color(), kind.material(), kind.height());
        let flags = [kind.is_transparent(), kind.is_climbable(), kind.is_liquid()];
        lines.push(format!("block {look:?} {flags:?}, {}, sums {sums:?}", traits(kind.traits())));
    }
}

/// For each cell: whether it is open, whether it is opaque, its cost, and its ways east and south.
fn cells(grid: &CellGrid, lines: &mut Vec<String>) {
    let (min, max) = (grid.min(), grid.max());
    lines.push(format!("cells {min} to {max} in {}", bounds(Some(grid.bounds()))));
    for z in min.z..=max.z {
        let describe = |x| {
            let [cell, east, south] = [[x, z], [x + 1, z], [x, z + 1]].map(|[x, z]| [x, min.y, z]);
            let ways = [east, south].map(|it| [grid.can_leave(cell, it), grid.can_leave(it, cell)]);
            let flags = [[grid.is_walkable(cell), grid.is_opaque(cell)], ways[0], ways[1]];
            let bits = flags.as_flattened().iter().fold(0, |all, &it| all << 1 | u8::from(it));
            format!("{bits:02x}*{}", grid.cost(x, z))
        };
        lines.push((min.x..=max.x).map(describe).collect::<Vec<_>>().join(" "));
    }
}

fn contents(world: &World, lines: &mut Vec<String>) {
    let lattice = (world.cell(), world.cell_height(), world.tile_cells(), world.origin());
    lines.push(format!("lattice {lattice:?}, holding {}", bounds(world.bounds())));
    voxels(world.voxels(), lines);
    for it in world.areas() {
        lines.push(format!("area {} {:?} costs {}", it.area().index(), it.name(), it.cost()));
    }
    for (id, it) in world.props() {
        let facts = (it.name(), it.triangle_count(), it.is_kinematic());
        lines.push(format!(
            "prop {id} {facts:?}, {}, {}",
            traits(it.traits()),
            bounds(it.bounds())
        ));
    }
    for (id, it) in world.links() {
        let [from, to] = it.ends().map(point);
        let facts = (it.is_two_way(), it.is_enabled(), it.cost(), it.flags(), it.number());
        lines.push(format!("link {id} {} {from} to {to} {facts:?}", it.tag().name()));
    }
    for it in world.sectors() {
        let facts = (it.name(), it.ground().map(|ground| ground.geometry().is_some()));
        lines.push(format!("sector {facts:?} {}", bounds(Some(it.bounds()))));
        it.ground().and_then(|it| it.as_cells()).into_iter().for_each(|it| cells(it, lines));
    }
}

pub fn answers(world: &World) -> String {
    let mut lines = Vec::new();
    contents(world, &mut lines);
    let (all, body) = (world.bounds().unwrap(), Body::new(0.3, 1.8).step(0.5));
    let (filter, eye) = (Filter::new().through_unloaded(), Vec3::new(0.0, 1.5, 0.0));
    let mut previous = None;
    for number in 0..36u8 {
        // Off every lattice line, where a tie could go either way.
        let [x, z] =
            [(f32::from(number % 12) + 0.43) / 12.0, (f32::from(number / 12) + 0.47) / 3.0];
        let sky = all.min + Vec3::new(x * all.size().x, all.size().y + 1.0, z * all.size().z);
        let Some(hit) = world.ground_below_with(sky, &filter).unwrap() else { continue };
        let (at, from) = (hit.point(), previous.replace(hit.point()).unwrap_or(hit.point()));
        let [start, goal] = [from, at].map(|it| world.cell_under(it, &Moves::eight()).unwrap());
        let path = start.zip(goal).map(|(a, b)| world.cell_path(a, b, &Moves::eight()).unwrap());
        lines.push(format!(
            "floor {}: walkable {}; from the last: {}, in sight {}, by cells {:.2?}",
            point(at),
            world.walkable(at, &body).unwrap(),
            world.reachable(from, at, &body).unwrap(),
            world.line_of_sight_with(from + eye, at + eye, &filter).unwrap(),
            path.filter(|it| it.is_complete()).map(|it| it.cost()),
        ));
    }
    lines.join("\n") + "\n"
}
