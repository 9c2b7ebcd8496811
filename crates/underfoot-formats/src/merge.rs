//! Several files as one level.

use std::path::Path;

use underfoot::geodata::Sector;
use underfoot::voxel::{PasteOptions, VoxelGrid};
use underfoot::{Error, ErrorKind, Result, World, WorldBuilder};

use crate::Scene;

/// A builder of all the scenes, with the finest cell that they suggest if each suggests one. Each comes
/// with its file's path, for errors and to name ground that has no name.
///
/// # Errors
/// Two scenes have grids of cells, or voxels of different sizes or origins.
pub fn merge(scenes: &[(impl AsRef<Path>, Scene)]) -> Result<WorldBuilder> {
    let scenes: Vec<_> = scenes.iter().map(|(path, scene)| (path.as_ref(), scene)).collect();
    let cells: Option<Vec<f32>> = scenes.iter().map(|(_, scene)| scene.suggested_cell()).collect();
    let finest = cells.into_iter().flatten().reduce(f32::min);
    let mut builder = finest.into_iter().fold(World::builder(), WorldBuilder::cell);
    let mut grids = scenes.iter().filter_map(|(path, scene)| Some((path, scene.cells()?)));
    builder =
        grids.next().into_iter().fold(builder, |builder, (_, grid)| builder.cells(grid.clone()));
    if let Some((path, _)) = grids.next() {
        let message = "a world has one grid of cells, and an earlier file gave it";
        return Err(Error::new(ErrorKind::InvalidInput, message).at(path.display()));
    }
    let mut voxels: Option<VoxelGrid> = None;
    for (path, scene) in &scenes {
        builder = match scene.map() {
            Some(map) => map.add_to(builder).map_err(|error| error.at(path.display()))?,
            None => builder.props(scene.props().iter().cloned()),
        };
        for sector in scene.sectors() {
            // Lone ground has no name, and several files of it need one each.
            let stem = path.file_stem().filter(|_| sector.name().is_empty() && scenes.len() > 1);
            builder = builder.sector(match stem.zip(sector.ground()) {
                Some((stem, ground)) => Sector::new(&stem.to_string_lossy(), ground.clone()),
                None => sector.clone(),
            });
        }
        match (&mut voxels, scene.voxels()) {
            (Some(all), Some(more)) => {
                overlay(all, more).map_err(|error| error.at(path.display()))?
            }
            (None, first) => voxels = first.cloned(),
            (Some(_), None) => {}
        }
    }
    Ok(voxels.into_iter().fold(builder, WorldBuilder::voxels))
}

fn overlay(all: &mut VoxelGrid, more: &VoxelGrid) -> Result<()> {
    let (size, other) = (all.block_size(), more.block_size());
    if size != other || all.origin() != more.origin() {
        let message = format!(
            "its voxels, of size {other}, are not on the lattice of the earlier ones, of size {size}"
        );
        return Err(Error::new(ErrorKind::InvalidInput, message));
    }
    all.paste([0, 0, 0], more, &PasteOptions::new())
}
