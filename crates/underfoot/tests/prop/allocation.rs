use underfoot::prop::{Filter, Mesh, Prop, PropId};
use underfoot::voxel::{BlockType, VoxelGrid};
use underfoot::{Aabb, Ray, Space, Transform, Vec3, World};

#[test]
fn warm_rays_sight_and_heights_allocate_nothing() {
    let mut grid = VoxelGrid::unbounded(1.0).unwrap();
    let stone = grid.add_block(BlockType::new("stone")).unwrap();
    grid.fill_box([0, -1, 0], [7, -1, 7], stone).unwrap();
    let props = [
        Prop::cuboid(Aabb::new([1.0, 0.0, 1.0], [3.0; 3])),
        Prop::mesh(Mesh::cuboid(Aabb::new([3.0, 0.0, 3.0], [5.0; 3])).unwrap()),
        Prop::voxels(grid.clone()).with_transform(Transform::translation([4.0; 3])).kinematic(),
    ];
    let world = World::builder().voxels(grid).props(props).build().unwrap();

    // Whole numbers, so that many of the lines graze.
    let ask = || {
        let (mut rng, mut seen) = (fastrand::Rng::with_seed(0), 0);
        for _ in 0..500 {
            let [from, to] = [(); 2].map(|()| Vec3::from([(); 3].map(|()| rng.i8(0..8).into())));
            let filter = Filter::new().stopping_bodies().ignoring(PropId::from_bits(99));
            seen += usize::from(world.line_of_sight_with(from, to, &filter).unwrap());
            world.raycast(Ray::new(from, to - Vec3::new(3.5, 3.5, 3.5))).unwrap();
            world.nearest_floor(from).unwrap();
        }
        seen
    };
    let seen = ask();
    assert!((50..450).contains(&seen));
    assert_eq!(allocation_counter::measure(|| assert_eq!(ask(), seen)).count_total, 0);
}
