//! What colours the floors in place of their islands: their costs, a move range or a field.

use std::collections::HashMap;

use underfoot::cell::Moves;
use underfoot::{Aabb, Body, Cell, CellWalk, Result, Snapshot, Space, Status, Vec3};

use super::canvas::{Canvas, SAMPLES};
use super::colour::{self, Colour};
use super::frame::Frame;
use super::invalid;
use super::sheet::{self, Symbol};
use crate::args::CellArgs;
use crate::report::{counted, rough};

/// The cost of a range unless one is given.
const USUAL_RANGE: f32 = 10.0;
/// The least room between arrows, in pixels.
const ARROW_SPACING: f32 = 17.0;
/// Cells this many pixels wide are outlined.
const OUTLINED: f64 = 9.0;

/// A cell that a search reached.
struct Reached {
    cost: f32,
    point: Vec3,
    /// The step in x and z to the next cell of a field.
    flow: Option<[i32; 2]>,
}

/// A move range, or a distance and flow field.
pub struct Tint {
    is_field: bool,
    /// The box of cell zero.
    first: Aabb,
    columns: HashMap<[i32; 2], Vec<Reached>>,
    sources: Vec<Vec3>,
    pub cells: usize,
    pub dearest: f32,
    pub bounds: Aabb,
}

impl Tint {
    /// What `args` ask for, if anything.
    pub fn of(now: &Snapshot, body: &Body, args: &CellArgs) -> Result<Option<Self>> {
        let (is_field, moves) = (args.range.is_none(), Moves::named(&args.moves)?);
        let sources: Vec<Cell> = args.range.iter().chain(&args.field).copied().collect();
        let Some(&first) = sources.first() else { return Ok(None) };
        let walk = CellWalk::new(moves).body(body);
        for &source in &sources {
            if now.cell_reachable(source, source, &walk)? != Status::Complete {
                let middle = now.cell_bounds(source);
                let above =
                    Vec3 { y: middle.max.y + body.height(), ..(middle.min + middle.max) * 0.5 };
                let hint = now.cell_under(above, &walk)?.map(|cell| format!("; try {cell}"));
                return Err(invalid(format!(
                    "the body cannot stand in the cell {source}{}",
                    hint.unwrap_or_default()
                )));
            }
        }
        let found: Vec<(Cell, Option<f32>, Option<Cell>)> = if is_field {
            let field = now.cell_field(&sources, args.max_cost.unwrap_or(f32::INFINITY), &walk)?;
            field.cells().iter().map(|&cell| (cell, field.cost(cell), field.next(cell))).collect()
        } else {
            let range = now.cell_range(first, args.max_cost.unwrap_or(USUAL_RANGE), &walk)?;
            range.cells().iter().map(|&cell| (cell, range.cost_to(cell), None)).collect()
        };
        let mut tint = Self {
            is_field,
            first: now.cell_bounds([0, 0, 0]),
            columns: HashMap::new(),
            sources: Vec::new(),
            cells: found.len(),
            dearest: 0.0,
            bounds: now.cell_bounds(first),
        };
        for (cell, cost, next) in found {
            let (Some(cost), Some(point)) = (cost, now.cell_point(cell, &walk)?) else { continue };
            let flow = next.map(|next| [next.x - cell.x, next.z - cell.z]);
            tint.columns.entry([cell.x, cell.z]).or_default().push(Reached { cost, point, flow });
            tint.sources.extend((cost == 0.0).then_some(point));
            (tint.dearest, tint.bounds) =
                (tint.dearest.max(cost), tint.bounds.union(now.cell_bounds(cell)));
        }
        Ok(Some(tint))
    }

    /// The colour at a sample where the surface that shows is at `height`, give or take `leeway`.
    pub(super) fn colour(
        &self,
        frame: &Frame,
        sample: usize,
        height: f32,
        leeway: f32,
    ) -> Option<Colour> {
        let ([x, z], Aabb { min, .. }, size) = (frame.place(sample), self.first, self.first.size());
        let cells = [(x - min.x) / size.x, (z - min.z) / size.z];
        let column = self.columns.get(&cells.map(|at| at.floor() as i32))?;
        let gap = |reached: &Reached| (reached.point.y - height).abs();
        let nearest = column.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
        let colour = colour::ramp(&colour::NEAR_TO_FAR, nearest.cost / self.dearest.max(1.0));
        let samples = f64::from(size.x) * frame.scale;
        let on_line = cells.iter().any(|&at| f64::from(at - at.floor()) * samples < 1.5);
        let outlined = on_line && samples >= OUTLINED * SAMPLES as f64;
        (gap(nearest) <= leeway)
            .then(|| if outlined { colour::mix(colour, colour::PAPER, 0.55) } else { colour })
    }

    /// Draws the arrows and the sources, of which those that `shows` refuses are on another storey.
    pub(super) fn draw(&self, canvas: &mut Canvas, frame: &Frame, shows: impl Fn(Vec3) -> bool) {
        let pixels = self.first.size().x * frame.scale as f32 / SAMPLES as f32;
        let every = (ARROW_SPACING / pixels).ceil().max(1.0) as i32;
        let reach = (0.3 * pixels * every as f32).min(12.0);
        let spaced = self.columns.iter().filter(|(at, _)| at.iter().all(|at| at % every == 0));
        for (_, column) in spaced {
            let shown = column.iter().filter(|reached| shows(reached.point));
            let top = shown.max_by(|a, b| a.point.y.total_cmp(&b.point.y));
            if let Some(&Reached { point, flow: Some([x, z]), .. }) = top {
                let scale = reach / ((x * x + z * z) as f32).sqrt();
                sheet::arrow(canvas, frame.spot(point), [x as f32 * scale, z as f32 * scale]);
            }
        }
        for &source in &self.sources {
            sheet::marker(canvas, frame.spot(source), self.letter(), !shows(source));
        }
    }

    fn letter(&self) -> char {
        if self.is_field { 'G' } else { 'S' }
    }

    pub(super) fn legend(&self) -> Vec<(Symbol, String)> {
        let (end, way) =
            if self.is_field { ("source", "to a source") } else { ("start", "from the start") };
        let costs =
            format!("cost 0 to {} {way}: {}", rough(self.dearest), counted(self.cells, "cell"));
        let mut legend = vec![
            (Symbol::Ramp(&colour::NEAR_TO_FAR), costs),
            (Symbol::Marker(self.letter()), end.into()),
        ];
        legend.extend(self.is_field.then(|| (Symbol::Arrow, "the next move".into())));
        legend.push((Symbol::Fill(colour::UNREACHED), "floor that is not reached".into()));
        legend
    }
}
