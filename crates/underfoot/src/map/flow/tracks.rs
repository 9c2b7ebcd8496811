//! The columns and rows of a grid of stamps, and their lengths.

use std::ops::Range;
use std::sync::Arc;

use super::align::shares;

/// How long one column or row of a [grid](super::Stamp::grid) is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Track {
    /// A share of the cells that the other kinds of track leave.
    Weight(f32),
    /// So many cells.
    Fixed(i32),
    /// As long as its children need. Only those count that have a size and are aligned at the start.
    Auto,
    /// This part of the whole length, from 0 to 1, rounded down.
    Fraction(f32),
}

/// The columns, rows and named areas of a [grid](super::Stamp::grid).
///
/// By default there is one column, and as many rows of equal weight as the children need. Rows beyond
/// any that are given are [automatic](Track::Auto). A clone shares the lists.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Tracks {
    pub(super) given: [Arc<[Track]>; 2],
    pub(super) gap: [i64; 2],
    pub(super) areas: Arc<[Vec<String>]>,
}

impl Tracks {
    /// The default tracks.
    pub fn new() -> Self {
        Self::default()
    }

    /// The columns, from the left.
    pub fn columns(mut self, columns: impl IntoIterator<Item = Track>) -> Self {
        self.given[0] = columns.into_iter().collect();
        self
    }

    /// The rows, from the top.
    pub fn rows(mut self, rows: impl IntoIterator<Item = Track>) -> Self {
        self.given[1] = rows.into_iter().collect();
        self
    }

    /// Leaves so many cells between columns, and between rows. The default is none.
    pub fn gap(self, across: i32, down: i32) -> Self {
        Self { gap: [across, down].map(|cells| cells.max(0).into()), ..self }
    }

    /// Names the crossings of tracks, row by row; `.` is no name. An area is the smallest block round
    /// all that have its name.
    pub fn areas<R: IntoIterator<Item: AsRef<str>>>(
        self,
        rows: impl IntoIterator<Item = R>,
    ) -> Self {
        let names = |row: R| row.into_iter().map(|name| name.as_ref().to_owned()).collect();
        Self { areas: rows.into_iter().map(names).collect(), ..self }
    }
}

/// The tracks of one axis.
pub(super) struct Axis {
    tracks: Vec<Track>,
    /// Of the automatic tracks until `fit`, and of all after it.
    lengths: Vec<i64>,
    starts: Vec<i64>,
}

impl Track {
    /// Its length if that depends on no other track and no child.
    pub(super) fn known(self, room: i64) -> Option<i64> {
        match self {
            Self::Fixed(cells) => Some(cells.into()),
            Self::Fraction(part) => Some(((room as f32 * part) as i64).clamp(0, room)),
            Self::Weight(_) | Self::Auto => None,
        }
    }
}

impl Axis {
    pub fn new(given: &[Track], count: usize) -> Self {
        let mut tracks = given.to_vec();
        tracks.resize(count, if given.is_empty() { Track::Weight(1.0) } else { Track::Auto });
        Self { tracks, lengths: vec![0; count], starts: Vec::new() }
    }

    /// Makes the automatic tracks among these hold a size between them.
    pub fn hold(&mut self, tracks: Range<usize>, size: i64) {
        let tracks = tracks.start.min(self.tracks.len())..tracks.end.min(self.tracks.len());
        let automatic = tracks.filter(|&index| self.tracks[index] == Track::Auto);
        let count = automatic.clone().count() as i64;
        for index in automatic {
            self.lengths[index] = self.lengths[index].max((size + count - 1) / count);
        }
    }

    /// Gives every track its length and its start.
    pub fn fit(&mut self, room: i64, gap: i64) {
        for (track, length) in self.tracks.iter().zip(&mut self.lengths) {
            *length = track.known(room).unwrap_or(*length);
        }
        let free = room - self.lengths.iter().sum::<i64>() - gap * (self.tracks.len() as i64 - 1);
        let weights = self.tracks.iter().map(|track| match track {
            Track::Weight(weight) => f64::from(*weight),
            _ => 0.0,
        });
        let mut at = 0;
        for (length, share) in self.lengths.iter_mut().zip(shares(free, weights)) {
            *length += share;
            self.starts.push(at);
            at += *length + gap;
        }
    }

    /// The start and length of some tracks, with the gaps between them.
    pub fn reach(&self, tracks: Range<usize>) -> (i64, i64) {
        let (start, last) = (self.starts[tracks.start], tracks.end - 1);
        (start, self.starts[last] + self.lengths[last] - start)
    }

    /// The length of all with their gaps, or 0 if none has any.
    pub fn total(&self) -> i64 {
        let any = self.lengths.iter().any(|&length| length > 0);
        if any { self.reach(0..self.tracks.len()).1 } else { 0 }
    }
}
