use underfoot::{ErrorKind, Traits};
use underfoot_formats::{Import, read};

use crate::common::*;

fn tag(kind: u8, name: &str, payload: &[u8]) -> Vec<u8> {
    [&[kind], &(name.len() as u16).to_be_bytes()[..], name.as_bytes(), payload].concat()
}

/// An uncompressed version 2 file. Its blocks are numbered from 127, so most take two bytes.
pub fn file(size: [u16; 3], states: &[&str], extra: &[u8]) -> Vec<u8> {
    let numbers = (127u32..).take(states.len());
    let palette =
        states.iter().zip(numbers.clone()).flat_map(|(it, n)| tag(3, it, &n.to_be_bytes()));
    let data: Vec<u8> =
        numbers.flat_map(|n| if n < 128 { vec![127] } else { vec![n as u8, 1] }).collect();
    let fields = [
        tag(3, "Version", &2u32.to_be_bytes()),
        tag(2, "Width", &size[0].to_be_bytes()),
        tag(2, "Height", &size[1].to_be_bytes()),
        tag(2, "Length", &size[2].to_be_bytes()),
        tag(10, "Palette", &palette.chain([0]).collect::<Vec<_>>()),
        tag(7, "BlockData", &[&(data.len() as u32).to_be_bytes(), &data[..]].concat()),
        [extra, &[0]].concat(),
    ];
    tag(10, "Schematic", &fields.concat())
}

#[test]
fn blocks_get_traits_that_suit_their_names() {
    let expected = [
        ("minecraft:grass_block[snowy=false]", Traits::SOLID, 1.0),
        ("minecraft:short_grass", Traits::PASSABLE, 1.0),
        ("minecraft:water[level=0]", Traits::PASSABLE, 1.0),
        ("minecraft:red_stained_glass_pane", Traits::GLASS, 1.0),
        ("minecraft:oak_slab[type=bottom,waterlogged=false]", Traits::SOLID, 0.5),
        ("minecraft:oak_slab[type=double]", Traits::SOLID, 1.0),
        ("minecraft:oak_door[half=lower,open=false]", Traits::SMOKE, 1.0),
        ("minecraft:iron_door[open=false]", Traits::SOLID, 1.0),
        ("minecraft:ladder", Traits::PASSABLE, 1.0),
        ("minecraft:stripped_warped_stem", Traits::SOLID, 1.0),
        ("somemod:gizmo", Traits::SOLID, 1.0),
    ];
    let states: Vec<_> = expected.iter().map(|it| it.0).chain(["minecraft:cave_air"]).collect();
    let scene = parse(file([2, 2, 3], &states, &[])).unwrap();
    let grid = scene.voxels().unwrap();
    assert_eq!(grid.solid_count(), 11);
    for (n, expected) in (0..).zip(expected) {
        let block = grid.block_type(grid.get([n % 2, n / 6, n / 2 % 3])).unwrap();
        assert_eq!((block.name(), block.traits(), block.height()), expected);
        assert_eq!((block.is_liquid(), block.is_climbable()), (n == 2, n == 8));
    }
}

#[test]
fn real_files_have_their_palettes_and_commonest_block() {
    let Some(folder) = data("schem") else { return };
    for row in reference_rows(&folder) {
        let scene = read(folder.join(&row[0]), &Import::new()).unwrap();
        let grid = scene.voxels().unwrap();
        assert_eq!((grid.palette().len() + 1).to_string(), row[3]);
        let (name, count) = row[8].split_once("` ").unwrap();
        let block = grid.block(name).unwrap();
        let cells = (0..1 << 15).map(|n| [n & 31, n >> 5 & 31, n >> 10]);
        assert_eq!(cells.filter(|&cell| grid.get(cell) == block).count().to_string(), count);
    }
}

#[test]
fn faults_and_boasts_are_refused() {
    use ErrorKind::*;
    let one = |extra: &[u8]| parse(file([1, 1, 1], &["stone"], extra));
    assert_refused(parse(file([60000; 3], &["stone"], &[])), Corrupt, "216000000000000 blocks");
    assert_refused(parse(file([1, 1, 1], &["stone", "dirt"], &[])), Corrupt, "more blocks");
    assert_refused(one(&tag(10, "", &[]).repeat(100_000)), TooLarge, "nests");
    assert_refused(one(&tag(9, "", &[1, 0x7f, 0, 0, 0])), Corrupt, "cut short");
    assert_refused(one(&tag(9, "", &[0, 0x7f, 0, 0, 0])), Corrupt, "not a type");
    assert_refused(one(&tag(8, "Materials", &[0, 0])), Unsupported, "MCEdit");
}
