//! What `mesh` and `convert` write as geodata.

use std::path::Path;

use underfoot::geodata::{Geodata, HeightGrid, LayeredGrid, Navmesh, Sector};
use underfoot::{Error, ErrorKind, Result, World};
use underfoot_formats::{Format, Scene, geo};

use super::mesh::wrote;
use crate::args::{BodyArgs, ExportArgs, Reading};
use crate::load::{self, Inputs, Loader};
use crate::report::Report;

/// Writes a body's ground as a navmesh or a grid. Unless told more, it writes a `.geo` that
/// is its world's only ground as it is.
pub fn export(
    path: &Path,
    output: &Path,
    args: &ExportArgs,
    body: &BodyArgs,
    reading: &Reading,
) -> Result<Report> {
    let mut loader = Loader::new(reading);
    let world = loader.world(&[path], body)?;
    if world.links().len() > 0 {
        loader.warn(path, "its links are left out, as geodata cannot hold them");
    }
    let is_told = args.flag().is_some() || *body != BodyArgs::default();
    let own = own_ground(&world).filter(|_| !is_told);
    let cell = args.layered.or(world.cells().filter(|_| !args.navmesh).map(|it| it.cell_size().x));
    let (body, effort) = (load::body(body, &world), load::effort("Exporting"));
    let ground = match (own, args.height_grid, cell) {
        (Some(ground), ..) => Ok(ground),
        (_, Some(cell), _) => HeightGrid::from_space(&world, cell, &body, effort).map(Into::into),
        (.., Some(cell)) => LayeredGrid::from_space(&world, cell, &body, effort).map(Into::into),
        _ => Navmesh::from_space(&world, &body, effort).map(Into::into),
    };
    let ground: Geodata = ground.map_err(|error| error.at(path.display()))?;
    let scene = Scene::new().with_sectors([Sector::new("", ground.clone())]);
    match Format::from_path(output) {
        Some(Format::Geo) => geo::write(output, &ground).map_err(|error| match error.kind() {
            ErrorKind::Unsupported => {
                Error::new(error.kind(), format!("{error}, or give --navmesh"))
            }
            _ => error,
        })?,
        _ => underfoot_formats::write(output, &scene)?,
    }
    Ok(wrote(output, &scene, &loader))
}

fn has_only_sectors(world: &World) -> bool {
    world.props().len() == 0 && world.voxels().is_empty() && world.cells().is_none()
}

fn own_ground(world: &World) -> Option<Geodata> {
    let lone = world.sectors().next().filter(|_| world.sectors().len() == 1)?;
    lone.ground().filter(|it| has_only_sectors(world) && it.as_world().is_none()).cloned()
}

/// Writes a world's sectors as they are, with their manifest.
pub fn sectors(path: &Path, output: &Path, reading: &Reading) -> Result<Report> {
    let mut loader = Loader::new(reading);
    let world = loader.world(&[path], &BodyArgs::default())?;
    if !has_only_sectors(&world) || world.links().len() > 0 {
        let why = "it has more than sectors of ground; to cut a level, see bake --sector-size";
        return Err(Error::new(ErrorKind::Unsupported, why).at(path.display()));
    }
    Inputs::new([path], reading).check_spared_by_sectors(output, world.sectors())?;
    geo::write_sectors(output, &world.sectors().collect::<Vec<_>>())?;
    Ok(wrote(output, &Scene::from(&world.snapshot()), &loader))
}
