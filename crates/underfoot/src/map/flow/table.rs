//! Stamps in a grid of tracks. A block of tracks is a `Rect`.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::align::aligned;
use super::placing::Placing;
use super::sheet::Shared;
use super::stamp::Slot;
use super::tracks::Axis;
use super::{Align, Stamp, Track, Tracks};
use crate::map::{MAX_SIDE, Problem, Rect};

/// The most rows that children may reach.
pub(super) const MAX_ROWS: i64 = 1 << 20;

/// Tracks, and the blocks of the children that say where they go.
pub(super) struct Table {
    tracks: Tracks,
    /// Each with whether it is an area that is no rectangle.
    given: Vec<Option<(Rect, bool)>>,
}

impl Table {
    pub fn new<T>(tracks: Tracks, children: &[Stamp<T>]) -> Result<Self, Problem> {
        let mut table = Self { tracks, given: Vec::new() };
        table.check_tracks()?;
        let mut areas: FxHashMap<&str, (Rect, u64)> = FxHashMap::default();
        for (y, row) in (0..).zip(table.tracks.areas.iter()) {
            for (x, name) in (0..).zip(row).filter(|(_, name)| *name != ".") {
                let (block, count) = areas.entry(name).or_insert((Rect::of([x, y]), 0));
                (*block, *count) = (block.union(Rect::of([x, y])), *count + 1);
            }
        }
        let block_of = |child: &Stamp<T>| match &child.0.slot {
            Slot::Anywhere => Ok(None),
            Slot::Tracks { first, count } => Ok(Some((table.block(*first, *count)?, false))),
            Slot::Area(name) => match areas.get(&**name) {
                Some(&(block, count)) => Ok(Some((block, count != block.area()))),
                None => Err(Problem::new("unknown-area", format!("the grid has no area {name:?}"))),
            },
        };
        let blame = |child: &Stamp<T>| block_of(child).map_err(|why| why.caused_by(child.0.source));
        table.given = children.iter().map(blame).collect::<Result<_, _>>()?;
        Ok(table)
    }

    /// The size that needs no room to be known.
    pub fn size<T: Clone>(&self, children: &[Stamp<T>]) -> [i64; 2] {
        let blocks = self.given.iter().map(|given| given.map(|(block, _)| block));
        let rows = self.tracks.given[1].len().max(1);
        self.axes(children.iter().zip(blocks), rows, [0, 0]).map(|axis| axis.total())
    }

    pub fn boxes<T: Clone>(
        &self,
        children: &[Stamp<T>],
        inner: Rect,
        shared: &mut Shared,
    ) -> Result<Vec<Rect>, Problem> {
        let blocks = self.blocks(children, inner, shared)?;
        let reached = blocks.iter().map(|block| (block.y + block.h) as usize).max().unwrap_or(1);
        let rows = reached.max(self.tracks.given[1].len()).max(self.tracks.areas.len());
        let crossed: u64 = blocks.iter().map(|block| (block.w + block.h) as u64).sum();
        shared.spend(4 * (rows + self.columns()) as u64 + crossed)?;
        let placed = children.iter().zip(blocks.iter().copied().map(Some));
        let axes = self.axes(placed, rows, inner.size());
        let place = |(index, child): (usize, &Stamp<T>)| {
            let (block, given) = (blocks[index], self.given[index]);
            let [(x, w), (y, h)] = [0, 1].map(|axis| axes[axis].reach(tracks_of(block, axis)));
            let region = inner.cut([inner.start()[0] + x, inner.start()[1] + y], [w, h]);
            warn(child, region, given.is_some_and(|(_, ragged)| ragged), shared);
            aligned(child.0.align, child.wide_size(), region)
        };
        Ok(children.iter().enumerate().map(place).collect())
    }

    fn columns(&self) -> usize {
        self.tracks.given[0].len().max(1)
    }

    fn blocks<T: Clone>(
        &self,
        children: &[Stamp<T>],
        inner: Rect,
        shared: &mut Shared,
    ) -> Result<Vec<Rect>, Problem> {
        let given = self.given.iter().flatten().map(|&(block, _)| block);
        if self.given.iter().all(Option::is_some) {
            return Ok(given.collect());
        }
        let mut placing = Placing::new(&self.tracks, inner, shared);
        given.into_iter().try_for_each(|block| placing.take(block))?;
        let block_of = |(child, given): (&Stamp<T>, &Option<(Rect, bool)>)| match given {
            Some((block, _)) => Ok(*block),
            None => placing.find(child.wide_size()).map_err(|why| why.caused_by(child.0.source)),
        };
        children.iter().zip(&self.given).map(block_of).collect()
    }

    fn axes<'a, T: Clone + 'a>(
        &self,
        placed: impl Iterator<Item = (&'a Stamp<T>, Option<Rect>)>,
        rows: usize,
        room: [i64; 2],
    ) -> [Axis; 2] {
        let counts = [self.columns(), rows];
        let mut axes = [0, 1].map(|axis| Axis::new(&self.tracks.given[axis], counts[axis]));
        for (child, block) in placed {
            let size = child.wide_size();
            let is_plain =
                (0..2).all(|axis| child.0.align[axis] == Align::Start || size[axis] == 0);
            if let Some(block) = block.filter(|_| is_plain) {
                for axis in (0..2).filter(|&axis| size[axis] > 0) {
                    axes[axis].hold(tracks_of(block, axis), size[axis]);
                }
            }
        }
        (0..2).for_each(|axis| axes[axis].fit(room[axis], self.tracks.gap[axis]));
        axes
    }

    fn check_tracks(&self) -> Result<(), Problem> {
        let Tracks { given, areas, .. } = &self.tracks;
        if given[0].len().max(given[1].len()).max(areas.len()) > MAX_SIDE as usize {
            let message = format!("a grid is given more than {MAX_SIDE} columns or rows");
            return Err(Problem::new("too-large", message));
        }
        let is_bad = |track: &&Track| match **track {
            Track::Weight(amount) | Track::Fraction(amount) => !(0.0..=f32::MAX).contains(&amount),
            Track::Fixed(cells) => cells < 0,
            Track::Auto => false,
        };
        if let Some(track) = given.iter().flat_map(|tracks| tracks.iter()).find(is_bad) {
            let message = format!("a track is {track:?}, but must be finite and not negative");
            return Err(Problem::new("bad-list", message));
        }
        let (widest, columns) = (areas.iter().map(Vec::len).max().unwrap_or(0), self.columns());
        if widest > columns {
            let message =
                format!("a row of areas has {widest} names, but there are {columns} columns");
            return Err(Problem::new("bad-list", message));
        }
        Ok(())
    }

    fn block(&self, [column, row]: [i32; 2], [across, down]: [i32; 2]) -> Result<Rect, Problem> {
        let columns = self.columns() as i64;
        let refuse = |code, why: String| {
            let what = format!("{across} x {down} tracks from column {column}, row {row}");
            Err(Problem::new(code, format!("a child asks for {what}, but {why}")))
        };
        if column.min(row) < 0 || across.min(down) < 1 {
            refuse("bad-slot", "tracks count from 0 and it needs at least 1 x 1".into())
        } else if i64::from(column) + i64::from(across) > columns {
            refuse("bad-slot", format!("the last column is {}", columns - 1))
        } else if i64::from(row) + i64::from(down) > MAX_ROWS {
            refuse("too-large", format!("the limit is {MAX_ROWS} rows"))
        } else {
            Ok(Rect::new(column, row, across, down))
        }
    }
}

fn tracks_of(block: Rect, axis: usize) -> Range<usize> {
    let first = block.start()[axis] as usize;
    first..first + block.size()[axis] as usize
}

fn warn<T: Clone>(child: &Stamp<T>, region: Rect, is_ragged: bool, shared: &mut Shared) {
    let (warnings, source, [w, h]) = (&mut shared.warnings, child.0.source, child.size());
    if is_ragged && let Slot::Area(name) = &child.0.slot {
        warnings.add("area-not-rectangular", source, || {
            format!("the area {name:?} is no rectangle, so the whole block round it is used")
        });
    }
    let is_cut = |axis: usize| {
        child.0.align[axis] != Align::Stretch && child.wide_size()[axis] > region.size()[axis]
    };
    if region.is_empty() {
        warnings.add("track-collapsed", source, || {
            "a child is left out, because its tracks have no cells in the grid; an automatic track \
             grows only for a child that has a size and is aligned at the start"
                .into()
        });
    } else if is_cut(0) || is_cut(1) {
        warnings.add("cut-by-tracks", source, || {
            format!("a child of {w} x {h} is cut to its tracks of {} x {}", region.w, region.h)
        });
    }
}
