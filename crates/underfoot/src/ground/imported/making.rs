//! Checks imported ground before it becomes a source, and chooses the lattice that suits it.

use std::sync::Arc;

use glam::DVec3;

use super::{BLOCKED, Grid, Kind, Polygons, Source, Store, Strata, WALKABLE, WALL};
use crate::Effort;
use crate::cell::CellGrid;
use crate::error::{Result, ensure};
use crate::ground::lattice::{CELLS, Lattice};
use crate::ground::{Change, Ground};
use crate::prop::{Mesh, Prop, PropId, Props, Shape, Solids};
use crate::voxel::VoxelGrid;
use crate::{Aabb, Error, ErrorKind, Vec3};

const MAX_CELLS: u64 = 1 << 28;
const MAX_LAYERS: usize = 1024;
/// The most columns that a cell is cut into for the sake of grids that do not line up.
const MOST_PARTS: u8 = 4;

pub(crate) fn checked_height(height: f32, cell: [u32; 2]) -> Result<()> {
    ensure!(
        height.abs() <= 1e7,
        InvalidInput,
        "cell {cell:?} has the height {height:?}, but heights must be finite and within 1e7"
    );
    Ok(())
}

fn checked_length(length: f32, name: &str) -> Result<()> {
    ensure!(
        (0.0..=1e6).contains(&length),
        InvalidInput,
        "the {name} is {length:?}, but must be from 0 to 1e6"
    );
    Ok(())
}

fn checked_cell(size: f32) -> Result<()> {
    ensure!(
        CELLS.contains(&(f64::from(size) * (1.0 + 1e-7))) || size == 1e4,
        InvalidInput,
        "the cell size is {size:?}, but must be from 1e-4 to 1e4"
    );
    Ok(())
}

impl Strata {
    /// A height grid's settings, with no cells stored yet.
    pub fn bare(origin: Vec3, cell: f32, size @ [width, depth]: [u32; 2]) -> Result<Self> {
        origin.finite("the grid's origin")?;
        checked_cell(cell)?;
        ensure!(
            width > 0 && depth > 0,
            InvalidInput,
            "the grid is {width} x {depth}, but needs a cell"
        );
        ensure!(
            u64::from(width) * u64::from(depth) <= MAX_CELLS && width.max(depth) < 1 << 24,
            TooLarge,
            "the grid is {width} x {depth}, but the limit is 2^28 cells and under 2^24 a side; cut it into sectors"
        );
        let (ends, heights, flags) = Default::default();
        Ok(Self { origin, cell, size, step: 1.0, tolerance: f32::INFINITY, ends, heights, flags })
    }

    pub fn checked_index(&self, x: u32, z: u32) -> Result<usize> {
        let [width, depth] = self.size;
        self.index(x.into(), z.into()).ok_or_else(|| {
            Error::new(
                ErrorKind::InvalidInput,
                format!("cell [{x}, {z}] is outside the grid of {width} x {depth}"),
            )
        })
    }

    fn check(&self) -> Result<()> {
        checked_length(self.step, "step")?;
        let (cells, layered) = (self.size[0] as usize * self.size[1] as usize, self.is_layered());
        if layered {
            checked_length(self.tolerance, "tolerance")?;
        }
        let layers = self.ends.last().map_or(cells, |end| (end & !WALL) as usize);
        let counted = [self.heights.len(), self.flags.len()] == [layers; 2]
            && self.ends.is_sorted_by_key(|end| end & !WALL)
            && if layered { self.ends.len() == cells } else { self.tolerance == f32::INFINITY };
        ensure!(counted, Corrupt, "the grid's cells do not match its size");
        for cell in 0..cells {
            let (layers, width) = (self.layers(cell), self.size[0] as usize);
            let at = || [(cell % width) as u32, (cell / width) as u32];
            let (heights, flags) = (&self.heights[layers.clone()], &self.flags[layers]);
            ensure!(
                heights.len() <= MAX_LAYERS,
                TooLarge,
                "cell {:?} has {} layers, but the limit is {MAX_LAYERS}",
                at(),
                heights.len()
            );
            if let Some(&bad) = heights
                .iter()
                .find(|height| (layered || flags[0] == WALKABLE) && !(-1e7..=1e7).contains(*height))
            {
                checked_height(bad, at())?;
            }
            let sound = if layered {
                heights.is_sorted() && (heights.is_empty() || !self.is_wall(cell))
            } else {
                flags[0] <= BLOCKED
            };
            ensure!(sound, Corrupt, "cell {:?} is impossible", at());
        }
        Ok(())
    }
}

impl Source {
    fn new(kind: Kind, bounds: Aabb) -> Result<Self> {
        let source =
            Self { hiding: matches!(kind, Kind::Navmesh(_)), kind, bounds, geometry: None };
        let lattice = source.lattice();
        checked_cell(lattice.cell as f32)?;
        lattice.reaches(bounds.min.wide(), bounds.max.wide()).map(|()| source)
    }

    fn of_grid(grid: Grid) -> Result<Self> {
        let bounds = grid.bounds();
        Self::new(Kind::Grid(Arc::new(grid)), bounds).map_err(|error| error.at("the grid"))
    }

    pub fn of_strata(strata: Strata) -> Result<Self> {
        strata.check()?;
        Self::of_grid(Grid::of_strata(strata))
    }

    pub fn of_cells(cells: CellGrid) -> Result<Self> {
        ensure!(
            cells.hex_style().is_none(),
            Unsupported,
            "a world's ground is squares, and this grid is of hexes; search it by itself"
        );
        ensure!(
            cells.size().y == 1,
            Unsupported,
            "a world's ground is one cell high, and this grid is {}; give the world voxels",
            cells.size().y
        );
        let Vec3 { x, z, .. } = cells.cell_size();
        ensure!(
            x.max(z) <= 16.0 * x.min(z),
            Unsupported,
            "the grid's cells are {x} x {z}, but a world's ground may be stretched 16 times at most"
        );
        Self::of_grid(Grid::of_cells(cells))
    }

    pub fn of_polygons(polygons: Polygons) -> Result<Self> {
        checked_length(polygons.tolerance, "tolerance")?;
        ensure!(
            !polygons.mesh.triangles().is_empty(),
            InvalidInput,
            "the navmesh has no triangles"
        );
        let count = polygons.mesh.vertices().len();
        for (index, &[a, b]) in polygons.walls.iter().enumerate() {
            ensure!(
                (a.max(b) as usize) < count,
                InvalidInput,
                "wall {index} uses vertex {}, but the mesh has {count} vertices",
                a.max(b)
            );
        }
        let bounds = polygons.bounds();
        Self::new(Kind::Navmesh(Arc::new(polygons)), bounds)
            .map_err(|error| error.at("the navmesh"))
    }

    pub fn of_ground(ground: &Ground) -> Result<Self> {
        ensure!(
            ground.imported.is_empty(),
            Unsupported,
            "a world with imported ground cannot be a sector of another; add its sectors instead"
        );
        let [low, high] = ground.lattice.window_corners();
        let bounds = ground.bounds().map_or([DVec3::ZERO.clamp(low, high); 2], |bounds| {
            [bounds.min, bounds.max].map(|corner| corner.wide().clamp(low, high))
        });
        let bounds = Aabb::new(Vec3::narrow(bounds[0]), Vec3::narrow(bounds[1]));
        Self::new(Kind::Baked(Arc::new(ground.unprepared())), bounds)
    }

    /// The lattice of a world that has nothing else.
    pub fn lattice(&self) -> Lattice {
        let (origin, cell) = match &self.kind {
            Kind::Grid(grid) => (grid.origin.into(), grid.size.min_element()),
            Kind::Navmesh(polygons) => {
                // Whole multiples of a power of two keep the mesh in range and its whole numbers exact.
                let (cell, min) = (polygons.default_cell(), self.bounds.min);
                let stride = 16384.0 * cell.max(0.125);
                ([min.x, min.z].map(|at| (f64::from(at) / stride).round() * stride + 0.0), cell)
            }
            Kind::Baked(ground) => return ground.lattice.without_window(),
        };
        Lattice::new(origin, cell, Lattice::default_cell_height(cell), 6)
    }

    /// The same source, with a baked world baked again if its lattice is another.
    pub fn on_lattice(self, host: &Ground) -> Result<Self> {
        let Kind::Baked(ground) = &self.kind else { return Ok(self) };
        if ground.lattice.without_window() == host.lattice.without_window() {
            return Ok(self);
        }
        let lattice =
            host.lattice.with_window([self.bounds.min, self.bounds.max].map(|at| [at.x, at.z]));
        let mut again = Ground::new(lattice, ground.solids.voxels.clone(), host.memory_limit, 0);
        (again.solids, again.paint, again.areas) =
            (ground.solids.clone(), ground.paint.clone(), ground.areas.clone());
        again.bake(&Change::everything_in(&again), &mut Effort::new())?;
        Ok(Self { kind: Kind::Baked(Arc::new(again)), ..self })
    }

    pub fn with_geometry(self, mesh: Mesh) -> Self {
        let voxels = VoxelGrid::unbounded(1.0).expect("blocks of size 1 are valid");
        let mut solids = Solids { voxels, props: Props::default() };
        solids.props.insert(PropId::from_bits(1), Arc::new(Prop::mesh(mesh)));
        Self { geometry: Some(Arc::new(solids)), ..self }
    }

    pub fn geometry_mesh(&self) -> Option<&Mesh> {
        let (_, prop) = self.geometry.as_ref()?.props.iter().next()?;
        if let Shape::Mesh(mesh) = prop.shape() { Some(mesh) } else { None }
    }

    pub fn cells(&self) -> Option<&CellGrid> {
        let Kind::Grid(grid) = &self.kind else { return None };
        if let Store::Cells(cells) = &grid.store { Some(cells) } else { None }
    }
}

/// The lattices that a world's sectors would each like.
#[derive(Clone, Default)]
pub(crate) struct Wishes {
    baked: Option<Lattice>,
    grid: Option<Lattice>,
    navmesh: Option<Lattice>,
    all_grids: Vec<Lattice>,
}

impl Wishes {
    /// The choice does not depend on the order of the sources.
    pub fn add(&mut self, source: &Source) {
        let best = match source.kind {
            Kind::Baked(_) => &mut self.baked,
            Kind::Grid(_) => &mut self.grid,
            Kind::Navmesh(_) => &mut self.navmesh,
        };
        let (own, rank) =
            (source.lattice(), |of: Lattice| (of.cell, of.origin, of.tile_shift, of.cell_height));
        *best = best.filter(|&best| rank(best) <= rank(own)).or(Some(own));
        self.all_grids.extend(matches!(source.kind, Kind::Grid(_)).then_some(own));
    }

    /// How many columns to a cell of the finest grid put every grid's lines on the lattice. Off it
    /// walls grow to whole columns, which would close a passage of one cell.
    fn parts_for_grids(&self, finest: Lattice) -> f64 {
        let suits_all = |parts: &f64| {
            let column = finest.cell / parts;
            let is_whole = |length: f64, error: f64| {
                (length - (length / column).round() * column).abs() <= error
            };
            self.all_grids.iter().all(|grid| {
                is_whole(grid.cell, 1e-6 * grid.cell)
                    && grid.origin.into_iter().zip(finest.origin).all(|(own, first)| {
                        is_whole(
                            own - first,
                            2.0 * f64::from(f32::EPSILON) * (own.abs() + first.abs()),
                        )
                    })
            })
        };
        let parts = (1..=MOST_PARTS).map(f64::from).find(suits_all);
        parts.unwrap_or(MOST_PARTS.into()).min((finest.cell / CELLS.start()).floor().max(1.0))
    }

    /// The lattice, and the width of a grid's cells if another choice of cell should divide that.
    pub fn granted(&self) -> Option<(Lattice, Option<f64>)> {
        let grid = self.grid.map(|grid| {
            let parts = self
                .navmesh
                .map_or(1.0, |mesh| (grid.cell / (1.5 * mesh.cell) - 1e-4).ceil().max(1.0));
            let aligning = self.parts_for_grids(grid);
            let cell = grid.cell / ((parts / aligning).ceil() * aligning);
            (
                Lattice::new(
                    grid.origin,
                    cell,
                    Lattice::default_cell_height(cell),
                    grid.tile_shift,
                ),
                Some(grid.cell),
            )
        });
        self.baked.map(|baked| (baked, None)).or(grid).or(self.navmesh.map(|mesh| (mesh, None)))
    }
}
