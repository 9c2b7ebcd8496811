//! Sponge schematics, versions 1 to 3.

mod blocks;
mod nbt;

use std::borrow::Cow;
use std::io::Read;

use rustc_hash::FxHashMap;
use underfoot::Result;
use underfoot::voxel::Block;

use crate::Up;
use crate::error::{ensure, error};
use crate::scene::SceneBuilder;
use crate::voxels::{MAX_VOXELS, Voxels};
use nbt::Tag;

pub(crate) fn read(bytes: &[u8], scene: &mut SceneBuilder) -> Result<()> {
    let bytes = inflate(bytes)?;
    let root = Tag::root(&bytes)?;
    let root = root.get("Schematic").unwrap_or(root);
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
    let [width, _, length] = size;

    let holder =
        if version == 3 { root.get("Blocks").ok_or_else(|| missing("Blocks"))? } else { root };
    let key = if version == 3 { "Data" } else { "BlockData" };
    let mut data = holder.get(key).and_then(Tag::bytes).ok_or_else(|| missing(key))?;
    let cells: i64 = size.iter().product();
    let room = data.len();
    ensure!(cells <= room as i64, Corrupt, "it declares {cells} blocks, but holds {room} at most");

    let mut voxels = Voxels::new(scene.import, Up::Y, size[1])?;
    let palette = holder.get("Palette").ok_or_else(|| missing("Palette"))?;
    let palette = read_palette(palette, &mut voxels, scene)?;
    for n in 0..cells {
        let cell = [n % width, n / (width * length), n / width % length];
        let index =
            varint(&mut data).ok_or_else(|| error!(Corrupt, "block {cell:?} is damaged"))?;
        let block = palette.get(&index).ok_or_else(|| {
            error!(Corrupt, "block {cell:?} is number {index}, which is not in its palette")
        })?;
        if !block.is_empty() {
            voxels.set(cell, *block)?;
        }
    }
    ensure!(data.is_empty(), Corrupt, "it holds more blocks than its size, {size:?}");
    scene.left_out(root.get("Entities").map_or(0, Tag::count), "entities");
    scene.set_voxels(voxels.grid);
    Ok(())
}

fn inflate(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    if !bytes.starts_with(b"\x1f\x8b") {
        return Ok(bytes.into());
    }
    let mut decoder = flate2::read::GzDecoder::new(bytes).take(MAX_VOXELS + 1);
    let mut inflated = Vec::new();
    let damaged = |cause| error!(Corrupt, "its gzip data is damaged or cut short: {cause}");
    (&mut decoder).take(1).read_to_end(&mut inflated).map_err(damaged)?;
    ensure!(
        inflated == [10],
        Unsupported,
        "it is gzipped, but is not a schematic; unpack it first"
    );
    decoder.read_to_end(&mut inflated).map_err(damaged)?;
    ensure!(decoder.limit() > 0, TooLarge, "it unpacks to over {MAX_VOXELS} bytes");
    Ok(inflated.into())
}

fn read_palette(
    tag: Tag,
    voxels: &mut Voxels,
    scene: &SceneBuilder,
) -> Result<FxHashMap<i64, Block>> {
    let mut palette = FxHashMap::default();
    for (state, index) in tag.entries() {
        let state = String::from_utf8_lossy(state);
        let index = index.integer().ok_or_else(|| error!(Corrupt, "{state:?} has no number"))?;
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

/// Seven bits a byte, lowest first.
fn varint(data: &mut &[u8]) -> Option<i64> {
    let mut value = 0;
    for shift in (0..35).step_by(7) {
        let byte = *data.split_off_first()?;
        value |= i64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(value);
        }
    }
    None
}
