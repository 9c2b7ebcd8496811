//! Files of format version 1, which every later release must open and answer alike.
//!
//! `UNDERFOOT_WRITE_GOLDEN=1` makes those that are missing, with their answers. It replaces none.

mod answers;
mod samples;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use underfoot::geodata::SectorInput;
use underfoot::{Effort, World};

use self::answers::answers;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../underfoot/tests/golden")
}

fn open(file: &Path) -> Option<World> {
    let bake = |input| SectorInput::from_bytes(input)?.bake(Effort::new());
    let world = match file.extension()?.to_str()? {
        "ufw" | "geomap" => underfoot_formats::open(file),
        "input" => bake(&std::fs::read(file).unwrap()).and_then(|it| World::from_bytes(&it)),
        _ => return None,
    };
    Some(world.unwrap_or_else(|error| panic!("{}: {error}", file.display())))
}

/// The tags of a saved world's sections, found by its documented layout.
fn tags(bytes: &[u8]) -> Vec<String> {
    let count = |rest: &mut &[u8]| {
        u64::from_le_bytes(rest.split_off(..8).unwrap().try_into().unwrap()) as usize
    };
    let (mut rest, mut tags) = (&bytes[12..], Vec::new());
    while let Some(tag) = rest.split_off(..4) {
        for _ in 0..count(&mut rest) {
            let length = count(&mut rest);
            rest = &rest[length..];
        }
        rest = &rest[4..];
        tags.push(String::from_utf8_lossy(tag).into_owned());
    }
    tags
}

#[test]
fn each_golden_file_gives_its_answers_and_together_they_have_every_section() {
    let may_write = std::env::var_os("UNDERFOOT_WRITE_GOLDEN").is_some();
    if may_write {
        samples::write_missing(&folder());
    }
    let (mut opened, mut sections) = (0, BTreeSet::new());
    for file in folder().read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let Some(world) = open(&file) else { continue };
        let (found, record) = (answers(&world), file.with_added_extension("txt"));
        if may_write && !record.exists() {
            std::fs::write(&record, &found).unwrap();
        }
        let recorded = std::fs::read_to_string(&record).unwrap();
        for (found, recorded) in found.lines().zip(recorded.lines()) {
            assert_eq!(found, recorded, "in {}", record.display());
        }
        assert_eq!(found.lines().count(), recorded.lines().count(), "{}", record.display());
        assert_eq!(answers(&World::from_bytes(&world.to_bytes()).unwrap()), found);
        if file.extension().is_some_and(|it| it == "ufw") {
            sections.extend(tags(&std::fs::read(&file).unwrap()));
        }
        opened += 1;
    }
    assert!(opened >= 9, "only {opened} files were opened");

    let rows = include_str!("../../../../../docs/ufw.md").lines();
    let named = rows.filter_map(|row| row.strip_prefix("| `")?.split_once("` |"));
    let documented = named.map(|(tag, _)| tag).filter(|tag| tag.len() == 4).chain(["ENDS"]);
    assert_eq!(sections, documented.map(String::from).collect());
}

#[test]
fn the_bake_makes_the_floors_that_were_saved_under_its_method() {
    let saved = open(&folder().join(samples::NEWEST_FLOORS)).unwrap();
    let is_same = saved.to_bytes() == samples::slopes().unwrap().to_bytes();
    assert!(is_same, "the bake has changed, so BAKE_METHOD must be raised");
}
