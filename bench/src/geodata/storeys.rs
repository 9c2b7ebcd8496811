//! Routes through two-storey houses on a layered grid.

use anyhow::{Context, Result, ensure};
use pathfinding::prelude::astar;
use underfoot::geodata::LayeredGrid;
use underfoot::{Path, Space, Vec3, World};

use crate::data;
use crate::harness::{self, Case, Report, ask, show_time, timed};
use crate::levels::course::length;

/// The peer's costs are whole numbers, this many to a world unit.
const SCALE: f32 = 5741.0;

/// The grid as the peer searches it best: each layer numbered, with its moves listed in advance.
struct Layers {
    centres: Vec<Vec3>,
    moves: Vec<Vec<(u32, u32)>>,
    /// Where each cell's layers start, and one more.
    firsts: Vec<u32>,
    size: [i32; 2],
}

impl Layers {
    /// The grid must have cells of size 1 from the origin.
    fn of(grid: &LayeredGrid) -> Self {
        let size = [grid.width() as i32, grid.depth() as i32];
        let mut layers = Self { centres: Vec::new(), moves: Vec::new(), firsts: vec![0], size };
        for (x, z) in (0..grid.depth()).flat_map(|z| (0..grid.width()).map(move |x| (x, z))) {
            let walkable = grid.layers(x, z).filter(|layer| layer.is_walkable());
            layers.centres.extend(
                walkable.map(|layer| Vec3::new(x as f32 + 0.5, layer.height(), z as f32 + 0.5)),
            );
            layers.firsts.push(layers.centres.len() as u32);
        }
        let moves = layers.centres.iter().map(|&from| {
            let step = |x: i8, z: i8| {
                let to = layers.nearest(from + Vec3::new(x.into(), 0.0, z.into()))?;
                ((layers.centres[to as usize].y - from.y).abs() <= grid.max_step()).then_some(to)
            };
            let ways =
                (-1..=1).flat_map(|z| (-1..=1).map(move |x| (x, z))).filter(|&way| way != (0, 0));
            let legal = ways.filter_map(|(x, z)| step(x, 0).and(step(0, z)).and(step(x, z)));
            legal
                .map(|to| (to, (from.distance(layers.centres[to as usize]) * SCALE).round() as u32))
                .collect()
        });
        Self { moves: moves.collect(), ..layers }
    }

    fn nearest(&self, at: Vec3) -> Option<u32> {
        let [x, z] = [at.x, at.z].map(|at| at.floor() as i32);
        let inside = (0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&z);
        let cell = inside.then_some((z * self.size[0] + x) as usize)?;
        let apart = |layer: &u32| (self.centres[*layer as usize].y - at.y).abs();
        (self.firsts[cell]..self.firsts[cell + 1]).min_by(|a, b| apart(a).total_cmp(&apart(b)))
    }

    fn route(&self, [from, to]: [Vec3; 2]) -> Option<f64> {
        let (start, goal) = (self.nearest(from)?, self.nearest(to)?);
        let octile = |layer: &u32| {
            let offset = self.centres[*layer as usize] - self.centres[goal as usize];
            let [x, z] = [offset.x, offset.z].map(|along| along.abs() as u32);
            5741 * x.max(z) + (8119 - 5741) * x.min(z)
        };
        let (_, cost) = astar(
            &start,
            |&layer| self.moves[layer as usize].iter().copied(),
            octile,
            |&layer| layer == goal,
        )?;
        Some(f64::from(cost) / f64::from(SCALE))
    }
}

pub fn race(case: &mut Case, _: &Report) -> Result<()> {
    let ground = underfoot_formats::geo::read(data::path("setnet/town256.geo")?)?;
    let grid = ground.as_layered_grid().context("the town is not a layered grid")?;
    let table = std::fs::read_to_string(data::path("setnet/town256-paths.tsv")?)?;
    let ends = |line: &str| -> Result<[Vec3; 2]> {
        let numbers = line.split('\t').map(str::parse).collect::<Result<Vec<f32>, _>>()?;
        Ok([0, 3].map(|at| Vec3::new(numbers[at], numbers[at + 1], numbers[at + 2])))
    };
    let routes = table.lines().skip(1).map(ends).collect::<Result<Vec<_>>>()?;
    let (peer, body, mut path) = (Layers::of(&grid), grid.default_body(), Path::default());
    let alone = timed(|| ask(&routes, |&[from, to]| grid.path_into(from, to, &body, &mut path))).0;
    let mut world = World::builder().geodata(ground).build()?;
    let (preparing, prepared) = timed(|| world.prepare(&body));
    prepared?;
    let ours = || ask(&routes, |&[from, to]| world.path_into(from, to, &body, &mut path));
    let seconds = harness::race(3, ours, || ask(&routes, |&ends| peer.route(ends)));
    let mut lengths = [0.0; 2];
    for &[from, to] in &routes {
        let path = world.follow_ground(&world.path(from, to, &body)?);
        ensure!(path.points().last() == Some(&to), "{} from {from} to {to}", path.status());
        lengths = [
            lengths[0] + length(path.points()),
            lengths[1] + peer.route([from, to]).context("the peer lost a route")?,
        ];
    }
    let remark = format!(
        "length {:.3} of its; prepared in {}; {} unprepared, deriving included",
        lengths[0] / lengths[1],
        show_time(preparing),
        show_time(alone / routes.len() as f64)
    );
    case.times("town256", seconds, routes.len(), &remark);
    Ok(())
}
