//! The saved form: an old file still opens, and no damage gets past as a panic or a hang.

use underfoot::prop::Prop;
use underfoot::{Aabb, Effort, ErrorKind, Space, Status, Transform, Vec3, Walk, World};

use crate::for_seeds;
use crate::worlds::{
    Level, MUD, PERSON, POND, SLAB, STONE, Stroke, WATER, block, one_of, placed, wedge,
};

/// Written by the first release from [`courtyard`]. It is never written again.
const VERSION_1: &[u8] = include_bytes!("../golden/courtyard-v1.ufw");

fn courtyard() -> World {
    let ramp = placed(&wedge(3.0, 1.0, 2.0), Transform::translation([3.0, 0.0, 6.0]));
    let level = Level {
        cell: 0.25,
        tile_cells: 32,
        fills: vec![
            ([0, -1, 0], [7, -1, 7], STONE),
            ([6, 0, 6], [7, 0, 7], STONE),
            ([0, 0, 7], [0, 0, 7], SLAB),
            ([0, 0, 4], [1, 0, 5], POND),
        ],
        props: vec![
            ramp.with_name("ramp"),
            block([4.0, 0.0, 2.0], [4.5, 3.0, 5.0]).with_name("gate"),
            Prop::kinematic(block([6.0, 0.0, 3.0], [7.0, 0.25, 4.0])).with_name("cart"),
        ],
        paint: vec![
            Stroke::Area(Aabb::new([2.0, -1.0, 0.0], [3.0, 1.0, 8.0]), MUD),
            Stroke::Cost(Aabb::new([5.0, -1.0, 0.0], [6.0, 1.0, 8.0]), 2.0),
        ],
        offset: [0; 3],
    };
    level.build()
}

type Section = ([u8; 4], Vec<u8>);

/// Takes a file apart as its documented layout says.
fn sections(bytes: &[u8]) -> Vec<Section> {
    let count = |rest: &mut &[u8]| {
        u64::from_le_bytes(rest.split_off(..8).unwrap().try_into().unwrap()) as usize
    };
    let (mut rest, mut sections) = (&bytes[12..], Vec::new());
    while let Some(tag) = rest.split_off(..4) {
        let mut content = Vec::new();
        for _ in 0..count(&mut rest) {
            let length = count(&mut rest);
            let piece = rest.split_off(..length).unwrap();
            content.extend(snap::raw::Decoder::new().decompress_vec(piece).unwrap());
        }
        rest = &rest[4..];
        sections.push((tag.try_into().unwrap(), content));
    }
    sections
}

/// Puts a file together, with checksums that match.
fn file(sections: &[Section]) -> Vec<u8> {
    let mut bytes = b"\x89UFW\r\n\x1a\n\x01\0\0\0".to_vec();
    for (tag, content) in sections {
        let start = bytes.len();
        bytes.extend(tag);
        bytes.extend((content.chunks(1 << 20).len() as u64).to_le_bytes());
        for piece in content.chunks(1 << 20) {
            let piece = snap::raw::Encoder::new().compress_vec(piece).unwrap();
            bytes.extend((piece.len() as u64).to_le_bytes());
            bytes.extend(piece);
        }
        bytes.extend(crc32fast::hash(&bytes[start..]).to_le_bytes());
    }
    bytes
}

pub fn without_floors(bytes: &[u8]) -> Vec<u8> {
    let mut sections = sections(bytes);
    let floors = sections.iter().position(|(tag, _)| tag == b"bake").unwrap();
    sections.remove(floors);
    file(&sections)
}

#[test]
fn a_version_1_file_opens_whole_and_answers_right() {
    let world = World::from_bytes(VERSION_1).unwrap();
    assert!(world.to_bytes() == courtyard().to_bytes(), "its sources or floors are not today's");
    let names: Vec<_> =
        world.props().map(|(id, prop)| (id.to_bits(), prop.name().unwrap())).collect();
    assert_eq!(names, [(1, "ramp"), (2, "gate"), (3, "cart")]);
    assert_eq!(world.areas().collect::<Vec<_>>(), [(MUD, "mud", 3.0)]);
    assert_eq!((world.voxels().name_at([0, 0, 7]), world.cell()), (Some("slab"), 0.25));

    // Six long, with one through mud at 3 and one through paint at 2.
    let across = world.path([1.0, 0.0, 1.0], [7.0, 0.0, 1.0], &PERSON).unwrap();
    assert_eq!((across.length(), across.cost()), (6.0, 9.0));
    let up_the_ramp = world.path([1.0, 0.0, 1.0], [7.0, 1.0, 7.0], &PERSON).unwrap();
    assert_eq!(up_the_ramp.points().last(), Some(&Vec3::new(7.0, 1.0, 7.0)));
    assert!(!world.walkable([1.0, 0.0, 5.0], &Walk::new(&PERSON).forbid(WATER)).unwrap());
    let (west, east) = ([3.5, 0.0, 3.5], [5.5, 0.0, 3.5]);
    assert_eq!(world.straight_walk(west, east, &PERSON).unwrap(), Status::Blocked);
    let below = world.ground_below([6.5, 2.0, 3.5]).unwrap().unwrap();
    assert_eq!((below.point().y, below.prop()), (0.25, world.prop_named("cart")));
}

#[test]
fn bytes_cut_short_flipped_or_of_a_later_version_are_refused() {
    let bytes = courtyard().to_bytes();
    assert!(file(&sections(&bytes)) == bytes);
    let refusal = |bytes: &[u8]| World::from_bytes(bytes).expect_err("it is damaged");
    for index in 0..bytes.len() {
        assert_eq!(refusal(&bytes[..index]).kind(), ErrorKind::Corrupt, "cut at {index}");
        let mut flipped = bytes.clone();
        flipped[index] ^= 1 << (index % 8);
        assert!(matches!(refusal(&flipped).kind(), ErrorKind::Corrupt | ErrorKind::Unsupported));
    }
    let later = refusal(&[&bytes[..8], &[2], &bytes[9..]].concat());
    assert!(later.kind() == ErrorKind::Unsupported && later.to_string().contains("version 2"));

    let with = |tag: &[u8; 4]| file(&[vec![(*tag, vec![1, 2, 3])], sections(&bytes)].concat());
    assert!(refusal(&with(b"NEWS")).to_string().contains("NEWS"));
    assert!(World::from_bytes(&with(b"news")).unwrap().to_bytes() == bytes);
}

#[test]
fn damage_under_a_matching_checksum_is_refused_or_harmless() {
    let whole = sections(&courtyard().to_bytes());
    for_seeds(1000, 1, |_, rng| {
        let mut sections = whole.clone();
        let content = &mut sections[rng.usize(..whole.len() - 1)].1;
        let at = rng.usize(..content.len());
        match rng.u8(..4) {
            0 => content.truncate(at),
            1 => content[at] ^= 1 << rng.u8(..8),
            2 => content[at] = rng.u8(..),
            _ => {
                let word = one_of(
                    rng,
                    &[f32::NAN, f32::INFINITY, -1e30, 3e8, 0.0, f32::from_bits(2_000_000_000)],
                );
                content[at..]
                    .iter_mut()
                    .zip(word.to_le_bytes())
                    .for_each(|(byte, new)| *byte = new);
            }
        }
        let bytes =
            if rng.u8(..4) == 0 { without_floors(&file(&sections)) } else { file(&sections) };
        if let Ok(mut world) = World::builder().memory_limit(8 << 20).load(&bytes, Effort::new()) {
            let path = world.path([1.0, 0.0, 1.0], [7.0, 1.0, 7.0], &Walk::new(&PERSON).partial());
            if let Ok(path) = path {
                let followed = world.follow_ground(&path);
                assert!(followed.points().iter().all(|point| point.length().is_finite()));
            }
            if world.edit(|edit| edit.add(block([1.0, 0.0, 1.0], [2.0, 1.0, 2.0]))).is_ok() {
                World::from_bytes(&world.to_bytes()).expect("what was saved loads");
            }
        }
        1
    });
}
