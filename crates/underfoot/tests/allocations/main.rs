//! What is allocated: nothing by queries on a warm scratch, and no more after any number of edits.

mod endurance;
#[path = "../common/yard.rs"]
mod yard;

use underfoot::prop::{Filter, Prop};
use underfoot::voxel::{BlockType, VoxelGrid};
use underfoot::{
    Aabb, Area, Body, Effort, Goal, Path, Ray, Result, Scratch, Space, Transform, Vec3, Walk, World,
};

const POND: Area = Area::new(1);

fn cluttered(random: &mut fastrand::Rng) -> Result<World> {
    let mut grid = VoxelGrid::unbounded(1.0)?;
    let stone = grid.add_block(BlockType::new("stone"))?;
    grid.fill_box([0, -1, 0], [39, -1, 39], stone)?;
    grid.fill_box([30, 0, 0], [30, 3, 39], stone)?;
    let clutter = (0..60).map(|_| {
        let tilt = Transform::rotation([0.05, random.f32(), 0.0, 1.0]);
        let place = Transform::translation([40.0 * random.f32(), -0.2, 40.0 * random.f32()]);
        Prop::cuboid(Aabb::new([0.0; 3], [3.0, 2.0 * random.f32() + 0.1, 2.0]))
            .with_transform(tilt.then(place))
    });
    let mut world = World::builder().cell(0.25).voxels(grid).props(clutter).build()?;
    world.edit(|edit| edit.paint_column_area([10.0, 10.0], [16.0, 22.0], POND))?;
    Ok(world)
}

#[test]
fn queries_on_a_warm_scratch_allocate_nothing() -> Result<()> {
    let mut random = fastrand::Rng::with_seed(3);
    let (mut world, body, filter) = (cluttered(&mut random)?, Body::default(), Filter::new());
    let mut point = || Vec3::new(40.0 * random.f32(), random.f32(), 40.0 * random.f32());
    let pairs: Vec<_> = (0..150).map(|_| (point(), point())).collect();
    let plain = Walk::new(&body);
    let walks = [
        plain.clone().partial(),
        plain.clone().exact(),
        plain.clone().cost(POND, 3.0),
        plain.forbid(POND),
    ];
    let (mut scratch, mut path, mut followed) = (Scratch::new(), Path::default(), Path::default());
    let (mut paths, mut visible) = (Vec::new(), Vec::new());
    let mut ask = |world: &World| {
        let (space, mut complete) = (scratch.on(world), 0);
        for &(from, to) in &pairs {
            for walk in &walks {
                for goal in [to.into(), Goal::within(to, 2.0), Goal::nearest_of(&[to, pairs[0].1])]
                {
                    space.path_into(from, goal, walk, &mut path)?;
                    space.follow_ground_into(&path, &mut followed);
                    complete += usize::from(space.is_valid(&path));
                }
                space.why_not(from, walk)?;
                space.nearest_standable(from, 3.0, walk)?;
                space.straight_walk(from, to, walk)?;
                space.move_along_ground(from, to, walk)?;
                space.reachable(from, to, walk)?;
                space.random_point(from, 5.0, 7, walk)?;
            }
            space.nearest_floor(from)?;
            space.raycast(Ray::new(from, to - from))?;
        }
        space.paths(&pairs, &body, &mut paths, Effort::new())?;
        space.lines_of_sight(&pairs, &filter, &mut visible, Effort::new())?;
        assert!(complete > 500);
        Result::<()>::Ok(())
    };
    let mut allocations =
        |world: &World| allocation_counter::measure(|| ask(world).unwrap()).count_total;
    assert!(allocations(&world) > 0, "the counter counts nothing");
    assert_eq!(allocations(&world), 0);
    world.prepare(&body)?;
    allocations(&world);
    assert_eq!(allocations(&world), 0);
    Ok(())
}
