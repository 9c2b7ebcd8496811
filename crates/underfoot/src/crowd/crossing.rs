//! Taking links. An agent claims its landing before it sets off, and others keep off that.

use glam::{DVec2, DVec3};

use super::member::Member;
use super::progress::Progress;
use super::route::Corner;
use super::{Crowd, State};
use crate::error::Result;
use crate::ground::{Point, SegmentKind};
use crate::path::{Spot, Walker};
use crate::query::Asker;
use crate::{Aabb, Layers, LinkTag, Segment, Status, Vec3};

/// How far from a link's end an agent may land, in bodies' widths.
const MOST_RINGS: u32 = 24;

pub(super) struct Crossing {
    pub segment: Segment,
    /// Where its feet are, finely enough for any step to move them far from the origin.
    at: DVec3,
    /// How many of the course's points are behind them.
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
            SegmentKind::Link { tag: LinkTag::Teleport, .. } => f64::INFINITY,
            _ => f64::from(self.speed * seconds),
        };
        if matches!(kind, SegmentKind::Link { .. } | SegmentKind::Walk) {
            crossing.bends = crossing.bends.max(2);
        }
        for &next in &[course[1], course[2], course[3], self.at].map(Vec3::wide)[crossing.bends..] {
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
        self.progress = Progress::default();
        match self.footing.is_some() || self.unsettled {
            true => self.resume(),
            false => self.enter(State::Blocked, Status::BadStart),
        }
    }

    /// Where the game should draw it.
    pub fn position(&self) -> Vec3 {
        self.crossing.as_ref().map_or(self.at, |crossing| Vec3::narrow(crossing.at))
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
                let onward = member.route.after_link();
                let spot = free_spot(walker, &landing, onward, member.progress.stalled, |spot| {
                    index.in_box(room(spot.at, radius, height), Layers::ALL, &mut found).ok()?;
                    let others = found.iter().filter(|&&other| other != id.0);
                    let overlapped = others.map(|other| &seen[other.index()]).filter(|other| {
                        other.point.distance(spot.point) * unit < f64::from(radius + other.radius)
                    });
                    overlapped.map(|other| radius + other.radius).reduce(f32::max)
                });
                let at = member.at;
                Ok(spot.map(|spot| member.stand(walker, &spot)).map(|()| at))
            })?;
            let Some(at) = claimed else { continue };
            member.crossing = Some(Crossing { segment, at: at.wide(), bends: 0 });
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

/// A link's end, or if someone stands there, a place a straight walk from it. The longer an agent has
/// waited the further it looks, or two queues would keep each other's landings for ever.
/// `overlap` gives the distance to keep from whoever is in the way at a spot.
fn free_spot(
    walker: &mut Walker,
    landing: &Corner,
    onward: Option<Corner>,
    waited: f32,
    mut overlap: impl FnMut(&Spot) -> Option<f32>,
) -> Option<Spot> {
    let end = walker.settle(landing.at)?;
    let Some(apart) = overlap(&end) else { return Some(end) };
    let apart = 1.1 * walker.lattice.in_units(apart.into());
    let onward = onward.and_then(|corner| (corner.point - end.point).real().try_normalize());
    let eighth = DVec2::splat(std::f64::consts::FRAC_1_SQRT_2);
    let ways = std::iter::successors(onward.or(Some(DVec2::X)), |&way| Some(eighth.rotate(way)));
    let rings = 1..=(2 + (4.0 * waited) as u32).min(MOST_RINGS);
    let mut shifts =
        rings.flat_map(|ring| ways.clone().take(8).map(move |way| way * f64::from(ring) * apart));
    shifts.find_map(|shift| {
        let to = end.point + Point::nearest(shift.into());
        let (spot, _) = walker.walk_to(end.node, end.point, to)?;
        overlap(&spot).is_none().then_some(spot)
    })
}
