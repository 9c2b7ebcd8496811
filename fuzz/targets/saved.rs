//! Saved worlds and sector inputs.
//!
//! An input is a whole file, or else parts that are each a section's tag and content, which the
//! harness compresses and gives their checksums.
#![no_main]

#[allow(dead_code)]
#[path = "../../crates/underfoot/tests/promises/layout.rs"]
mod layout;

use underfoot::geodata::SectorInput;
use underfoot::prop::Prop;
use underfoot::{Aabb, Effort, World};
use underfoot_fuzz::{PARTING, ask, in_project, parts, samples, small_builder, sow};

fn seeds() -> Vec<Vec<u8>> {
    let golden = std::fs::read(in_project("crates/underfoot/tests/golden/version-1.ufw")).unwrap();
    let cut = World::from_bytes(&golden).unwrap().cut(8.0).unwrap();
    let input = cut.input(cut.sectors().next().unwrap().name()).unwrap();
    let files = [
        layout::without_floors(&golden),
        samples::sectored().unwrap().to_bytes(),
        input.to_bytes(),
        input.bake(Effort::new()).unwrap(),
        World::from_bytes(&golden).unwrap().to_bytes(),
    ];
    let unpacked = files.map(|file| {
        let sections = layout::unpack(&file).into_iter();
        sections
            .map(|(tag, content)| [&tag, &content[..]].concat())
            .collect::<Vec<_>>()
            .join(PARTING)
    });
    unpacked.into_iter().chain([golden]).collect()
}

fn load(input: &[u8]) {
    let sections = parts(input).into_iter().filter_map(<[u8]>::split_first_chunk);
    let sections: Vec<_> = sections.map(|(tag, content)| (*tag, content.to_vec())).collect();
    let file = if input.starts_with(b"\x89UFW") { input.into() } else { layout::pack(&sections) };
    let sector = SectorInput::from_bytes(&file).inspect(|input| assert!(!input.is_baked_in(&[])));
    let Ok(mut world) = small_builder().build_from_bytes(&file, Effort::new()) else { return };
    ask(&world);
    let _ = sector.map(|input| input.digest());

    // A tile of impossible floors is saved once more, empty, before it goes.
    let reload = |bytes: &[u8]| World::from_bytes(bytes).expect("it was just saved").to_bytes();
    let saved = reload(&world.to_bytes());
    assert!(reload(&saved) == saved);

    let first = world.props().next().map(|(id, _)| id);
    let edited = world.edit(|edit| {
        first.map(|id| edit.remove(id)).transpose()?;
        edit.add(Prop::cuboid(Aabb::new([1.0, 0.0, 1.0], [2.0, 1.0, 2.0])))
    });
    edited.iter().for_each(|_| ask(&world));
}

libfuzzer_sys::fuzz_target!(init: sow(seeds()), |input: &[u8]| load(input));
