//! What Lua is given: the classes, and the modules that make their objects.

use mlua::{Lua, Table};
use underfoot::cell::{CellField, CellGrid, CellRange, CellSearch, FieldOfView};
use underfoot::nearby::{Interest, Nearby};
use underfoot::prop::{Octree, Prop};
use underfoot::voxel::VoxelGrid;
use underfoot::{FlowField, Follower, Path, PathSearch};
use underfoot_formats::geo::Sectors;

use crate::bridge::{Call, Described, Wrapper, describe, track_handles};
use crate::{cells, crowd, files, grid, maps, mesh3d, nearby, packing, props, world};

pub fn classes() -> Vec<Described> {
    vec![
        describe::<VoxelGrid>(),
        describe::<Prop>(),
        describe::<world::Staged>(),
        describe::<world::Version>(),
        describe::<world::Commit>(),
        describe::<world::Walker>(),
        describe::<Sectors>(),
        describe::<Path>(),
        describe::<PathSearch>(),
        describe::<FlowField>(),
        describe::<Follower>(),
        describe::<CellGrid>(),
        describe::<CellSearch>(),
        describe::<CellRange>(),
        describe::<CellField>(),
        describe::<FieldOfView>(),
        describe::<Nearby>(),
        describe::<Interest>(),
        describe::<crowd::Crowd>(),
        describe::<maps::Map>(),
        describe::<maps::Stamp>(),
        describe::<mesh3d::Mesh3D>(),
        describe::<mesh3d::Grid3D>(),
        describe::<Octree>(),
        describe::<mesh3d::Collisions>(),
    ]
}

/// A module, or a table within one.
#[derive(Default)]
pub struct Module {
    pub name: &'static str,
    pub calls: Vec<Call>,
    /// Whether they are called with `:`.
    pub are_methods: bool,
    pub numbers: Vec<(&'static str, u32)>,
    pub tables: Vec<Module>,
}

impl Module {
    fn new(name: &'static str, groups: &[fn() -> Vec<Call>]) -> Self {
        Self { name, calls: groups.iter().flat_map(|group| group()).collect(), ..Self::default() }
    }

    pub fn underfoot() -> Self {
        let groups = [
            world::functions,
            files::functions,
            world::sector_functions,
            props::functions,
            cells::functions,
            cells::hex_functions,
            nearby::functions,
            crowd::functions,
            maps::functions,
            maps::document_functions,
            maps::stamp_functions,
            packing::functions,
        ];
        Self::new("underfoot", &groups)
    }

    pub fn grid() -> Self {
        let numbers = vec![("MAX_DENSE_VOXELS", VoxelGrid::MAX_DENSE_CELLS as u32)];
        Self { numbers, ..Self::new("grid", &[grid::functions]) }
    }

    pub fn mesh3d() -> Self {
        let tables = vec![
            Self::new("ObjectFactory", &[mesh3d::object_factory]),
            Self::new("Vertex3D", &[mesh3d::vertex3d]),
            Self { are_methods: true, ..Self::new("Components", &[mesh3d::components]) },
            Self { are_methods: true, ..Self::new("Brakeza", &[mesh3d::brakeza]) },
        ];
        Self { tables, ..Self::new("mesh3d", &[]) }
    }

    /// The module as a table. The first one in a Lua state brings the classes with it.
    pub fn open(self, lua: &Lua) -> mlua::Result<Table> {
        struct Registered;

        let wrapper = Wrapper::new(lua)?;
        if lua.set_app_data(Registered).is_none() {
            track_handles(lua)?;
            for class in classes() {
                (class.register)(lua, wrapper.table(lua, class.name, class.methods, true)?)?;
            }
        }
        self.table(lua, &wrapper)
    }

    fn table(self, lua: &Lua, wrapper: &Wrapper) -> mlua::Result<Table> {
        let table = wrapper.table(lua, self.name, self.calls, self.are_methods)?;
        for (name, number) in self.numbers {
            table.raw_set(name, number)?;
        }
        for inner in self.tables {
            table.raw_set(inner.name, inner.table(lua, wrapper)?)?;
        }
        Ok(table)
    }
}
