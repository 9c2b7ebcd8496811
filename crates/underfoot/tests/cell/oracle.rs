//! Random grids and rules, and Dijkstra's search over them, one question to the grid at a time.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use fastrand::Rng;
use underfoot::Cell;
use underfoot::cell::{CellGrid, CellPath, Hex, HexStyle, Moves};

pub fn plus(a: Cell, b: Cell) -> Cell {
    Cell::new(a.x + b.x, a.y + b.y, a.z + b.z)
}

pub fn minus(a: Cell, b: Cell) -> Cell {
    Cell::new(a.x - b.x, a.y - b.y, a.z - b.z)
}

pub fn cells_between(min: impl Into<Cell>, max: impl Into<Cell>) -> impl Iterator<Item = Cell> {
    let (min, max) = (min.into(), max.into());
    (min.y..=max.y).flat_map(move |y| {
        (min.z..=max.z).flat_map(move |z| (min.x..=max.x).map(move |x| Cell::new(x, y, z)))
    })
}

pub fn any_cell(rng: &mut Rng, grid: &CellGrid) -> Cell {
    let (min, max) = (grid.min(), grid.max());
    Cell::new(rng.i32(min.x..=max.x), rng.i32(min.y..=max.y), rng.i32(min.z..=max.z))
}

pub fn sides(grid: &CellGrid) -> Vec<Cell> {
    match grid.hex_style() {
        Some(_) => Hex::NEIGHBORS.map(Cell::from).to_vec(),
        None => cells_between([-1; 3], [1; 3]).filter(|&step| axes(step).len() == 1).collect(),
    }
}

fn axes(step: Cell) -> Vec<Cell> {
    let parts = [[step.x, 0, 0], [0, step.y, 0], [0, 0, step.z]];
    parts.into_iter().filter(|&part| part != [0; 3]).map(Cell::from).collect()
}

pub fn assert_close(found: f32, expected: f64) {
    assert!((f64::from(found) - expected).abs() <= 1e-6 * expected, "{found} is not {expected}");
}

/// A grid, and the kinds of edit that it gets.
pub struct Scene {
    pub grid: CellGrid,
    pub costs: bool,
    pub walls: bool,
    pub exits: bool,
}

impl Scene {
    /// Most are long and thin, so that they cross the borders of chunks with few cells.
    pub fn random(rng: &mut Rng) -> Self {
        let (long, short) = (rng.i32(60..140), rng.i32(1..14));
        let [x, y, z] = match rng.u8(0..8) {
            0 | 1 => [long, 1, short],
            2 | 3 => [short, 1, long],
            4 => [rng.i32(63..70), 1, rng.i32(63..70)],
            5 => [rng.i32(1..9), rng.i32(2..9), rng.i32(1..9)],
            6 => [rng.i32(63..70), rng.i32(2..6), rng.i32(1..4)],
            _ => [rng.i32(1..4), rng.i32(2..6), rng.i32(63..70)],
        };
        let hexes = y == 1 && rng.u8(0..4) == 0;
        let min =
            Cell::new(rng.i32(-99..9), if hexes { 0 } else { rng.i32(-3..3) }, rng.i32(-99..9));
        let max = plus(min, Cell::new(x - 1, y - 1, z - 1));
        let grid = match hexes {
            true => CellGrid::hexes(min, max, HexStyle::Flat),
            false => CellGrid::between(min, max),
        };
        let [costs, walls, exits] = [2, 4, 4].map(|odds| rng.u8(0..odds) == 0);
        let mut scene = Self { grid: grid.unwrap(), costs, walls, exits };
        let edits = x * y * z / [4, 12, 40, 150][rng.usize(0..4)];
        (0..edits).for_each(|_| scene.edit(rng));
        scene
    }

    pub fn edit(&mut self, rng: &mut Rng) {
        let grid = &mut self.grid;
        let cell = any_cell(rng, grid);
        let far = plus(cell, Cell::new(rng.i32(0..5), rng.i32(0..3), rng.i32(0..5)));
        let beside = plus(cell, sides(grid)[rng.usize(0..6)]);
        let cost = [1.0, 1.25, 2.0, 2.0, 3.7, 10.0, 900.0][rng.usize(0..7)];
        match rng.u8(0..12) {
            0 => grid.fill_box(cell, far, rng.bool()),
            1 if self.costs => grid.set_cost(cell.x, cell.z, cost),
            2 if self.costs => grid.fill_cost([cell.x, cell.z], [far.x, far.z], cost),
            3..6 if self.walls && grid.in_bounds(beside) => {
                grid.set_wall(cell, beside, rng.u8(0..5) > 0)
            }
            6..9 if self.exits && grid.in_bounds(beside) => {
                grid.set_exit(cell, beside, rng.u8(0..5) == 0)
            }
            _ => grid.set_blocked(cell, rng.u8(0..4) > 0),
        }
        .unwrap();
    }
}

/// The same rules as `moves`, in a form that needs no cleverness to apply.
#[derive(Clone, Debug)]
pub struct Rules {
    pub moves: Moves,
    steps: Vec<Cell>,
    cut_corners: bool,
    covered: Vec<Cell>,
    blocked: BTreeSet<Cell>,
    dear: BTreeSet<Cell>,
    pass_only: BTreeSet<Cell>,
    ends_move: BTreeSet<Cell>,
}

const DEAR: f32 = 2.0;

impl Rules {
    pub fn random(rng: &mut Rng, grid: &CellGrid) -> Self {
        let (hexes, deep) = (grid.hex_style().is_some(), grid.size().y > 1);
        let name = match rng.u8(0..6) {
            _ if hexes => "hex",
            0 => "four",
            1 => "eight",
            2 => "fly",
            _ => ["eight", "fly"][usize::from(deep)],
        };
        let mut rules = Self::plain(name, grid);
        if rng.u8(0..4) == 0 {
            (rules.cut_corners, rules.moves) = (true, rules.moves.cut_corners());
        }
        match rng.u8(0..8) {
            0 | 1 => {
                let size = Cell::new(rng.i32(1..4), rng.i32(1..2 + i32::from(deep)), rng.i32(1..3));
                rules.covered = cells_between([0; 3], minus(size, [1; 3].into())).collect();
                rules.moves = rules.moves.size(size);
            }
            2 => {
                let around = Self::plain(if name == "four" { "eight" } else { name }, grid).steps;
                rules.covered.extend(around);
                rules.moves = rules.moves.radius(1);
            }
            _ => {}
        }
        let mut some = |odds: u8| -> BTreeSet<Cell> {
            let count = if rng.u8(0..odds) == 0 { rng.usize(1..25) } else { 0 };
            (0..count).map(|_| any_cell(rng, grid)).collect()
        };
        [rules.blocked, rules.dear, rules.pass_only, rules.ends_move] = [4, 8, 8, 8].map(&mut some);
        rules.moves = (rules.moves.blocked(rules.blocked.clone()).dear(rules.dear.clone(), DEAR))
            .pass_only(rules.pass_only.clone())
            .ends_move(rules.ends_move.clone());
        rules
    }

    pub fn plain(name: &str, grid: &CellGrid) -> Self {
        let mut steps = match name {
            "four" | "hex" => sides(grid),
            _ => cells_between([-1; 3], [1; 3]).filter(|&step| step != Cell::default()).collect(),
        };
        steps.retain(|step| step.y == 0 || name == "fly");
        Self {
            moves: Moves::named(name).unwrap(),
            steps,
            cut_corners: false,
            covered: vec![Cell::default()],
            blocked: BTreeSet::new(),
            dear: BTreeSet::new(),
            pass_only: BTreeSet::new(),
            ends_move: BTreeSet::new(),
        }
    }

    /// The rules for a unit that starts at `start`, or for a field.
    pub fn on<'a>(&self, grid: &'a CellGrid, start: Option<Cell>) -> Oracle<'a> {
        let mut rules = self.clone();
        for own in start.into_iter().flat_map(|start| self.under(start)) {
            rules.blocked.remove(&own);
            rules.pass_only.remove(&own);
        }
        let sides = sides(grid);
        let fits = |&cell: &Cell| {
            rules.under(cell).all(|at| {
                let inside = |&beside: &Cell| rules.covered.contains(&minus(beside, cell));
                let mut besides = sides.iter().map(|&side| plus(at, side)).filter(inside);
                grid.is_walkable(at)
                    && !rules.blocked.contains(&at)
                    && !besides.any(|to| grid.has_wall(at, to))
            })
        };
        let fits = cells_between(grid.min(), grid.max()).filter(fits).collect();
        Oracle { grid, rules, fits }
    }

    fn under(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.covered.iter().map(move |&step| plus(cell, step))
    }
}

pub struct Oracle<'a> {
    grid: &'a CellGrid,
    rules: Rules,
    pub fits: BTreeSet<Cell>,
}

impl Oracle<'_> {
    pub fn may_stop(&self, cell: Cell) -> bool {
        self.fits.contains(&cell)
            && !self.rules.under(cell).any(|at| self.rules.pass_only.contains(&at))
    }

    fn ends_move(&self, cell: Cell) -> bool {
        self.rules.under(cell).any(|at| self.rules.ends_move.contains(&at))
    }

    /// Whether the move can be made a side at a time: in every order, or with cutting in any.
    fn passes(&self, from: Cell, step: Cell) -> bool {
        let crosses =
            |side| self.rules.under(from).all(|at| self.grid.can_leave(at, plus(at, side)));
        if self.grid.hex_style().is_some() || axes(step).len() == 1 {
            return crosses(step);
        }
        let first = |side| crosses(side) && self.passes(plus(from, side), minus(step, side));
        match self.rules.cut_corners {
            true => axes(step).into_iter().any(first),
            false => axes(step)
                .into_iter()
                .all(|side| self.fits.contains(&plus(from, side)) && first(side)),
        }
    }

    /// The cost of a move, if it is legal.
    pub fn cost(&self, from: Cell, to: Cell) -> Option<f64> {
        let step = minus(to, from);
        let legal = self.rules.steps.contains(&step)
            && self.fits.contains(&from)
            && self.fits.contains(&to)
            && self.passes(from, step);
        let own = |at: Cell| {
            self.grid.cost(at.x, at.z).max(if self.rules.dear.contains(&at) { DEAR } else { 1.0 })
        };
        let axes = if self.grid.hex_style().is_some() { 1 } else { axes(step).len() };
        legal.then(|| {
            (axes as f64).sqrt() * f64::from(self.rules.under(to).map(own).fold(1.0, f32::max))
        })
    }

    /// The cost from the nearest root to each cell, or `backward` from each cell to it.
    pub fn dijkstra(&self, roots: &[Cell], backward: bool) -> BTreeMap<Cell, f64> {
        let roots = roots.iter().filter(|root| self.fits.contains(root));
        let mut queue: BinaryHeap<_> = roots.map(|&root| Reverse((0u64, root))).collect();
        let mut costs = BTreeMap::new();
        while let Some(Reverse((bits, cell))) = queue.pop() {
            if costs.contains_key(&cell) {
                continue;
            }
            costs.insert(cell, f64::from_bits(bits));
            if bits != 0 && self.ends_move(cell) {
                continue;
            }
            let steps = self.rules.steps.iter().map(|&step| plus(cell, step));
            for next in steps.filter(|next| !costs.contains_key(next)) {
                if let Some(cost) =
                    if backward { self.cost(next, cell) } else { self.cost(cell, next) }
                {
                    queue.push(Reverse(((f64::from_bits(bits) + cost).to_bits(), next)));
                }
            }
        }
        costs
    }

    /// Checks that a path is legal, has these ends, and costs what it says and what it should.
    pub fn check(&self, path: &CellPath, ends: [Cell; 2], cost: f64) {
        let cells = path.cells();
        assert_eq!([cells.first(), cells.last()], ends.each_ref().map(Some), "{path:?}");
        assert!(!cells[..cells.len() - 1].iter().skip(1).any(|&cell| self.ends_move(cell)));
        let moves =
            cells.windows(2).map(|pair| self.cost(pair[0], pair[1]).expect("an illegal move"));
        assert_close(path.cost(), moves.sum());
        assert_close(path.cost(), cost);
    }
}
