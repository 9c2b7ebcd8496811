//! The 600 mobs in combat, which move as a crowd.

use std::ops::Range;

use underfoot::crowd::{Agent, AgentId, Crowd, State};
use underfoot::{FlowField, Goal, Path, Result, Space, Status, Vec3, Walk, World};

use crate::people::{BODIES, FIGHTERS, People, RAID, body, size, turns};
use crate::{SECONDS, TICKS, share};

/// First each fighter has a foe of its own. Then all go for the raid's leader, who stands where
/// they cannot get, and then they chase the leader on foot.
pub const MELEE: Range<usize> = share(0..500);
pub const ON_LEDGE: Range<usize> = share(500..800);
pub const CHASE: Range<usize> = ON_LEDGE.end..TICKS;

const REACH: f32 = 2.0;

pub struct Fight {
    pub crowd: Crowd,
    ids: Vec<AgentId>,
    pub foes: Vec<usize>,
    /// Where each last took its foe to be.
    marks: Vec<Vec3>,
    walks: [Walk; 3],
    fields: [Option<FlowField>; 3],
    path: Path,
    /// Those who think in this tick, with whether they can get to their foe.
    thinking: Vec<(usize, Status)>,
    pub unreachable: usize,
    pub straight: usize,
}

impl Fight {
    pub fn begin(world: &World, people: &People) -> Result<Self> {
        let (mut crowd, walks) = (Crowd::new(), BODIES.map(|body| Walk::new(&body).partial()));
        let add = |who| crowd.add(world, people.at[who], &Agent::new(&walks[size(who)], 4.0));
        let ids = FIGHTERS.map(add).collect::<Result<_>>()?;
        let foe = |who: usize| {
            let apart = |player: usize| people.at[player].distance(people.at[who]);
            RAID.min_by(|&a, &b| apart(a).total_cmp(&apart(b))).unwrap_or(RAID.start)
        };
        let foes: Vec<_> = FIGHTERS.map(foe).collect();
        let marks = foes.iter().map(|&foe| people.at[foe]).collect();
        let (fields, path, thinking) = Default::default();
        Ok(Self {
            crowd,
            ids,
            foes,
            marks,
            walks,
            fields,
            path,
            thinking,
            unreachable: 0,
            straight: 0,
        })
    }

    /// Each fighter thinks four times a second, and all do in the tick that the leader gets away.
    pub fn check_reach(&mut self, world: &World, people: &People, tick: usize) -> Result<usize> {
        if tick == ON_LEDGE.start {
            self.foes.fill(RAID.start);
        }
        self.thinking.clear();
        for who in turns(FIGHTERS, tick, if tick == ON_LEDGE.start { 1 } else { 5 }) {
            self.marks[who] = people.at[self.foes[who]];
            let status = world.reachable(people.at[who], self.marks[who], body(who))?;
            self.unreachable += usize::from(status == Status::Unreachable);
            self.thinking.push((who, status));
        }
        Ok(self.thinking.len())
    }

    pub fn check_straight(&mut self, world: &World, people: &People) -> Result<usize> {
        for &(who, _) in &self.thinking {
            let status = world.straight_walk(people.at[who], self.marks[who], body(who))?;
            self.straight += usize::from(status.is_complete());
        }
        Ok(self.thinking.len())
    }

    /// The game's own searches, to weigh a chase. The crowd makes its own besides.
    pub fn weigh_chases(&mut self, world: &World, people: &People) -> Result<usize> {
        for &(who, _) in self.thinking.iter().step_by(2).take(60) {
            let goal = Goal::within(self.marks[who], REACH);
            world.path_into(people.at[who], goal, &self.walks[size(who)], &mut self.path)?;
        }
        Ok(60)
    }

    /// In the chase, each size of body gets a new field to the leader twice a second.
    pub fn spread_fields(&mut self, world: &World, people: &People, tick: usize) -> Result<usize> {
        let size = tick % 10;
        if !CHASE.contains(&tick) || size >= BODIES.len() {
            return Ok(0);
        }
        let goal = Goal::within(people.at[RAID.start], REACH);
        self.fields[size] = Some(world.flow_field(goal, 80.0, &self.walks[size])?);
        Ok(1)
    }

    pub fn step(&mut self, world: &World, people: &mut People) -> Result<usize> {
        for (who, &id) in self.ids.iter().enumerate() {
            match &self.fields[size(who)] {
                Some(field) => self.crowd.follow_field(id, field)?,
                None => self.crowd.set_goal(id, Goal::within(self.marks[who], REACH))?,
            }
        }
        self.crowd.step(world, SECONDS)?;
        people.at[FIGHTERS].copy_from_slice(self.crowd.positions());
        Ok(self.ids.len())
    }

    pub fn count(&self, state: State) -> usize {
        self.ids.iter().filter(|&&id| self.crowd.state(id) == Ok(state)).count()
    }
}
