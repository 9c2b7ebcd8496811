use underfoot::prop::Shape;
use underfoot::voxel::{BlockType, VoxelGrid};
use underfoot::{Area, ErrorKind, Layers, Traits, Transform};

use super::layout::{pack, unpack, without_floors};
use super::*;

pub const GOLDEN: &[u8] = include_bytes!("../golden/version-1.ufw");
const MUD: Area = Area::new(3);

/// The world that the golden file holds: some of everything that is saved.
fn sampler() -> World {
    let mut grid = VoxelGrid::unbounded(1.0).unwrap();
    let stone = grid.add_block(BlockType::new("stone").with_color([0.5, 0.5, 0.5, 1.0])).unwrap();
    let mut cart = grid.clone();
    cart.fill_box([0, 0, 0], [1, 0, 0], stone).unwrap();
    grid.fill_box([-4, -1, 0], [9, -1, 3], stone).unwrap();
    let ramp = wedge(2.0..6.0, 1.0, 0.0..2.0);
    let mut world = World::builder().cell(0.5).tile_cells(8).voxels(grid).build().unwrap();
    world
        .edit(|edit| {
            edit.add(ramp.clone().with_name("ramp"))?;
            edit.add(ramp.with_transform(Transform::translation([0.0, 0.0, 2.0])))?;
            let gone = edit.add(block(0.0..1.0, 0.0..1.0, 0.0..1.0))?;
            edit.remove(gone)?;
            edit.add(
                block(6.0..10.0, 0.0..1.0, 0.0..4.0)
                    .with_traits(Traits::GLASS.with_layers(Layers::from_bits(6)))
                    .with_name("däis"),
            )?;
            edit.add(
                Prop::voxels(cart)
                    .with_transform(Transform::translation([0.0, 5.0, 0.0]))
                    .kinematic(),
            )?;
            edit.define_area(MUD, "mud", 2.0)?;
            edit.paint_area(bounds(-2.0..-1.0, -1.0..1.0, 0.0..4.0), MUD)?;
            edit.paint_column_cost([0.0, 0.0], [1.0, 4.0], 4.0)
        })
        .unwrap();
    world
}

fn assert_is_the_sampler(world: &World) {
    let props: Vec<_> =
        world.props().map(|(id, prop)| (id.to_bits(), prop.name(), prop.is_kinematic())).collect();
    assert_eq!(
        props,
        [(1, Some("ramp"), false), (2, None, false), (4, Some("däis"), false), (5, None, true)]
    );
    assert_eq!(
        world.prop(world.prop_named("däis").unwrap()).unwrap().traits(),
        Traits::GLASS.with_layers(Layers::from_bits(6))
    );
    assert!(
        matches!(world.props().last().unwrap().1.shape(), Shape::Voxels(cart) if cart.solid_count() == 2)
    );
    assert_eq!(
        (world.voxels().solid_count(), world.voxels().name_at([0, -1, 0])),
        (56, Some("stone"))
    );
    let areas: Vec<_> = world.areas().map(|it| (it.area(), it.name(), it.cost())).collect();
    assert_eq!((areas, world.cell()), (vec![(MUD, "mud", 2.0)], 0.5));
    // Of these 5, one is mud at 2 and one is painted at 4.
    assert_near(world.path([-3.0, 0.0, 2.0], [2.0, 0.0, 2.0], &PERSON).unwrap().cost(), 9.0);
    assert_straight(world, [1.5, 0.0, 1.0], [9.0, 1.0, 3.0], &PERSON, 7.5f32.hypot(2.0));
    assert_near(world.settle([4.0, 1.0, 3.0], &PERSON).unwrap().unwrap().y, 0.5);
    assert_eq!(world.ground_below([1.0, 9.0, 0.5]).unwrap().unwrap().point().y, 6.0);
    let added = world.fork().edit(|edit| edit.add(block(0.0..1.0, 0.0..1.0, 0.0..1.0))).unwrap();
    assert_eq!(added.added()[0].to_bits(), 6);
}

#[test]
fn the_golden_file_of_version_1_opens_whole() {
    assert_is_the_sampler(&World::from_bytes(GOLDEN).unwrap());
}

#[test]
fn a_saved_world_loads_as_it_was_and_a_failed_save_says_where() {
    let (world, folder) = (sampler(), tempfile::tempdir().unwrap());
    let file = folder.path().join("level.ufw");
    World::new().save(&file).unwrap();
    world.save(&file).unwrap();
    let loaded = World::load(&file).unwrap();
    assert_is_the_sampler(&loaded);
    assert_eq!(loaded.to_bytes(), world.to_bytes());
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    for bad in [folder.path().join("no/such/folder.ufw"), folder.path().into()] {
        let error = world.save(&bad).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Io && error.to_string().contains(bad.to_str().unwrap()),
            "{error}"
        );
    }
}

#[test]
fn floors_of_another_method_are_baked_again_and_unknown_sections_are_skipped_or_refused() {
    assert_is_the_sampler(&World::from_bytes(&without_floors(GOLDEN)).unwrap());
    let mut sections = unpack(GOLDEN);
    let floors = sections.iter().position(|(tag, _)| tag == b"bake").unwrap();
    sections[floors].1 = vec![0xff; 9];
    assert_is_the_sampler(&World::from_bytes(&pack(&sections)).unwrap());
    sections[floors].0 = *b"memo";
    assert_is_the_sampler(&World::from_bytes(&pack(&sections)).unwrap());
    sections[floors].0 = *b"MEMO";
    assert_eq!(World::from_bytes(&pack(&sections)).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn crash_1_a_file_cut_short_damaged_or_from_the_future_is_refused() {
    let bytes = sampler().to_bytes();
    for index in 0..bytes.len() {
        let error = World::from_bytes(&bytes[..index]).unwrap_err();
        assert!(error.to_string().contains("cut short"), "cut at {index}: {error}");
        let mut damaged = bytes.clone();
        damaged[index] ^= 1 << (index % 8);
        assert!(World::from_bytes(&damaged).is_err(), "a flip at {index} passed");
    }
    let mut later = bytes;
    later[8] = 2;
    let error = World::from_bytes(&later).unwrap_err();
    assert!(
        error.kind() == ErrorKind::Unsupported && error.to_string().contains("version 2"),
        "{error}"
    );
}

#[test]
fn nonsense_under_a_good_checksum_is_refused_or_harmless() {
    let (sections, mut random) = (unpack(&sampler().to_bytes()), fastrand::Rng::with_seed(5));
    let (mut refused, mut opened) = (0, 0);
    for _ in 0..3000 {
        let mut sections = sections.clone();
        let count = sections.len() - 1;
        let content = &mut sections[random.usize(..count)].1;
        let index = random.usize(..content.len());
        content[index] = random.u8(..);
        match World::builder()
            .memory_limit(4 << 20)
            .build_from_bytes(&pack(&sections), underfoot::Effort::new())
        {
            Ok(world) => {
                opened +=
                    usize::from(world.path([-3.0, 0.0, 2.0], [9.0, 1.0, 2.0], &PERSON).is_ok())
            }
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 300 && opened > 300, "{refused} refused, {opened} opened");
}
