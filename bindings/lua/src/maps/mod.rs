//! Authored maps: layers of pieces on squares or hexes.

mod documents;
mod pieces;
mod stamps;

use underfoot::cell::CellGrid;
use underfoot::map::{self, DrawList, Footing, Layer, Piece};
use underfoot::{Body, Cell, Vec3};

pub use self::documents::functions as document_functions;
pub use self::pieces::Instance;
use self::pieces::{Region, Tiling, Window};
pub use self::stamps::{Stamp, functions as stamp_functions};
use crate::bridge::{Blame, Packed, Problem, Result, answers, calls, classes, listed, options};
use crate::world::Walker;

#[derive(Clone)]
pub struct Map {
    pub layers: map::Map<Piece>,
    pub warnings: Vec<String>,
}

classes! {
    /// Layers of pieces, each standing on those before. Column x of row y lies along world X and Z.
    /// It never changes; a world that is made from it can.
    Map as Map weighing 32: methods;
}

options!(
    struct MapOptions {
        width: i32,
        height: i32,
        tiling: Option<Tiling>,
        /// From the bottom up.
        layers: Vec<LayerOptions>,
    }

    struct LayerOptions {
        name: String,
        /// It is given the whole map.
        stamp: Stamp,
    }
);

answers!(
    /// Every copy of one model.
    struct Batch {
        model: String,
        count: usize,
        /// Sixteen f32 for each, column by column.
        transforms: Packed,
    }
);

impl From<map::Map<Piece>> for Map {
    fn from(layers: map::Map<Piece>) -> Self {
        Self { warnings: layers.warnings().iter().map(ToString::to_string).collect(), layers }
    }
}

/// The layer that the argument `layer` names.
pub fn layer_named<'a>(map: &'a map::Map<Piece>, name: &str) -> Result<&'a Layer<Piece>> {
    let missing = || Problem::new(format_args!("the map has no layer {name:?}"));
    map.layer(name).ok_or_else(missing).blame("layer")
}

impl Map {
    /// One layer, or all.
    fn chosen(&self, layer: Option<String>) -> Result<&[Layer<Piece>]> {
        layer.map_or(Ok(self.layers.layers()), |name| {
            layer_named(&self.layers, &name).map(std::slice::from_ref)
        })
    }
}

calls!(
    pub mod functions {
        /// Lays out a map.
        fn map(options: MapOptions) -> Map {
            let mut builder = map::Map::builder(options.width, options.height);
            builder =
                options.tiling.into_iter().fold(builder, |it, tiling| it.tiling(tiling.into()));
            let layers = options.layers.into_iter();
            let built =
                layers.fold(builder, |it, layer| it.layer(&layer.name, layer.stamp.0)).build();
            built.map_err(underfoot::Error::from)?.into()
        }
    }
);

calls!(
    mod methods {
        /// Its columns and rows.
        fn size(this: &Map) -> (i32, i32) {
            (this.layers.width(), this.layers.height())
        }

        /// The names of its layers, from the bottom up.
        fn layers(this: &Map) -> Vec<&str> {
            this.layers.layers().iter().map(Layer::name).collect()
        }

        /// What was probably not meant.
        fn warnings(this: &Map) -> Vec<String> {
            this.warnings.clone()
        }

        /// The instance with an id, if it is there.
        fn instance(this: &Map, id: String) -> Option<Instance> {
            this.layers.instance_named(&id).map(Instance::from)
        }

        /// The instance that covers a cell: the highest, or that of one layer.
        fn instanceAt(this: &Map, x: i32, y: i32, layer: Option<String>) -> Option<Instance> {
            this.chosen(layer)?
                .iter()
                .rev()
                .find_map(|layer| layer.owner([x, y]))
                .map(Instance::from)
        }

        /// The instances of one layer or of all, everywhere or in a window.
        fn instances(this: &Map, layer: Option<String>, window: Option<Window>) -> Vec<Instance> {
            let window = window.map_or(this.layers.rect(), Into::into);
            let found = this.chosen(layer)?.iter().flat_map(|layer| layer.instances_in(window));
            listed(found)?.into_iter().map(Instance::from).collect()
        }

        /// The same instances to draw, in one batch for each model.
        fn drawList(this: &Map, layer: Option<String>, window: Option<Window>) -> Vec<Batch> {
            let (mut list, window) = (DrawList::default(), window.map(Into::into));
            this.chosen(layer)?.iter().for_each(|layer| list.add(layer, window));
            let batches = list.batches().map(|batch| Batch {
                model: batch.model().into(),
                count: batch.transforms().len(),
                transforms: Packed::of(batch.floats().iter().copied()),
            });
            batches.collect()
        }

        /// The boxes of the stamps with a tag, in one layer or in all.
        fn landmarks(this: &Map, tag: String, layer: Option<String>) -> Vec<Region> {
            let layers = this.chosen(layer)?.iter();
            layers.flat_map(|layer| layer.landmarks().rects(&tag)).map(Region::from).collect()
        }

        /// The middle of the top of a cell, in world units, or nil if nothing is there.
        fn surface(this: &Map, x: i32, y: i32) -> Option<Vec3> {
            let [across, along] = this.layers.tiling().cell_center([x, y]);
            this.layers.surface([x, y]).map(|height| Vec3::new(across, height, along))
        }

        /// The column and row under a point, or nil off the map.
        fn cellAt(this: &Map, point: Vec3) -> (Option<i32>, Option<i32>) {
            let cell = this.layers.tiling().cell_at([point.x, point.z]);
            cell.filter(|&cell| this.layers.rect().contains(cell)).map(<(i32, i32)>::from).unzip()
        }

        /// It as a grid of cells for a body, with its costs and what stops sight.
        fn cellGrid(this: &Map, body: Option<Walker>) -> CellGrid {
            let body = body.map_or(Body::default(), |body| *body.walk(Body::default()).body());
            this.layers.cell_grid(&Footing::new(&body))?
        }

        /// The cell of that grid for a column and row.
        fn cell(this: &Map, x: i32, y: i32) -> Cell {
            this.layers.tiling().cell([x, y])
        }
    }
);
