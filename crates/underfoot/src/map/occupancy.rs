//! Which instance owns each cell of a grid.

use super::plane::Plane;
use super::{Grid, MapCell, Problem, Rect, Span, Tiling};
use crate::cell::Hex;

/// The side of the blocks of cells by which spans are found.
const BLOCK: i32 = 8;
const NOBODY: u32 = 0;
const ITSELF: u32 = 1;
/// Larger values in `owners` are this plus the index of a span's anchor.
const FIRST_SPAN: u32 = 2;

/// An instance's anchor and its rectangle.
pub(super) type Claim = ([i32; 2], Rect);

/// The instances of a grid, and the cells that each owns.
///
/// A cell with a [`Span`] is an *anchor*, and owns all that it covers. Any other filled cell is its
/// own anchor, unless a span hides it. *Anchor order* is the spans row by row, then the rest.
#[derive(Clone, Debug)]
pub struct Occupancy {
    owners: Plane<u32>,
    /// The spans whose rectangles meet each block.
    spans: Plane<Vec<Claim>>,
    tiling: Tiling,
    len: usize,
    filled: usize,
}

impl Occupancy {
    /// Finds the instances of a grid.
    ///
    /// # Errors
    /// A span does not suit the grid's shape, leaves the grid or overlaps another.
    pub fn scan<T: MapCell>(grid: &Grid<T>) -> Result<Self, Problem> {
        let mut occupancy = Self::empty(grid);
        for (anchor, value) in grid.iter().filter(|(_, value)| !value.span().is_one()) {
            occupancy.claim(anchor, value)?;
        }
        occupancy.settle(grid, grid.bounds());
        Ok(occupancy)
    }

    /// Takes every filled cell for an instance of its own, whatever its span.
    pub fn identity<T>(grid: &Grid<T>) -> Self {
        let mut occupancy = Self::empty(grid);
        occupancy.settle(grid, grid.bounds());
        occupancy
    }

    /// The number of instances.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no instances.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The number of filled cells that spans hide.
    pub fn claimed(&self) -> usize {
        self.filled - self.len
    }

    /// The anchor of the instance that covers a cell.
    #[inline]
    pub fn owner(&self, cell: [i32; 2]) -> Option<[i32; 2]> {
        self.decode(cell, *self.owners.get(cell)?)
    }

    /// The rectangle of the instance that covers a cell. On hexes it has corners that are not owned.
    pub fn rect_of(&self, cell: [i32; 2]) -> Option<Rect> {
        self.claim_on(cell).map(|(_, rect)| rect)
    }

    /// Each anchor with its rectangle, in anchor order.
    pub fn anchors(&self) -> impl Iterator<Item = ([i32; 2], Rect)> {
        self.anchors_in(self.owners.bounds())
    }

    /// Those whose rectangles meet a window, in a time that follows the window and not the grid.
    pub fn anchors_in(&self, window: Rect) -> impl Iterator<Item = ([i32; 2], Rect)> {
        let mut spans = Vec::new();
        self.spans_in(window, &mut spans);
        spans.into_iter().chain(self.singles_in(window).map(|cell| (cell, Rect::of(cell))))
    }

    /// Replaces `found` with the spans that meet a window, row by row.
    pub(super) fn spans_in(&self, window: Rect, found: &mut Vec<Claim>) {
        let window = window.intersection(self.owners.bounds());
        found.clear();
        for block in window.blocks(BLOCK).cells() {
            // A span is taken in the block that has the first of its cells in the window.
            found.extend(self.spans.row(block[1])[block[0] as usize].iter().filter(|(_, rect)| {
                let shared = rect.intersection(window);
                !shared.is_empty() && [shared.x / BLOCK, shared.y / BLOCK] == block
            }));
        }
        found.sort_unstable_by_key(|&([x, y], _)| (y, x));
    }

    #[inline]
    pub(super) fn singles_in(&self, window: Rect) -> impl Iterator<Item = [i32; 2]> {
        let window = window.intersection(self.owners.bounds());
        window.rows().flat_map(move |y| {
            let row = window.columns().zip(&self.owners.row(y)[window.in_row()]);
            row.filter(|&(_, &owner)| owner == ITSELF).map(move |(x, _)| [x, y])
        })
    }

    #[inline]
    pub(super) fn claim_on(&self, cell: [i32; 2]) -> Option<Claim> {
        let owner = *self.owners.get(cell)?;
        if owner == ITSELF {
            return Some((cell, Rect::of(cell)));
        }
        let anchor = self.decode(cell, owner)?;
        let near = self.spans.get(cell.map(|at| at / BLOCK))?;
        near.iter().find(|claim| claim.0 == anchor).copied()
    }

    /// Changes one cell of the grid and follows suit. Returns the cells whose owners may differ.
    /// After an error neither can be used.
    pub(super) fn repaint<T: MapCell>(
        &mut self,
        grid: &mut Grid<T>,
        cell: [i32; 2],
        value: Option<T>,
    ) -> Result<Rect, Problem> {
        let mut changed = Rect::of(cell);
        if let Some((anchor, rect)) = self.claim_on(cell) {
            if anchor != cell {
                let ([x, y], [anchor_x, anchor_y]) = (cell, anchor);
                let message = format!("({x}, {y}) is under the span at ({anchor_x}, {anchor_y})");
                return Err(Problem::new("span-overlap", message).at_cell(cell));
            }
            self.release(anchor, rect);
            changed = rect;
        }
        if let Some(value) = value.as_ref().filter(|value| !value.span().is_one()) {
            changed = changed.union(self.claim(cell, value)?);
        }
        self.filled -= changed.cells().filter(|&cell| grid.get(cell).is_some()).count();
        grid.cells.row_mut(cell[1])[cell[0] as usize] = value;
        self.settle(grid, changed);
        Ok(changed)
    }

    fn empty<T>(grid: &Grid<T>) -> Self {
        let blocks = grid.bounds().blocks(BLOCK);
        Self {
            owners: Plane::new(grid.width(), grid.height(), NOBODY),
            spans: Plane::new(blocks.w, blocks.h, Vec::new()),
            tiling: *grid.tiling(),
            len: 0,
            filled: 0,
        }
    }

    #[inline]
    fn decode(&self, cell: [i32; 2], owner: u32) -> Option<[i32; 2]> {
        let Some(index) = owner.checked_sub(FIRST_SPAN) else {
            return (owner == ITSELF).then_some(cell);
        };
        let width = self.owners.bounds().w;
        Some([index as i32 % width, index as i32 / width])
    }

    fn encode(&self, [x, y]: [i32; 2]) -> u32 {
        FIRST_SPAN + (x + y * self.owners.bounds().w) as u32
    }

    /// Counts the filled cells of a rectangle, and makes instances of those that nobody owns.
    fn settle<T>(&mut self, grid: &Grid<T>, rect: Rect) {
        for y in rect.rows() {
            let values = &grid.cells.row(y)[rect.in_row()];
            if values.iter().all(Option::is_none) {
                continue;
            }
            for (owner, value) in self.owners.row_mut(y)[rect.in_row()].iter_mut().zip(values) {
                self.filled += usize::from(value.is_some());
                if value.is_some() && *owner == NOBODY {
                    *owner = ITSELF;
                    self.len += 1;
                }
            }
        }
    }

    fn claim(&mut self, anchor: [i32; 2], value: &impl MapCell) -> Result<Rect, Problem> {
        let refuse = |code, why: String| {
            let [x, y] = anchor;
            Problem::new(code, format!("{:?} at ({x}, {y}) {why}", value.model())).at_cell(anchor)
        };
        let rect = self.rect_for(anchor, value.span()).map_err(|(code, why)| refuse(code, why))?;
        let (tiling, code) = (self.tiling, self.encode(anchor));
        for y in rect.rows() {
            let row = self.owners.row_mut(y);
            for x in rect.columns().filter(|&x| covers(&tiling, (anchor, rect), [x, y])) {
                let earlier = std::mem::replace(&mut row[x as usize], code);
                self.len -= usize::from(earlier == ITSELF);
                if earlier >= FIRST_SPAN {
                    let [other_x, other_y] = self.decode([x, y], earlier).unwrap_or_default();
                    let why = format!("overlaps the span at ({other_x}, {other_y}) in ({x}, {y})");
                    return Err(refuse("span-overlap", why));
                }
            }
        }
        for [x, y] in rect.blocks(BLOCK).cells() {
            self.spans.row_mut(y)[x as usize].push((anchor, rect));
        }
        self.len += 1;
        Ok(rect)
    }

    fn release(&mut self, anchor: [i32; 2], rect: Rect) {
        let code = if rect.area() == 1 { ITSELF } else { self.encode(anchor) };
        for y in rect.rows() {
            let row = self.owners.row_mut(y)[rect.in_row()].iter_mut();
            row.filter(|owner| **owner == code).for_each(|owner| *owner = NOBODY);
        }
        for [x, y] in rect.blocks(BLOCK).cells().filter(|_| code != ITSELF) {
            self.spans.row_mut(y)[x as usize].retain(|claim| claim.0 != anchor);
        }
        self.len -= 1;
    }

    fn rect_for(&self, [x, y]: [i32; 2], span: Span) -> Result<Rect, (&'static str, String)> {
        let (back, size) = match (span, self.tiling.hex_offset()) {
            (Span::Rect(w, h), None) if w.min(h) > 0 => (0, [w, h].map(i64::from)),
            (Span::Radius(r), Some(_)) if r >= 0 => (i64::from(r), [2 * i64::from(r) + 1; 2]),
            (Span::Rect(w, h), None) => {
                return Err(("bad-span", format!("spans {w} x {h}, but the least is 1 x 1")));
            }
            (Span::Radius(r), Some(_)) => {
                return Err(("bad-span", format!("has the radius {r}, but the least is 0")));
            }
            (_, None) => return Err(("span-geometry", "has a radius, which needs hexes".into())),
            _ => return Err(("span-geometry", "spans a rectangle, which needs squares".into())),
        };
        let bounds = self.owners.bounds();
        let rect = bounds.cut([i64::from(x) - back, i64::from(y) - back], size);
        if rect.size() != size {
            let ([w, h], Rect { w: width, h: height, .. }) = (size, bounds);
            let why = format!("spans {w} x {h} cells, and so leaves the map of {width} x {height}");
            return Err(("span-off-grid", why));
        }
        Ok(rect)
    }
}

/// Whether an instance owns a cell of its rectangle.
#[inline]
pub(super) fn covers(tiling: &Tiling, (anchor, rect): Claim, cell: [i32; 2]) -> bool {
    let hex = |cell| Hex::from(tiling.cell(cell));
    tiling.hex_offset().is_none() || hex(anchor).distance(hex(cell)) <= rect.w as u32 / 2
}
