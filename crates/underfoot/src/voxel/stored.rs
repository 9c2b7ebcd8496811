//! The stored form of a grid, which `docs/voxels.md` lays out.

use std::sync::Arc;

use glam::IVec3;

use super::brick::{Brick, Loose};
use super::cell_box::cell_of;
use super::leaf::{LEAF_SHIFT, Leaf};
use super::mask::{Mask, bits};
use super::palette::Palette;
use super::{Block, BlockType, GridOptions, VoxelGrid};
use crate::bytes::Input;
use crate::error::{Error, ErrorKind, Result, ensure};
use crate::{Area, Layers, Traits};

const VERSION: u8 = 1;

fn flags<const N: usize>(flags: [bool; N]) -> u8 {
    flags.into_iter().rev().fold(0, |byte, flag| byte << 1 | u8::from(flag))
}

fn write_floats(out: &mut Vec<u8>, floats: &[f32]) {
    // Adding zero turns -0 into 0, which is the same content.
    out.extend(floats.iter().flat_map(|float| (float + 0.0).to_le_bytes()));
}

fn write_text(out: &mut Vec<u8>, text: &str) {
    out.extend((text.len() as u16).to_le_bytes());
    out.extend(text.bytes());
}

fn write_block_type(out: &mut Vec<u8>, entry: &BlockType) {
    let traits = entry.given_traits;
    out.push(flags([
        entry.is_transparent(),
        entry.is_climbable(),
        entry.is_liquid(),
        entry.material().is_some(),
        traits.is_some(),
        traits.is_some_and(Traits::stops_bodies),
        traits.is_some_and(Traits::stops_sight),
    ]));
    write_text(out, entry.name());
    write_floats(out, &entry.color());
    write_floats(out, &[entry.height()]);
    if let Some(material) = entry.material() {
        write_text(out, material);
    }
    if let Some(traits) = traits {
        out.extend(traits.layers().bits().to_le_bytes());
        out.push(traits.area().index());
    }
}

fn write_section(out: &mut Vec<u8>, leaf: &Leaf) {
    let mut place = 0;
    while place < 512 {
        match leaf.brick(place) {
            brick @ Brick::Uniform(block) => {
                let run = (place..512).take_while(|&next| leaf.brick(next) == brick).count();
                out.extend([0, run as u16, block.index()].into_iter().flat_map(u16::to_le_bytes));
                place += run;
            }
            Brick::Mixed(mixed) => {
                out.extend((mixed.blocks().count() as u16).to_le_bytes());
                out.extend(mixed.blocks().flat_map(|block| block.index().to_le_bytes()));
                let planes = (0..mixed.width).map(|bit| mixed.plane(bit));
                for mask in [mixed.occupied()].into_iter().chain(planes) {
                    out.extend_from_slice(mask.0.map(u64::to_le_bytes).as_flattened());
                }
                place += 1;
            }
        }
    }
}

struct Reader<'a>(Input<'a>);

impl<'a> Reader<'a> {
    fn flags<const N: usize>(&mut self) -> Result<[bool; N]> {
        let byte = self.0.take::<u8>()?;
        ensure!(byte >> N == 0, Corrupt, "unknown flags in {byte:#04x}");
        Ok(std::array::from_fn(|bit| byte >> bit & 1 != 0))
    }

    fn text(&mut self) -> Result<&'a str> {
        let length: u16 = self.0.take()?;
        self.0.text_of(length.into())
    }

    fn options(&mut self) -> Result<GridOptions> {
        let [bounded, dense, ambient_occlusion] = self.flags()?;
        ensure!(bounded || !dense, Corrupt, "a dense grid has no size");
        let chunk_size = self.0.take::<u8>()?.into();
        let [block_size, x, y, z]: [f32; 4] = self.0.take()?;
        let size = bounded.then(|| self.0.take::<[i32; 3]>()).transpose()?;
        let (size, origin) = (size.map(Into::into), [x, y, z].into());
        Ok(GridOptions { size, dense, block_size, origin, chunk_size, ambient_occlusion })
    }

    fn block_type(&mut self) -> Result<BlockType> {
        let [transparent, climbable, liquid, has_material, has_traits, bodies, sight] =
            self.flags()?;
        let mut entry = BlockType::new(self.text()?)
            .with_color(self.0.take()?)
            .with_height(self.0.take::<f32>()?)
            .with_transparent(transparent)
            .with_climbable(climbable)
            .with_liquid(liquid);
        if has_material {
            entry = entry.with_material(self.text()?);
        }
        if has_traits {
            let traits = Traits::stopping(bodies, sight)
                .with_layers(Layers::from_bits(self.0.take::<u32>()?))
                .with_area(Area::new(self.0.take::<u8>()?));
            entry = entry.with_traits(traits);
        }
        Ok(entry)
    }

    fn mixed_cube(&mut self, kinds: usize, palette: &Palette) -> Result<Loose> {
        ensure!(kinds <= 512, Corrupt, "a cube of 512 cells lists {kinds} blocks");
        let blocks = self.0.slice(2 * kinds)?.as_chunks().0;
        let occupied = Mask(self.0.take()?);
        let width = kinds.next_power_of_two().ilog2() as usize;
        let mut planes = [Mask::NONE; 9];
        for plane in &mut planes[..width] {
            *plane = Mask(self.0.take()?);
        }
        let mut loose = Loose::default();
        for (index, &bytes) in blocks.iter().enumerate() {
            let block = Block::from_index(u16::from_le_bytes(bytes));
            palette.check(block)?;
            let mut cells = occupied;
            bits(index as u64).for_each(|bit| cells &= planes[bit]);
            bits((!index & ((1 << width) - 1)) as u64).for_each(|bit| cells &= !planes[bit]);
            loose.add(block, cells);
        }
        ensure!(loose.occupied() == occupied, Corrupt, "an occupied cell has no block");
        Ok(loose)
    }

    fn section(&mut self, palette: &Palette) -> Result<Leaf> {
        let (mut leaf, mut place) = (Leaf::uniform(Block::EMPTY), 0);
        while place < 512 {
            let kinds = usize::from(self.0.take::<u16>()?);
            if kinds > 0 {
                leaf.store(place, &self.mixed_cube(kinds, palette)?);
                place += 1;
                continue;
            }
            let [run, index]: [u16; 2] = self.0.take()?;
            let (end, block) = (place + usize::from(run), Block::from_index(index));
            ensure!(place < end && end <= 512, Corrupt, "a run of {run} cubes at cube {place}");
            palette.check(block)?;
            if run == 512 {
                return Ok(Leaf::uniform(block));
            }
            if !block.is_empty() {
                let mut loose = Loose::default();
                loose.add(block, Mask::ALL);
                (place..end).for_each(|place| leaf.store(place, &loose));
            }
            place = end;
        }
        leaf.finish();
        Ok(leaf)
    }

    fn grid(&mut self) -> Result<VoxelGrid> {
        let mut grid = VoxelGrid::new(self.options()?)?;
        let types = (0..self.0.take::<u16>()?).map(|_| self.block_type());
        grid.palette = Arc::new(Palette::of(types.collect::<Result<Vec<_>>>()?)?);
        let extent = grid.options.extent();
        let mut previous = None;
        for _ in 0..self.0.take::<u32>()? {
            let key = IVec3::from_array(self.0.take()?);
            let name = cell_of(key);
            ensure!(previous < Some(name), Corrupt, "section {name} is out of order");
            previous = Some(name);
            let leaf = self.section(&grid.palette)?;
            ensure!(leaf.count > 0, Corrupt, "section {name} is empty");
            ensure!(
                extent.coarse(LEAF_SHIFT).contains(key)
                    && extent.covers(leaf.bounds.moved(key << LEAF_SHIFT)),
                Corrupt,
                "section {name} has blocks outside the grid"
            );
            grid.tree.edit(key << LEAF_SHIFT, |slot| *slot = Some(Arc::new(leaf)));
        }
        ensure!(self.0.0.is_empty(), Corrupt, "{} bytes follow the last section", self.0.0.len());
        Ok(grid)
    }
}

impl VoxelGrid {
    /// Appends the settings, palette and cells. The same content gives the same bytes.
    pub(crate) fn write_bytes(&self, out: &mut Vec<u8>) {
        let GridOptions { size, dense, block_size, origin, chunk_size, ambient_occlusion } =
            self.options;
        out.extend([VERSION, flags([size.is_some(), dense, ambient_occlusion]), chunk_size as u8]);
        write_floats(out, &[block_size, origin.x, origin.y, origin.z]);
        out.extend(size.iter().flat_map(|size| size.to_array()).flat_map(i32::to_le_bytes));
        out.extend((self.palette.types().len() as u16).to_le_bytes());
        self.palette.types().iter().for_each(|entry| write_block_type(out, entry));
        let mut leaves: Vec<_> = self.tree.leaves_in(self.tree.bounds()).collect();
        leaves.sort_unstable_by_key(|&(corner, _)| cell_of(corner));
        out.extend((leaves.len() as u32).to_le_bytes());
        for (corner, leaf) in leaves {
            out.extend((corner >> LEAF_SHIFT).to_array().into_iter().flat_map(i32::to_le_bytes));
            write_section(out, leaf);
        }
    }

    /// Reads what [`Self::write_bytes`] wrote, and nothing after it.
    pub(crate) fn read_bytes(bytes: &[u8]) -> Result<Self> {
        let mut reader = Reader(Input(bytes));
        let version = reader.0.take::<u8>().map_err(|error| error.at("voxels"))?;
        ensure!(
            version == VERSION,
            Unsupported,
            "the voxels are stored in version {version}, but this build reads version {VERSION}"
        );
        reader.grid().map_err(|error| {
            let place = bytes.len() - reader.0.0.len();
            Error::new(ErrorKind::Corrupt, format!("voxels, before byte {place}: {error}"))
        })
    }
}
