//! Moves along the ground, one at a time or many together.

use rayon::prelude::*;

use super::Asker;
use crate::Effort;
use crate::Vec3;
use crate::error::Result;
use crate::ground::Point;
use crate::path::{Batch, FETCHED, Slide, Spot, Status, Walk, Walker};

/// Moves that a thread takes at a time.
const CHUNK: usize = 8 * FETCHED;

/// Where a move along the ground ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Movement {
    status: Status,
    position: Option<Vec3>,
}

impl Movement {
    /// `Complete` if nothing was in the way, `Blocked` if it met a wall or ledge, or `BadStart`.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Where the body's feet now are, unless the start was bad.
    pub fn position(&self) -> Option<Vec3> {
        self.position
    }

    /// The end of a move that nothing stops, with no height yet, or else the whole move.
    #[inline]
    fn attempt(
        walker: &mut Walker,
        slide: &mut Slide,
        start: Option<Spot>,
        (from, to): (Vec3, Vec3),
    ) -> Result<Spot, Self> {
        let Some(start) = start else {
            return Err(Self { status: walker.unsettled(from, Status::BadStart), position: None });
        };
        let point = Point::nearest(walker.lattice.units(to));
        let stride = walker.stride(start.node, start.point, point);
        let Some(wall) = stride.wall else { return Ok(Spot { node: stride.node, point, at: to }) };
        let position = Some(slide.along(walker, &start, point, (stride.node, wall)));
        Err(Self { status: Status::Blocked, position })
    }

    #[inline]
    fn complete(to: Vec3, end: Spot) -> Self {
        Self { status: Status::Complete, position: Some(Vec3 { y: end.at.y, ..to }) }
    }
}

/// At most [`FETCHED`] moves.
fn move_batch(
    walker: &mut Walker,
    slide: &mut Slide,
    ends: &[(Vec3, Vec3)],
    moves: &mut [Movement],
) {
    let starts: Batch<_> = ends.iter().map(|ends| ends.0).collect();
    let (mut free, mut spots) = (Batch::new(), Batch::new());
    for (index, &start) in walker.settle_all_in_plan(&starts).iter().enumerate() {
        match Movement::attempt(walker, slide, start, ends[index]) {
            Ok(end) => {
                free.push(index);
                spots.push(end);
            }
            Err(movement) => moves[index] = movement,
        }
    }
    walker.stand_all(&mut spots);
    for (&index, &end) in free.iter().zip(&spots) {
        moves[index] = Movement::complete(ends[index].1, end);
    }
}

impl Asker<'_> {
    pub(super) fn move_along(self, from: Vec3, to: Vec3, walk: &Walk) -> Result<Movement> {
        let ends = (from.finite("the start")?, to.finite("the goal")?);
        self.walking(walk, |walker, tools| {
            let start = walker.settle_in_plan(from);
            Ok(match Movement::attempt(walker, &mut tools.slide, start, ends) {
                Ok(end) => Movement::complete(to, walker.spot_in(end.node, end.point)),
                Err(movement) => movement,
            })
        })
    }

    pub(super) fn moves_along(
        self,
        ends: &[(Vec3, Vec3)],
        walk: &Walk,
        moves: &mut Vec<Movement>,
        mut effort: Effort,
    ) -> Result<()> {
        for (item, (from, to)) in ends.iter().enumerate() {
            let checked = from.finite("the start").and(to.finite("the goal"));
            checked.map_err(|error| error.at(format_args!("item {item}")))?;
        }
        self.walking(walk, |_, _| Ok(()))?;
        effort.report(0, ends.len())?;
        moves.resize(ends.len(), Movement { status: Status::BadStart, position: None });
        let run = |asker: Asker, ends: &[(Vec3, Vec3)], moves: &mut [Movement]| {
            asker.walking(walk, |walker, tools| {
                for (ends, moves) in ends.chunks(FETCHED).zip(moves.chunks_mut(FETCHED)) {
                    move_batch(walker, &mut tools.slide, ends, moves);
                }
                Ok(())
            })
        };
        if !effort.is_parallel() {
            return run(self, ends, moves);
        }
        let (ground, chunks) =
            (self.ground, ends.par_chunks(CHUNK).zip(moves.par_chunks_mut(CHUNK)));
        chunks.try_for_each(|(ends, moves)| run(Asker::new(ground), ends, moves))
    }
}
