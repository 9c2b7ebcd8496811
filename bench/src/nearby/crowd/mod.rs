//! A thousand agents cross a level, each to a goal of its own.

mod detour;

use anyhow::{Result, ensure};
use underfoot::crowd::{Agent, Crowd};
use underfoot::{Body, Space, Vec3};

use self::detour::DetourCrowd;
use crate::data::{LEVELS, Level};
use crate::harness::{Case, Report, timed};
use crate::levels::course::{Course, body};
use crate::levels::recast::Point;

const AGENTS: usize = 1000;
const STEPS: usize = 800;
/// Overlap and footing are checked once in this many steps.
const SAMPLE_EVERY: usize = 20;
const SECONDS: f32 = 0.05;
const SPEED: f32 = 3.5;
/// An agent has arrived once it has been this near its goal.
const NEAR: f32 = 1.0;

pub fn run(report: &Report) -> Result<()> {
    // DetourCrowd's agents pass through each other when pressed. Ours do so only if told that they may.
    for (name, tightest) in [("crowd", 0.0), ("crowd-apart", 1.0)] {
        let Some(mut case) = report.case(name, "detour", 5.0) else { continue };
        let agent = Agent::new(&body(), SPEED).squeezing(tightest);
        for &(name, ..) in LEVELS.iter().filter(|level| report.wants_input(level.0)) {
            race(&mut case, Course::new(&Level::load(name)?)?, &agent)?;
        }
        case.finish();
    }
    Ok(())
}

/// By how much two agents overlap, if they are on one storey.
#[inline]
fn overlap(body: &Body, a: Vec3, b: Vec3) -> f32 {
    let apart = ((a.x - b.x).powi(2) + (a.z - b.z).powi(2)).sqrt();
    let level = (a.y - b.y).abs() < 0.5 * body.height();
    if level { (2.0 * body.radius() - apart).max(0.0) } else { 0.0 }
}

/// Starts and goals that both sides join. Those that start clear of each other come first.
fn journeys(course: &Course) -> Vec<[Point; 2]> {
    let body = body();
    let (mut clear, mut others) = (Vec::<[Point; 2]>::new(), Vec::new());
    for ends in course.joined.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
        let is_clear =
            clear.iter().all(|other| overlap(&body, other[0].into(), ends[0].into()) == 0.0);
        if is_clear { &mut clear } else { &mut others }.push(ends);
    }
    clear.into_iter().chain(others).take(AGENTS).collect()
}

/// How one side did.
#[derive(Default)]
struct Tally {
    seconds: f64,
    arrived: Vec<bool>,
    /// The depths of all overlaps, summed over the steps that are sampled.
    overlap: f32,
}

impl Tally {
    fn note(&mut self, step: usize, positions: &[Vec3], ends: &[[Point; 2]]) {
        let body = body();
        self.arrived.resize(ends.len(), false);
        for (agent, &at) in positions.iter().enumerate() {
            self.arrived[agent] |= at.distance(ends[agent][1].into()) <= NEAR;
            if step.is_multiple_of(SAMPLE_EVERY) {
                self.overlap +=
                    positions[..agent].iter().map(|&it| overlap(&body, at, it)).sum::<f32>();
            }
        }
    }
}

fn race(case: &mut Case, mut course: Course, agent: &Agent) -> Result<()> {
    let (name, ends, world) = (&course.level.name, journeys(&course), &course.world);
    ensure!(ends.len() == AGENTS, "{name}: only {} journeys", ends.len());
    let mut theirs = DetourCrowd::new(&mut course.peer, &ends, &body(), SPEED)?;
    let (mut ours, mut tallies) = (Crowd::new(), [Tally::default(), Tally::default()]);
    for &[from, to] in &ends {
        let id = ours.add(world, from, agent)?;
        ours.set_goal(id, to)?;
    }
    for step in 0..STEPS {
        let (seconds, stepped) = timed(|| ours.step(world, SECONDS));
        stepped?;
        tallies[0].seconds += seconds;
        tallies[1].seconds += timed(|| theirs.step(SECONDS)).0;
        tallies[0].note(step, ours.positions(), &ends);
        let positions: Vec<Vec3> = theirs.positions.iter().map(|&at| at.into()).collect();
        tallies[1].note(step, &positions, &ends);
        for &at in ours.positions().iter().filter(|_| step.is_multiple_of(SAMPLE_EVERY)) {
            ensure!(world.walkable(at, &body())?, "{name}: an agent is off the ground at {at}");
        }
    }
    let arrived = tallies.each_ref().map(|it| it.arrived.iter().filter(|&&it| it).count());
    let overlap =
        tallies.each_ref().map(|it| 1e3 * it.overlap / (AGENTS * STEPS / SAMPLE_EVERY) as f32);
    let worse = if arrived[0] < arrived[1] || overlap[0] > overlap[1] { "; WORSE" } else { "" };
    let remark = format!(
        "{} arrive against {}; overlap {:.1} mm an agent against {:.1}{worse}",
        arrived[0], arrived[1], overlap[0], overlap[1]
    );
    case.times(name, tallies.map(|it| it.seconds), STEPS, &remark);
    Ok(())
}
