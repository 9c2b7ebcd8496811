//! From the bytes of a `.geo` to its ground.

use underfoot::geodata::{Geodata, GridCell, HeightGrid, Layer, LayeredGrid, Navmesh};
use underfoot::{Result, Vec3};

use super::bytes::Fields;
use super::{BLOCKED, HEIGHT_GRID, LAYERED_GRID, NAVMESH, SIGNATURE, WALKABLE};
use crate::error::ensure;

/// The bytes of a cell with no layers, and of a layer.
const RECORD: u64 = 5;

pub(super) fn ground(bytes: &[u8]) -> Result<Geodata> {
    let (kind, mut fields) = kind_of(bytes)?;
    match kind {
        HEIGHT_GRID => height_grid(&mut fields).map(Into::into),
        LAYERED_GRID => layered_grid(&mut fields).map(Into::into),
        _ => navmesh(&mut fields).map(Into::into),
    }
}

fn kind_of(bytes: &[u8]) -> Result<(u8, Fields<'_>)> {
    let mut fields = Fields::after(SIGNATURE, ".geo", bytes)?;
    let kind = fields.byte("the kind")?;
    ensure!(
        matches!(kind, HEIGHT_GRID | NAVMESH | LAYERED_GRID),
        Unsupported,
        "the kind is {kind}, but we read 1 (a grid), 2 (a navmesh) and 3 (a layered grid)"
    );
    Ok((kind, fields))
}

/// What the first bytes of a file tell.
pub(super) enum Header {
    Grid(Plan),
    Navmesh,
}

pub(super) fn header(start: &[u8]) -> Result<Header> {
    let (kind, mut fields) = kind_of(start)?;
    if kind == NAVMESH { Ok(Header::Navmesh) } else { Plan::read(&mut fields).map(Header::Grid) }
}

/// What both kinds of grid begin with.
pub(super) struct Plan {
    pub origin: Vec3,
    pub cell_size: f32,
    pub width: u32,
    pub depth: u32,
    step: f32,
}

impl Plan {
    fn read(fields: &mut Fields) -> Result<Self> {
        Ok(Self {
            origin: fields.point("the origin")?,
            cell_size: fields.float("the cell size")?,
            width: fields.count("the width")?,
            depth: fields.count("the depth")?,
            step: fields.float("the step")?,
        })
    }

    /// The number of cells, if the rest of the file can hold them.
    fn cells(&self, fields: &Fields) -> Result<u64> {
        let Self { width, depth, .. } = *self;
        let cells = u64::from(width) * u64::from(depth);
        ensure!(cells < 1 << 31, TooLarge, "the grid is {width} x {depth}, which is too large");
        fields.expect(cells, RECORD, "cells").map(|()| cells)
    }
}

fn height_grid(fields: &mut Fields) -> Result<HeightGrid> {
    let plan @ Plan { width, depth, .. } = Plan::read(fields)?;
    let (stated, cells) = (fields.count("the cell count")?, plan.cells(fields)?);
    ensure!(
        u64::from(stated) == cells,
        Corrupt,
        "the cell count is {stated}, but a grid of {width} x {depth} has {cells}"
    );
    let mut grid = HeightGrid::builder(plan.origin, plan.cell_size, width, depth)?;
    let records = fields.take((cells * RECORD) as usize, "the cells")?.as_chunks().0;
    grid.set_max_step(plan.step).fill(|x, z| {
        let [flags, height @ ..]: [u8; 5] = records[z as usize * width as usize + x as usize];
        let cell = match flags & (WALKABLE | BLOCKED) {
            0 => GridCell::EMPTY,
            WALKABLE => GridCell::walkable(0.0),
            _ => GridCell::BLOCKED,
        };
        cell.with_height(f32::from_le_bytes(height))
    })?;
    grid.build()
}

fn layered_grid(fields: &mut Fields) -> Result<LayeredGrid> {
    let (plan, tolerance) = (Plan::read(fields)?, fields.float("the tolerance")?);
    plan.cells(fields)?;
    let mut grid = LayeredGrid::builder(plan.origin, plan.cell_size, plan.width, plan.depth)?;
    grid.set_max_step(plan.step).set_tolerance(tolerance);
    for (x, z) in (0..plan.depth).flat_map(|z| (0..plan.width).map(move |x| (x, z))) {
        let mut cell = || {
            let (is_wall, count) = (fields.byte("a cell")? != 0, fields.count("the layer count")?);
            fields.expect(count.into(), RECORD, "layers")?;
            Ok((is_wall, fields.take(count as usize * RECORD as usize, "the layers")?))
        };
        let (is_wall, layers) =
            cell().map_err(|error: underfoot::Error| error.at(format_args!("cell [{x}, {z}]")))?;
        if is_wall {
            grid.set_wall(x, z)?;
            continue;
        }
        for &[height @ .., walkable] in layers.as_chunks::<5>().0 {
            let layer = Layer::new(f32::from_le_bytes(height));
            grid.add_layer(x, z, layer.with_walkable(walkable != 0))?;
        }
    }
    grid.build()
}

fn navmesh(fields: &mut Fields) -> Result<Navmesh> {
    let count = fields.count("the vertex count")?;
    fields.expect(count.into(), 12, "vertices")?;
    let mut vertices = Vec::with_capacity(count as usize);
    for _ in 0..count {
        vertices.push(fields.point("a vertex")?);
    }
    let indices = fields.count("the index count")?;
    ensure!(indices % 3 == 0, Corrupt, "it has {indices} indices, but a triangle takes three");
    fields.expect(indices.into(), 4, "indices")?;
    let mut triangles = Vec::with_capacity(indices as usize / 3);
    for triangle in 0..indices / 3 {
        let mut corner =
            || fields.count("an index").map_err(|it| it.at(format_args!("triangle {triangle}")));
        triangles.push([corner()?, corner()?, corner()?]);
    }
    Navmesh::from_triangles(vertices, triangles)
}
