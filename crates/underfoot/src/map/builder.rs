//! Building a map from its layers.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::flow::{Painted, Shared, Spot};
use super::plane::Plane;
use super::problem::Warnings;
use super::{Grid, Landmarks, Layer, MAX_CELLS, Map, MapCell, Occupancy, Problem, Stamp, Tiling};

/// The most layers of a map.
pub const MAX_LAYERS: usize = 256;
/// A layer's name is copied to each of its props.
const MAX_NAME_BYTES: usize = 4096;
/// With more cells than this, it would take seconds to learn by painting that the work is too much.
const MOST_CELLS_UNREHEARSED: u64 = 1 << 22;

/// Gathers a map's layers, bottom first, from [`Map::builder`].
#[derive(Clone)]
#[must_use]
pub struct MapBuilder<T> {
    size: [i32; 2],
    tiling: Tiling,
    layers: Vec<(Arc<str>, Content<T>)>,
    work_limit: Option<u64>,
}

#[derive(Clone)]
enum Content<T> {
    Stamp(Stamp<T>),
    Grid(Grid<T>),
}

impl<T: MapCell> MapBuilder<T> {
    pub(super) fn new(width: i32, height: i32) -> Self {
        let tiling = Tiling::default();
        Self { size: [width, height], tiling, layers: Vec::new(), work_limit: None }
    }

    /// The shape, size and place of the cells. The default is squares of size 1 from the origin.
    pub fn tiling(self, tiling: Tiling) -> Self {
        Self { tiling, ..self }
    }

    /// Adds a layer, in which a stamp is given the whole grid.
    pub fn layer(mut self, name: &str, stamp: Stamp<T>) -> Self {
        self.layers.push((name.into(), Content::Stamp(stamp)));
        self
    }

    /// Adds a layer that is painted already. It takes the map's tiling.
    pub fn grid(mut self, name: &str, grid: Grid<T>) -> Self {
        self.layers.push((name.into(), Content::Grid(grid)));
        self
    }

    /// Gives up after about as much work as painting so many cells, in all layers together. The
    /// default is 2^27, and 16 more for each cell of each layer.
    pub fn work_limit(self, cells: u64) -> Self {
        Self { work_limit: Some(cells), ..self }
    }

    /// Paints each layer, finds its instances and stands it on those below. With no layers, the map
    /// has an empty one named `main`.
    ///
    /// # Errors
    /// The size or the tiling is not usable, two layers share a name, a stamp cannot be laid out, a
    /// span does not fit, or a limit is passed. [`Problem::code`] says which.
    pub fn build(mut self) -> Result<Map<T>, Problem> {
        if self.layers.is_empty() {
            self = self.layer("main", Stamp::canvas());
        }
        let blank = Grid::new(self.size[0], self.size[1]);
        let blank = blank.and_then(|grid| grid.with_tiling(self.tiling)).map_err(Problem::of)?;
        let cells = self.check_layers(blank.bounds().area())?;
        if cells > MOST_CELLS_UNREHEARSED {
            self.rehearse(&blank, Shared::new(cells, self.work_limit))?;
        }
        let mut shared = Shared::new(cells, self.work_limit);
        let mut painted = Vec::new();
        for (name, content) in self.layers {
            let layer = content.paint(&blank, &mut shared).map_err(|why| why.in_layer(&name))?;
            painted.push((name, layer));
        }

        let mut map = Map { layers: Vec::new(), warnings: Arc::default() };
        let mut spots = Vec::new();
        for (index, (name, Painted { grid, landmarks, spots: own })) in
            painted.into_iter().enumerate()
        {
            let occupancy = scan(&grid).map_err(|problem| {
                let last = own.iter().rev().find(|spot| Some(spot.cell) == problem.cell());
                problem.in_layer(&name).caused_by(last.and_then(|spot| spot.source))
            })?;
            let feet = Plane::new(grid.width(), grid.height(), 0.0);
            map.layers.push(Layer { name, index, grid, occupancy, landmarks, feet });
            spots.push(own);
        }
        map.restack(0, blank.bounds());
        for (layer, spots) in map.layers.iter().zip(spots) {
            warn_of_spans(layer, &spots, &mut shared.warnings);
        }
        Ok(Map { warnings: shared.warnings.found.into(), ..map })
    }

    /// Refuses a map whose layout and plain styles alone are too much work.
    fn rehearse(&self, blank: &Grid<T>, mut shared: Shared) -> Result<(), Problem> {
        shared.rehearsing = true;
        for (name, content) in &self.layers {
            let Content::Stamp(stamp) = content else { continue };
            if let Err(why) = stamp.run(blank.clone(), T::span, &mut shared) {
                // Painting finds any other fault, or one that comes before it.
                return if shared.is_overdrawn() { Err(why.in_layer(name)) } else { Ok(()) };
            }
        }
        Ok(())
    }

    /// Returns the cells of all layers together.
    fn check_layers(&self, cells_each: u64) -> Result<u64, Problem> {
        let (count, [width, height]) = (self.layers.len(), self.size);
        if count > MAX_LAYERS || count as u64 * cells_each > MAX_CELLS {
            let message = format!(
                "the map has {count} layers of {width} x {height} cells, but the limit is \
                 {MAX_LAYERS} layers and {MAX_CELLS} cells in all"
            );
            return Err(Problem::new("too-large", message));
        }
        for (index, (name, content)) in self.layers.iter().enumerate() {
            if name.len() > MAX_NAME_BYTES {
                let message =
                    format!("the name of layer {index} is over {MAX_NAME_BYTES} bytes long");
                return Err(Problem::new("too-large", message));
            }
            if self.layers[..index].iter().any(|(other, _)| other == name) {
                let problem = Problem::new("duplicate-layer", format!("two layers are {name:?}"));
                let Content::Stamp(stamp) = content else { return Err(problem) };
                return Err(problem.caused_by(stamp.origin()));
            }
        }
        Ok(count as u64 * cells_each)
    }
}

impl<T: MapCell> Content<T> {
    fn paint(self, blank: &Grid<T>, shared: &mut Shared) -> Result<Painted<T>, Problem> {
        match self {
            Self::Stamp(stamp) => stamp.run(blank.clone(), T::span, shared),
            Self::Grid(grid) if grid.bounds() == blank.bounds() => Ok(Painted {
                grid: grid.with_tiling(*blank.tiling()).map_err(Problem::of)?,
                landmarks: Landmarks::new(blank.bounds()),
                spots: Vec::new(),
            }),
            Self::Grid(grid) => {
                let [own, map] =
                    [&grid, blank].map(|of| format!("{} x {}", of.width(), of.height()));
                Err(Problem::new("bad-value", format!("its grid is {own}, but the map is {map}")))
            }
        }
    }
}

fn scan<T: MapCell>(grid: &Grid<T>) -> Result<Occupancy, Problem> {
    grid.iter().try_for_each(|([x, y], value)| {
        super::cell::check(value).map_err(|error| {
            let error = error.at(format_args!("{:?} at ({x}, {y})", value.model()));
            Problem::of(error).at_cell([x, y])
        })
    })?;
    Occupancy::scan(grid)
}

/// Warns of cells that were set one by one and do not show, and of spans on uneven ground.
fn warn_of_spans<T: MapCell>(layer: &Layer<T>, spots: &[Spot], warnings: &mut Warnings) {
    let mut latest: FxHashMap<[i32; 2], Option<u32>> = FxHashMap::default();
    for &Spot { cell: [x, y], span, source } in spots.iter().rev() {
        let (owner, name) = (layer.owner([x, y]), layer.name());
        if span.is_one() {
            if let Some(owner) = owner.filter(|owner| owner.anchor != [x, y]) {
                warnings.add("hidden-by-span", source, || {
                    format!("the cell ({x}, {y}) is hidden under the span {}", owner.name())
                });
            }
        } else if latest.contains_key(&[x, y]) || layer.grid.get([x, y]).map(T::span) != Some(span)
        {
            warnings.add("anchor-painted-over", source, || {
                format!("the span {name}/{x},{y} is gone, because its anchor was painted over")
            });
        } else {
            latest.insert([x, y], source);
        }
    }
    let mut spans = Vec::new();
    layer.occupancy.spans_in(layer.grid.bounds(), &mut spans);
    for span in spans.into_iter().filter_map(|claim| layer.instance(claim)) {
        if span.cells().any(|cell| layer.feet(cell) != span.lift()) {
            warnings.add("uneven-feet", latest.get(&span.anchor).copied().flatten(), || {
                let name = span.name();
                format!("the span {name} is on uneven ground, and stands at its anchor's height")
            });
        }
    }
}

impl<T> fmt::Debug for MapBuilder<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MapBuilder")
            .field("size", &self.size)
            .field("layers", &self.layers.len())
            .finish_non_exhaustive()
    }
}
