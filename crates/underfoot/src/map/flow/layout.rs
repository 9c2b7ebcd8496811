//! Giving each stamp its box, and painting it there.

use std::sync::Arc;

use super::align::{aligned, docked};
use super::sheet::{STEP, Shared, Sheet};
use super::stamp::Node;
use super::table::Table;
use super::{Align, Brush, Insets, Line, Stamp, scatter};
use crate::map::{Problem, Rect};

/// How a stamp places its children.
#[derive(Clone)]
pub(super) enum Layout {
    Stack,
    /// All in the same box, of at most this size where that is not 0.
    Overlay([i64; 2]),
    /// One or two children, at these offsets and at their own sizes.
    Fixed([[i64; 2]; 2]),
    Repeat(u32),
    Docked([Align; 2], Insets),
    Scatter(i32),
    Table(Arc<Table>),
    /// Along this axis.
    Line(usize, Line),
}

impl<T: Clone> Sheet<'_, T> {
    /// Paints a stamp in `frame`, which lies in its parent's `region`.
    pub fn stamp(
        &mut self,
        stamp: &Stamp<T>,
        frame: Rect,
        region: Rect,
        painter: u32,
    ) -> Result<(), Problem> {
        let node = &*stamp.0;
        let blame = |problem: Problem| problem.caused_by(node.source);
        let painter = self.body(node, frame, painter).map_err(blame)?;
        if node.children.is_empty() {
            return Ok(());
        }
        let inner = frame.inset(node.padding);
        let boxes = boxes(node, inner, region, self.shared).map_err(blame)?;
        for (child, frame) in node.children.iter().cycle().zip(boxes) {
            if !frame.is_empty() {
                self.stamp(child, frame, inner.union(frame), painter).map_err(blame)?;
            }
        }
        Ok(())
    }

    /// Records a stamp's tags and paints its styles. Returns the landmark that is now painting.
    #[inline(never)]
    fn body(&mut self, node: &Node<T>, frame: Rect, mut painter: u32) -> Result<u32, Problem> {
        self.shared.spend(STEP * (1 + node.tags.len() as u64))?;
        for (tag, is_name) in &node.tags {
            if *is_name && !self.names.insert(tag.clone()) {
                let message = format!("the stamp named {tag:?} is painted twice");
                return Err(Problem::new("duplicate-name", message));
            }
            painter = self.painted.landmarks.add(tag, frame);
        }
        let (painted, span_of) = (&mut self.painted, self.span_of);
        let mut brush =
            Brush { painted, shared: self.shared, span_of, frame, painter, source: node.source };
        node.styles.iter().try_for_each(|style| {
            brush.paint(style);
            brush.shared.spend(1).map_err(|problem| problem.caused_by(style.source))
        })?;
        Ok(painter)
    }
}

/// The box of each child in turn. Kept out of line, so that nesting takes little of the stack.
#[inline(never)]
fn boxes<T: Clone>(
    node: &Node<T>,
    inner: Rect,
    region: Rect,
    shared: &mut Shared,
) -> Result<Vec<Rect>, Problem> {
    shared.spend(node.children.len() as u64 * 4)?;
    let children = node.children.iter();
    let from_corner = |by: [i64; 2]| [0, 1].map(|axis| inner.start()[axis] + by[axis]);
    Ok(match node.layout {
        Layout::Stack => {
            children.map(|child| aligned(child.0.align, child.wide_size(), inner)).collect()
        }
        Layout::Overlay(most) => vec![aligned([Align::Start; 2], most, inner); children.len()],
        Layout::Fixed(offsets) => {
            let place = |(child, by): (&Stamp<T>, [i64; 2])| {
                let back = by.map(|by| by.min(0));
                let room = [0, 1].map(|axis| inner.size()[axis] - back[axis]);
                let room =
                    if inner.is_empty() { inner } else { region.cut(from_corner(back), room) };
                room.cut(from_corner(by), child.wide_size())
            };
            children.zip(offsets).map(place).collect()
        }
        Layout::Repeat(count) => {
            let size = node.children[0].wide_size();
            let copies = (0..count.into()).map(|n| inner.cut(from_corner([n * size[0], 0]), size));
            copies.take_while(|copy| !copy.is_empty()).collect()
        }
        Layout::Docked(align, insets) => {
            children.map(|child| docked(align, insets, child.wide_size(), inner)).collect()
        }
        Layout::Scatter(seed) => scatter::boxes(seed, &node.children, inner, shared)?,
        Layout::Table(ref table) => table.boxes(&node.children, inner, shared)?,
        Layout::Line(axis, line) => line.boxes(axis, &node.children, inner),
    })
}
