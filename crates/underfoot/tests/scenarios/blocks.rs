use underfoot::prop::Filter;
use underfoot::voxel::{BlockType, VoxelGrid};
use underfoot::{Area, Ray, Traits, Transform, Walk};

use super::*;

const WATER: Area = Area::new(2);

/// A corridor along X, with a slab at x = 2, a ladder at 4, a pool at 6 and a shelf at 8.
fn corridor() -> VoxelGrid {
    let mut grid = VoxelGrid::unbounded(1.0).unwrap();
    let water =
        BlockType::new("water").with_liquid(true).with_traits(Traits::PASSABLE.with_area(WATER));
    let [stone, slab, ladder, water] = [
        BlockType::new("stone"),
        BlockType::new("slab").with_height(0.5),
        BlockType::new("ladder").with_climbable(true),
        water,
    ]
    .map(|kind| grid.add_block(kind).unwrap());
    grid.fill_box([0, -1, 0], [9, -1, 1], stone).unwrap();
    for (x, y, block) in [(2, 0, slab), (4, 0, ladder), (4, 1, ladder), (6, 0, water), (8, 2, slab)]
    {
        grid.fill_box([x, y, 0], [x, y, 1], block).unwrap();
    }
    grid
}

#[test]
fn slabs_ladders_and_liquids_count_for_standing_and_rays_as_terrain_and_as_a_prop() {
    let place = Transform::turn(90.0).then(Transform::translation([20.0, 3.0, -7.0]));
    let terrain = World::builder().voxels(corridor()).build().unwrap();
    let vehicle =
        World::builder().prop(Prop::voxels(corridor()).with_transform(place)).build().unwrap();
    for (world, place) in [(terrain, Transform::IDENTITY), (vehicle, place)] {
        let at = |x: f32, y: f32| place.apply([x, y, 1.0]).to_array();
        assert_straight(&world, at(0.5, 0.0), at(9.5, 0.0), &PERSON, 9.0);
        assert_cut_off(&world, at(0.5, 0.0), at(3.5, 0.0), &SMALL);
        assert_cut_off(&world, at(3.5, 0.0), at(9.5, 0.0), &Body::new(0.3, 2.1));
        for (x, from, feet) in [(2.5, 1.0, 0.5), (4.5, 1.0, 0.0), (6.5, 1.0, 0.0), (8.5, 3.0, 2.5)]
        {
            assert_at(world.settle(at(x, from), &PERSON).unwrap().unwrap(), at(x, feet));
            assert_at(world.ground_below(at(x, from)).unwrap().unwrap().point(), at(x, feet));
        }
        let dry = Walk::new(&PERSON).forbid(WATER);
        assert_eq!(world.reachable(at(0.5, 0.0), at(9.5, 0.0), &dry).unwrap(), Status::Unreachable);
        let down = Ray::new(at(6.5, 5.0), [0.0, -1.0, 0.0]);
        assert_near(world.raycast(down).unwrap().unwrap().distance(), 5.0);
        assert_near(
            world.raycast_with(down, &Filter::new().anything()).unwrap().unwrap().distance(),
            4.0,
        );
        assert!(
            world.line_of_sight(at(0.5, 0.6), at(3.5, 0.6)).unwrap()
                && !world.line_of_sight(at(0.5, 0.4), at(3.5, 0.4)).unwrap()
        );
    }
}
