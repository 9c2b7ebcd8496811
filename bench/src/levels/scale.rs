//! More threads, more ground and more props.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use underfoot::prop::{Filter, Prop};
use underfoot::{Aabb, Effort, Path, Space, Vec3, World};

use super::bake::first_path;
use super::course::{Course, body, builder, prepared};
use super::edits::Site;
use super::rays::random_rays;
use crate::data::Level;
use crate::harness::{Report, best_of, memory, race, show_bytes, show_time, timed};

/// How many times faster some work is on two threads than on one, by the clock on the wall.
fn speed_up<T>(work: impl Fn(Effort) -> Result<T>) -> Result<f64> {
    work(Effort::new().parallel())?;
    let wall = |effort: Effort| {
        let start = Instant::now();
        let _kept = work(effort);
        start.elapsed().as_secs_f64()
    };
    let [one, two] =
        best_of(5, [&mut || wall(Effort::new()), &mut || wall(Effort::new().parallel())]);
    Ok(one / two)
}

pub fn threads(report: &Report, levels: &[Level]) -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(2).build_global()?;
    report.note(format!(
        "\n{:<30} {:>8} {:>8} {:>8} {:>8}",
        "two threads over one", "bake", "paths", "sight", "rays"
    ));
    for level in levels {
        let Course { world, joined, points, .. } = Course::new(level)?;
        world.prepare_rays();
        let pairs: Vec<(Vec3, Vec3)> = joined.iter().map(|&[a, b]| (a.into(), b.into())).collect();
        let eye = |&[x, y, z]: &[f32; 3]| Vec3::new(x, y + 1.7, z);
        let lines: Vec<_> = points.windows(2).map(|ends| (eye(&ends[0]), eye(&ends[1]))).collect();
        let (rays, filter) = (random_rays(level, 20_000), Filter::new());
        let factors = [
            speed_up(|effort| Ok(builder(level)?.build_with(effort)?))?,
            speed_up(|effort| Ok(world.paths(&pairs, &body(), &mut Vec::new(), effort)?))?,
            speed_up(|effort| {
                Ok(world.lines_of_sight(&lines, &filter, &mut Vec::new(), effort)?)
            })?,
            speed_up(|effort| Ok(world.raycast_many(&rays, &filter, &mut Vec::new(), effort)?))?,
        ];
        report.note(format!(
            "  {:<28}{}",
            level.name,
            factors.map(|x| format!(" {x:>8.2}")).concat()
        ));
    }
    Ok(())
}

/// The town on its 2 km apron: 47 million columns.
pub fn apron(report: &Report) -> Result<()> {
    const LIMIT: f64 = 500e6;
    let town = Level::whole_town()?;
    let across = [[-900.0, 0.0, -900.0], [900.0, 0.0, 900.0]].map(Vec3::from);
    let bake = || {
        let world = builder(&town)?.build()?;
        let ground = |at: Vec3| world.nearest_floor(at)?.map(|hit| hit.point()).context("no apron");
        let path = world.path(ground(across[0])?, ground(across[1])?, &body())?;
        ensure!(path.is_complete(), "the way across the apron is {:?}", path.status());
        Ok(world)
    };
    let seconds = timed(bake).0;
    let (used, world) = memory(bake);
    world?;
    report.note(format!(
        "\nthe town with its apron, until a path across it: {}, peak {} ({} {}), held {}",
        show_time(seconds),
        show_bytes(used.peak),
        if used.peak < LIMIT { "under" } else { "OVER" },
        show_bytes(LIMIT),
        show_bytes(used.held)
    ));
    Ok(())
}

/// Ten copies side by side. The first stays where it was.
fn tenfold(level: &Level) -> Result<Level> {
    let size = level.mesh()?.bounds().context("the level is empty")?.size();
    let mut copies = Level { name: level.name.clone(), ..Level::default() };
    for copy in 0..10 {
        let shift = [(copy % 5) as f32 * (size.x + 5.0), (copy / 5) as f32 * (size.z + 5.0)];
        let moved = level.vertices.iter().map(|&[x, y, z]| [x + shift[0], y, z + shift[1]]);
        copies.append(moved, level.triangles.iter().copied());
    }
    Ok(copies)
}

/// A square yard with `count` crates on it.
fn yard(count: usize) -> Result<World> {
    let side = (count as f32).sqrt().ceil() as usize;
    let floor = Aabb::new([0.0, -1.0, 0.0], [4.0 * side as f32, 0.0, 4.0 * side as f32]);
    let crates = (0..count).map(|index| {
        let min = Vec3::new((index % side) as f32, 0.0, (index / side) as f32) * 4.0;
        Prop::cuboid(Aabb::new(min, min + Vec3::new(1.0, 1.0, 1.0)))
    });
    Ok(World::builder().cell(0.3).prop(Prop::cuboid(floor)).props(crates).build()?)
}

/// Time and peak memory for the same work on a small input and on one ten times as large.
fn grow<I, T>(
    report: &Report,
    name: &str,
    inputs: [I; 2],
    work: impl Fn(&I) -> Result<T>,
) -> Result<()> {
    let [(small, first), (large, second)] = [0, 1].map(|index| memory(|| work(&inputs[index])));
    drop((first?, second?));
    report.growth(name, race(3, || work(&inputs[0]), || work(&inputs[1])), 10.0, show_time);
    report.growth(&format!("{name}-memory"), [small.peak, large.peak], 10.0, show_bytes);
    Ok(())
}

pub fn growth(report: &Report) -> Result<()> {
    let small = Level::load("dungeon")?;
    let (large, mut course) = (tenfold(&small)?, Course::new(&small)?);
    if report.wants("bake") {
        let pair = course.typical_pair();
        grow(report, "bake", [&small, &large], |level| first_path(level, pair))?;
    }
    if report.wants("prepare") {
        grow(report, "prepare", [&small, &large], |level| prepared(level))?;
    }
    if report.wants("triangle-ray") {
        let build = |level: &&Level| level.mesh().inspect(|mesh| mesh.prepare_rays());
        grow(report, "triangle-ray", [&small, &large], build)?;
    }
    if report.wants("props") {
        grow(report, "props", [2_000, 20_000], |&count| yard(count))?;
    }
    if report.wants("door") {
        let sites = Site::find(&mut course, 200)?;
        let doors = |world: &mut World| {
            let mut path = Path::default();
            let edit =
                |site: &Site| site.add_and_remove(world, Prop::cuboid(site.door(0.0)), &mut path);
            sites.iter().map(edit).collect::<Result<Vec<_>>>()
        };
        let (mut small, mut large) = (prepared(&small)?, prepared(&large)?);
        ensure!(doors(&mut small)? == doors(&mut large)?, "far-off copies changed a path");
        let seconds = race(3, || doors(&mut small), || doors(&mut large));
        report.growth("door", seconds.map(|all| all / (2 * sites.len()) as f64), 1.0, show_time);
    }
    Ok(())
}
