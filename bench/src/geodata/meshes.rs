//! Any-angle paths on navmeshes whose shortest lengths are published.

use anyhow::{Context, Result, ensure};
use underfoot::geodata::Navmesh;
use underfoot::prop::Prop;
use underfoot::{Aabb, Path, Space, Vec3, Walk, World};
use underfoot_formats::polyanya::{self as files, Scenario};

use crate::data::{self, Level};
use crate::harness::{Case, Report, ask, memory, race, show_bytes, show_time, timed};
use crate::levels::course::length;
use crate::levels::recast;

/// Each mesh, and of how many of its queries one is timed.
const MESHES: [(&str, usize); 4] =
    [("arena-merged", 1), ("brc202d-merged", 4), ("aurora-merged", 4), (IRON_HARVEST, 4)];
const IRON_HARVEST: &str = "scene_mp_2p_01";

struct Course {
    file: std::path::PathBuf,
    mesh: Navmesh,
    queries: Vec<Scenario>,
}

impl Course {
    fn load(name: &str, every: usize) -> Result<Self> {
        let file = data::path(&format!("polyanya/{name}.mesh"))?;
        let queries = files::read_scenarios(file.with_extension("mesh.scen"))?
            .into_iter()
            .step_by(every)
            .collect();
        Ok(Self { mesh: files::read(&file)?, file, queries })
    }
}

fn shortest(query: &Scenario) -> Result<f64> {
    query.length.context("a query has no route")
}

fn is_shortest(query: &Scenario, length: f32) -> bool {
    query
        .length
        .is_some_and(|shortest| (f64::from(length) - shortest).abs() <= 1e-3 + 1e-5 * shortest)
}

pub fn exact(case: &mut Case, report: &Report) -> Result<()> {
    for (name, every) in MESHES.into_iter().filter(|(name, _)| report.wants_input(name)) {
        let Course { file, mesh, queries } = Course::load(name, every)?;
        let mut peer =
            polyanya::Mesh::try_from(polyanya::PolyanyaFile::from_bytes(&std::fs::read(file)?))?;
        if name == IRON_HARVEST {
            while peer.merge_polygons() {}
            peer.bake();
        }
        let (walk, mut path) = (Walk::new(&mesh.default_body()).exact(), Path::default());
        let first = timed(|| mesh.path(queries[0].from, queries[0].to, &walk)).0;
        let plan = |at: Vec3| glam::Vec2::new(at.x, at.z);
        let theirs =
            |query: &Scenario| peer.path(plan(query.from), plan(query.to)).map(|path| path.length);
        let (mut steps, mut peer_wrong) = (0, 0);
        for query in &queries {
            mesh.path_into(query.from, query.to, &walk, &mut path)?;
            ensure!(is_shortest(query, path.length()), "{name}: {} for {query:?}", path.length());
            steps += path.steps();
            peer_wrong +=
                usize::from(!theirs(query).is_some_and(|length| is_shortest(query, length)));
        }
        let ours = || ask(&queries, |query| mesh.path_into(query.from, query.to, &walk, &mut path));
        let seconds = race(5, ours, || ask(&queries, theirs));
        let remark = format!(
            "{} steps; {} to the first path; the peer is wrong on {peer_wrong}",
            steps / queries.len() as u64,
            show_time(first)
        );
        case.times(name, seconds, queries.len(), &remark);
    }
    Ok(())
}

pub fn corridor(case: &mut Case, _: &Report) -> Result<()> {
    let Course { mesh, queries, .. } = Course::load(IRON_HARVEST, 1)?;
    let mut level = Level { name: IRON_HARVEST.into(), ..Level::default() };
    // Detour wants each triangle to face up.
    let upward = |&[a, b, c]: &[u32; 3]| {
        let [p, q] =
            [b, c].map(|corner| mesh.vertices()[corner as usize] - mesh.vertices()[a as usize]);
        if p.z * q.x > p.x * q.z { [a, b, c] } else { [a, c, b] }
    };
    level.append(
        mesh.vertices().iter().map(|at| at.to_array()),
        mesh.triangles().iter().map(upward),
    );
    let mut peer = recast::Navmesh::of_triangles(&level)?;
    let (walk, mut path, mut excess) = (Walk::new(&mesh.default_body()), Path::default(), [0.0; 2]);
    for query in &queries {
        mesh.path_into(query.from, query.to, &walk, &mut path)?;
        ensure!(path.is_complete(), "{} for {query:?}", path.status());
        let theirs = length(
            peer.path(&query.from.to_array(), &query.to.to_array())
                .context("the peer lost a path")?,
        );
        for (excess, length) in excess.iter_mut().zip([path.length().into(), theirs]) {
            *excess += 100.0 * (length / shortest(query)? - 1.0) / queries.len() as f64;
        }
    }
    let seconds = race(
        5,
        || ask(&queries, |query| mesh.path_into(query.from, query.to, &walk, &mut path)),
        || ask(&queries, |query| peer.path(&query.from.to_array(), &query.to.to_array()).is_some()),
    );
    let verdict = if excess[0] < 1.0 { "" } else { ", TOO LONG" };
    case.times(
        IRON_HARVEST,
        seconds,
        queries.len(),
        &format!("{:.2}% too long, the peer {:.2}%{verdict}", excess[0], excess[1]),
    );
    Ok(())
}

/// The first path on a mesh and on ten copies of it, and a door on each.
pub fn growth(report: &Report) -> Result<()> {
    let Course { mesh, queries, .. } = Course::load(IRON_HARVEST, 1)?;
    let (query, size, count) =
        (&queries[queries.len() / 2], mesh.bounds().size(), mesh.vertices().len() as u32);
    let first_path = |copies: u32| -> Result<World> {
        let shift = |copy: u32| {
            Vec3::new((copy % 3) as f32 * size.x, 0.0, (copy / 3) as f32 * size.z) * 1.1
        };
        let vertices =
            (0..copies).flat_map(|copy| mesh.vertices().iter().map(move |&at| at + shift(copy)));
        let triangles = (0..copies).flat_map(|copy| {
            mesh.triangles().iter().map(move |corners| corners.map(|at| at + copy * count))
        });
        let world = World::builder()
            .geodata(Navmesh::from_triangles(vertices.collect(), triangles.collect())?)
            .build()?;
        ensure!(
            world.path(query.from, query.to, &world.default_body())?.is_complete(),
            "the path is lost"
        );
        Ok(world)
    };
    let [(small, one), (large, ten)] = [1, 10].map(|copies| memory(|| first_path(copies)));
    let (one, ten) = (one?, ten?);
    if report.wants("navmesh") {
        report.growth("navmesh", race(3, || first_path(1), || first_path(10)), 10.0, show_time);
        report.growth("navmesh-memory", [small.peak, large.peak], 10.0, show_bytes);
    }
    if report.wants("navmesh-door") {
        let door = |world: &World| {
            let (mut fork, at) = (world.fork(), query.from + Vec3::new(1.0, 0.0, 1.0));
            fork.edit(|edit| edit.add(Prop::cuboid(Aabb::new(at, at + Vec3::new(1.0, 2.0, 0.2)))))?;
            fork.path(query.from, query.to, &fork.default_body())
        };
        report.growth("navmesh-door", race(5, || door(&one), || door(&ten)), 1.0, show_time);
    }
    Ok(())
}
