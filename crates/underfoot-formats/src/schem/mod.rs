//! Sponge schematics, versions 1 to 3.

mod blocks;
mod nbt;

use rustc_hash::FxHashMap;
use underfoot::Result;
use underfoot::voxel::Block;

use crate::Up;
use crate::error::{ensure, error};
use crate::io::quoted;
use crate::scene::SceneBuilder;
use crate::voxels::Voxels;
use nbt::{Stream, Tag};

pub(crate) fn read(bytes: &[u8], scene: &mut SceneBuilder) -> Result<()> {
    let root = Tag::root(bytes)?;
    let root = root.get("Schematic").unwrap_or(&root);
    ensure!(
        root.get("Materials").is_none(),
        Unsupported,
        "it is an MCEdit schematic; save it from WorldEdit as a Sponge .schem"
    );
    let missing = |name| error!(Corrupt, "it is not a Sponge schematic: it has no {name}");
    let integer = |name| root.get(name).and_then(Tag::integer).ok_or_else(|| missing(name));
    let version = integer("Version")?;
    ensure!((1..=3).contains(&version), Unsupported, "it is version {version}; 1 to 3 are read");
    let size = [integer("Width")?, integer("Height")?, integer("Length")?];
    ensure!(size.iter().all(|side| (0..1 << 16).contains(side)), Corrupt, "its size is {size:?}");

    let holder =
        if version == 3 { root.get("Blocks").ok_or_else(|| missing("Blocks"))? } else { root };
    let key = if version == 3 { "Data" } else { "BlockData" };
    let Some(&Tag::Bytes { start, length }) = holder.get(key) else { return Err(missing(key)) };
    let cells = size.iter().product::<i64>() as u64;
    ensure!(cells <= length, Corrupt, "it declares {cells} blocks, but holds {length} at most");

    let mut voxels = Voxels::new(scene.import, Up::Y, size[1])?;
    let palette = holder.get("Palette").ok_or_else(|| missing("Palette"))?;
    let palette = read_palette(palette, &mut voxels, scene)?;
    let mut data = Stream::new(bytes);
    data.skip(start)?;
    read_blocks(&mut data, length, size, &palette, &mut voxels)?;
    if let Some(&Tag::List(count)) = root.get("Entities") {
        scene.left_out(count as usize, "entities");
    }
    scene.set_voxels(voxels.grid);
    Ok(())
}

/// Each block is a number with seven bits to a byte, lowest first. They go by x, then z, then y.
fn read_blocks(
    data: &mut Stream,
    bytes: u64,
    size @ [width, height, length]: [i64; 3],
    palette: &FxHashMap<i64, Block>,
    voxels: &mut Voxels,
) -> Result<()> {
    let height = if width * length == 0 { 0 } else { height };
    let (mut cell, mut index, mut shift) = ([0; 3], 0, 0);
    let mut last = (-1, Block::EMPTY);
    data.read(bytes, |piece| {
        for byte in piece {
            ensure!(cell[1] < height, Corrupt, "it holds more blocks than its size, {size:?}");
            ensure!(shift < 35, Corrupt, "block {cell:?} is damaged");
            (index, shift) = (index | i64::from(byte & 0x7f) << shift, shift + 7);
            if *byte >= 0x80 {
                continue;
            }
            if index != last.0 {
                let block = palette.get(&index).ok_or_else(|| {
                    error!(Corrupt, "block {cell:?} is number {index}, which is not in its palette")
                })?;
                last = (index, *block);
            }
            if !last.1.is_empty() {
                voxels.set(cell, last.1)?;
            }
            (index, shift) = (0, 0);
            cell = match cell {
                [x, y, z] if x + 1 < width => [x + 1, y, z],
                [_, y, z] if z + 1 < length => [0, y, z + 1],
                [_, y, _] => [0, y + 1, 0],
            };
        }
        Ok(())
    })?;
    ensure!(cell[1] == height, Corrupt, "block {cell:?} is damaged");
    Ok(())
}

fn read_palette(
    tag: &Tag,
    voxels: &mut Voxels,
    scene: &SceneBuilder,
) -> Result<FxHashMap<i64, Block>> {
    let mut palette = FxHashMap::default();
    for (state, index) in tag.entries() {
        let state = String::from_utf8_lossy(state);
        let index =
            index.integer().ok_or_else(|| error!(Corrupt, "{} has no number", quoted(&state)))?;
        let id = state.split('[').next().unwrap_or_default();
        let kept = blocks::block_type(&state)
            .and_then(|it| Some((it, scene.import.override_for(id, &[])?)));
        let block = match kept {
            Some((usual, chose)) => voxels.add_block(usual, chose)?,
            None => Block::EMPTY,
        };
        ensure!(palette.insert(index, block).is_none(), Corrupt, "two blocks are number {index}");
    }
    Ok(palette)
}
