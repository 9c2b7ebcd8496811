//! The palette grid.

use underfoot::prop::Fill;
use underfoot::voxel::{self, Axis, Block, BlockType, PasteOptions};
use underfoot::{Cell, ErrorKind};
use wasm_bindgen::prelude::*;

use crate::arg::{Arg, arg};
use crate::failure::{Failure, Result};
use crate::held::Held;
use crate::options::{self, mesh_options};
use crate::reply::{Answer, Reply, list, object, reply};

const MAX_REGION: u64 = 1 << 26;
pub const FILLS: [(&str, Fill); 3] =
    [("surface", Fill::Surface), ("solid", Fill::Solid), ("centers", Fill::Centers)];
const AXES: [(&str, Axis); 3] = [("x", Axis::X), ("y", Axis::Y), ("z", Axis::Z)];

#[wasm_bindgen]
#[derive(Clone)]
pub struct VoxelGrid(pub(crate) Held<voxel::VoxelGrid>);

impl VoxelGrid {
    pub fn copy_of(arg: &Arg) -> Result<voxel::VoxelGrid> {
        arg.handle::<Self>("VoxelGrid")?.0.copy()
    }

    fn block_of(&self, block: JsValue) -> Result<Block> {
        options::block(&arg!(block), &*self.0.read()?)
    }
}

impl Reply for (Block, &BlockType) {
    fn js(self) -> JsValue {
        let (block, kind) = self;
        let traits = kind.traits();
        object! {
            index: block.index(), name: kind.name(), color: list(kind.color()),
            material: kind.material(), height: kind.height(), transparent: kind.is_transparent(),
            climbable: kind.is_climbable(), liquid: kind.is_liquid(),
            stopsBodies: traits.stops_bodies(), stopsSight: traits.stops_sight(),
            layers: traits.layers().bits(), area: traits.area().index(),
        }
    }
}

/// The corners of a box of cells, and how many cells it has.
fn region(min: JsValue, max: JsValue) -> Result<(Cell, Cell, usize)> {
    let (min, given) = (arg!(min).cell()?, arg!(max));
    let max = given.cell()?;
    let sides = [(min.x, max.x), (min.y, max.y), (min.z, max.z)];
    if sides.iter().any(|(low, high)| low > high) {
        return Err(given.refuse(format_args!("is {max}, which is below min {min}")));
    }
    let volume = sides.iter().map(|&(low, high)| u64::from(high.abs_diff(low)) + 1);
    let volume = volume.fold(1, u64::saturating_mul);
    if volume > MAX_REGION {
        let message = format!("min to max is over {MAX_REGION} cells; take it in parts");
        return Err(Failure::new(ErrorKind::TooLarge, message));
    }
    Ok((min, max, volume as usize))
}

#[wasm_bindgen]
impl VoxelGrid {
    pub fn create(options: JsValue) -> Result<Self> {
        let options = arg!(options);
        Ok(Self(Held::own(options.blame(voxel::VoxelGrid::new(options::grid_options(&options)?))?)))
    }

    pub fn share(&self) -> Self {
        self.clone()
    }

    pub fn copy(&self) -> Result<Self> {
        Ok(Self(Held::own(self.0.copy()?)))
    }

    pub fn info(&self) -> Answer {
        let grid = self.0.read()?;
        Ok(object! {
            blockSize: grid.block_size(), origin: grid.origin(), chunkSize: grid.chunk_size(),
            size: grid.size(), ambientOcclusion: grid.has_ambient_occlusion(),
        })
    }

    pub fn set_ambient_occlusion(&self, on: JsValue) -> Result<()> {
        self.0.write()?.set_ambient_occlusion(arg!(on).flag()?);
        Ok(())
    }

    pub fn solid_count(&self) -> Answer {
        reply(self.0.read()?.solid_count())
    }

    pub fn bounds(&self) -> Answer {
        reply(self.0.read()?.bounds())
    }

    pub fn add_block(&self, name: JsValue, options: JsValue) -> Answer {
        let (name, options) = (arg!(name), arg!(options));
        let kind = options::block_type(&name, &options)?;
        reply(self.0.write()?.add_block(kind)?.index())
    }

    pub fn palette(&self) -> Answer {
        Ok(list(self.0.read()?.palette()))
    }

    pub fn get(&self, cell: JsValue) -> Result<u16> {
        Ok(self.0.read()?.get(arg!(cell).cell()?).index())
    }

    pub fn name_at(&self, cell: JsValue) -> Answer {
        reply(self.0.read()?.name_at(arg!(cell).cell()?))
    }

    pub fn cell_at(&self, point: JsValue) -> Answer {
        reply(self.0.read()?.cell_at(arg!(point).point()?))
    }

    pub fn cell_center(&self, cell: JsValue) -> Answer {
        reply(self.0.read()?.cell_center(arg!(cell).cell()?))
    }

    pub fn set(&self, cell: JsValue, block: JsValue) -> Result<()> {
        let (cell, block) = (arg!(cell), self.block_of(block)?);
        cell.blame(self.0.write()?.set(cell.cell()?, block))
    }

    pub fn set_many(&self, cells: JsValue, block: JsValue) -> Result<()> {
        let (cells, block) = (arg!(cells), self.block_of(block)?);
        cells.blame(self.0.write()?.set_many(cells.cells()?.into_iter().map(|it| (it, block))))
    }

    pub fn fill_box(&self, min: JsValue, max: JsValue, block: JsValue) -> Result<()> {
        let (min, max, block) = (arg!(min).cell()?, arg!(max), self.block_of(block)?);
        max.blame(self.0.write()?.fill_box(min, max.cell()?, block))
    }

    pub fn fill_line(&self, from: JsValue, to: JsValue, block: JsValue) -> Result<()> {
        let (from, to, block) = (arg!(from).cell()?, arg!(to).cell()?, self.block_of(block)?);
        Ok(self.0.write()?.fill_line(from, to, block)?)
    }

    pub fn fill_sphere(&self, center: JsValue, radius: JsValue, block: JsValue) -> Result<()> {
        let (center, radius, block) = (arg!(center).point()?, arg!(radius), self.block_of(block)?);
        radius.blame(self.0.write()?.fill_sphere(center, radius.size()?, block))
    }

    pub fn fill_cylinder(
        &self,
        from: JsValue,
        to: JsValue,
        radius: JsValue,
        block: JsValue,
    ) -> Result<()> {
        let (from, to, block) = (arg!(from).point()?, arg!(to).point()?, self.block_of(block)?);
        Ok(self.0.write()?.fill_cylinder(from, to, arg!(radius).size()?, block)?)
    }

    pub fn fill_prop(&self, prop: JsValue, fill: JsValue, block: JsValue) -> Result<()> {
        let (prop, fill) = (options::prop(&arg!(prop))?, arg!(fill).choice(&FILLS)?);
        let block = self.block_of(block)?;
        Ok(self.0.write()?.fill_prop(&prop, fill, block)?)
    }

    pub fn fill_from_heights(
        &self,
        min: JsValue,
        max: JsValue,
        heights: JsValue,
        layers: JsValue,
    ) -> Result<()> {
        let (min, max, given) = (arg!(min).cell()?, arg!(max).cell()?, arg!(heights));
        let [width, depth] =
            [(min.x, max.x), (min.z, max.z)].map(|(a, b)| f64::from(b) - f64::from(a) + 1.0);
        let heights: Vec<i32> = given.wholes()?;
        if heights.len() as f64 != width * depth {
            return Err(given.must_be(format_args!("{width} x {depth} numbers")));
        }
        let layers = arg!(layers).items(|layer| {
            let (mut block, mut depth) = (None, u32::MAX);
            layer.fields(&mut |key, value| {
                match key {
                    "block" => block = Some(options::block(value, &*self.0.read()?)?),
                    "depth" => depth = value.whole()?,
                    _ => return Err(value.unknown()),
                }
                Ok(())
            })?;
            Ok((layer.needs("block", block)?, depth))
        })?;
        let height =
            |x: i32, z: i32| heights[(z - min.z) as usize * width as usize + (x - min.x) as usize];
        Ok(self.0.write()?.fill_from_heights(min, max, &layers, height)?)
    }

    pub fn clear(&self) -> Result<()> {
        self.0.write()?.clear();
        Ok(())
    }

    pub fn read_region(&self, min: JsValue, max: JsValue) -> Answer {
        let (min, max, volume) = region(min, max)?;
        let mut blocks = vec![Block::EMPTY; volume];
        self.0.read()?.read_region(min, max, &mut blocks)?;
        reply(blocks.into_iter().map(Block::index).collect::<Vec<_>>())
    }

    pub fn write_region(&self, min: JsValue, max: JsValue, blocks: JsValue) -> Result<()> {
        let ((min, max, _), given) = (region(min, max)?, arg!(blocks));
        let blocks: Vec<_> = given.wholes()?.into_iter().map(Block::from_index).collect();
        given.blame(self.0.write()?.write_region(min, max, &blocks))
    }

    pub fn copy_region(&self, min: JsValue, max: JsValue) -> Result<Self> {
        let (min, max) = (arg!(min).cell()?, arg!(max));
        Ok(Self(Held::own(max.blame(self.0.read()?.copy_region(min, max.cell()?))?)))
    }

    pub fn paste(&self, at: JsValue, source: JsValue, options: JsValue) -> Result<()> {
        let (at, source) = (arg!(at).cell()?, Self::copy_of(&arg!(source))?);
        let (mut erases, mut keeps) = (false, false);
        arg!(options).fields(&mut |key, value| {
            match key {
                "emptyCells" => erases = value.flag()?,
                "keepExisting" => keeps = value.flag()?,
                _ => return Err(value.unknown()),
            }
            Ok(())
        })?;
        let options = PasteOptions::new().with_empty_cells(erases).with_existing_kept(keeps);
        Ok(self.0.write()?.paste(at, &source, &options)?)
    }

    pub fn translate(&self, by: JsValue) -> Result<()> {
        let by = arg!(by);
        by.blame(self.0.write()?.translate(by.cell()?))
    }

    pub fn mirror(&self, axis: JsValue) -> Result<()> {
        self.0.write()?.mirror(arg!(axis).choice(&AXES)?);
        Ok(())
    }

    pub fn rotate(&self, axis: JsValue, quarter_turns: JsValue) -> Result<()> {
        self.0.write()?.rotate(arg!(axis).choice(&AXES)?, arg!(quarter_turns).whole()?);
        Ok(())
    }

    pub fn count_by_name(&self, min: JsValue, max: JsValue) -> Answer {
        let (min, max, counts) = (arg!(min).cell()?, arg!(max), js_sys::Map::new());
        for (name, count) in max.blame(self.0.read()?.count_by_name(min, max.cell()?))? {
            counts.set(&name.js(), &count.js());
        }
        Ok(counts.into())
    }

    pub fn raycast(&self, from: JsValue, direction: JsValue, max: JsValue) -> Answer {
        let ray = options::ray(&arg!(from), &arg!(direction), &arg!(max))?;
        reply(self.0.read()?.raycast(ray)?.map(|hit| {
            object! {
                cell: hit.cell(), block: hit.block().index(), point: hit.point(),
                normal: hit.normal(), distance: hit.distance(), before: hit.before(),
            }
        }))
    }

    pub fn sweep_box(&self, moving: JsValue, motion: JsValue) -> Answer {
        let (moving, motion) = (arg!(moving).aabb()?, arg!(motion).point()?);
        reply(self.0.read()?.sweep_box(moving, motion)?.map(|hit| {
            object! { fraction: hit.fraction(), cell: hit.cell(), block: hit.block().index(), normal: hit.normal() }
        }))
    }

    pub fn chunks(&self) -> Answer {
        Ok(list(self.0.read()?.chunks()))
    }

    pub fn take_dirty(&self) -> Answer {
        Ok(list(self.0.write()?.take_dirty()))
    }

    pub fn mesh(&self, options: JsValue) -> Answer {
        reply(self.0.read()?.mesh(&mesh_options(&arg!(options))?)?)
    }

    pub fn chunk_mesh(&self, chunk: JsValue, options: JsValue) -> Answer {
        reply(self.0.read()?.chunk_mesh(arg!(chunk).cell()?, &mesh_options(&arg!(options))?))
    }
}
