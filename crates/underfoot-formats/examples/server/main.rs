//! A game server's zone from its files to its first tick, and the calls that it makes now and then.
//! The `zone` example of the `underfoot` crate plays the ticks.
//!
//! `cargo run -p underfoot-formats --example server` works in a temporary folder, and checks each
//! answer as it goes.

mod bake;
mod fight;
mod sources;

use std::error::Error;
use std::path::Path;

use underfoot::geodata::{Navmesh, Sector};
use underfoot::prop::Prop;
use underfoot::{Aabb, Body, Space, Status, Vec3, World};
use underfoot_formats::geo::Sectors;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const RAT: Body = Body::new(0.25, 0.9).step(0.3);
const GUARD: Body = Body::new(0.4, 1.8);
const OGRE: Body = Body::new(0.9, 3.0).step(0.6);

const CAMP: Vec3 = Vec3::new(6.0, 0.0, 6.0);
const VAULT: Vec3 = Vec3::new(45.0, 0.0, 45.0);
const DOORWAY: Aabb = Aabb { min: Vec3::new(44.0, 0.0, 40.0), max: Vec3::new(45.5, 2.5, 40.5) };

/// Loads what is near the camp and then the rest, and joins on a zone from an older pipeline.
fn start(manifest: &Path) -> Result<World> {
    let sectors = Sectors::read(manifest)?;
    let mut world = sectors.unloaded_world(World::builder())?;
    for body in [RAT, GUARD, OGRE] {
        world.prepare(&body)?;
    }
    sectors.keep_near(&mut world, &[CAMP], 10.0, 100.0)?;
    assert_eq!(world.reachable(CAMP, VAULT, &GUARD)?, Status::NotLoaded);
    sectors.keep_near(&mut world, &[CAMP, VAULT], 50.0, 100.0)?;
    assert_eq!(world.reachable(CAMP, VAULT, &GUARD)?, Status::Complete);
    assert_eq!(world.reachable(CAMP, VAULT, &OGRE)?, Status::Unreachable);

    let corners = [[-20., 0., 0.], [0., 0., 0.], [0., 0., 20.], [-20., 0., 20.]].map(Vec3::from);
    let old_zone = Navmesh::from_polygons(corners.into(), [[0, 1, 2, 3]])?;
    world.edit(|edit| edit.add_sector(Sector::new("old zone", old_zone)))?;
    assert!(world.path(CAMP, [-10.0, 0.0, 10.0], &OGRE)?.is_complete());
    println!("started with {} tiles in {} kB", world.tile_count(), world.baked_bytes() / 1000);
    Ok(world)
}

/// Copies of the dungeon share its geometry, and each has its own door.
fn open_copies(world: &World) -> Result {
    let mut copies: Vec<World> = (0..100).map(|_| world.fork()).collect();
    for copy in copies.iter_mut().step_by(25) {
        copy.edit(|edit| edit.add(Prop::cuboid(DOORWAY).with_name("door")))?;
    }
    for (number, copy) in copies.iter().enumerate() {
        assert_eq!(copy.reachable(CAMP, VAULT, &GUARD)?.is_complete(), number % 25 != 0);
    }
    println!("4 of {} copies have shut their door", copies.len());
    Ok(())
}

/// A search that is under way keeps the sectors that it began with.
fn unload_under_a_search(world: &mut World) -> Result {
    let mut search = world.begin_path(CAMP, VAULT, &GUARD)?;
    assert_eq!(search.resume(1), Status::BudgetSpent);
    let sector = world.sector_at(VAULT).ok_or("the vault is in no sector")?.to_owned();
    world.edit(|edit| edit.unload_sector(&sector))?;
    assert_eq!(search.resume(u64::MAX), Status::Complete);
    assert!(!world.is_valid(search.path()));

    // A bug report is the world's bytes and the question.
    let reported = World::from_bytes(&world.to_bytes())?;
    assert_eq!(reported.path(CAMP, VAULT, &GUARD)?.status(), Status::NotLoaded);
    println!("unloaded {sector} under a search");
    Ok(())
}

fn main() -> Result {
    let folder = tempfile::tempdir()?;
    sources::write(folder.path())?;
    let mut world = start(&bake::bake(folder.path())?)?;
    open_copies(&world)?;
    fight::fight(&world)?;
    unload_under_a_search(&mut world)
}

#[test]
fn every_step_gives_its_answer() -> Result {
    main()
}
