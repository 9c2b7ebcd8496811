//! From a map to a world, and from a hit in that world back to an instance.

use super::prices::Prices;
use super::props::Shaper;
use super::solids::{Solid, Stuff, gather, parse_name};
use crate::error::Result;
use crate::map::{Instance, Map, MapCell};
use crate::prop::{Hit, Prop};
use crate::voxel::{BlockType, GridOptions, VoxelGrid};
use crate::{Area, Snapshot, World, WorldBuilder};

impl<T: MapCell> Map<T> {
    /// The map as a world that knows no more of it. To edit instances, use a
    /// [`MapWorld`](super::MapWorld).
    ///
    /// # Errors
    /// As for [`Self::props`] and [`WorldBuilder::build`].
    pub fn to_world(&self) -> Result<World> {
        self.add_to(World::builder())?.build()
    }

    /// Gives a builder the map's [props](Self::props), and areas for their costs.
    ///
    /// If it has no other props and no `cell`, the bake's columns are the map's squares, or a small
    /// part of a hex. If it has no voxels, the world's [cells](crate::Space::cell_path) are the squares.
    ///
    /// # Errors
    /// As for [`Self::props`].
    pub fn add_to(&self, builder: WorldBuilder) -> Result<WorldBuilder> {
        self.priced_into(builder).map(|(builder, _)| builder)
    }

    /// A box or a prism for each instance, under its [name](Instance::name), and the floors under
    /// those that stop no body. Boxes on no ray layer lend costs to floors, and are not to be drawn.
    /// On a map of over 128 x 128 cells, neighbours that differ only in their models share a prop.
    ///
    /// # Errors
    /// Cells of one area differ in cost, there are over 255 costs, or over four million props.
    pub fn props(&self) -> Result<Vec<Prop>> {
        self.priced_props(&[]).map(|(props, _)| props)
    }

    /// The instance that a ray hit, in a world that was made from this map as it is now.
    pub fn instance_hit(&self, world: &Snapshot, hit: &Hit) -> Option<Instance<'_, T>> {
        let (layer, rect) = parse_name(self, world.prop(hit.prop()?).ok()?.name()?)?;
        let depth =
            f64::from(self.tiling().size()) / if hit.is_from_behind() { -256.0 } else { 256.0 };
        let inside = hit.point().wide() - hit.normal().wide() * depth;
        let [x, y] = self.tiling().cell_at_wide([inside.x, inside.z])?;
        let nearest = [x.clamp(rect.x, rect.x + rect.w - 1), y.clamp(rect.y, rect.y + rect.h - 1)];
        let found = layer.owner(nearest)?;
        // A flat floor is level with what it lies on, and it is the one that shows.
        let shows = |over: &Instance<'_, T>| {
            let is_floor = Stuff::body(*over).is_flat() && over.value.traits().stops_bodies();
            let level = (over.heights()[1] - hit.point().y).abs() <= depth.abs() as f32;
            over.layer.index > layer.index && level && is_floor
        };
        self.column([x, y]).rfind(shows).filter(|_| hit.normal().y > 0.5).or(Some(found))
    }

    pub(super) fn priced_into(&self, mut builder: WorldBuilder) -> Result<(WorldBuilder, Prices)> {
        let (props, prices) = self.priced_props(&builder.defined_areas())?;
        for (area, name, cost) in prices.definitions(&Prices::default()) {
            builder = builder.area(area, &name, cost);
        }
        let size = self.tiling().size();
        if self.tiling().hex_offset().is_some() {
            let columns = match self.rect().area() {
                0..=16_384 => 16.0,
                16_385..=262_144 => 8.0,
                _ => 4.0,
            };
            return Ok((builder.suited_props(size / columns, props), prices));
        }
        // A world counts its cells as its voxels, once those have a palette.
        let options = GridOptions::unbounded().with_block_size(size);
        let mut voxels = VoxelGrid::new(options.with_origin(self.tiling().origin()))?;
        voxels.add_block(BlockType::new("block"))?;
        Ok((builder.voxels_unless_given(voxels).suited_props(size, props), prices))
    }

    pub(super) fn prop_of(
        &self,
        solid: &Solid,
        prices: &Prices,
        shaper: &mut Shaper,
    ) -> Result<Prop> {
        Ok(shaper.prop(solid)?.with_traits(prices.traits(solid)).with_name(solid.name(self)))
    }

    fn priced_props(&self, defined: &[Area]) -> Result<(Vec<Prop>, Prices)> {
        let (mut solids, mut shaper) = (Vec::new(), Shaper::new(*self.tiling()));
        gather(self, self.rect(), &mut solids)?;
        let prices = Prices::default().revised(&solids, defined)?;
        let props = solids.iter().map(|solid| self.prop_of(solid, &prices, &mut shaper));
        Ok((props.collect::<Result<_>>()?, prices))
    }
}

impl<T: MapCell> Instance<'_, T> {
    /// Its box, or its prism of hexes, with its name and traits. Something flat is a thin sheet.
    ///
    /// # Errors
    /// Its radius is over 512.
    pub fn prop(&self) -> Result<Prop> {
        let mut shaper = Shaper::new(*self.layer.grid.tiling());
        Ok(shaper.prop(&Solid::of(*self))?.with_name(self.name()))
    }
}
