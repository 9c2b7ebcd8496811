//! Taking links. An agent claims its landing before it sets off, and others keep off that.

use super::member::Member;
use super::route::Corner;
use super::{Crowd, State};
use crate::error::Result;
use crate::ground::{Point, SegmentKind};
use crate::path::{Spot, Walker};
use crate::query::Asker;
use crate::{Aabb, Layers, LinkTag, Segment, Status, Vec3};

pub(super) struct Crossing {
    pub segment: Segment,
    /// Where its feet are, and how many of the course's bends are behind them.
    pub at: Vec3,
    bends: usize,
}

impl Member {
    /// Moves along its link, unless that is the game's to do.
    pub fn cross(&mut self, seconds: f32) {
        let Some(crossing) = &mut self.crossing else { return };
        let (kind, course) = (crossing.segment.kind(), crossing.segment.course());
        if self.stops_at_links && kind != SegmentKind::Walk {
            return;
        }
        let mut left = match kind {
            SegmentKind::Link { tag: LinkTag::Teleport, .. } => f32::INFINITY,
            _ => self.speed * seconds,
        };
        let straight = matches!(kind, SegmentKind::Link { .. } | SegmentKind::Walk);
        let points = [course[1], course[2], self.at];
        for &next in &points[if straight { 2 } else { crossing.bends }..] {
            let gap = crossing.at.distance(next);
            if gap > left {
                crossing.at = crossing.at + (next - crossing.at) * (left / gap);
                return;
            }
            (crossing.at, crossing.bends, left) = (next, crossing.bends + 1, left - gap);
        }
        self.land();
    }

    pub fn land(&mut self) {
        self.crossing = None;
        (self.closest, self.stalled) = (f32::INFINITY, 0.0);
        match self.footing.is_some() || self.unsettled {
            true => self.resume(),
            false => self.enter(State::Blocked, Status::BadStart),
        }
    }

    /// Where the game should draw it.
    pub fn position(&self) -> Vec3 {
        self.crossing.as_ref().map_or(self.at, |crossing| crossing.at)
    }
}

impl Crowd {
    /// Starts each agent that has come to a link across it, if it has somewhere to land.
    pub(super) fn start_crossings(&mut self, asker: Asker) -> Result<()> {
        let mut found = std::mem::take(&mut self.found);
        for waiting in 0..self.at_links.len() {
            let id = self.at_links[waiting];
            let (group, place) = self.places[id.index()];
            let group = &mut self.groups[group];
            let member = &mut group.members[place];
            let Some((segment, landing)) = member.route.link() else { continue };
            let (radius, height) = (member.seen.radius, group.walk.body().height());
            let (index, seen) = (&self.index, &self.seen);
            let claimed = asker.walking(&group.walk, |walker, _| {
                let unit = walker.lattice.unit();
                let spot = free_spot(walker, &landing, radius, |spot| {
                    let asked =
                        index.in_box(room(spot.at, radius, height), Layers::ALL, &mut found);
                    asked.is_ok()
                        && found.iter().filter(|&&other| other != id.0).all(|other| {
                            let other = &seen[other.index()];
                            other.point.distance(spot.point) * unit
                                >= f64::from(radius + other.radius)
                        })
                });
                let at = member.at;
                Ok(spot.map(|spot| member.stand(walker, &spot)).map(|()| at))
            })?;
            let Some(at) = claimed else { continue };
            member.crossing = Some(Crossing { segment, at, bends: 0 });
            member.route.pass_link();
            // A one-way exit of a grid is a link only to the search.
            if segment.kind() != SegmentKind::Walk {
                member.enter(State::AtLink, Status::Complete);
                self.events.extend(member.event.take());
            }
            self.seen[id.index()] = member.seen;
            self.index.update(id.0, room(member.at, radius, height))?;
        }
        self.found = found;
        self.at_links.clear();
        Ok(())
    }
}

/// The box of an agent, a little short so that storeys that just fit it do not touch.
#[inline]
pub(super) fn room(at: Vec3, radius: f32, height: f32) -> Aabb {
    let side = radius + 4.0 * f32::EPSILON * at.x.abs().max(at.z.abs());
    Aabb::new(
        at + Vec3::new(-side, 0.02 * height, -side),
        at + Vec3::new(side, 0.98 * height, side),
    )
}

/// A link's end, or if someone stands there, a place a short straight walk from it.
fn free_spot(
    walker: &mut Walker,
    landing: &Corner,
    radius: f32,
    mut is_free: impl FnMut(&Spot) -> bool,
) -> Option<Spot> {
    let end = walker.settle(landing.at)?;
    let ways = [
        [1., 0.],
        [0., 1.],
        [-1., 0.],
        [0., -1.],
        [0.7, 0.7],
        [-0.7, 0.7],
        [-0.7, -0.7],
        [0.7, -0.7],
    ];
    let apart = walker.lattice.in_units(radius.into());
    let mut shifts =
        [2.2, 4.4].into_iter().flat_map(|ring| ways.map(|way| way.map(|it| it * ring * apart)));
    Some(end).filter(&mut is_free).or_else(|| {
        shifts.find_map(|shift| {
            let (spot, _) =
                walker.walk_to(end.node, end.point, end.point + Point::nearest(shift))?;
            Some(spot).filter(&mut is_free)
        })
    })
}
