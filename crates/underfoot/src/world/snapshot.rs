//! One version of a world.

use std::sync::Arc;

use super::World;
use crate::error::Result;
use crate::ground::{Body, Ground};
use crate::prop::{Prop, PropId};
use crate::query::{Asker, Sealed, Space};
use crate::voxel::VoxelGrid;
use crate::{Aabb, AreaInfo, Error, ErrorKind};

#[derive(Clone)]
pub(super) struct State {
    pub ground: Ground,
    pub version: u64,
    pub next_id: u64,
}

impl State {
    /// The first version of a world with this ground.
    pub fn of(ground: Ground) -> Self {
        let props = ground.solids.props.iter().map(|(id, _)| id.to_bits());
        let last = props.chain(ground.links.iter().map(|(id, _)| id.to_bits())).max();
        let next_id = last.map_or(1, |id| id + 1);
        Self { ground, version: 0, next_id }
    }

    pub fn prop(&self, id: PropId) -> Result<&Arc<Prop>> {
        self.ground.solids.props.get(id).ok_or_else(|| {
            let why = if (1..self.next_id).contains(&id.to_bits()) {
                "was removed"
            } else {
                "was never in this world"
            };
            Error::new(ErrorKind::NotFound, format!("prop {id} {why}"))
        })
    }
}

/// A world as it was at one moment. It never changes, a clone is cheap, and any number of threads
/// can ask it through [`Space`].
#[derive(Clone)]
pub struct Snapshot(pub(super) Arc<State>);

impl Snapshot {
    /// How many edits the world has had since it was built or loaded.
    pub fn version(&self) -> u64 {
        self.0.version
    }

    /// A world of its own that starts from here, and costs only what comes to differ.
    pub fn fork(&self) -> World {
        self.clone().into()
    }

    /// The world's voxels. Their own dirty flags mean nothing here: see [`Changes`](crate::Changes).
    pub fn voxels(&self) -> &VoxelGrid {
        &self.0.ground.solids.voxels
    }

    /// The prop with this id.
    ///
    /// # Errors
    /// The id is stale.
    pub fn prop(&self, id: PropId) -> Result<&Prop> {
        self.0.prop(id).map(|prop| &**prop)
    }

    /// The oldest prop with this name.
    pub fn prop_named(&self, name: &str) -> Option<PropId> {
        self.0.ground.solids.props.named(name)
    }

    /// Every prop, oldest first.
    pub fn props(&self) -> impl ExactSizeIterator<Item = (PropId, &Prop)> {
        self.0.ground.solids.props.iter().map(|(id, prop)| (id, &**prop))
    }

    /// The tight box of all voxels, props and loaded sectors, if there are any. It goes over them all.
    pub fn bounds(&self) -> Option<Aabb> {
        self.0.ground.bounds()
    }

    /// The areas that were defined, each with its name and default cost.
    pub fn areas(&self) -> impl ExactSizeIterator<Item = &AreaInfo> {
        self.0.ground.areas.iter()
    }

    /// The bodies that are kept prepared.
    pub fn prepared(&self) -> impl ExactSizeIterator<Item = Body> {
        self.0.ground.links.prepared.iter().map(|&(_, body)| body)
    }

    /// The width of the bake's columns, in world units.
    pub fn cell(&self) -> f32 {
        self.0.ground.lattice.cell as f32
    }

    /// The columns along a tile's side.
    pub fn tile_cells(&self) -> u32 {
        self.0.ground.lattice.tile_cells() as u32
    }

    /// The `[x, z]` in world units at which a column and a tile begin.
    pub fn origin(&self) -> [f32; 2] {
        self.0.ground.lattice.origin.map(|at| at as f32)
    }

    /// The thinnest gap between solids that the bake keeps, in world units.
    pub fn cell_height(&self) -> f32 {
        self.0.ground.lattice.cell_height
    }

    /// How many tiles have something in them.
    pub fn tile_count(&self) -> usize {
        self.0.ground.tile_count
    }

    /// Roughly the memory that the baked tiles take, in bytes.
    pub fn baked_bytes(&self) -> u64 {
        self.0.ground.baked_bytes
    }

    /// The memory in the cache of regions that this world shares with its forks, in bytes.
    pub fn cached_bytes(&self) -> usize {
        self.0.ground.budget.used()
    }
}

impl Sealed for Snapshot {
    #[inline]
    fn asker(&self) -> Asker<'_> {
        Asker::new(&self.0.ground)
    }
}

impl Space for Snapshot {}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Snapshot")
            .field("version", &self.version())
            .field("props", &self.props().len())
            .field("tiles", &self.tile_count())
            .finish_non_exhaustive()
    }
}
