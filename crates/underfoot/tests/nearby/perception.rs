//! Perception equals a plain loop over watchers and boxes.

use fastrand::Rng;
use underfoot::geodata::{GridCell, HeightGrid, Sector};
use underfoot::nearby::{BoxId, Cone, Nearby, Watcher};
use underfoot::prop::{Filter, Prop};
use underfoot::{Aabb, Effort, ErrorKind, Layers, Result, Space, Vec3, World};

use crate::refusals::refused;
use crate::scenes::{layers, offset};
use crate::seeds::for_seeds;

fn walls(rng: &mut Rng) -> Result<World> {
    let wall = |_| {
        let at = offset(rng, 20.0);
        Prop::cuboid(Aabb::new([at.x, -9., at.z], [at.x + 0.5, 9., at.z + 6.0]))
    };
    World::builder().cell(1.0).props((0..12).map(wall)).build()
}

#[test]
fn perception_equals_a_plain_loop() {
    for_seeds(6, 300, |_, rng| {
        let (world, mut index, filter) = (walls(rng).unwrap(), Nearby::new(), Filter::new());
        let mut person = |_| {
            let (at, on) = (offset(rng, 20.0), layers(rng));
            (index.insert(Aabb::new(at, at), on).unwrap(), at, on)
        };
        let people: Vec<_> = (0..300).map(&mut person).collect();
        let (mut watchers, mut expected, mut hidden) = (Vec::new(), Vec::new(), 0);
        for &(own, eye, _) in &people {
            let (facing, wanted) = (offset(rng, 1.0), layers(rng));
            let cone = Cone::new(eye, facing, 70.0, 15.0);
            watchers.push(Watcher::new(cone).looking_for(wanted).with_own_box(own));
            let sees = |&&(id, at, on): &&(BoxId, Vec3, Layers)| {
                let to = at - eye;
                let ahead = (to.x * facing.x + to.y * facing.y + to.z * facing.z) / facing.length();
                let in_cone =
                    to.length() <= 15.0 && ahead >= to.length() * 70f32.to_radians().cos();
                let noticed = id != own && on.overlaps(wanted) && in_cone;
                let in_sight = noticed && world.line_of_sight(eye, at).unwrap();
                hidden += usize::from(noticed && !in_sight);
                in_sight
            };
            expected.push(people.iter().filter(sees).map(|it| it.0).collect::<Vec<_>>());
        }
        let mut seen = vec![vec![people[0].0]; 999];
        for effort in [Effort::new().parallel(), Effort::new()] {
            index.perceive(&world, &watchers, &filter, &mut seen, effort).unwrap();
            assert_eq!(seen, expected);
        }
        let mut again = || index.perceive(&world, &watchers, &filter, &mut seen, Effort::new());
        assert_eq!(allocation_counter::measure(|| again().unwrap()).count_total, 0);
        hidden.min(expected.concat().len())
    });
}

#[test]
fn aiming_high_sees_a_head_over_a_low_wall() -> Result<()> {
    let wall = Prop::cuboid(Aabb::new([8., 0., -5.], [9., 1.3, 5.]));
    let (world, mut index) = (World::builder().prop(wall).build()?, Nearby::new());
    let thief = index.insert(Aabb::new([9.5, 0., 0.], [10., 1.8, 0.5]), Layers::DEFAULT)?;
    let guard = Watcher::new(Cone::new([0., 1.6, 0.], [1., 0., 0.], 60.0, 20.0));
    let mut seen = Vec::new();
    let mut look = |watchers: &[Watcher]| {
        index.perceive(&world.snapshot(), watchers, &Filter::new(), &mut seen, Effort::new())
    };
    look(&[guard, guard.aiming_at(0.9)])?;
    refused(look(&[guard, guard.aiming_at(1.1)]), ErrorKind::InvalidInput, "item 1: the height");
    let blind = Watcher::new(Cone::all_round([0.; 3], -1.0));
    refused(look(&[blind]), ErrorKind::InvalidInput, "item 0: the cone's range");
    assert_eq!(seen, [vec![], vec![thief]]);
    Ok(())
}

#[test]
fn imported_walls_hide_and_a_missing_sector_is_an_error() -> Result<()> {
    let mut cells = HeightGrid::builder([0.; 3], 1.0, 12, 12)?;
    cells.fill(|x, z| if x == 6 && z < 6 { GridCell::BLOCKED } else { GridCell::walkable(0.) })?;
    let (grid, mut index) = (cells.build()?, Nearby::new());
    let mut person = |z| index.insert(Aabb::new([9., 0., z], [10., 2., z + 1.]), Layers::DEFAULT);
    let (_hidden, bold) = (person(2.)?, person(9.)?);
    let (guards, mut seen) = ([Watcher::new(Cone::all_round([2., 1.6, 7.], 20.0))], Vec::new());
    index.perceive(&grid, &guards, &Filter::new(), &mut seen, Effort::new())?;
    assert_eq!(seen, [[bold]]);

    let yard = Sector::unloaded("yard", Aabb::new([0.; 3], [12.; 3]));
    let world = World::builder().sector(yard).build()?;
    let look = index.perceive(&world, &guards, &Filter::new(), &mut seen, Effort::new());
    refused(look, ErrorKind::NotLoaded, "yard");
    Ok(())
}
