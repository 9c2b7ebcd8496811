//! Climbing.

use underfoot::voxel::{Block, BlockType, VoxelGrid};
use underfoot::{Body, SegmentKind, Space, Status, Traits, Walk, World};

use crate::{leaps, way};

const STONE: Block = Block::from_index(1);
const LADDER: Block = Block::from_index(2);
const IVY: Block = Block::from_index(3);
const MINER: Body = Body::new(0.3, 1.8).step(1.0).climb(true);

fn quarry(fills: &[([i32; 3], [i32; 3], Block)]) -> World {
    let mut grid = VoxelGrid::unbounded(1.0).unwrap();
    let climbable = |name| BlockType::new(name).with_climbable(true);
    let kinds =
        [BlockType::new("stone"), climbable("ladder"), climbable("ivy").with_traits(Traits::SOLID)];
    grid.set_palette(kinds).unwrap();
    fills.iter().for_each(|&(min, max, block)| grid.fill_box(min, max, block).unwrap());
    World::builder().voxels(grid).build().unwrap()
}

#[test]
fn taking_a_rung_from_the_only_ladder_cuts_a_mine_off() {
    let mut world = quarry(&[
        ([-40, -20, -40], [40, -1, 40], STONE),
        ([0, -8, 0], [9, -7, 0], Block::EMPTY),
        ([-9, -16, 0], [0, -15, 0], Block::EMPTY),
        ([0, -16, 0], [0, -1, 0], LADDER),
    ]);
    let (surface, gallery, deep) = ([30.5, 0.0, 9.5], [8.5, -8.0, 0.5], [-8.5, -16.0, 0.5]);
    world.prepare(&MINER).unwrap();
    let down = way(&world, surface, deep, &MINER);
    assert!(matches!(leaps(&down)[..], [SegmentKind::Climb { rise: -16.0, .. }]), "{down:?}");
    let up = way(&world, gallery, surface, &MINER);
    assert!(matches!(leaps(&up)[..], [SegmentKind::Climb { rise: 8.0, .. }]));
    for body in [MINER.climb(false), Body::new(0.6, 1.8).climb(true)] {
        assert!(!way(&world, surface, deep, &body).is_complete());
    }

    let changes = world.edit(|edit| edit.set([0, -12, 0], Block::EMPTY)).unwrap();
    assert!(changes.affects(&down) && !changes.affects(&up));
    // No steps at all: it is a look-up.
    let at_once = Walk::new(&MINER).budget(0);
    assert_eq!(world.reachable(surface, deep, &at_once).unwrap(), Status::Unreachable);
    assert_eq!(world.reachable(surface, gallery, &at_once).unwrap(), Status::Complete);
    world.edit(|edit| edit.set([0, 1, 0], STONE)).unwrap();
    assert_eq!(way(&world, gallery, surface, &MINER).status(), Status::Unreachable);
}

#[test]
fn walls_are_climbed_by_ladder_or_by_ivy_by_bodies_of_any_width() {
    let cliff = [([0, -1, 0], [11, -1, 6], STONE), ([6, 0, 0], [11, 5, 6], STONE)];
    for (x, block) in [(5, LADDER), (6, IVY)] {
        let climbs = |top: i32, body: Body| {
            let world = quarry(&[&cliff[..], &[([x, 0, 3], [x, top, 3], block)]].concat());
            let [foot, summit] = [[2.0, 0.0, 3.0], [9.0, 6.0, 3.0]];
            let ways =
                [(foot, summit), (summit, foot)].map(|(a, b)| leaps(&way(&world, a, b, &body)));
            ways.map(|leaps| leaps.len())
        };
        for radius in [0.0, 0.3, 0.5, 0.9] {
            let body = Body::new(radius, 1.8).climb(true);
            assert_eq!(
                (climbs(5, body), climbs(3, body)),
                ([1, 1], [0, 0]),
                "{radius} on {block:?}"
            );
        }
    }
}
