//! Worlds and snapshots.

mod bodies;
mod edits;
mod mapped;
mod paths;
mod queries;
mod sectors;
mod staged;

use mlua::{Lua, Value};
use underfoot::cell::CellGrid;
use underfoot::map::{Footing, MapWorld};
use underfoot::prop::{Prop, PropId};
use underfoot::voxel::VoxelGrid;
use underfoot::{Aabb, Effort, Snapshot, World, WorldBuilder};

pub use self::bodies::{BodyOptions, Target, Walker, walk};
pub use self::paths::{SegmentInfo, found};
pub use self::queries::verdict;
pub use self::sectors::functions as sector_functions;
pub use self::staged::{Commit, Staged, Version};
use crate::bridge::{
    Arg, Call, Handle, Length, Packed, Result, Shared, Type, calls, classes, expected, held,
    options,
};
use crate::cells::of_world;
use crate::maps::Map;

classes! {
    /// A level. Writes are staged, and queries see them after `commit`.
    Staged as World weighing 256: edits::methods, mapped::edits, sectors::edits, shared;
    /// A world as it was at one commit. It never changes.
    Version as Snapshot weighing 32: copies, shared;
    /// What one commit changed.
    Commit as Changes weighing 64: edits::changes;
}

/// The methods of both a world and a snapshot.
fn shared() -> Vec<Call> {
    let groups =
        [contents, queries::methods, paths::methods, of_world, mapped::queries, sectors::queries];
    groups.iter().flat_map(|group| group()).collect()
}

/// Anything that answers a world's queries.
#[derive(Clone)]
pub enum Source {
    World(Shared<Staged>),
    Snapshot(Shared<Version>),
}

impl Source {
    pub fn now(&self) -> Snapshot {
        match self {
            Self::World(staged) => staged.borrow().now.world.clone(),
            Self::Snapshot(version) => version.borrow().world.clone(),
        }
    }

    fn version(&self) -> Version {
        match self {
            Self::World(staged) => staged.borrow().now.clone(),
            Self::Snapshot(version) => version.borrow().clone(),
        }
    }
}

impl Arg for Source {
    fn given() -> Type {
        Type::Either(vec![Shared::<Staged>::given(), Shared::<Version>::given()])
    }

    fn read(value: &Value) -> Result<Self> {
        let source = held(value).map(Self::World).or_else(|| held(value).map(Self::Snapshot));
        source.map_or_else(|| expected("World or Snapshot", value), Ok)
    }
}

/// The latest commit of a [`Source`].
impl Arg for Snapshot {
    fn given() -> Type {
        Source::given()
    }

    fn read(value: &Value) -> Result<Self> {
        Source::read(value).map(|source| source.now())
    }
}

options!(
    /// What a new world holds, and how it is baked.
    struct WorldOptions {
        /// The world holds this very grid, and writes to it are staged.
        voxels: Option<Handle<VoxelGrid>>,
        /// The same, for ground that is a grid of cells.
        cells: Option<Handle<CellGrid>>,
        /// Its instances become props, and can be removed and placed.
        map: Option<Shared<Map>>,
        props: Option<Vec<Shared<Prop>>>,
        /// The width of a baked column: 1/12, or the block size for voxels alone.
        cell: Option<Length>,
        cell_height: Option<Length>,
        tile_cells: Option<u32>,
        /// In bytes.
        memory_limit: Option<u64>,
        /// Whether to bake on all threads: false.
        parallel: Option<bool>,
    }
);

fn effort(parallel: Option<bool>) -> Effort<'static> {
    if parallel == Some(true) { Effort::new().parallel() } else { Effort::new() }
}

fn build(lua: &Lua, options: WorldOptions) -> Result<Staged> {
    let props = options.props.iter().flatten().map(|prop| prop.borrow().clone());
    let mut builder = World::builder().props(props);
    builder = options.voxels.iter().fold(builder, |it, grid| it.voxels(grid.0.borrow().clone()));
    builder = options.cells.iter().fold(builder, |it, grid| it.cells(grid.0.borrow().clone()));
    builder = options.cell.iter().fold(builder, |it, width| it.cell(width.0));
    builder = options.cell_height.iter().fold(builder, |it, height| it.cell_height(height.0));
    builder = options.tile_cells.into_iter().fold(builder, WorldBuilder::tile_cells);
    builder = options.memory_limit.into_iter().fold(builder, WorldBuilder::memory_limit);
    let effort = effort(options.parallel);
    let mut staged = match options.map.map(|map| map.borrow().layers.clone()) {
        Some(map) => Staged::new(MapWorld::with(map, builder, Footing::default(), effort)?),
        None => Staged::new(builder.build_with(effort)?),
    };
    staged.voxels = options.voxels.map_or(Ok(staged.voxels), |grid| grid.keep(lua))?;
    staged.cells = options.cells.map(|grid| grid.keep(lua)).transpose()?.or(staged.cells);
    Ok(staged)
}

calls!(
    pub mod functions {
        /// Bakes a new world.
        fn world<lua>(options: Option<WorldOptions>) -> Staged {
            options.map_or_else(|| Ok(Staged::new(World::new())), |it| build(lua, it))?
        }

        /// Checks a body once, so that queries need not read its table each time.
        fn body(options: BodyOptions) -> Walker {
            Walker::checked(options)?
        }
    }
);

calls!(
    mod copies {
        /// A copy of its voxels.
        fn voxels(this: &Version) -> VoxelGrid {
            this.world.voxels().clone()
        }

        /// A copy of its grid of cells, if that is its ground.
        fn cells(this: &Version) -> Option<CellGrid> {
            this.world.cells().cloned()
        }
    }
);

calls!(
    mod contents {
        /// The world as of its last commit.
        fn snapshot(this: Source) -> Version {
            this.version()
        }

        /// A world of its own that starts from the last commit, and shares memory with it.
        fn fork(this: Source) -> Staged {
            Staged::new(this.version())
        }

        /// How many commits led to it.
        fn version(this: Snapshot) -> u64 {
            this.version()
        }

        /// How its last commit differs from a snapshot of it or of a fork, as if by one commit.
        fn changesSince(this: Source, earlier: &Version) -> Commit {
            let after = this.version();
            Commit { changes: after.world.changes_since(&earlier.world)?, after }
        }

        /// The box of all that is in it, or nil if it is empty.
        fn bounds(this: Snapshot) -> Option<Aabb> {
            this.bounds()
        }

        /// The prop with an id.
        fn prop(this: Snapshot, id: PropId) -> Prop {
            this.prop(id)?.clone()
        }

        /// The id of the prop with a name.
        fn propNamed(this: Snapshot, name: String) -> Option<PropId> {
            this.prop_named(&name)
        }

        /// The ids of all props.
        fn props(this: Snapshot) -> Vec<PropId> {
            this.props().map(|(id, _)| id).collect()
        }

        /// Writes a `.ufw` file, whole or not at all.
        fn save(this: Snapshot, path: String) {
            this.save(path)?
        }

        /// What `save` would write.
        fn toBytes(this: Snapshot) -> Packed {
            Packed::of(this.to_bytes())
        }
    }
);
