//! Voxel grids, their blocks and their meshes.

use underfoot::voxel::{Block, BlockType, GridOptions, MeshOptions, VoxelGrid};

use super::props::TraitFields;
use super::{when, with};
use crate::arg::Arg;
use crate::failure::Result;

/// A block by its name or its index. Null is empty.
pub fn block(arg: &Arg, grid: &VoxelGrid) -> Result<Block> {
    if arg.is_null() {
        return Ok(Block::EMPTY);
    }
    if arg.is_text() {
        return arg.blame(grid.block(&arg.text()?));
    }
    let block = arg.whole().ok().map(Block::from_index);
    let known = block.filter(|&block| block.is_empty() || grid.block_type(block).is_some());
    known.ok_or_else(|| arg.must_be("the name or index of a block in the palette, or null"))
}

pub fn block_type(name: &Arg, options: &Arg) -> Result<BlockType> {
    let (mut block, mut traits) = (BlockType::new(name.text()?), TraitFields::default());
    options.fields(&mut |key, value| {
        let before = block.clone();
        block = match key {
            "color" => before.with_color(match value.floats()?[..] {
                [red, green, blue] => [red, green, blue, 1.0],
                [red, green, blue, alpha] => [red, green, blue, alpha],
                _ => return Err(value.must_be("three or four numbers")),
            }),
            "material" => before.with_material(value.text()?),
            "height" => before.with_height(value.positive()?),
            "transparent" => before.with_transparent(value.flag()?),
            "climbable" => before.with_climbable(value.flag()?),
            "liquid" => before.with_liquid(value.flag()?),
            _ => traits.read(key, value).map(|()| before)?,
        };
        Ok(())
    })?;
    let traits = traits.over(block.traits());
    Ok(when(traits != block.traits(), block, |block| block.with_traits(traits)))
}

pub fn grid_options(arg: &Arg) -> Result<GridOptions> {
    let (mut size, mut dense, mut occlusion) = (None, false, false);
    let (mut block_size, mut origin, mut chunk_size) = (None, None, None);
    arg.fields(&mut |key, value| {
        match key {
            "size" => size = Some(value.cell()?),
            "dense" => dense = value.flag()?,
            "blockSize" => block_size = Some(value.positive()?),
            "origin" => origin = Some(value.point()?),
            "chunkSize" => chunk_size = Some(value.whole()?),
            "ambientOcclusion" => occlusion = value.flag()?,
            _ => return Err(value.unknown()),
        }
        Ok(())
    })?;
    let options = match dense {
        true => GridOptions::dense(arg.needs("size", size)?),
        false => size.map_or_else(GridOptions::unbounded, GridOptions::chunked),
    };
    let options = with(block_size, options, GridOptions::with_block_size);
    let options = with(origin, options, GridOptions::with_origin);
    Ok(with(chunk_size, options, GridOptions::with_chunk_size).with_ambient_occlusion(occlusion))
}

pub fn mesh_options(arg: &Arg) -> Result<MeshOptions> {
    let (mut greedy, mut cut) = (true, None);
    arg.fields(&mut |key, value| {
        match key {
            "greedy" => greedy = value.flag()?,
            "cutAbove" => cut = Some(value.whole()?),
            _ => return Err(value.unknown()),
        }
        Ok(())
    })?;
    Ok(with(cut, MeshOptions::new().with_greedy(greedy), MeshOptions::with_cut_above))
}
