//! The section of baked floors, which only saves time: without it a world bakes again.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::container::{Sections, Tag, Writer};
use crate::Area;
use crate::bytes::{Field, Input};
use crate::error::{Result, ensure};
use crate::ground::{
    BAKE_METHOD, Floor, Floors, Ground, MAX_CELL, SharedFloors, TILE_BYTES, TileKey,
};

const FLOORS: Tag = *b"bake";
/// In place of an earlier tile's index: the tile's own rows follow.
const OWN_ROWS: u32 = u32::MAX;

type Words = [u32; 7];
type Saved = FxHashMap<TileKey, Arc<SharedFloors>>;

fn to_words(floor: &Floor) -> Words {
    let [a, b, c, d, e, f] =
        [floor.mid, floor.tilt[0], floor.tilt[1], floor.rough, floor.ceiling, floor.cost]
            .map(f32::to_bits);
    [a, b, c, d, e, f, u32::from(floor.slope) | u32::from(floor.area.index()) << 16]
}

/// Only a forged file has impossible values under a good checksum. Such a floor is left out.
#[inline]
fn from_words(words: Words) -> Option<Floor> {
    let [mid, x, z, rough, ceiling, cost, _] = words.map(f32::from_bits);
    let possible = mid.abs() + x.abs() + z.abs() + rough < 1e9
        && rough >= 0.0
        && !ceiling.is_nan()
        && (1.0..=1e6).contains(&cost);
    let (slope, area) = (words[6] as u16, Area::new((words[6] >> 16) as u8));
    possible.then_some(Floor { mid, tilt: [x, z], rough, ceiling, cost, slope, area, closed: 0 })
}

pub(super) fn write(ground: &Ground, file: &mut Writer) {
    // Sectors bake as queries reach them, which is quicker than reading their floors would be.
    if !ground.imported.is_empty() {
        return;
    }
    let side = ground.lattice.tile_cells() as usize;
    file.section(FLOORS, |out| {
        BAKE_METHOD.put(out);
        let mut plains = FxHashMap::<Vec<Words>, u32>::default();
        let tiles = ground.tiles.entries().into_iter().filter(|(_, tile)| !tile.shared.is_empty);
        for (index, (key, tile)) in (0..).zip(tiles) {
            let floors = tile.floors();
            key.put(out);
            let first = floors
                .uniform()
                .map(|stack| *plains.entry(stack.iter().map(to_words).collect()).or_insert(index));
            match first.filter(|&first| first != index) {
                Some(first) => first.put(out),
                None => write_rows(floors, side, out),
            }
        }
    });
}

fn write_rows(floors: &Floors, side: usize, out: &mut Vec<u8>) {
    OWN_ROWS.put(out);
    let mut last = Words::default();
    for z in 0..side {
        floors
            .stretches(z, 0..side)
            .fold(0u64, |starts, (columns, _)| starts | 1 << columns.start)
            .put(out);
        for (_, stack) in floors.stretches(z, 0..side) {
            match u8::try_from(stack.len()) {
                Ok(count) if count < u8::MAX => count.put(out),
                _ => {
                    u8::MAX.put(out);
                    (stack.len() as u32).put(out);
                }
            }
            for words in floors.all()[stack].iter().map(to_words) {
                let differs = |word: &usize| words[*word] != last[*word];
                (0..7).filter(differs).fold(0u8, |mask, word| mask | 1 << word).put(out);
                (0..7).filter(differs).for_each(|word| words[word].put(out));
                last = words;
            }
        }
    }
}

/// The saved floors, unless there are none or they were baked by another method.
pub(super) fn read(sections: &Sections, ground: &Ground) -> Result<Option<Saved>> {
    if !sections.has(FLOORS) || !ground.imported.is_empty() {
        return Ok(None);
    }
    sections.parse(FLOORS, |input| {
        if input.take::<u32>()? != BAKE_METHOD {
            input.0 = &[];
            return Ok(None);
        }
        let (mut saved, mut in_order) = (Saved::default(), Vec::<Arc<SharedFloors>>::new());
        let mut bytes = 0.0;
        while !input.0.is_empty() {
            let (key, source): (TileKey, u32) = (input.take()?, input.take()?);
            let in_range = key.iter().all(|&index| {
                (i64::from(index).abs() << ground.lattice.tile_shift) as f64 <= MAX_CELL
            });
            ensure!(in_range, Corrupt, "tile {key:?} is out of range");
            let floors = match in_order.get(source as usize) {
                Some(earlier) => earlier.clone(),
                None => {
                    ensure!(
                        source == OWN_ROWS,
                        Corrupt,
                        "tile {key:?} repeats one that is not there"
                    );
                    let floors = read_tile(input, ground, bytes)
                        .map_err(|error| error.at(format_args!("tile {key:?}")))?;
                    bytes += floors.bytes as f64;
                    floors
                }
            };
            bytes += TILE_BYTES;
            ground.check_memory(bytes)?;
            saved.insert(key, floors.clone());
            in_order.push(floors);
        }
        Ok(Some(saved))
    })
}

/// Checks a tile's rows now, and leaves unpacking them to whoever first needs them.
fn read_tile(input: &mut Input, ground: &Ground, bytes: f64) -> Result<Arc<SharedFloors>> {
    let (start, side) = (input.0, ground.lattice.tile_cells() as usize);
    let (mut stretches, mut floors) = (0, 0);
    each_stretch(input, side, |input, _, count| {
        (stretches, floors) = (stretches + 1, floors + count as usize);
        (0..count).try_for_each(|_| {
            let mask = input.take::<u8>()? & 0x7f;
            input.skip(4 * mask.count_ones() as usize)
        })
    })?;
    let unpacked = Floors::bytes_for(side, stretches, floors);
    ground.check_memory(bytes + unpacked as f64)?;
    let packed = start[..start.len() - input.0.len()].to_vec();
    let unpack = move || {
        let mut all = Floors::with_capacity(side, stretches, floors);
        unpack_rows(&mut Input(&packed), side, &mut all)
            .expect("the rows were checked when loading");
        all
    };
    // A tile this simple may be level ground, which is counted differently.
    Ok(if stretches == side {
        SharedFloors::new(unpack())
    } else {
        SharedFloors::packed(unpacked as u64, unpack)
    })
}

/// Calls `floors` with each stretch's first column and count of floors, which it must take from the input.
#[inline]
fn each_stretch(
    input: &mut Input,
    side: usize,
    mut floors: impl FnMut(&mut Input, usize, u32) -> Result<()>,
) -> Result<()> {
    for _ in 0..side {
        let mut starts: u64 = input.take()?;
        ensure!(
            starts & 1 == 1 && (starts.ilog2() as usize) < side,
            Corrupt,
            "a row's columns are impossible"
        );
        while starts != 0 {
            let count = match input.take::<u8>()? {
                u8::MAX => input.take()?,
                count => count.into(),
            };
            floors(input, starts.trailing_zeros() as usize, count)?;
            starts &= starts - 1;
        }
    }
    Ok(())
}

fn unpack_rows(input: &mut Input, side: usize, floors: &mut Floors) -> Result<()> {
    let (mut words, mut stack) = (Words::default(), Vec::new());
    each_stretch(input, side, |input, column, count| {
        stack.clear();
        for _ in 0..count {
            let mask: u8 = input.take()?;
            for (index, word) in words.iter_mut().enumerate() {
                if mask >> index & 1 == 1 {
                    *word = input.take()?;
                }
            }
            stack.extend(from_words(words));
        }
        floors.push(column, &stack);
        Ok(())
    })
}
