//! Reading blocks, and casting rays at them.

use mlua::{Function, Lua, Value};
use underfoot::voxel::{Block, Face, VoxelGrid};
use underfoot::{Aabb, Cell, Vec3};

use super::palette::name_of;
use super::volume;
use crate::bridge::{
    Answer, Arg, Blame, Field, Keyed, Length, Limit, Numbers, Packed, Problem, Result, Shared,
    Type, answers, calls, expected, listed, options,
};
use crate::props::ray;

/// The most cells that one buffer is made for: 256 MB.
const MAX_REGION: u128 = 1 << 27;
/// How many predicates may run inside each other. LuaJIT would go on until the native stack ran out.
const MAX_NESTING: u32 = 16;

options!(
    /// Which cells of a region to list.
    struct QueryOpts {
        /// Only those for which this is true.
        predicate: Option<Predicate>,
        include_empty: Option<bool>,
        /// At most this many.
        limit: Option<u32>,
    }
);

answers!(
    /// A cell and its block. An empty one has no name, and index 0.
    struct Voxel {
        pos: Cell,
        name: Option<String>,
        index: Block,
    }

    /// A box of cells, both corners included.
    struct Extent {
        min: Cell,
        max: Cell,
        block_size: f32,
    }

    /// The names of the blocks around a cell.
    struct Neighbors {
        pos_x: Option<String>,
        neg_x: Option<String>,
        pos_y: Option<String>,
        neg_y: Option<String>,
        pos_z: Option<String>,
        neg_z: Option<String>,
    }

    /// Where a ray meets a block.
    struct VoxelHit {
        /// The block's cell.
        pos: Cell,
        name: Option<String>,
        index: Block,
        /// In world units.
        distance: f32,
        /// In world units.
        point: Vec3,
        normal: Vec3,
        /// `posX`, `negY` and so on. A ray that starts in the block has none.
        face: Option<&'static str>,
        /// The cell that the ray came from.
        before: Option<Cell>,
    }

    /// Where a moving box meets a block.
    struct SweepHit {
        /// The block's cell.
        pos: Cell,
        /// How much of the motion is free, from 0 to 1.
        fraction: f32,
        normal: Vec3,
    }
);

#[derive(Clone)]
struct Predicate(Function);

impl Arg for Predicate {
    fn given() -> Type {
        let name = Field::new("name", Type::String.optional());
        let params =
            vec![name, Field::new("pos", Type::vec3()), Field::new("index", Type::Integer)];
        Type::Function(params, Box::new(Type::Boolean))
    }

    fn read(value: &Value) -> Result<Self> {
        value.as_function().cloned().map(Self).map_or_else(|| expected("a function", value), Ok)
    }
}

impl Predicate {
    fn accepts(&self, lua: &Lua, grid: &VoxelGrid, (pos, index): (Cell, Block)) -> Result<bool> {
        thread_local!(static DEPTH: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });
        let (arguments, depth) =
            ((name_of(grid, index), pos.write(lua)?, index.index()), DEPTH.get());
        if depth == MAX_NESTING {
            return Err(Problem::new(format_args!(
                "queries are nested more than {MAX_NESTING} deep"
            )));
        }
        DEPTH.set(depth + 1);
        let verdict = self.0.call(arguments);
        DEPTH.set(depth);
        Ok(verdict?)
    }
}

fn voxels(grid: &VoxelGrid, cells: impl IntoIterator<Item = (Cell, Block)>) -> Result<Vec<Voxel>> {
    let voxel = |(pos, index)| Voxel { pos, name: name_of(grid, index), index };
    Ok(listed(cells)?.into_iter().map(voxel).collect())
}

fn query(
    lua: &Lua,
    grid: &VoxelGrid,
    [min, max]: [Cell; 2],
    opts: QueryOpts,
) -> Result<Vec<Voxel>> {
    let cells: Box<dyn Iterator<Item = _>> = match opts.include_empty {
        Some(true) => Box::new(grid.cells_in(min, max).blame("min, max")?),
        _ => Box::new(grid.blocks_in(min, max).blame("min, max")?),
    };
    let mut outcome = Ok(());
    let judged = cells.map_while(|cell| {
        let verdict = opts.predicate.as_ref().map_or(Ok(true), |it| it.accepts(lua, grid, cell));
        verdict.map(|keep| keep.then_some(cell)).map_err(|problem| outcome = Err(problem)).ok()
    });
    let found =
        voxels(grid, judged.flatten().take(opts.limit.map_or(usize::MAX, |it| it as usize)));
    outcome.blame("opts.predicate")?;
    found.blame("min, max")
}

fn read_region(grid: &VoxelGrid, min: Cell, max: Cell) -> Result<Packed> {
    let side = |axis: usize| i64::from(max.to_array()[axis]) - i64::from(min.to_array()[axis]) + 1;
    let count = volume([0, 1, 2].map(side));
    if count > MAX_REGION {
        return Err(Problem::new(format_args!(
            "it has {count} cells, but the limit is {MAX_REGION}"
        )));
    }
    let mut blocks = vec![Block::EMPTY; count as usize];
    grid.read_region(min, max, &mut blocks)?;
    Ok(Packed::of(blocks.into_iter().map(Block::index)))
}

fn face_name(face: Face) -> &'static str {
    ["posX", "negX", "posY", "negY", "posZ", "negZ"][face as usize]
}

calls!(
    pub mod methods {
        /// Whether a place, counted in cells, is within the grid's size. It need not be whole.
        fn inBounds(this: &VoxelGrid, x: f64, y: f64, z: f64) -> bool {
            let place = [x, y, z];
            !place.iter().any(|it| it.is_nan()) && this.in_bounds(place.map(|it| it.floor() as i32))
        }

        /// The name of a cell's block, or nil if it is empty or out of bounds.
        fn getBlock(this: &VoxelGrid, x: i32, y: i32, z: i32) -> Option<&str> {
            this.name_at([x, y, z])
        }

        /// The palette index of a cell's block, or 0.
        fn getBlockIndex(this: &VoxelGrid, x: i32, y: i32, z: i32) -> Block {
            this.get([x, y, z])
        }

        /// The first and last cells of the grid or, if it has no edge, of its blocks.
        fn bounds(this: &VoxelGrid) -> Extent {
            let last = |size: Cell| (Cell::default(), size.to_array().map(|side| side - 1).into());
            let (min, max) = this.size().map(last).or_else(|| this.occupied()).unwrap_or_default();
            Extent { min, max, block_size: this.block_size() }
        }

        /// The tight box of its blocks, or nil if it has none.
        fn occupied(this: &VoxelGrid) -> Option<Extent> {
            this.occupied().map(|(min, max)| Extent { min, max, block_size: this.block_size() })
        }

        /// How many cells are not empty.
        fn count(this: &VoxelGrid) -> u64 {
            this.solid_count()
        }

        /// The cell that holds a point in world units, or nil if that is out of bounds.
        fn cellAt(this: &VoxelGrid, point: Vec3) -> Option<Cell> {
            this.cell_at(point)
        }

        /// The middle of a cell, in world units.
        fn cellCenter(this: &VoxelGrid, cell: Cell) -> Vec3 {
            this.cell_center(cell)
        }

        /// The names of the six blocks around a cell.
        fn getNeighbors(this: &VoxelGrid, x: i32, y: i32, z: i32) -> Neighbors {
            let [pos_x, neg_x, pos_y, neg_y, pos_z, neg_z] =
                this.neighbors([x, y, z]).map(|block| name_of(&this, block));
            Neighbors { pos_x, neg_x, pos_y, neg_y, pos_z, neg_z }
        }

        /// The blocks in a box, as they were when the call began.
        fn queryRegion<lua>(
            this: Shared<VoxelGrid>,
            min: Cell,
            max: Cell,
            opts: Option<QueryOpts>,
        ) -> Vec<Voxel> {
            let all = QueryOpts { predicate: None, include_empty: None, limit: None };
            // The predicate may write to the grid.
            let grid = this.borrow().clone();
            query(lua, &grid, [min, max], opts.unwrap_or(all))?
        }

        /// The blocks in the cells that `fillSphere` would fill.
        fn sphereQuery(this: &VoxelGrid, center: Vec3, radius: Length) -> Vec<Voxel> {
            voxels(&this, this.blocks_in_cell_sphere(center, radius.0)?)?
        }

        /// The blocks in the cells that `fillLine` would fill, from `p1` on.
        fn lineQuery(this: &VoxelGrid, p1: Cell, p2: Cell) -> Vec<Voxel> {
            voxels(&this, this.blocks_on_line(p1, p2))?
        }

        /// How many cells of a box hold each kind of block.
        fn countByName(this: &VoxelGrid, min: Cell, max: Cell) -> Keyed<&str, u64> {
            Keyed(this.count_by_name(min, max)?.into_iter().collect())
        }

        /// The palette indices of a box, as u16, x changing fastest and z slowest.
        fn readRegion(this: &VoxelGrid, min: Cell, max: Cell) -> Packed {
            read_region(&this, min, max)?
        }

        /// The first block that a ray meets, in world units.
        fn raycast(
            this: &VoxelGrid,
            origin_pos: Vec3,
            dir_vec: Vec3,
            max_dist: Option<Limit>,
        ) -> Option<VoxelHit> {
            this.raycast(ray(origin_pos, dir_vec, max_dist)).blame("dirVec")?.map(|hit| VoxelHit {
                pos: hit.cell(),
                name: name_of(&this, hit.block()),
                index: hit.block(),
                distance: hit.distance(),
                point: hit.point(),
                normal: hit.normal(),
                face: hit.face().map(face_name),
                before: hit.before(),
            })
        }

        /// Casts many rays, each six f32: its origin and its direction. Returns the distance to
        /// each hit as f32, or infinity.
        fn raycastMany(this: &VoxelGrid, rays: Numbers<f32>, max_dist: Option<Limit>) -> Packed {
            let rays =
                crate::props::pairs(&rays, |from, way| ray(from, way, max_dist)).blame("rays")?;
            let mut hits = Vec::new();
            this.raycast_many(&rays, &mut hits).blame("rays")?;
            Packed::of(
                hits.iter().map(|hit| hit.as_ref().map_or(f32::INFINITY, |it| it.distance())),
            )
        }

        /// Moves a box, in world units, until it meets a block that stops bodies.
        fn sweepBox(this: &VoxelGrid, min: Vec3, max: Vec3, motion: Vec3) -> Option<SweepHit> {
            let hit = this.sweep_box(Aabb::new(min, max), motion)?;
            hit.map(|hit| SweepHit {
                pos: hit.cell(),
                fraction: hit.fraction(),
                normal: hit.normal(),
            })
        }
    }
);
