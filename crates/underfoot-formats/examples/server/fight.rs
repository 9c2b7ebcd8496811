//! Spawning, and the calls of a fight that do not come every tick.

use underfoot::crowd::{Agent, Crowd, State};
use underfoot::nearby::{Cone, Nearby};
use underfoot::{Aabb, Goal, Layers, Ray, Space, Status, Vec3, World};

use crate::{GUARD, Result};

const PLAYER: Vec3 = Vec3::new(25.0, 0.0, 22.0);
const EYE: Vec3 = Vec3::new(0.0, 1.6, 0.0);

/// Up to `count` places to stand on a circle. Any that is over `slack` from a floor is left out.
fn ring(world: &World, center: Vec3, radius: f32, count: u8, slack: f32) -> Result<Vec<Vec3>> {
    let mut places = Vec::new();
    for turn in 0..count {
        let (z, x) = (std::f32::consts::TAU * f32::from(turn) / f32::from(count)).sin_cos();
        let at = center + Vec3::new(x, 0.0, z) * radius;
        places.extend(world.nearest_standable(at, slack, &GUARD)?);
    }
    Ok(places)
}

pub fn fight(world: &World) -> Result {
    let (mut index, mut crowd, mut mobs) = (Nearby::new(), Crowd::new(), Vec::new());
    for x in [30.0, 32.0, 34.0] {
        let at = world.settle([x, 1.0, 22.0], &GUARD)?.ok_or("no floor to spawn on")?;
        let bounds = Aabb::new(at - Vec3::new(0.4, 0.0, 0.4), at + Vec3::new(0.4, 1.8, 0.4));
        let agent = crowd.add(world, at, &Agent::new(&GUARD, 4.0))?;
        mobs.push((index.insert(bounds, Layers::DEFAULT)?, agent));
    }

    // Targeting: the nearest, all in a cone, and all that an arrow would pass through.
    let (east, mut ranked, mut found) = ([1.0, 0.0, 0.0], Vec::new(), Vec::new());
    index.nearest(PLAYER, 1, 20.0, Layers::ALL, &mut ranked)?;
    assert_eq!(ranked[0].id, mobs[0].0);
    index.in_cone(Cone::new(PLAYER + EYE, east, 30.0, 7.5), Layers::ALL, &mut found)?;
    assert_eq!(found, [mobs[0].0, mobs[1].0]);
    let arrow = Ray::new(Vec3::new(40.0, 1.0, 22.0), [-1.0, 0.0, 0.0]);
    let wall = world.raycast(arrow)?.ok_or("the arrow misses the lookout")?;
    index.along_ray(arrow.up_to(wall.distance()), Layers::ALL, &mut ranked)?;
    assert_eq!((ranked.len(), ranked[0].id), (3, mobs[2].0));

    // A knock-back stops at the lookout. Loot falls onto it, and a teleport finds its top.
    let behind = PLAYER - Vec3::new(3.0, 0.0, 0.0);
    assert_eq!(world.straight_walk(PLAYER, [18.0, 0.0, 22.0], &GUARD)?, Status::Blocked);
    let stopped = world.move_along_ground(PLAYER, behind, &GUARD)?.position();
    assert!(stopped.is_some_and(|at| (at.x - 24.4).abs() < 0.01));
    let tops = [world.ground_below([22.0, 9.0, 22.0])?, world.nearest_floor([22.0, 4.0, 22.0])?];
    assert_eq!(tops.map(|top| top.map(|it| it.point().y)), [Some(5.0); 2]);

    // Each mob takes a place of its own in the melee. The lookout leaves five of the eight.
    let places = ring(world, PLAYER, 1.5, 8, 0.25)?;
    assert_eq!(places.len(), 5);
    for (&(_, agent), &place) in mobs.iter().zip(&places) {
        crowd.set_goal(agent, place)?;
    }
    (0..100).try_for_each(|_| crowd.step(world, 0.05))?;
    assert!(mobs.iter().all(|&(_, agent)| crowd.state(agent) == Ok(State::Arrived)));

    // One dies, one flees by the shortest way to a safe distance, and a field leads it back.
    index.remove(mobs[0].0)?;
    crowd.remove(mobs[0].1)?;
    let refuges = ring(world, PLAYER, 15.0, 16, 4.0)?;
    let flight = world.path(crowd.position(mobs[1].1)?, Goal::nearest_of(&refuges), &GUARD)?;
    let refuge = refuges[flight.goal_index().ok_or("there is no way to flee")?];
    assert!(refuge.distance(PLAYER) > 14.0 && flight.length() < 15.0);
    let field = world.flow_field(Goal::within(PLAYER, 2.0), 40.0, &GUARD)?;
    let back = field.heading(refuge)?.ok_or("the field falls short")?;
    assert!((refuge + back.direction()).distance(PLAYER) < refuge.distance(PLAYER));
    println!("{} places in the melee, and a flight of {:.1} m", places.len(), flight.length());
    Ok(())
}
