//! Each part of the saved form, cut short at every length.

use underfoot::geodata::SectorInput;
use underfoot::{ErrorKind, World};

use super::layout::{pack, unpack};
use super::saved::GOLDEN;
use super::sectored::sectored;
use super::*;

#[test]
fn a_section_cut_short_under_a_good_checksum_is_refused_unless_it_ends_with_a_record() {
    for world in [World::from_bytes(GOLDEN), sectored()] {
        let sections = unpack(&world.unwrap().to_bytes());
        for (index, (tag, content)) in sections.iter().enumerate() {
            let opens = |&length: &usize| {
                let mut sections = sections.clone();
                sections[index].1.truncate(length);
                let world = World::from_bytes(&pack(&sections));
                assert!(world.as_ref().err().is_none_or(|it| it.kind() == ErrorKind::Corrupt));
                world.is_ok_and(|it| it.path([0.5, 0.0, 0.5], [9.0, 1.0, 2.0], &PERSON).is_ok())
            };
            let opened = (0..content.len()).filter(opens).count();
            let records = if matches!(tag, b"SETS" | b"VOXL" | b"SHAP") { 0 } else { 6 };
            assert!(opened <= records, "{} opened at {opened} lengths", tag.escape_ascii());
        }
    }
}

#[test]
fn a_stored_cell_grid_cut_short_within_its_sector_is_refused() {
    let mut sections = unpack(&sectored().unwrap().to_bytes());
    let index = sections.iter().position(|(tag, _)| tag == b"SECT").unwrap();
    let content = sections[index].1.clone();
    let count_at = |at: usize| u64::from_le_bytes(*content[at..].first_chunk().unwrap()) as usize;
    // The first record has a name, a box, its kind and then the grid's bytes.
    let kind_at = 8 + count_at(0) + 24;
    assert_eq!(content[kind_at], 2);
    let (grid, rest) = content[kind_at + 9..].split_at(count_at(kind_at + 1));
    for length in 0..grid.len() {
        let count = (length as u64).to_le_bytes();
        sections[index].1 = [&content[..=kind_at], &count, &grid[..length], rest].concat();
        let error = World::from_bytes(&pack(&sections)).unwrap_err();
        assert!(error.to_string().contains("cell grid: the data is cut short"), "{error}");
    }
}

#[test]
fn a_sectors_input_or_bake_cut_short_is_refused() {
    let cut = World::builder().cell(0.5).props(room(4.0, 4.0, [])).cut(32.0).unwrap();
    let input = cut.input(cut.sectors().next().unwrap().name()).unwrap();
    let (bytes, baked) = (input.to_bytes(), input.bake(underfoot::Effort::new()).unwrap());
    assert!(SectorInput::from_bytes(&bytes).is_ok() && input.is_baked_in(&baked));
    assert!((0..bytes.len()).all(|length| SectorInput::from_bytes(&bytes[..length]).is_err()));
    assert!((0..baked.len()).all(|length| !input.is_baked_in(&baked[..length])));
}

#[test]
fn more_instances_than_the_memory_limit_could_list_are_refused_in_building_and_loading() {
    let pebble = as_mesh(&block(0.0..0.1, 0.0..0.1, 0.0..0.1));
    let heap = || World::builder().props(vec![pebble.clone(); 1000]);
    let (limit, bytes) = (50_000, heap().build().unwrap().to_bytes());
    let loaded =
        World::builder().memory_limit(limit).build_from_bytes(&bytes, underfoot::Effort::new());
    for world in [heap().memory_limit(limit).build(), loaded] {
        assert!(world.unwrap_err().to_string().contains("place 12000 triangles"));
    }
}
