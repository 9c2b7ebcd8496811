//! A world's floors as the cell search sees them.

use smallvec::SmallVec;

use super::leaps::directions;
use super::links::{REVERSIBLE, WAYS, length, sides};
use super::map::{Map, Place, Rules};
use crate::cell::Moves;
use crate::cell::moves::{Footprint, Marks, Neighbours};
use crate::cell::search::{Cost, FROM_NOWHERE, Graph, Node, Step, Via, price};
use crate::ground::{Ground, UNITS};
use crate::{Cell, Status, Vec3};

/// With more goals than this, to look for them on each leap takes longer than it saves.
const MOST_LEAPT_TO: usize = 16;

pub(crate) struct Storeys<'a> {
    ground: &'a Ground,
    map: &'a mut Map,
    moves: &'a Moves,
    marks: Marks<'a>,
    start: Option<Cell>,
    /// The goals, if the search need not hear of the places on the way to them.
    leap_to: Option<SmallVec<[Cell; MOST_LEAPT_TO]>>,
}

impl<'a> Storeys<'a> {
    pub(super) fn new(
        ground: &'a Ground,
        map: &'a mut Map,
        moves: &'a Moves,
        from: Option<Cell>,
    ) -> Self {
        let start = from.and_then(|cell| map.find(ground, cell)).map(|node| map.place(node).cell);
        Self { ground, map, moves, marks: moves.marks(start), start, leap_to: None }
    }

    /// Whether the map alone says where the unit can go.
    #[inline]
    fn is_bare(&self) -> bool {
        self.marks.is_empty() && self.moves.footprint == Footprint::ONE
    }

    /// Whether there is surely a route wherever [`Graph::may_reach`] allows one.
    pub fn knows_routes(&self) -> bool {
        self.is_bare() && !self.ground.imported.has_one_way_exits()
    }

    /// Lets a search for a path to these goals skip what it can.
    pub fn aim_at(&mut self, goals: &[Cell]) {
        if self.is_bare() && !self.moves.partial && goals.len() <= MOST_LEAPT_TO {
            let found = |&goal: &Cell| self.node(goal).map(|node| self.cell(node));
            self.leap_to = Some(goals.iter().filter_map(found).collect());
        }
    }

    /// `NotLoaded` in place of a failure that a sector which is not loaded might undo.
    pub fn allow_for_unloaded(&mut self, status: Status, from: Cell, goals: &[Cell]) -> Status {
        let (ground, map) = (self.ground, &mut *self.map);
        if !ground.imported.any_unloaded() {
            return status;
        }
        let frame = map.rules.frame;
        let is_unloaded =
            |cell: Cell| ground.imported.is_unloaded_at(Vec3::narrow(frame.in_world(cell, 0.5)));
        let mut leads_out = |cell: Cell| {
            map.find(ground, cell).is_some_and(|node| map.meets_unloaded(ground, node))
        };
        let is_unknown = match status {
            Status::BadStart => is_unloaded(from),
            Status::BadGoal => goals.iter().copied().any(is_unloaded),
            Status::Unreachable => {
                leads_out(from) && goals.iter().any(|&goal| is_unloaded(goal) || leads_out(goal))
            }
            _ => false,
        };
        if is_unknown { Status::NotLoaded } else { status }
    }

    /// The point on the true ground in the middle of a cell.
    pub fn point(&mut self, cell: Cell) -> Option<Vec3> {
        let node = self.map.find(self.ground, cell)?;
        let (ground, frame, floor) =
            (self.ground, self.map.rules.frame, self.map.place(node).floor);
        let (centre, [x, z]) = (frame.in_world(cell, 0.5), frame.column([cell.x, cell.z]));
        let at = ground.lattice.cells(centre.x, centre.z);
        let plane = floor.plane((at[0] - x as f64 - 0.5) as f32, (at[1] - z as f64 - 0.5) as f32);
        let key = [x, z].map(|column| (column >> ground.lattice.tile_shift) as i32);
        let y = ground.height_in(key, at.map(|at| at * f64::from(UNITS)), plane, floor.rough);
        Some(Vec3 { y, ..Vec3::narrow(centre) })
    }

    /// The cell of the floor that is under a point with nothing between, or else a step over it.
    pub fn under(&mut self, at: Vec3) -> Option<Cell> {
        let Rules { frame, fit, .. } = self.map.rules;
        let cell = Some(frame.cell_at(at)).filter(|&cell| frame.is_near(cell))?;
        let (_, nodes) = self.map.column(self.ground, [cell.x, cell.z], u32::MAX);
        let floor = |node: Node| self.map.place(node).floor;
        let half = (0.5 * frame.size.x / self.ground.lattice.cell) as f32;
        // A point beside the centre of a sloping cell is lower or higher by the slope as well.
        let leeway =
            |node| fit.step + (floor(node).tilt[0].abs() + floor(node).tilt[1].abs()) * half;
        let holds =
            |&node: &Node| floor(node).mid - leeway(node) <= at.y && at.y < floor(node).ceiling;
        nodes.into_iter().find(holds).map(|node| self.cell(node))
    }

    /// The dearest of the floors from `low` to `high`, as steps in x and z from a place, if they
    /// are all there with a move between each two that share a side.
    fn sheet(&mut self, node: Node, low: [i32; 2], high: [i32; 2]) -> Option<f32> {
        let (map, ground, mut rate) = (&mut *self.map, self.ground, 1f32);
        let mut step = |node: Node, direction: usize| {
            map.link_straights(ground, node);
            let next = *map.targets(node, direction).first()?;
            map.link_straights(ground, next);
            rate = rate.max(map.place(next).rate);
            Some(next).filter(|&next| map.targets(next, direction ^ 2).contains(&node))
        };
        let mut row: SmallVec<[Node; 36]> = SmallVec::new();
        let left = (low[0]..0).try_fold(node, |at, _| step(at, 2))?;
        row.push((low[1]..0).try_fold(left, |at, _| step(at, 3))?);
        for _ in low[0]..high[0] {
            row.push(step(row[row.len() - 1], 0)?);
        }
        for _ in low[1]..high[1] {
            row[0] = step(row[0], 1)?;
            for x in 1..row.len() {
                row[x] = step(row[x], 1).filter(|&next| step(row[x - 1], 0) == Some(next))?;
            }
        }
        Some(rate.max(self.map.place(node).rate))
    }

    /// What it costs for each cell of length to bring the unit to a place, if it fits there.
    fn rate(&mut self, node: Node) -> Option<f32> {
        let mark =
            Some(self.marks.under(self.map.place(node).cell)).filter(|mark| !mark.blocked)?;
        let Footprint { low, high, .. } = self.moves.footprint;
        Some(self.sheet(node, [low.x, low.z], [high.x, high.z])?.max(mark.cost))
    }

    /// The cost of one of the map's moves, unless the unit or the query's cells rule it out.
    #[inline]
    fn cost(&mut self, from: Node, direction: usize, to: Node) -> Option<Cost> {
        if self.is_bare() {
            return Some(self.map.cost(from, direction, to));
        }
        let sweeps = direction < 4 || !self.moves.cut_corners;
        if sweeps && self.moves.footprint != Footprint::ONE {
            let (Footprint { low, high, .. }, [x, z]) = (self.moves.footprint, WAYS[direction]);
            let low = [low.x + x.min(0), low.z + z.min(0)];
            self.sheet(from, low, [high.x + x.max(0), high.z + z.max(0)])?;
        }
        let is_free = |&side: &Node| !self.marks.under(self.map.place(side).cell).blocked;
        let is_open = |side: usize| self.map.targets(from, side).iter().any(is_free);
        if sweeps && direction >= 4 && !sides(direction).into_iter().all(is_open) {
            return None;
        }
        Some(price(self.map.length(from, direction, to), self.rate(to)?))
    }

    fn steps_into(&mut self, node: Node, mut visit: impl FnMut(Step)) {
        let (to, tile) = (self.map.place(node).cell, self.map.place(node).tile);
        let count = if self.map.rules.diagonals { 8 } else { 4 };
        for (direction, [x, z]) in WAYS.into_iter().enumerate().take(count) {
            for from in self.map.column(self.ground, [to.x - x, to.z - z], tile).1 {
                self.map.link(self.ground, from);
                if self.map.targets(from, direction).contains(&node)
                    && (self.is_bare() || self.rate(from).is_some())
                    && let Some(cost) = self.cost(from, direction, node)
                {
                    visit(Step { node: from, cell: self.cell(from), cost, via: FROM_NOWHERE });
                }
            }
        }
    }

    fn steps(&mut self, node: Node, direction: usize, via: Via, visit: &mut impl FnMut(Step)) {
        for index in 0..self.map.targets(node, direction).len() {
            let next = self.map.targets(node, direction)[index];
            if let Some(cost) = self.cost(node, direction, next) {
                visit(Step { node: next, cell: self.map.place(next).cell, cost, via });
            }
        }
    }
}

/// Visits the plain moves out of a pruned place, as leaps where those pass no goal.
#[inline(always)]
fn plain_steps(
    map: &mut Map,
    ground: &Ground,
    node: Node,
    wanted: u8,
    goals: &[Cell],
    mut visit: impl FnMut(Step),
) {
    let from = map.place(node).cell;
    for direction in directions(wanted) {
        let (place, [x, z]) = (map.place(node), WAYS[direction]);
        let (mut end, mut via, mut moves) = (place.links[direction], place.onward[direction], 1);
        let is_ahead = |goal: &Cell| {
            let (across, along) = (goal.x - from.x, goal.z - from.z);
            across * z == along * x && across * x + along * z > 0 && goal.y == from.y
        };
        if direction < 4 && !goals.iter().any(is_ahead) {
            let leap = map.leap(ground, node, direction);
            (end, via, moves) = (leap.end, leap.onward, leap.moves.into());
            if via == 0 {
                continue;
            }
        }
        let cell = Cell::new(from.x + moves * x, from.y, from.z + moves * z);
        visit(Step { node: end, cell, cost: moves as Cost * length(direction), via: via.into() });
    }
}

impl Graph for Storeys<'_> {
    /// A search toward a goal indoors floods the ground outside, but one from there gets out soon.
    const RACES: bool = true;

    fn node(&mut self, cell: Cell) -> Option<Node> {
        self.map.find(self.ground, cell).filter(|&node| self.rate(node).is_some())
    }

    #[inline]
    fn cell(&self, node: Node) -> Cell {
        self.map.place(node).cell
    }

    /// A step's `via` is the set of directions worth taking after it.
    #[inline(always)]
    fn successors(&mut self, node: Node, via: Via, mut visit: impl FnMut(Step)) {
        if self.leap_to.is_none() {
            self.map.link(self.ground, node);
            let open = self.map.place(node).open;
            return directions(open)
                .for_each(|way| self.steps(node, way, FROM_NOWHERE, &mut visit));
        }
        self.map.prune(self.ground, node);
        let place = self.map.place(node);
        let (wanted, plain) = (via as u8 & place.open, place.plain);
        for direction in directions(wanted & !plain) {
            self.steps(node, direction, self.map.place(node).onward[direction].into(), &mut visit);
        }
        let goals = self.leap_to.as_deref().unwrap_or_default();
        plain_steps(self.map, self.ground, node, wanted & plain, goals, visit);
    }

    #[inline(always)]
    fn predecessors(&mut self, node: Node, via: Via, visit: impl FnMut(Step)) {
        if let Some(start) = self.start.filter(|_| self.leap_to.is_some()) {
            self.map.prune(self.ground, node);
            let Place { known, open, .. } = *self.map.place(node);
            if known & REVERSIBLE != 0 {
                return plain_steps(self.map, self.ground, node, via as u8 & open, &[start], visit);
            }
        }
        self.steps_into(node, visit);
    }

    fn neighbours(&self) -> Neighbours {
        self.moves.neighbours
    }

    fn may_reach(&mut self, from: Cell, to: Cell) -> bool {
        match [from, to].map(|cell| self.map.find(self.ground, cell)) {
            [Some(from), Some(to)] => self.map.are_joined(self.ground, [from, to]),
            _ => false,
        }
    }

    fn trace(&self, from: Cell, to: Cell, cells: &mut Vec<Cell>) {
        let (x, z) = (to.x - from.x, to.z - from.z);
        let between = |n: i32| Cell::new(from.x + n * x.signum(), to.y, from.z + n * z.signum());
        cells.extend((1..=x.abs().max(z.abs())).map(between));
    }
}
