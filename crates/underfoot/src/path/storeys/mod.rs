//! The cell search on a world: across its floors, or through its air.

mod air;
mod frame;
mod graph;
mod islands;
mod leaps;
mod links;
mod map;
mod stride;
mod walk;

use std::sync::Arc;

use self::air::Air;
pub(crate) use self::frame::{Frame, grid_of};
pub(crate) use self::graph::Storeys;
use self::map::{Map, Rules};
pub(crate) use self::walk::Gait;
pub use self::walk::{AsCellWalk, CellWalk};
use crate::Cell;
use crate::cell::CellGrid;
use crate::cell::moves::Neighbours;
use crate::error::{Result, ensure};
use crate::ground::{Body, Fit, Ground};

/// How many kinds of walk keep their maps.
const MOST_MAPS: usize = 4;

/// What a scratch keeps between queries over cells. No answer depends on it.
#[derive(Default)]
pub(crate) struct CellMaps {
    /// The latest first, each with a mark of the world that it is of, and of that world's forks.
    maps: Vec<(usize, Map)>,
    air: Option<Air>,
}

impl Gait<'_> {
    pub(crate) fn flies(&self) -> bool {
        self.moves.neighbours == Neighbours::Fly
    }

    /// Its body, as a point.
    pub(crate) fn fit(&self, ground: &Ground) -> Result<Fit> {
        let body = self.body.unwrap_or_else(|| ground.default_body());
        Body::new(0.0, body.height())
            .step(body.max_step())
            .slope(body.max_slope())
            .fit(&ground.lattice)
    }
}

impl CellMaps {
    /// The floors, for a unit that starts at `from`.
    pub fn storeys<'a>(
        &'a mut self,
        ground: &'a Ground,
        gait: Gait<'a>,
        fit: Fit,
        from: Option<Cell>,
    ) -> Result<Storeys<'a>> {
        let diagonals = gait.moves.neighbours == Neighbours::Eight;
        let rules = Rules {
            frame: Frame::of(ground).checked()?,
            fit,
            diagonals,
            cut_corners: diagonals && gait.moves.cut_corners,
            count_rise: gait.count_rise,
        };
        let family = Arc::as_ptr(&ground.budget).addr();
        let known = self.maps.iter().position(|(of, map)| *of == family && map.rules == rules);
        if let Some(index) = known {
            self.maps[..=index].rotate_right(1);
        } else {
            self.maps.truncate(MOST_MAPS - 1);
            self.maps.insert(0, (family, Map::new(ground, rules)));
        }
        let map = &mut self.maps[0].1;
        map.refresh(ground);
        Ok(Storeys::new(ground, map, gait.moves, from))
    }

    /// The air, for a flight between these cells.
    pub fn air(&mut self, ground: &Ground, ends: impl Iterator<Item = Cell>) -> Result<&CellGrid> {
        ensure!(
            ground.imported.is_empty()
                || grid_of(ground).is_some() && ground.solids.voxels.is_empty(),
            Unsupported,
            "flight goes among voxels and props, or among props on a grid of cells, but this world \
             has other ground"
        );
        let air = Air::refresh(self.air.take(), ground, ends);
        Ok(&self.air.insert(air.map_err(|error| error.at("the box to fly in"))?).grid)
    }
}
