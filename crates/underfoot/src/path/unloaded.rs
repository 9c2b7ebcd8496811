//! Tells "unreachable" from "not loaded".
//!
//! A goal is unreachable for sure if all that the start leads to, or all that leads to the goal,
//! stays away from the sectors that are not loaded. Both are flooded in turn.

use super::{Node, Reach, Spot, Status, Walker};
use crate::ground::regions::Across;
use crate::ground::{Point, UNITS};
use crate::{Aabb, Vec3};

#[derive(Default)]
pub(crate) struct Doubt {
    /// From the start, then back from the goals.
    floods: [Reach; 2],
    /// Whether each has come near a sector that is not loaded.
    open: [bool; 2],
    turn: usize,
}

impl Doubt {
    /// `waiting` says whether the start, and any goal, itself waits on a sector to settle.
    pub fn begin(
        &mut self,
        walker: &Walker,
        start: &Spot,
        mut goals: impl Iterator<Item = Spot>,
        waiting: [bool; 2],
    ) {
        let first = goals.next().unwrap_or(*start);
        let [forward, backward] = &mut self.floods;
        forward.begin(walker, start);
        forward.head_for(first.point);
        backward.begin_facing(walker, &first, true);
        backward.head_for(start.point);
        goals.for_each(|goal| backward.add_start(walker, goal.node));
        (self.open, self.turn) = (waiting, 0);
    }

    /// What to say of goals that no loaded route leads to. After "budget spent" it can go on.
    pub fn run(&mut self, walker: &mut Walker, budget: &mut u64) -> Status {
        while self.open != [true; 2] {
            let Some(left) = budget.checked_sub(1) else { return Status::BudgetSpent };
            *budget = left;
            self.turn = if self.open[self.turn ^ 1] { self.turn } else { self.turn ^ 1 };
            let Some(trunk) = self.floods[self.turn].next_region(walker) else {
                return Status::Unreachable;
            };
            let backward = self.turn == 1;
            self.open[self.turn] =
                walker.has_loose_link(trunk, backward) || walker.borders_unloaded(trunk, backward);
        }
        Status::NotLoaded
    }
}

impl Walker<'_> {
    /// Whether a wall of a region or of its dead ends may be there only because a sector is missing.
    fn borders_unloaded(&mut self, trunk: Node, backward: bool) -> bool {
        let aside = f64::from(self.fit.radius + 2 * UNITS) + self.link_reach();
        let level = self.fit.step + (2.0 * self.lattice.cell) as f32 + self.walk.body.radius();
        let drop = self.walk.body.max_drop();
        let [down, up] = if backward { [level, level + drop] } else { [level + drop, level] };
        let mut pending = std::mem::take(&mut self.view.fan);
        pending.clear();
        pending.push(trunk);
        let mut found = false;
        while let Some(node) = pending.pop().filter(|_| !found) {
            let (slot, region) = (self.slot(node.slot), self.region(node));
            let dead_ends = self.portals(node)[region.live.into()..].iter();
            pending.extend(dead_ends.map(|portal| self.across(node, portal.across)));
            let (range, regions) = (region.edge_range(), &slot.regions);
            let corner = |edge: usize| {
                let edge = if edge == range.end { range.start } else { edge };
                let point = slot.origin + Point::from(regions.edges[edge].from);
                let vertex = regions.vertices[edge];
                let at = self.lattice.world(point, vertex.plane);
                let aside = (aside * self.lattice.unit()) as f32 + self.lattice.rounding(at);
                let below = Vec3::new(aside, down + vertex.rough, aside);
                Aabb::new(at - below, at + Vec3::new(aside, up, aside))
            };
            let mut walls =
                range.clone().filter(|&edge| regions.edges[edge].across == Across::WALL);
            found = walls.any(|edge| {
                self.ground.imported.unloaded_touches(corner(edge).union(corner(edge + 1)))
            });
        }
        self.view.fan = pending;
        found
    }

    /// What to say of a start or goal that does not settle.
    #[cold]
    pub fn unsettled(&self, at: Vec3, status: Status) -> Status {
        if self.awaits_sector(at, None) { Status::NotLoaded } else { status }
    }

    /// Whether a point might settle otherwise than it has, were every sector loaded.
    pub fn awaits_sector(&self, at: Vec3, settled: Option<Vec3>) -> bool {
        let imported = &self.ground.imported;
        if !imported.any_unloaded() {
            return false;
        } else if imported.is_unloaded_at(at) {
            return true;
        }
        let hair = self.lattice.slack() + self.lattice.rounding(at);
        if settled.is_some_and(|to| (to.x - at.x).abs().max((to.z - at.z).abs()) <= hair) {
            return false;
        }
        // All the ground under the body, wherever settling may put it.
        let (settle, radius) = (self.walk.settling(), self.walk.body.radius());
        let margin = radius + (2.0 * self.lattice.cell) as f32 + hair;
        let aside = settle.sideways + margin;
        let around = |height: f32| Vec3::new(aside, height + self.fit.step + margin, aside);
        let [given, meant] = [at, self.on_footing(at)]
            .map(|at| Aabb::new(at - around(settle.down), at + around(settle.up)));
        imported.unloaded_touches(given.union(meant))
    }
}
