//! A field of view, by casting shadows row by row through each sector round the viewer.
//!
//! The slopes still lit are closed intervals of exact fractions. A centre strictly inside one has a
//! line that touches nothing. One on an interval's end has a line that grazes, so the line itself
//! is asked. That is why a view agrees with lines of sight in every cell.

use std::cmp::Ordering;

use super::line::Obstacles;
use crate::cell::Hex;
use crate::geom::Cell;

/// `across / depth`, with the depth above 0.
#[derive(Clone, Copy, Debug)]
struct Slope {
    depth: i64,
    across: i64,
}

impl Slope {
    #[inline]
    fn compare(self, other: Self) -> Ordering {
        (self.across * other.depth).cmp(&(other.across * self.depth))
    }

    #[inline]
    fn is_under(self, other: Self) -> bool {
        self.compare(other).is_lt()
    }
}

/// A cell's outline in a sector's own axes, depth then across, in which slopes run from 0 to 1.
struct Outline {
    /// Corners are offsets from the centre, in this many parts of a cell.
    parts: i64,
    /// The edges toward the row before: the step to the cell behind each, and its ends.
    near: &'static [([i64; 2], [[i64; 2]; 2])],
    /// The ends of the edge shared with the next cell of the row.
    beside: [[i64; 2]; 2],
    /// The corners that may give the cell's shadow its lowest slope, and its highest.
    flanks: [[[i64; 2]; 2]; 2],
}

const SQUARE: Outline = Outline {
    parts: 2,
    near: &[([-1, 0], [[-1, -1], [-1, 1]])],
    beside: [[1, 1], [-1, 1]],
    flanks: [[[1, -1]; 2], [[-1, 1]; 2]],
};

const HEX: Outline = Outline {
    parts: 3,
    near: &[([-1, -1], [[-1, -2], [-2, -1]]), ([-1, 0], [[-2, -1], [-1, 1]])],
    beside: [[1, 2], [-1, 1]],
    flanks: [[[-1, -2], [1, -1]], [[-1, 1], [1, 2]]],
};

impl Outline {
    /// The slopes to two corners of a cell, the lesser first.
    #[inline]
    fn slopes(&self, [depth, across]: [i64; 2], corners: [[i64; 2]; 2]) -> [Slope; 2] {
        let [a, b] = corners.map(|corner| Slope {
            depth: self.parts * depth + corner[0],
            across: self.parts * across + corner[1],
        });
        if b.is_under(a) { [b, a] } else { [a, b] }
    }

    #[inline]
    fn shadow(&self, place: [i64; 2]) -> [Slope; 2] {
        [self.slopes(place, self.flanks[0])[0], self.slopes(place, self.flanks[1])[1]]
    }
}

/// Intervals of slope, in order.
#[derive(Clone, Debug, Default)]
struct Lit(Vec<[Slope; 2]>);

impl Lit {
    /// Takes away the slopes strictly between two, from the intervals at `first` and after.
    #[inline]
    fn shade(&mut self, first: usize, [low, high]: [Slope; 2]) {
        if !low.is_under(high) {
            return;
        }
        for index in (first..self.0.len()).rev() {
            let [from, to] = self.0[index];
            if !low.is_under(to) {
                return;
            }
            match (low.is_under(from), to.is_under(high)) {
                _ if !from.is_under(high) => {}
                (true, true) => drop(self.0.remove(index)),
                (true, false) => self.0[index][0] = high,
                (false, true) => self.0[index][1] = low,
                (false, false) => {
                    self.0[index][1] = low;
                    self.0.insert(index + 1, [high, to]);
                }
            }
        }
    }
}

/// The memory that a sweep works in, and what it found.
#[derive(Clone, Debug, Default)]
pub(super) struct Sweep {
    lit: [Lit; 2],
    /// The x and z of the first bit of `seen`. The x is a multiple of 64.
    corner: [i32; 2],
    words_in_row: usize,
    seen: Vec<u64>,
}

struct Sector<'a> {
    obstacles: Obstacles<'a>,
    outline: &'static Outline,
    viewer: Cell,
    /// The steps in x and z that go one deeper, and one across.
    axes: [[i32; 2]; 2],
    /// The square of the radius.
    reach: i64,
}

impl Sector<'_> {
    #[inline]
    fn cell(&self, [depth, across]: [i64; 2]) -> Cell {
        let along = |n: usize| depth as i32 * self.axes[0][n] + across as i32 * self.axes[1][n];
        Cell::new(self.viewer.x + along(0), self.viewer.y, self.viewer.z + along(1))
    }
}

impl Sweep {
    pub fn run(&mut self, obstacles: Obstacles, viewer: Cell, radius: f64) {
        let (min, max) = (obstacles.grid.min(), obstacles.grid.max());
        let radius = radius.min(f64::from(max.x - min.x) + f64::from(max.z - min.z));
        let near = |at: i32, min: i32, max: i32| {
            [(at - min).min(radius as i32), (max - at).min(radius as i32)]
        };
        let (x, z) = (near(viewer.x, min.x, max.x), near(viewer.z, min.z, max.z));
        self.corner = [(viewer.x - x[0]) & !63, viewer.z - z[0]];
        self.words_in_row = (viewer.x + x[1] - self.corner[0]) as usize / 64 + 1;
        self.seen.clear();
        self.seen.resize(self.words_in_row * (z[0] + z[1] + 1) as usize, 0);
        self.mark(viewer);

        let reach = (radius * radius) as i64;
        let mut sweep =
            |outline, axes| self.sector(&Sector { obstacles, outline, viewer, axes, reach });
        if obstacles.hexes {
            for n in 0..6 {
                let axes = [Hex::NEIGHBORS[n], Hex::NEIGHBORS[(n + 2) % 6]];
                sweep(&HEX, axes.map(|step| [step.q, step.r]));
            }
        } else {
            for [x, z] in [[1, 0], [0, 1], [-1, 0], [0, -1]] {
                sweep(&SQUARE, [[x, z], [z, x]]);
                sweep(&SQUARE, [[x, z], [-z, -x]]);
            }
        }
    }

    /// The words that have a cell seen, each with its z and its x over 64, in that order.
    pub fn words(&self) -> impl Iterator<Item = ([i32; 2], u64)> {
        let rows = (self.corner[1]..).zip(self.seen.chunks_exact(self.words_in_row));
        let words = rows.flat_map(|(z, row)| {
            (self.corner[0] >> 6..).zip(row).map(move |(x, &word)| ([z, x], word))
        });
        words.filter(|&(_, word)| word != 0)
    }

    #[inline]
    fn word_of(&self, cell: Cell) -> usize {
        (cell.z - self.corner[1]) as usize * self.words_in_row
            + (cell.x - self.corner[0]) as usize / 64
    }

    #[inline]
    fn mark(&mut self, cell: Cell) {
        let word = self.word_of(cell);
        self.seen[word] |= 1 << (cell.x & 63);
    }

    fn sector(&mut self, sector: &Sector) {
        let [mut lit, mut next] = std::mem::take(&mut self.lit);
        lit.0.clear();
        lit.0.push([0, 1].map(|across| Slope { depth: 1, across }));
        for depth in 1..=sector.reach.isqrt() {
            // No line to a cell within the radius touches one outside it.
            let widest = match sector.obstacles.hexes {
                true => depth,
                false => depth.min((sector.reach - depth * depth).isqrt()),
            };
            next.0.clear();
            for &interval in &lit.0 {
                self.row(sector, [depth, widest], interval, &mut next);
            }
            std::mem::swap(&mut lit, &mut next);
            if lit.0.is_empty() {
                break;
            }
        }
        self.lit = [lit, next];
    }

    /// Marks what one interval lights in a row, and adds to `lit` what of it gets past the row.
    fn row(&mut self, sector: &Sector, [depth, widest]: [i64; 2], from: [Slope; 2], lit: &mut Lit) {
        let Sector { obstacles, outline, .. } = *sector;
        let [first, last] = [
            from[0].across * depth / from[0].depth,
            (from[1].across * depth + from[1].depth - 1) / from[1].depth,
        ];
        let (start, places) = (lit.0.len(), (first..=last.min(widest)).map(|n| [depth, n]));
        lit.0.push(from);
        for place in places.clone().filter(|_| obstacles.walled) {
            for &([back, aside], ends) in outline.near {
                let behind = sector.cell([depth + back, place[1] + aside]);
                if obstacles.wall_between(behind, sector.cell(place)) {
                    lit.shade(start, outline.slopes(place, ends));
                }
            }
        }
        let mut piece = start;
        for place in places.clone() {
            let (slope, cell) = (Slope { depth, across: place[1] }, sector.cell(place));
            while lit.0.get(piece).is_some_and(|[_, high]| high.is_under(slope)) {
                piece += 1;
            }
            let Some(&[low, high]) = lit.0.get(piece) else { break };
            if slope.is_under(low) || !obstacles.grid.in_bounds(cell) {
                continue;
            }
            if low.is_under(slope) && slope.is_under(high) || self.grazes_past(sector, place) {
                self.mark(cell);
            } else if low.compare(high).is_eq() {
                // A lone slope between things that touch ends here.
                lit.0.remove(piece);
            }
        }
        for place in places {
            let cell = sector.cell(place);
            if obstacles.grid.is_opaque(cell) {
                lit.shade(start, outline.shadow(place));
            } else if obstacles.wall_between(cell, sector.cell([depth, place[1] + 1])) {
                lit.shade(start, outline.slopes(place, outline.beside));
            }
        }
    }

    /// Whether the line to a place is clear. It goes on from the last centre that it ran through.
    fn grazes_past(&self, sector: &Sector, place: [i64; 2]) -> bool {
        let [mut centres, mut rest] = place;
        while rest > 0 {
            (centres, rest) = (rest, centres % rest);
        }
        let last = sector.cell(place.map(|whole| whole - whole / centres));
        let is_seen = self.seen[self.word_of(last)] >> (last.x & 63) & 1 == 1;
        (centres == 1 || is_seen && !sector.obstacles.grid.is_opaque(last))
            && sector.obstacles.line(last, sector.cell(place)).is_ok()
    }
}
