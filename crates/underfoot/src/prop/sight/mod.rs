//! Exact line of sight.
//!
//! Most lines pass well clear of everything or well through something, and one search says so. The
//! rest graze, and are clear if a thread can be drawn a hair's breadth from them.

mod thread;

use std::ops::ControlFlow;

use glam::DVec3;

use super::facets::{Facet, box_facets};
use super::filter::{Filter, Sieve, Stopping};
use super::line::{Line, Slabs, f32_step, hair};
use super::mesh::check_range;
use super::solids::{STOP, Solids};
use crate::error::Result;
use crate::geom::{Vec3, triangle_touches_box};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Misses,
    Grazes,
    Crosses,
}

/// How a sight line fares among one set of solids.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sight {
    Open,
    /// It touches something, so other solids that it is also clear of may seal it in.
    Grazing,
    Hidden,
}

/// Things that are looked through as one.
#[derive(Clone, Copy)]
pub(crate) struct Together<'a> {
    /// Each with what counts in it.
    pub solids: &'a [(&'a Solids, Sieve<'a>)],
    /// By their lowest and highest corners.
    pub boxes: &'a [(DVec3, DVec3)],
}

fn in_order(from: Vec3, to: Vec3) -> (Vec3, Vec3) {
    if from.to_array() <= to.to_array() { (from, to) } else { (to, from) }
}

impl Solids {
    /// Whether nothing hides one point from the other. Grazing is clear, solids that touch seal the
    /// gap, and an end up to an `f32` step inside a surface counts as on it.
    pub(crate) fn line_of_sight(&self, from: Vec3, to: Vec3, filter: &Filter) -> Result<bool> {
        Ok(self.sight(from, to, filter)? != Sight::Hidden)
    }

    pub(crate) fn sight(&self, from: Vec3, to: Vec3, filter: &Filter) -> Result<Sight> {
        check_range(from, "the eye")?;
        check_range(to, "the target")?;
        let ((from, to), sieve) = (in_order(from, to), filter.or(Stopping::Sight));
        if from == to {
            return Ok(if self.inside_for(from, sieve) { Sight::Hidden } else { Sight::Open });
        }
        let alone = Together { solids: &[(self, sieve)], boxes: &[] };
        Ok(match self.first_look(from, to, sieve) {
            Verdict::Misses if !self.enclose(from.wide(), sieve) => Sight::Open,
            Verdict::Grazes if alone.lets_graze(from, to) => Sight::Grazing,
            _ => Sight::Hidden,
        })
    }

    fn first_look(&self, from: Vec3, to: Vec3, sieve: Sieve) -> Verdict {
        let line = Line::new(from.wide(), to.wide() - from.wide());
        // More than the ends and the thread can stray from the line.
        let margin = 2.0 * f32_step(from).max(f32_step(to)).element_sum() + thread::slack(&line);
        let mut verdict = Verdict::Misses;
        let slabs = Slabs::new(line.origin, line.direction);
        self.voxels.boxes_along(from.wide(), to.wide(), margin, |min, max, kind| {
            if sieve.takes(kind.traits()) {
                let has_core = (max - min).min_element() > 2.0 * margin;
                let crosses = has_core && slabs.enter(min, max, -margin) <= 1.0;
                verdict = if crosses { Verdict::Crosses } else { Verdict::Grazes };
                // Where the margin is wider than a block, looking on would learn nothing.
                if crosses || max.x - min.x <= 2.0 * margin {
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        });
        if verdict != Verdict::Crosses {
            self.prop_facets(&line, margin, 1.0, sieve, |_, _, facet| {
                verdict = verdict.max(judge(&line, margin, &facet));
                if verdict == Verdict::Crosses { STOP } else { 1.0 }
            });
        }
        verdict
    }
}

impl Together<'_> {
    /// Whether a line that grazes them is clear.
    pub fn lets_graze(self, from: Vec3, to: Vec3) -> bool {
        let (from, to) = in_order(from, to);
        let ends = [self.onto_surface(from, to), self.onto_surface(to, from)];
        let is_outside = || !self.solids.iter().any(|&(it, sieve)| it.inside_for(from, sieve));
        thread::passes(self, ends).unwrap_or_else(is_outside)
    }

    fn all_facets(self, line: &Line, margin: f64, mut visit: impl FnMut(Facet)) {
        for &(solids, sieve) in self.solids {
            solids.all_facets(line, margin, sieve, &mut visit);
        }
        for &corners in self.boxes {
            let slabs = Slabs::new(line.origin, line.direction);
            box_facets(corners, &slabs, margin, 1.0, |triangle, corners| {
                visit(Facet { corners, part: 0, triangle });
                1.0
            });
        }
    }

    fn enclose(self, at: DVec3) -> bool {
        self.solids.iter().any(|&(solids, sieve)| solids.enclose(at, sieve))
            || self.boxes.iter().any(|&(min, max)| (min.cmple(at) & at.cmple(max)).all())
    }

    /// An end of a line, moved onto the surfaces that rounding to `f32` may have put it through.
    fn onto_surface(self, end: Vec3, other: Vec3) -> DVec3 {
        let (given, step) = (end.wide(), f32_step(end) + hair(end.wide()));
        let around = Line::new(given, DVec3::Y * step.y);
        let size = |shift: DVec3| ((shift / step).abs().max_element(), shift.to_array());
        let mut point = given;
        // Three times, for a corner.
        for _ in 0..3 {
            let mut shortest = DVec3::INFINITY;
            self.all_facets(&around, step.max_element(), |facet| {
                let Some(normal) = facet.normal().try_normalize() else { return };
                let height = |at: DVec3| normal.dot(at - facet.corners[0]);
                // The right side is the front, unless the other end is plainly behind.
                let from_behind = height(other.wide()) < -normal.abs().dot(f32_step(other));
                let depth = if from_behind { height(point) } else { -height(point) };
                // Each coordinate takes its share, so that a precise one hardly moves.
                let way = step * normal.signum();
                let shift = way * (-height(point) / normal.dot(way));
                if depth > hair(given) / 64.0
                    && size(shift) < size(shortest)
                    && triangle_touches_box(facet.corners, given, step)
                {
                    shortest = shift;
                }
            });
            if size(point + shortest - given).0 > 2.0 {
                break;
            }
            point += shortest;
        }
        point
    }
}

/// How the line from 0 to 1 meets a facet, where anything within `margin` grazes.
#[inline]
fn judge(line: &Line, margin: f64, facet: &Facet) -> Verdict {
    let [a, b, c] = facet.corners;
    let (a, b, c) = (a - line.origin, b - line.origin, c - line.origin);
    let normal = (b - a).cross(c - a);
    let (start, limit) = (-normal.dot(a), margin * normal.abs().element_sum());
    let end = start + normal.dot(line.direction);
    if start.min(end) > limit || start.max(end) < -limit || normal == DVec3::ZERO {
        return Verdict::Misses;
    }
    let (mut left, mut right) = (0, 0);
    for (from, to) in [(a, b), (b, c), (c, a)] {
        let across = line.direction.cross(to - from);
        let (side, limit) = (across.dot(from), margin * across.abs().element_sum());
        left += u8::from(side > limit);
        right += u8::from(side < -limit);
    }
    match (left, right) {
        (1.., 1..) => Verdict::Misses,
        (3, _) | (_, 3) if start.abs().min(end.abs()) > limit => Verdict::Crosses,
        _ => Verdict::Grazes,
    }
}
