//! What a file holds.

mod builder;

use underfoot::cell::CellGrid;
use underfoot::geodata::{Geodata, Sector};
use underfoot::map::{Map, Piece};
use underfoot::prop::Prop;
use underfoot::voxel::VoxelGrid;
use underfoot::{Aabb, Result, Snapshot, World, WorldBuilder};

pub(crate) use self::builder::{MAX_DEPTH, MAX_PROPS, SceneBuilder, determinant};
use crate::Format;
use crate::ground::Unbaker;
use crate::instances::{Look, drawn};

/// The contents of a file, in world units with Y up.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub(crate) format: Option<Format>,
    props: Vec<Prop>,
    voxels: Option<VoxelGrid>,
    cells: Option<CellGrid>,
    /// With how many of the first props are its own.
    map: Option<(Map<Piece>, usize)>,
    /// Of the first props.
    pub(crate) looks: Vec<Look>,
    sectors: Vec<Sector>,
    warnings: Vec<String>,
    suggested_cell: Option<f32>,
}

impl Scene {
    /// An empty scene, to fill and [write](crate::write()).
    pub fn new() -> Self {
        Self::default()
    }

    /// The same scene with more props.
    #[must_use]
    pub fn with_props(mut self, props: impl IntoIterator<Item = Prop>) -> Self {
        self.props.extend(props);
        self
    }

    /// The same scene with these voxels, in place of any that it had.
    #[must_use]
    pub fn with_voxels(self, grid: VoxelGrid) -> Self {
        Self { voxels: Some(grid), ..self }
    }

    /// The format that it was read from, if it came from a file.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// A named prop for each node, OBJ group or instance, in the file's order. Instances share
    /// their mesh and their node's name.
    pub fn props(&self) -> &[Prop] {
        &self.props
    }

    /// Its voxels, if the format has them. The grid is unbounded, so it can be built on.
    pub fn voxels(&self) -> Option<&VoxelGrid> {
        self.voxels.as_ref()
    }

    /// Its flat grid of cells, if it is a Moving AI map or a mask.
    pub fn cells(&self) -> Option<&CellGrid> {
        self.cells.as_ref()
    }

    /// The same scene with any grid of cells turned into a prop, to draw: a floor one cell thick
    /// under it, and walls two cells high.
    ///
    /// # Errors
    /// The grid lies too far out for voxels.
    pub fn with_cells_as_prop(mut self) -> Result<Self> {
        self.props.extend(self.cells.take().as_ref().map(crate::cells::as_prop).transpose()?);
        Ok(self)
    }

    /// The scene of an authored map, whose props are [the map's](Map::props).
    ///
    /// # Errors
    /// As for [`Map::props`].
    pub fn from_map(map: Map<Piece>) -> Result<Self> {
        let props = map.props()?;
        Ok(Self { map: Some((map, props.len())), props, ..Self::default() })
    }

    /// Its layers, if it is a map document or a Tiled map.
    pub fn map(&self) -> Option<&Map<Piece>> {
        self.map.as_ref().map(|(map, _)| map)
    }

    /// The same scene with any map turned into props to draw: a box or a prism for each instance,
    /// with its [colour](Self::color). They no longer have costs.
    ///
    /// # Errors
    /// There are over 2^22 of them.
    pub fn with_map_as_props(mut self) -> Result<Self> {
        if let Some((map, own)) = self.map.take() {
            let (props, looks): (Vec<_>, _) = drawn(&map)?.into_iter().unzip();
            self.props.splice(..own, props);
            self.looks = looks;
        }
        Ok(self)
    }

    /// The colour of the prop with this index, in sRGB with alpha, if it was
    /// [drawn from a map](Self::with_map_as_props).
    pub fn color(&self, prop: usize) -> Option<[u8; 4]> {
        self.looks.get(prop).map(|look| look.colour)
    }

    /// Its imported ground. A `.geo` or a `.mesh` is one sector, with an empty name.
    pub fn sectors(&self) -> &[Sector] {
        &self.sectors
    }

    /// The same scene with more sectors.
    #[must_use]
    pub fn with_sectors(mut self, sectors: impl IntoIterator<Item = Sector>) -> Self {
        self.sectors.extend(sectors);
        self
    }

    /// The same scene with its loaded sectors turned into props and voxels, to draw: a navmesh's
    /// triangles, a grid's floors and walls, and what baked sectors were cut from.
    ///
    /// # Errors
    /// A grid is too large for a mesh.
    pub fn with_sectors_as_props(self) -> Result<Self> {
        let mut unbaker = Unbaker::new(self.props, self.voxels);
        self.sectors.iter().enumerate().try_for_each(|(index, it)| unbaker.add(index, it))?;
        Ok(Self { props: unbaker.props, voxels: unbaker.voxels, sectors: Vec::new(), ..self })
    }

    /// Its props with their indices, but for those that stop nothing and are on no layer. A map
    /// has such boxes, to give its floors their costs.
    pub fn visible_props(&self) -> impl Iterator<Item = (usize, &Prop)> {
        self.props.iter().enumerate().filter(|(_, prop)| {
            let traits = prop.traits();
            traits.stops_bodies() || traits.stops_sight() || traits.layers().bits() != 0
        })
    }

    fn grounds(&self) -> impl Iterator<Item = &Geodata> {
        self.sectors.iter().filter_map(Sector::ground)
    }

    /// A sentence for each kind of thing that was left out or changed. What a filter skipped is
    /// not listed.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The width of a bake cell, in world units, where the format implies one: a voxel's size, or
    /// half a heightmap's pixel.
    pub fn suggested_cell(&self) -> Option<f32> {
        self.suggested_cell
    }

    /// The number of triangles in its props, counting each instance, and in its navmeshes.
    pub fn triangle_count(&self) -> u64 {
        let navmeshes = self.grounds().filter_map(|it| Some(it.as_navmesh()?.triangles().len()));
        self.visible_props()
            .map(|(_, it)| it.triangle_count())
            .chain(navmeshes)
            .map(|it| it as u64)
            .sum()
    }

    /// The smallest box round everything in it, unless it is empty.
    pub fn bounds(&self) -> Option<Aabb> {
        let voxels = self.voxels().and_then(VoxelGrid::bounds);
        let cells = self.cells().map(crate::cells::floor_of).into_iter();
        let cells = cells.chain(self.grounds().map(Geodata::bounds));
        self.visible_props()
            .filter_map(|(_, it)| it.bounds())
            .chain(voxels)
            .chain(cells)
            .reduce(Aabb::union)
    }

    /// A builder that holds its contents and its suggested cell, to adjust and bake.
    pub fn into_builder(mut self) -> WorldBuilder {
        let mut builder = World::builder();
        // A map that has given its props once gives them to an empty builder too.
        if let Some((Ok(priced), own)) =
            self.map.map(|(map, own)| (map.add_to(World::builder()), own))
        {
            builder = priced;
            self.props.drain(..own);
        }
        builder = builder.props(self.props);
        if let Some(grid) = self.voxels {
            builder = builder.voxels(grid);
        }
        let builder = self.cells.into_iter().fold(builder, WorldBuilder::cells);
        let builder = self.sectors.into_iter().fold(builder, WorldBuilder::sector);
        self.suggested_cell.into_iter().fold(builder, WorldBuilder::cell)
    }
}

impl From<&Snapshot> for Scene {
    /// The world's props, voxels, cells and sectors, without its areas or paint.
    fn from(world: &Snapshot) -> Self {
        Self {
            props: world.props().map(|(_, prop)| prop.clone()).collect(),
            voxels: Some(world.voxels().clone()).filter(|grid| !grid.is_empty()),
            cells: world.cells().cloned(),
            sectors: world.sectors().filter(|_| world.cells().is_none()).collect(),
            suggested_cell: Some(world.cell()),
            ..Self::default()
        }
    }
}
