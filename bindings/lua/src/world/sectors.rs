//! Loading and unloading the sectors of a big world.

use underfoot::{Aabb, Snapshot, Vec3, World};
use underfoot_formats::geo::Sectors;

use super::{Commit, Staged};
use crate::bridge::{Length, answers, calls, classes};
use crate::files::{ReadOptions, import};

classes! {
    /// The files of a `.geomap`, from which a world is loaded whole or streamed.
    Sectors as Sectors: methods;
}

answers!(
    /// A named box of a world.
    struct SectorInfo {
        name: String,
        bounds: Aabb,
        loaded: bool,
    }
);

calls!(
    pub mod functions {
        /// Reads a `.geomap`, and none of its sectors yet.
        fn sectors(path: String, options: Option<ReadOptions>) -> Sectors {
            Sectors::read_with(path, &import(options)).blame("path")?
        }
    }
);

calls!(
    mod methods {
        /// A world with every sector loaded.
        fn world(this: &Sectors) -> Staged {
            Staged::new(this.world(World::builder())?)
        }

        /// The same world with no sector loaded.
        fn unloadedWorld(this: &Sectors) -> Staged {
            Staged::new(this.unloaded_world(World::builder())?)
        }

        /// Loads the sectors near any of the points and unloads those far from all, at once and
        /// without `commit`. It gives nil if there was nothing to do.
        fn keepNear(
            this: &Sectors,
            world: &mut Staged,
            points: Vec<Vec3>,
            load_within: Length,
            unload_beyond: Length,
        ) -> Option<Commit> {
            world.check_no_open_edit()?;
            let mut fork = world.now.world.fork();
            let changes = this.keep_near(&mut fork, &points, load_within.0, unload_beyond.0)?;
            changes.map(|changes| {
                world.now = fork.into();
                Commit { changes, after: world.now.clone() }
            })
        }
    }
);

calls!(
    pub mod edits {
        /// Reads a sector's file, and stages loading it.
        fn loadSector(this: &mut Staged, sectors: &Sectors, name: String) {
            let ground = sectors.load(&name).blame("name")?;
            this.stage(|edit| edit.load_sector(&name, ground)).blame("name")?
        }

        /// Stages unloading a sector. What depends on it is then "not_loaded".
        fn unloadSector(this: &mut Staged, name: String) {
            this.stage(|edit| edit.unload_sector(&name))?
        }
    }
);

calls!(
    pub mod queries {
        /// Its sectors, loaded or not.
        fn sectors(this: Snapshot) -> Vec<SectorInfo> {
            let info = |it: underfoot::geodata::Sector| SectorInfo {
                name: it.name().into(),
                bounds: it.bounds(),
                loaded: it.ground().is_some(),
            };
            this.sectors().map(info).collect()
        }

        /// The name of the sector that a point is in.
        fn sectorAt(this: Snapshot, at: Vec3) -> Option<String> {
            this.sector_at(at).map(String::from)
        }
    }
);
