//! Small worlds with worked answers.

use super::*;
use crate::geom::{Ray, Transform};
use crate::traits::{Layers, Traits};
use crate::voxel::BlockType;

/// The sheet `y = x * slope` over 0 to 8, two triangles to a square metre.
fn sheet(slope: f32, both_sides: bool) -> Prop {
    let vertex = |i: u32| Vec3::new((i % 9) as f32, (i % 9) as f32 * slope, (i / 9) as f32);
    let firsts = (0..72).filter(|i| i % 9 != 8);
    let mut triangles: Vec<_> =
        firsts.flat_map(|i| [[i, i + 9, i + 10], [i, i + 10, i + 1]]).collect();
    if both_sides {
        triangles.extend(triangles.clone().into_iter().map(|[a, b, c]| [a, c, b]));
    }
    Prop::mesh(Mesh::new((0..81).map(vertex).collect(), triangles).unwrap())
}

#[test]
fn nothing_falls_down_the_cracks_of_a_sheet() {
    for shift in [0.0, 1e5] {
        let world =
            solids(
                [sheet(0.25, false).with_transform(Transform::translation([shift, 0.0, shift]))],
            );
        for (x, z) in (0..17 * 17).map(|i| ((i % 17) as f32 / 2.0, (i / 17) as f32 / 2.0)) {
            let sky = Vec3::new(x + shift, 10.0, z + shift);
            let hit = world.ray(Ray::new(sky, [-0.0, -1.0, 0.0]), &Filter::new()).unwrap();
            assert_eq!(hit.map(|hit| hit.point().y), Some(x / 4.0));
            assert_eq!(world.heights(sky), [Some(x / 4.0), None]);
            let on_rim = x % 8.0 == 0.0 || z % 8.0 == 0.0;
            assert_eq!(world.sees(sky, Vec3 { y: -1.0, ..sky }), on_rim);
        }
    }
}

#[test]
fn a_wall_on_a_sheet_blocks_a_line_that_lies_in_it() {
    for both_sides in [false, true] {
        for slope in [0.0, 0.25, 0.3] {
            let bare = solids([sheet(slope, both_sides)]);
            let wall = cuboid([3.0, 0.0, 4.0], [8.0, 5.0, 5.0]);
            let mut lean = Transform::IDENTITY.to_columns();
            // The wall's foot follows the slope, no higher than the sheet's rounded vertices.
            lean[0][1] = f64::from(slope) * (1.0 - 1e-7);
            let wall = wall.with_transform(Transform::from_columns(lean));
            let walled = solids([sheet(slope, both_sides), wall]);
            let on_sheet = |x: f32, z: f32| [x, bare.heights([x, 9.0, z])[0].unwrap(), z];
            for x in [1.0, 3.0, 3.7, 4.0, 6.1] {
                let (from, to) = (on_sheet(x, 1.0), on_sheet(x, 7.0));
                assert!(bare.sees(from, to), "{slope} {both_sides} {x}");
                assert_eq!(walled.sees(from, to), x <= 3.0, "{slope} {both_sides} {x}");
            }
        }
    }
}

#[test]
fn corner_to_corner_is_sealed_and_separate_corners_are_not() {
    let turn = Transform::turn(30.0);
    let pair =
        [cuboid([0.0, 0.0, 3.0], [3.0, 3.0, 6.0]), box_mesh([3.0, 0.0, 0.0], [6.0, 3.0, 3.0])];
    let (from, to) = ([1.5, 1.6, 1.5], [4.5, 1.6, 4.5]);
    assert!(!solids(pair.clone()).sees(from, to));
    assert!(
        !solids(pair.clone().map(|p| p.with_transform(turn)))
            .sees(turn.apply(from), turn.apply(to))
    );
    let [left, right] = pair;
    let apart = right.with_transform(Transform::translation([0.001, 0.0, 0.001]));
    assert!(solids([left, apart]).sees(from, to));
}

#[test]
fn filters_choose_by_traits_layers_and_ids() {
    let wall = |x: f32, traits| cuboid([x, 0.0, 0.0], [x + 1.0, 3.0, 4.0]).with_traits(traits);
    let world = solids([
        wall(2.0, Traits::PASSABLE),
        wall(4.0, Traits::GLASS).kinematic(),
        wall(6.0, Traits::SMOKE),
        wall(8.0, Traits::SOLID.with_layers(Layers::from_bits(2))),
    ]);
    let first = |filter: Filter| {
        let hit = world.ray(Ray::new([0.0, 1.0, 2.0], [7.0, 0.0, 0.0]), &filter).unwrap();
        hit.unwrap().distance()
    };
    assert_eq!(first(Filter::new().anything()), 2.0);
    assert_eq!(first(Filter::new()), 4.0);
    assert_eq!(first(Filter::new().stopping_sight()), 6.0);
    assert_eq!(first(Filter::new().ignoring_kinematic()), 6.0);
    assert_eq!(first(Filter::new().stopping_bodies().ignoring(PropId::from_bits(1))), 8.0);
    assert_eq!(first(Filter::new().on_layers(Layers::from_bits(2))), 8.0);
    assert!(world.sees([0.0, 1.0, 2.0], [6.0, 1.0, 2.0]));
    assert!(!world.sees([6.2, 1.0, 2.0], [6.4, 1.0, 2.0]));
    assert_eq!(world.heights([4.5, 9.0, 2.0]), [Some(3.0), None]);
    assert_eq!(world.heights([6.5, 9.0, 2.0]), [None, None]);
}

#[test]
fn undersides_and_buried_tops_are_not_ground() {
    let deck = box_mesh([0.0, 2.75, 0.0], [8.0, 3.0, 3.0]);
    let world = solids([sheet(0.0, true), deck, box_mesh([3.0, 0.0, 4.0], [7.0, 4.0, 7.0])]);
    assert_eq!(world.heights([5.0, 1.6, 1.5]), [Some(0.0), Some(3.0)]);
    assert_eq!(world.heights([5.0, 2.9, 1.5]), [Some(0.0), Some(3.0)]);
    assert_eq!(world.heights([5.0, 3f32.next_down(), 1.5]), [Some(3.0), None]);
    assert_eq!(world.heights([5.0, 0.0, 5.0]), [None, Some(4.0)]);
    assert_eq!(world.heights([3.0, 1.0, 5.5]), [Some(0.0), Some(4.0)]);
}

#[test]
fn slabs_of_a_voxel_prop_keep_their_own_height_and_traits() {
    let mut grid = VoxelGrid::unbounded(0.5).unwrap();
    let slab = grid.add_block(BlockType::new("slab").with_height(0.5)).unwrap();
    let glass = grid.add_block(BlockType::new("glass").with_traits(Traits::GLASS)).unwrap();
    grid.fill_box([0, 0, 0], [3, 1, 3], slab).unwrap();
    grid.set([4, 0, 0], glass).unwrap();
    let prop = Prop::voxels(grid).with_transform(Transform::translation([0.0, 10.0, 0.0]));
    assert_eq!(prop.triangle_count(), 3 * 12);
    assert_eq!(prop.bounds(), Some(Aabb::new([0.0, 10.0, 0.0], [2.5, 10.75, 2.0])));
    let world = solids([prop]);
    assert_eq!(world.heights([1.2, 10.3, 1.2]), [Some(10.25), Some(10.75)]);
    assert!(world.sees([-1.0, 10.4, 0.2], [9.0, 10.4, 0.2]));
    let hit = world.ray(Ray::new([-1.0, 10.4, 0.2], [1.0, 0.0, 0.0]), &Filter::new()).unwrap();
    assert_eq!(hit.map(|hit| (hit.distance(), hit.cell())), Some((3.0, Some([4, 0, 0].into()))));
}

#[test]
fn ties_go_to_the_lowest_id_and_a_ray_may_leave_a_surface() {
    let world =
        solids([sheet(0.0, false), sheet(0.0, false), cuboid([0.0, -1.0, 0.0], [8.0, 0.0, 8.0])]);
    let cast = |from: [f32; 3], y: f32| world.ray(Ray::new(from, [0.0, y, 0.0]), &Filter::new());
    let hit = cast([1.0, 5.0, 1.0], -1.0).unwrap().unwrap();
    assert_eq!((hit.prop(), hit.triangle()), (Some(PropId::from_bits(0)), Some(0)));
    assert_eq!(cast([1.3, 0.0, 1.1], 1.0), Ok(None));
    assert_eq!(cast([1.3, 0.0, 1.1], -1.0).unwrap().map(|hit| hit.distance()), Some(0.0));
}

#[test]
fn a_slanting_ray_leaves_the_floor_that_it_starts_on() {
    let world =
        solids([sheet(0.0, false).with_transform(Transform::translation([0.1, 48.0, 0.3]))]);
    let mut rng = fastrand::Rng::with_seed(0);
    for _ in 0..1000 {
        let from = [1.0 + 6.0 * rng.f32(), 48.0, 1.0 + 6.0 * rng.f32()];
        let up = Vec3::new(rng.f32() - 0.5, 0.01 + rng.f32() / 4.0, rng.f32() - 0.5);
        let cast = |way: Vec3| world.ray(Ray::new(from, way), &Filter::new()).unwrap();
        assert_eq!((cast(up), cast(-up).map(|hit| hit.distance())), (None, Some(0.0)), "{from:?}");
    }
}

#[test]
fn wild_numbers_are_refused_or_harmless() {
    let mut world =
        solids([sheet(0.25, false), box_mesh([1.0; 3], [2.0; 3]), cuboid([3.0; 3], [4.0; 3])]);
    let stone = world.voxels.add_block(BlockType::new("stone")).unwrap();
    world.voxels.fill_box([0, -3, 0], [7, -1, 7], stone).unwrap();
    let numbers = [f32::NAN, f32::INFINITY, f32::MAX, -1e30, 1e30, 1e-30, -1e-44, 0.0, 1.5, 3.5];
    let mut rng = fastrand::Rng::with_seed(0);
    for _ in 0..20_000 {
        let [a, b] = [(); 2].map(|()| Vec3::from([(); 3].map(|()| numbers[rng.usize(..10)])));
        let finite = a.wide().is_finite() && b.wide().is_finite();
        let hit = world.ray(Ray::new(a, b), &Filter::new());
        assert_eq!(hit.is_ok(), finite && b != Vec3::ZERO);
        assert!(hit.ok().flatten().is_none_or(|hit| hit.point().wide().is_finite()), "{a} {b}");
        let in_range = finite && a.length().max(b.length()) < 1e9;
        assert_eq!(world.line_of_sight(a, b, &Filter::new()).is_ok(), in_range);
        assert!(world.heights(a).iter().flatten().all(|y| (0.0..=4.0).contains(y)), "{a}");
        assert!(!world.inside(a, &Filter::new()) || a.length() < 7.0);
    }
    assert_eq!(world.heights([3.5, 1e30, 3.5]), [Some(4.0), None]);
}
