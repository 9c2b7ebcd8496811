//! A grid whose cells hold several floors, one over another.

use super::Geodata;
use crate::Vec3;
use crate::error::{Result, ensure};
use crate::ground::imported::{Source, Strata, WALKABLE, WALL, checked_height};

/// The ways in which a layer may be left. An exit need not be returned, which makes it one-way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Exits(u8);

impl Exits {
    /// No way.
    pub const NONE: Self = Self(0);
    /// Toward lower X.
    pub const NEG_X: Self = Self(1);
    /// Toward higher X.
    pub const POS_X: Self = Self(2);
    /// Toward lower Z.
    pub const NEG_Z: Self = Self(4);
    /// Toward higher Z.
    pub const POS_Z: Self = Self(8);
    /// All four ways.
    pub const ALL: Self = Self(15);

    /// These ways and the others.
    #[must_use]
    pub const fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    /// These ways but the others.
    #[must_use]
    pub const fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// Whether all of the others are among these.
    pub const fn contains(self, others: Self) -> bool {
        self.0 & others.0 == others.0
    }
}

/// One floor in a cell of a [`LayeredGrid`]. A height converts to a walkable one with every exit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layer {
    height: f32,
    flags: u8,
}

impl Layer {
    /// Walkable, with every exit, at a height in world units.
    pub const fn new(height: f32) -> Self {
        Self { height, flags: WALKABLE }
    }

    /// The same layer, walkable or not. One that is not is kept, but no query sees it.
    #[must_use]
    pub const fn with_walkable(self, walkable: bool) -> Self {
        Self { flags: self.flags & !WALKABLE | walkable as u8, ..self }
    }

    /// The same layer with other exits.
    #[must_use]
    pub const fn with_exits(self, exits: Exits) -> Self {
        Self { flags: self.flags & WALKABLE | !exits.0 << 4, ..self }
    }

    /// Its height, in world units.
    pub const fn height(self) -> f32 {
        self.height
    }

    /// Whether it is ground.
    pub const fn is_walkable(self) -> bool {
        self.flags & WALKABLE != 0
    }

    /// The ways in which it may be left.
    pub const fn exits(self) -> Exits {
        Exits(!self.flags >> 4)
    }
}

impl From<f32> for Layer {
    fn from(height: f32) -> Self {
        Self::new(height)
    }
}

/// Square cells that are each a wall or any number of level floors. A point is on the layer
/// nearest to it in height, and a tie goes to the lower.
#[derive(Clone, Debug)]
pub struct LayeredGrid(pub(super) Geodata);

impl LayeredGrid {
    /// Starts on a grid of empty cells with a step of 1 and a tolerance of 2. Cell `x, z` begins at
    /// `origin + [x, 0, z] * cell_size`, in world units. `width` and `depth` count the cells along
    /// X and Z.
    ///
    /// # Errors
    /// A size that is zero or over 2^28 cells, or a cell size that is not from 1e-4 to 1e4.
    pub fn builder(
        origin: impl Into<Vec3>,
        cell_size: f32,
        width: u32,
        depth: u32,
    ) -> Result<LayeredGridBuilder> {
        let strata =
            Strata { tolerance: 2.0, ..Strata::bare(origin.into(), cell_size, [width, depth])? };
        Ok(LayeredGridBuilder { strata, writes: Vec::new() })
    }

    /// How far over or under a layer a point still stands on it, in world units.
    pub fn tolerance(&self) -> f32 {
        self.strata().tolerance
    }

    /// Whether a cell is a wall. None outside the grid is.
    pub fn is_wall(&self, x: u32, z: u32) -> bool {
        self.strata().index(x.into(), z.into()).is_some_and(|cell| self.strata().is_wall(cell))
    }

    /// A cell's layers, lowest first. A wall has none, and nor has a cell outside the grid.
    pub fn layers(&self, x: u32, z: u32) -> impl ExactSizeIterator<Item = Layer> {
        let strata = self.strata();
        let layers = strata.index(x.into(), z.into()).map_or(0..0, |cell| strata.layers(cell));
        layers.map(|index| Layer { height: strata.heights[index], flags: strata.flags[index] })
    }
}

/// Gathers the cells of a [`LayeredGrid`], in any order.
#[derive(Clone)]
pub struct LayeredGridBuilder {
    strata: Strata,
    /// Each with its cell. `None` is a wall.
    writes: Vec<(u32, Option<Layer>)>,
}

impl LayeredGridBuilder {
    /// Sets the highest rise or fall between cells that the default body takes, in world units.
    pub fn set_max_step(&mut self, step: f32) -> &mut Self {
        self.strata.step = step;
        self
    }

    /// Sets how far over or under a layer a point still stands on it, in world units.
    pub fn set_tolerance(&mut self, tolerance: f32) -> &mut Self {
        self.strata.tolerance = tolerance;
        self
    }

    /// Adds a layer to a cell, which is then no wall.
    ///
    /// # Errors
    /// A cell outside the grid, or a height that is not finite or past 1e7.
    pub fn add_layer(&mut self, x: u32, z: u32, layer: impl Into<Layer>) -> Result<&mut Self> {
        let layer = layer.into();
        checked_height(layer.height, [x, z])?;
        self.write(x, z, Some(layer))
    }

    /// Makes a cell a wall at every height, and drops its layers.
    ///
    /// # Errors
    /// A cell outside the grid.
    pub fn set_wall(&mut self, x: u32, z: u32) -> Result<&mut Self> {
        self.write(x, z, None)
    }

    fn write(&mut self, x: u32, z: u32, layer: Option<Layer>) -> Result<&mut Self> {
        ensure!(self.writes.len() < WALL as usize - 1, TooLarge, "a grid holds under 2^31 layers");
        self.writes.push((self.strata.checked_index(x, z)? as u32, layer));
        Ok(self)
    }

    /// The grid.
    ///
    /// # Errors
    /// A step or tolerance that is negative or not finite, or a cell with over 1,024 layers.
    pub fn build(self) -> Result<LayeredGrid> {
        let Self { mut strata, mut writes } = self;
        writes.sort_by_key(|&(cell, _)| cell);
        let cells = strata.size[0] as usize * strata.size[1] as usize;
        strata.ends.reserve_exact(cells);
        for writes in writes.chunk_by_mut(|a, b| a.0 == b.0) {
            strata.ends.resize(writes[0].0 as usize, strata.heights.len() as u32);
            let first =
                writes.iter().rposition(|(_, layer)| layer.is_none()).map_or(0, |wall| wall + 1);
            let kept = &mut writes[first..];
            let height =
                |write: &(u32, Option<Layer>)| write.1.map_or(0.0, |layer| layer.height + 0.0);
            kept.sort_by(|a, b| height(a).total_cmp(&height(b)));
            strata.heights.extend(kept.iter().filter_map(|(_, layer)| Some((*layer)?.height)));
            strata.flags.extend(kept.iter().filter_map(|(_, layer)| Some((*layer)?.flags)));
            strata.ends.push(strata.heights.len() as u32 | if kept.is_empty() { WALL } else { 0 });
        }
        strata.ends.resize(cells, strata.heights.len() as u32);
        strata.heights.shrink_to_fit();
        strata.flags.shrink_to_fit();
        Source::of_strata(strata).map(|source| LayeredGrid(Geodata::new(source)))
    }
}

impl std::fmt::Debug for LayeredGridBuilder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LayeredGridBuilder")
            .field("size", &self.strata.size)
            .finish_non_exhaustive()
    }
}
