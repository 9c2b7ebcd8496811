//! From ground to the bytes of a `.geo`.

use underfoot::geodata::{Exits, Geodata, HeightGrid, LayeredGrid, Navmesh};
use underfoot::{Result, Vec3};

use super::bytes::{VERSION, put_count, put_floats};
use super::{BLOCKED, HEIGHT_GRID, LAYERED_GRID, NAVMESH, SIGNATURE, WALKABLE};
use crate::error::{ensure, error};

/// That of every navmesh that is read.
const NAVMESH_TOLERANCE: f32 = 0.75;

pub(super) fn ground(ground: &Geodata) -> Result<Vec<u8>> {
    ensure!(
        ground.geometry().is_none(),
        Unsupported,
        "a .geo cannot hold attached geometry; write the ground without it, or save a world"
    );
    if let Some(grid) = ground.as_height_grid() {
        Ok(height_grid(&grid))
    } else if let Some(grid) = ground.as_layered_grid() {
        layered_grid(&grid)
    } else if let Some(mesh) = ground.as_navmesh() {
        navmesh(&mesh)
    } else {
        let kind = if ground.as_cells().is_some() { "a cell grid" } else { "a baked world" };
        Err(error!(
            Unsupported,
            "a .geo cannot hold {kind}; export it as a layered grid or a navmesh"
        ))
    }
}

fn header(kind: u8) -> Vec<u8> {
    [SIGNATURE, &[VERSION, kind][..]].concat()
}

fn grid_header(kind: u8, origin: Vec3, cell_size: f32, size: [u32; 2], step: f32) -> Vec<u8> {
    let mut out = header(kind);
    put_floats(&mut out, [origin.x, origin.y, origin.z, cell_size]);
    size.into_iter().for_each(|side| put_count(&mut out, side as usize));
    put_floats(&mut out, [step]);
    out
}

fn rows([width, depth]: [u32; 2]) -> impl Iterator<Item = (u32, u32)> {
    (0..depth).flat_map(move |z| (0..width).map(move |x| (x, z)))
}

fn height_grid(grid: &HeightGrid) -> Vec<u8> {
    let size = [grid.width(), grid.depth()];
    let mut out = grid_header(HEIGHT_GRID, grid.origin(), grid.cell_size(), size, grid.max_step());
    put_count(&mut out, size[0] as usize * size[1] as usize);
    for cell in rows(size).filter_map(|(x, z)| grid.cell(x, z)) {
        out.push(u8::from(cell.is_walkable()) * WALKABLE + u8::from(cell.is_blocked()) * BLOCKED);
        put_floats(&mut out, [cell.height()]);
    }
    out
}

fn layered_grid(grid: &LayeredGrid) -> Result<Vec<u8>> {
    let size = [grid.width(), grid.depth()];
    let mut out = grid_header(LAYERED_GRID, grid.origin(), grid.cell_size(), size, grid.max_step());
    put_floats(&mut out, [grid.tolerance()]);
    for (x, z) in rows(size) {
        out.push(grid.is_wall(x, z).into());
        put_count(&mut out, grid.layers(x, z).len());
        for layer in grid.layers(x, z) {
            ensure!(
                layer.exits() == Exits::ALL,
                Unsupported,
                "a .geo cannot hold exits, and the layer at {} in cell [{x}, {z}] has one closed; \
                 save a world instead",
                layer.height()
            );
            put_floats(&mut out, [layer.height()]);
            out.push(layer.is_walkable().into());
        }
    }
    Ok(out)
}

fn navmesh(mesh: &Navmesh) -> Result<Vec<u8>> {
    ensure!(
        mesh.walls().is_empty(),
        Unsupported,
        "a .geo cannot hold walls of no thickness, and the navmesh has {}; save a world instead",
        mesh.walls().len()
    );
    ensure!(
        mesh.tolerance() == NAVMESH_TOLERANCE,
        Unsupported,
        "a .geo cannot hold a navmesh's tolerance, which is {} and would be read as {NAVMESH_TOLERANCE}",
        mesh.tolerance()
    );
    let mut out = header(NAVMESH);
    put_count(&mut out, mesh.vertices().len());
    put_floats(&mut out, mesh.vertices().iter().flat_map(|vertex| vertex.to_array()));
    put_count(&mut out, 3 * mesh.triangles().len());
    out.extend(mesh.triangles().as_flattened().iter().flat_map(|index| index.to_le_bytes()));
    Ok(out)
}
