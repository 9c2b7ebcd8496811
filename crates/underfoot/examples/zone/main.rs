//! A minute on a game server's zone of 2 x 2 km: 5,000 mobs, 500 players and 200 doors at 20 Hz.
//!
//! `cargo run --release -p underfoot --example zone [PICTURE]` prints what each kind of work costs
//! in a tick on one thread, and draws the trails to `zone.png` or `PICTURE`.

mod clock;
mod fight;
mod land;
mod people;
mod picture;
mod roam;
mod senses;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::ops::Range;

use cpu_time::ThreadTime;
use fastrand::Rng;
use underfoot::crowd::State;
use underfoot::prop::{Prop, PropId};
use underfoot::{Aabb, World};

use crate::clock::{Clock, peak_megabytes};
use crate::fight::{CHASE, Fight, MELEE, ON_LEDGE};
use crate::land::Land;
use crate::people::{BODIES, People};
use crate::picture::Picture;
use crate::roam::Roam;
use crate::senses::Senses;

/// The test plays for a tenth of the time, with a tenth of the people, on four of the 64 sectors.
const SHRINK: usize = if cfg!(test) { 10 } else { 1 };
const TICKS: usize = 1200 / SHRINK;
const SECONDS: f32 = 0.05;

const fn share(all: Range<usize>) -> Range<usize> {
    all.start / SHRINK..all.end / SHRINK
}

fn bake(land: &mut Land) -> underfoot::Result<World> {
    let start = ThreadTime::now();
    let triangles: usize = land.props.iter().map(Prop::triangle_count).sum();
    let mut world =
        World::builder().cell(0.5).tile_cells(64).props(std::mem::take(&mut land.props)).build()?;
    BODIES.iter().try_for_each(|body| world.prepare(body))?;
    world.prepare_rays();
    println!(
        "{triangles} triangles, baked and prepared for three bodies in {:.1?}",
        start.elapsed()
    );
    Ok(world)
}

/// Opens or shuts one door.
fn swing(
    world: &mut World,
    (doorway, shut): &mut (Aabb, Option<PropId>),
) -> underfoot::Result<usize> {
    let changes = world.edit(|edit| match *shut {
        Some(id) => edit.remove(id).map(drop),
        None => edit.add(Prop::cuboid(*doorway)).map(drop),
    })?;
    *shut = changes.added().first().copied();
    Ok(1)
}

/// Plays every tick, and shows the zone to `watch` after each.
fn play(
    mut land: Land,
    mut rng: Rng,
    mut watch: impl FnMut(usize, &World, &People, &Fight, &Roam),
) -> underfoot::Result<()> {
    let mut world = bake(&mut land)?;
    let mut doors: Vec<_> = land.doors.iter().map(|&doorway| (doorway, None)).collect();
    doors.iter_mut().step_by(4).try_for_each(|door| swing(&mut world, door).map(drop))?;
    let mut people = People::spawn(&world, &land, &mut rng)?;
    let mut fight = Fight::begin(&world, &people)?;
    let mut roam = Roam::begin(&world, &people, rng.fork())?;
    let (mut senses, mut clock) = (Senses::default(), Clock::default());

    for tick in 0..TICKS {
        clock.begin_tick();
        let door = rng.usize(..doors.len());
        clock.time("a door opens or shuts", || match tick % 10 {
            0 => swing(&mut world, &mut doors[door]),
            _ => Ok(0),
        })?;
        let now = &world;
        clock.time("index: update", || people.update_index())?;
        clock.time("index: players within 20 m", || senses.look(&people, tick))?;
        clock.time("interest: all within 100 m", || senses.inform(&people, tick))?;
        clock.time("line_of_sight", || senses.see(now, &people, &fight.foes, tick))?;
        clock.time("reachable", || fight.check_reach(now, &people, tick))?;
        clock.time("straight_walk", || fight.check_straight(now, &people))?;
        clock.time("random_point", || roam.choose_strolls(now, &people))?;
        clock.time("path: strolls", || roam.plan_strolls(now, &people))?;
        clock.time("path: chases", || fight.weigh_chases(now, &people))?;
        clock.time("begin_path and resume: patrols", || roam.plan_patrols(now, &people, tick))?;
        clock.time("is_valid", || roam.check_paths(now))?;
        clock.time("flow_field", || fight.spread_fields(now, &people, tick))?;
        clock.time("crowd: set_goal and step", || fight.step(now, &mut people))?;
        clock.time("follower and moves_along_ground", || roam.move_all(now, &mut people, tick))?;
        watch(tick, &world, &people, &fight, &roam);
        if [MELEE.end - 1, ON_LEDGE.start + 1, ON_LEDGE.end, TICKS].contains(&(tick + 1)) {
            let states = [State::Planning, State::Moving, State::Arrived, State::Blocked];
            let counts = states.map(|state| format!("{} {state}", fight.count(state)));
            println!("fighters after tick {tick}: {}", counts.join(", "));
        }
    }

    clock.print(&[
        ("every tick", 0..TICKS),
        ("  in the melee", MELEE),
        ("  as the leader gets away", ON_LEDGE.start..ON_LEDGE.start + 1),
        ("  while out of reach", ON_LEDGE),
        ("  in the chase", CHASE),
    ]);
    println!(
        "\n{} sight lines were clear, {} walks straight and {} foes unreachable",
        senses.clear_lines, fight.straight, fight.unreachable
    );
    println!("{} patrols found a route, and doors cut {} paths", roam.patrols_found, roam.spoilt);
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut rng = Rng::with_seed(1);
    let land = Land::generate(&mut rng)?;
    let mut picture = Picture::of(&land, 1000);
    play(land, rng, |tick, _, people, _, _| picture.record(&people.at, tick))?;
    if let Some(megabytes) = peak_megabytes() {
        println!("peak memory: {megabytes:.0} MB");
    }
    let path = std::env::args().nth(1).unwrap_or("zone.png".into());
    picture.save(&path)?;
    println!("wrote {path}");
    Ok(())
}
