//! Everyone who moves outside the crowd: strolling mobs, patrols and players.

use std::collections::VecDeque;

use fastrand::Rng;
use underfoot::{Effort, Follower, Movement, Path, PathSearch, Result, Space, Status, Vec3, World};

use crate::fight::ON_LEDGE;
use crate::land::{LEDGE, SIDE, SIEGE, height};
use crate::people::{BODIES, MOBS, PATROLS, PLAYERS, People, RAID, STROLLERS, body, size, turns};
use crate::{SECONDS, SHRINK};

/// With the patrols, 2,000 mobs are on a path at any time.
const STROLLING: usize = 1900 / SHRINK;
const STROLLS_A_TICK: usize = 22;
/// Search steps in a tick for all the patrols' routes together.
const PATROL_BUDGET: u64 = 12_000;

/// One tick's moves by those of one size.
#[derive(Default)]
struct Moves {
    who: Vec<usize>,
    ends: Vec<(Vec3, Vec3)>,
    made: Vec<Movement>,
}

pub struct Roam {
    rng: Rng,
    paths: Vec<Path>,
    followers: Vec<Follower>,
    moves: [Moves; 3],
    /// The first so many are strolling, and have been for longest. The rest wait their turn.
    strollers: VecDeque<usize>,
    strolls: Vec<(usize, Vec3)>,
    searches: VecDeque<(usize, PathSearch)>,
    /// The angle that each player runs at.
    headings: Vec<f32>,
    pub patrols_found: usize,
    pub spoilt: usize,
}

impl Roam {
    pub fn begin(world: &World, people: &People, mut rng: Rng) -> Result<Self> {
        let mut strollers: Vec<_> = STROLLERS.collect();
        rng.shuffle(&mut strollers);
        let mut roam = Self {
            headings: PLAYERS.map(|_| rng.f32() * std::f32::consts::TAU).collect(),
            rng,
            paths: vec![Path::default(); MOBS.len()],
            followers: vec![Follower::default(); MOBS.len()],
            moves: Default::default(),
            strollers: strollers.into(),
            strolls: Vec::new(),
            searches: VecDeque::new(),
            patrols_found: 0,
            spoilt: 0,
        };
        for _ in 0..STROLLING.div_ceil(STROLLS_A_TICK) {
            roam.choose_strolls(world, people)?;
            roam.plan_strolls(world, people)?;
        }
        Ok(roam)
    }

    /// Some mobs stop, and as many pick somewhere to go.
    pub fn choose_strolls(&mut self, world: &World, people: &People) -> Result<usize> {
        self.strollers.rotate_left(STROLLS_A_TICK);
        self.strolls.clear();
        for &who in self.strollers.range(STROLLING - STROLLS_A_TICK..STROLLING) {
            let goal = world.random_point(people.at[who], 30.0, self.rng.u64(..), body(who))?;
            self.strolls.push((who, goal.unwrap_or(people.at[who])));
        }
        Ok(self.strolls.len())
    }

    pub fn plan_strolls(&mut self, world: &World, people: &People) -> Result<usize> {
        for &(who, goal) in &self.strolls {
            let (path, follower) = (&mut self.paths[who], &mut self.followers[who]);
            world.path_into(people.at[who], goal, body(who), path)?;
            follower.follow(path);
        }
        Ok(self.strolls.len())
    }

    /// Two patrols ask for the way to a place one or two sectors off, and searches take turns.
    pub fn plan_patrols(&mut self, world: &World, people: &People, tick: usize) -> Result<usize> {
        for who in turns(PATROLS, tick, PATROLS.len() / 2) {
            let (from, far) = (people.at[who], SIDE / 8.0 * (1.0 + self.rng.f32()));
            let (sine, cosine) = libm::sincosf(self.rng.f32() * std::f32::consts::TAU);
            let inside = |at: f32, by: f32| {
                if (4.0..SIDE - 4.0).contains(&(at + by)) { at + by } else { at - by }
            };
            let (x, z) = (inside(from.x, far * cosine), inside(from.z, far * sine));
            let goal = world.nearest_standable([x, height(x, z), z], 6.0, body(who))?;
            self.searches.retain(|(asker, _)| *asker != who);
            self.searches
                .push_back((who, world.begin_path(from, goal.unwrap_or(from), body(who))?));
        }
        let mut budget = PATROL_BUDGET;
        while let Some((who, mut search)) = self.searches.pop_front() {
            let before = search.path().steps();
            if search.resume(budget) == Status::BudgetSpent {
                self.searches.push_front((who, search));
                break;
            }
            budget = budget.saturating_sub(search.path().steps() - before);
            let (path, follower) = (&mut self.paths[who], &mut self.followers[who]);
            *path = search.into_path();
            follower.follow(path);
            self.patrols_found += usize::from(path.is_complete());
        }
        Ok(2)
    }

    /// Whoever's path has been cut stands still until its next turn.
    pub fn check_paths(&mut self, world: &World) -> Result<usize> {
        for who in PATROLS.chain(self.strollers.range(..STROLLING).copied()) {
            let (path, follower) = (&mut self.paths[who], &mut self.followers[who]);
            if !world.is_valid(path) && !follower.has_arrived() {
                (*follower, self.spoilt) = (Follower::default(), self.spoilt + 1);
            }
        }
        Ok(PATROLS.len() + STROLLING)
    }

    pub fn move_all(&mut self, world: &World, people: &mut People, tick: usize) -> Result<usize> {
        for moves in &mut self.moves {
            moves.who.clear();
            moves.ends.clear();
        }
        let mut ask = |who: usize, from, to| {
            self.moves[size(who)].who.push(who);
            self.moves[size(who)].ends.push((from, to));
        };
        for who in PATROLS.chain(self.strollers.range(..STROLLING).copied()) {
            let at = people.at[who];
            ask(who, at, self.followers[who].step(at, 2.5 * SECONDS)?);
        }
        for (who, heading) in PLAYERS.zip(&mut self.headings) {
            let at = &mut people.at[who];
            if who == RAID.start && (ON_LEDGE.start - 1..=ON_LEDGE.end).contains(&tick) {
                *at = if tick < ON_LEDGE.end { LEDGE } else { SIEGE + Vec3::new(40.0, 0.0, 0.0) };
            }
            *heading += 0.3 * (self.rng.f32() - 0.5);
            if RAID.contains(&who) && at.distance(SIEGE) > 50.0 {
                *heading = libm::atan2f(SIEGE.z - at.z, SIEGE.x - at.x);
            }
            let (sine, cosine) = libm::sincosf(*heading);
            ask(who, *at, *at + Vec3::new(cosine, 0.0, sine) * (3.0 * SECONDS));
        }
        for (Moves { who, ends, made }, body) in self.moves.iter_mut().zip(&BODIES) {
            world.moves_along_ground(ends, body, made, Effort::new())?;
            for (&who, movement) in who.iter().zip(made) {
                people.at[who] = movement.position().unwrap_or(people.at[who]);
                if PLAYERS.contains(&who) && !movement.status().is_complete() {
                    self.headings[who - PLAYERS.start] += 0.3;
                }
            }
        }
        Ok(self.moves.iter().map(|moves| moves.who.len()).sum())
    }
}
