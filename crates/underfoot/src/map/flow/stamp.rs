//! The stamp, and what can be said of any one.

use std::fmt;
use std::sync::Arc;

use super::layout::Layout;
use super::sheet::{Painted, Shared, Sheet};
use super::{Align, Style};
use crate::map::{Grid, Landmarks, Problem, Span};

/// How deep stamps may be nested.
pub const MAX_DEPTH: u32 = 512;

/// Something to paint, which has a size but no place until a parent or a map gives it a box.
///
/// It records its tags, paints its styles in order, and then lays out its children. Each child is
/// cut to its parent, and is skipped if nothing is left. In most layouts a side of 0 takes all the
/// room that there is. Making a stamp never fails: mistakes are reported when it is painted. Clones
/// share everything.
#[derive(Clone)]
#[must_use]
pub struct Stamp<T>(pub(super) Arc<Node<T>>);

#[derive(Clone)]
pub(super) struct Node<T> {
    pub size: [i32; 2],
    pub styles: Vec<Style<T>>,
    pub layout: Layout,
    pub children: Arc<[Stamp<T>]>,
    pub padding: i32,
    pub align: [Align; 2],
    pub slot: Slot,
    pub expand: u32,
    /// Each with whether it is a name.
    pub tags: Vec<(Arc<str>, bool)>,
    pub source: Option<u32>,
    pub depth: u32,
    /// The first mistake in it or under it that does not depend on its box.
    pub fault: Option<Problem>,
}

/// Where a stamp asks to go in a grid of tracks.
#[derive(Clone)]
pub(super) enum Slot {
    Anywhere,
    Area(Arc<str>),
    Tracks { first: [i32; 2], count: [i32; 2] },
}

impl<T: Clone> Stamp<T> {
    /// A box of so many columns and rows that paints nothing yet. A negative side counts as 0.
    pub fn new(width: i32, height: i32) -> Self {
        Self::parent([width.into(), height.into()], Layout::Stack, Vec::new())
    }

    /// A box that takes whatever room it is given, and paints nothing yet.
    pub fn canvas() -> Self {
        Self::new(0, 0)
    }

    /// One cell.
    pub fn cell(value: T) -> Self
    where
        T: Send + Sync + 'static,
    {
        Self::new(1, 1).with(Style::cell([0, 0], value))
    }

    /// Its own columns and rows.
    pub fn size(&self) -> [i32; 2] {
        self.0.size
    }

    /// Adds a style, to paint after any others and before the children.
    pub fn with(self, style: Style<T>) -> Self {
        self.with_all([style])
    }

    /// Adds styles.
    pub fn with_all(self, styles: impl IntoIterator<Item = Style<T>>) -> Self {
        self.changed(|node| node.styles.extend(styles))
    }

    /// Gives it another size, in cells. A negative side leaves nothing, unless its parent stretches
    /// it or scatters it.
    pub fn sized(self, width: i32, height: i32) -> Self {
        self.changed(|node| node.size = [width, height])
    }

    /// Keeps its children so many cells from its edges. Its size and its styles stay as they are.
    pub fn padded(self, cells: i32) -> Self {
        self.changed(|node| node.padding = cells.max(0))
    }

    /// Says where it goes in a [stack](Self::stack), or within its tracks in a [grid](Self::grid).
    /// The default is the start on both axes.
    pub fn aligned(self, across: Align, down: Align) -> Self {
        self.changed(|node| node.align = [across, down])
    }

    /// Puts it in a named area of its parent, if that is a [grid](Self::grid).
    pub fn in_area(self, name: &str) -> Self {
        self.changed(|node| node.slot = Slot::Area(name.into()))
    }

    /// Puts it in `count` columns and rows from the `first` of its parent, if that is a
    /// [grid](Self::grid).
    pub fn in_tracks(self, first: [i32; 2], count: [i32; 2]) -> Self {
        self.changed(|node| node.slot = Slot::Tracks { first, count })
    }

    /// Lets it take a share of what is left over in a [row](Self::row) or a column, by a weight of
    /// at least 1. Anywhere else that is an error.
    pub fn expand(self, weight: u32) -> Self {
        self.changed(|node| node.expand = weight.max(1))
    }

    /// Records its box among the [`Landmarks`].
    pub fn tagged(self, tag: &str) -> Self {
        self.changed(|node| node.tags.push((tag.into(), false)))
    }

    /// Gives it a [tag](Self::tagged) that may be painted only once in a layer.
    pub fn named(self, name: &str) -> Self {
        self.changed(|node| node.tags.push((name.into(), true)))
    }

    /// Gives it a number of the caller's, such as a place in a file, for a [`Problem`] to return.
    pub fn source_id(self, source: u32) -> Self {
        self.changed(|node| {
            node.source = Some(source);
            node.fault = node.fault.take().map(|fault| fault.caused_by(Some(source)));
        })
    }

    /// Paints it over a whole grid, whatever its own size. After an error the grid is as it was.
    ///
    /// # Errors
    /// A stamp cannot be laid out, a name is painted twice, or a limit is passed. [`Problem::code`]
    /// says which.
    pub fn paint(&self, grid: &mut Grid<T>) -> Result<Landmarks, Problem> {
        let mut shared = Shared::new(grid.bounds().area(), None);
        let painted = self.run(grid.clone(), |_| Span::One, &mut shared)?;
        *grid = painted.grid;
        Ok(painted.landmarks)
    }

    pub(in crate::map) fn origin(&self) -> Option<u32> {
        self.0.source
    }

    pub(in crate::map) fn run(
        &self,
        grid: Grid<T>,
        span_of: fn(&T) -> Span,
        shared: &mut Shared,
    ) -> Result<Painted<T>, Problem> {
        if let Some(fault) = self.fault_under(&Layout::Stack) {
            return Err(fault);
        }
        let bounds = grid.bounds();
        let painted = Painted { grid, landmarks: Landmarks::new(bounds), spots: Vec::new() };
        let mut sheet = Sheet { painted, shared, span_of, names: Default::default() };
        sheet.stamp(self, bounds, bounds, 0)?;
        Ok(sheet.painted)
    }

    pub(super) fn wide_size(&self) -> [i64; 2] {
        self.0.size.map(i64::from)
    }

    pub(super) fn parent(size: [i64; 2], layout: Layout, mut children: Vec<Self>) -> Self {
        let mut fault = children.iter().find_map(|child| child.fault_under(&layout));
        let mut depth = children.iter().map(|child| child.0.depth + 1).max().unwrap_or(0);
        if depth > MAX_DEPTH {
            // Kept, they would overflow the stack when they are dropped.
            (children, depth) = (Vec::new(), 0);
            let message = format!("stamps are nested more than {MAX_DEPTH} deep");
            fault = fault.or(Some(Problem::new("too-large", message)));
        }
        Self(Arc::new(Node {
            size: size.map(|side| side.clamp(0, i32::MAX.into()) as i32),
            styles: Vec::new(),
            layout,
            children: children.into(),
            padding: 0,
            align: [Align::Start; 2],
            slot: Slot::Anywhere,
            expand: 0,
            tags: Vec::new(),
            source: None,
            depth,
            fault,
        }))
    }

    pub(super) fn changed(mut self, change: impl FnOnce(&mut Node<T>)) -> Self {
        change(Arc::make_mut(&mut self.0));
        self
    }

    fn fault_under(&self, parent: &Layout) -> Option<Problem> {
        if self.0.expand > 0 && !matches!(parent, Layout::Line(..)) {
            let message = "a stamp expands, but is not directly in a row or a column";
            return Some(Problem::new("misplaced-expand", message).caused_by(self.0.source));
        }
        self.0.fault.clone()
    }
}

impl<T> fmt::Debug for Stamp<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stamp")
            .field("size", &self.0.size)
            .field("children", &self.0.children.len())
            .finish_non_exhaustive()
    }
}
