//! Finding tracks for the children of a grid that do not say where they go.

use rustc_hash::FxHashMap;

use super::Tracks;
use super::sheet::Shared;
use super::table::MAX_ROWS;
use crate::map::bits::Taken;
use crate::map::{Problem, Rect};

pub(super) struct Placing<'a> {
    /// For each axis, the estimated length before each given track and after the last.
    sums: [Vec<i64>; 2],
    taken: Taken,
    /// The next column and row to try for each size. Tracks are never given back, so those before
    /// it will never suit.
    tried: FxHashMap<[i64; 2], [i32; 2]>,
    shared: &'a mut Shared,
}

impl<'a> Placing<'a> {
    pub fn new(tracks: &Tracks, inner: Rect, shared: &'a mut Shared) -> Self {
        let mut sums = [0, 1].map(|axis| {
            let (given, room) = (&tracks.given[axis], inner.size()[axis]);
            let mut sums = vec![0];
            for (index, track) in given.iter().enumerate() {
                let estimate = track.known(room).unwrap_or((room / given.len() as i64).max(1));
                sums.push(sums[index] + estimate);
            }
            sums
        });
        if tracks.given[0].is_empty() {
            sums[0].push(inner.size()[0].max(1));
        }
        let taken = Taken::new(sums[0].len() as i32 - 1);
        Self { sums, taken, tried: FxHashMap::default(), shared }
    }

    pub fn take(&mut self, block: Rect) -> Result<(), Problem> {
        self.shared.spend(self.taken.cost_of(block))?;
        self.taken.take(block);
        Ok(())
    }

    /// Takes the first free block, row by row, that seems large enough.
    pub fn find(&mut self, size: [i64; 2]) -> Result<Rect, Problem> {
        let columns = self.sums[0].len() as i64 - 1;
        if self.needed(0, 0, size[0]) > columns {
            let (width, room) = (size[0], self.sums[0][columns as usize]);
            let message = format!("a child is {width} cells wide, but all the columns hold {room}");
            return Err(Problem::new("flow-no-fit", message));
        }
        let [mut x, mut y] = self.tried.get(&size).copied().unwrap_or_default();
        loop {
            let [across, down] = [self.needed(0, x, size[0]), self.needed(1, y, size[1])];
            if i64::from(y) + down > MAX_ROWS {
                let message = format!("the children of a grid need more than {MAX_ROWS} rows");
                return Err(Problem::new("too-large", message));
            }
            if i64::from(x) + across > columns {
                (x, y) = (0, y + 1);
                continue;
            }
            let block = Rect::new(x, y, across as i32, down as i32);
            let (is_free, work) = self.taken.is_free(block);
            self.shared.spend(2 + work)?;
            if is_free {
                self.tried.insert(size, [x, y]);
                return self.take(block).map(|()| block);
            }
            x += 1;
        }
    }

    /// The fewest tracks from `first` that hold a size. Those beyond the given ones hold 1 each.
    fn needed(&self, axis: usize, first: i32, size: i64) -> i64 {
        let Some(sums @ [start, ..]) = self.sums[axis].get(first as usize..) else {
            return size.max(1);
        };
        let too_few = sums.partition_point(|sum| sum - start < size);
        let short = if too_few == sums.len() { size - (sums[too_few - 1] - start) - 1 } else { 0 };
        (too_few as i64 + short).max(1)
    }
}
