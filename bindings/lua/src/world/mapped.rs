//! A world that was made from a map.

use underfoot::cell::CellGrid;
use underfoot::map::{InstanceId, Piece};
use underfoot::{Space, Vec3};

use super::{Source, Staged};
use crate::bridge::{Limit, Problem, calls};
use crate::maps::{Instance, Map, layer_named};
use crate::props::{self, Filter, Hit, ray};

calls!(
    pub mod edits {
        /// Stages taking an instance out of its map. What stood on it settles.
        fn removeInstance(this: &mut Staged, id: String) {
            let map = this.draft().map_err(Problem::from).map_err(Problem::blameless)?;
            let missing = || Problem::new(format_args!("the map has no instance {id:?}"));
            let id = map.instance_named(&id).ok_or_else(missing)?.id();
            this.stage_on_map(id, None)?
        }

        /// Stages putting a piece in a cell of a layer of its map.
        fn placeInstance(this: &mut Staged, layer: String, x: i32, y: i32, piece: Piece) {
            let map = this.draft().map_err(Problem::from).map_err(Problem::blameless)?;
            let id = InstanceId::new(layer_named(map, &layer)?.index(), [x, y]);
            this.stage_on_map(id, Some(piece)).blame("x, y, piece")?
        }
    }
);

calls!(
    pub mod queries {
        /// Its map as of the last commit, if it was made from one.
        fn map(this: Source) -> Option<Map> {
            this.version().map.map(|map| map.map().clone().into())
        }

        /// That map's `cellGrid` for the default body, which commits keep up to date.
        fn mapCells(this: Source) -> Option<CellGrid> {
            this.version().map.map(|map| map.cells().clone())
        }

        /// The instance of its map that a ray meets first, and the hit, which may be on no instance.
        fn pickInstance(
            this: Source,
            origin: Vec3,
            direction: Vec3,
            max_distance: Option<Limit>,
            filter: Option<Filter>,
        ) -> (Option<Instance>, Option<Hit>) {
            let now = this.version();
            let map = now.mapped().map_err(Problem::from).map_err(Problem::blameless)?;
            let hit = now
                .world
                .raycast_with(ray(origin, direction, max_distance), &props::filter(filter));
            let hit = hit.blame("origin, direction")?;
            (hit.and_then(|hit| map.instance_hit(&hit)).map(Instance::from), hit.map(Hit::from))
        }
    }
);
