//! Choosing a velocity among neighbours.
//!
//! Three rules work together. An agent never closes more than its half of the gap to another, which
//! standing still always satisfies, so nobody overlaps. Within that, it follows reciprocal velocity
//! obstacles (ORCA) as far as they can be met. And it gives way to a higher rank that it holds up.

use glam::Vec2;

use super::limits::{Choice, Limit};
use super::member::{Rank, Seen};
use crate::Vec3;
use crate::ground::scramble;
use crate::nearby::BoxId;

/// How far ahead collisions are avoided, in seconds.
pub(super) const HORIZON: f32 = 1.0;
/// Within this part of their radii, two agents are close enough for one to give way.
pub(super) const ELBOW_ROOM: f32 = 0.6;
/// How many of the nearest are steered round. All are kept clear of.
const STEERED: usize = 6;
/// Two who were put down deeper in each other than this part of their radii may move freely, or a
/// heap could never come apart.
const ENTANGLED: f32 = 0.25;
/// Seconds of getting nowhere after which an agent presses on toward lower ranks, and toward all.
const INSIST: [f32; 2] = [0.15, 0.8];

#[derive(Clone, Copy)]
struct Neighbour {
    row: u32,
    /// The direction to it, and how far its centre and its edge are, in world units.
    toward: Vec2,
    distance: f32,
    gap: f32,
}

/// What one agent has round it in this step.
#[derive(Default)]
pub(super) struct Surroundings {
    /// The nearest, in order.
    steered: Vec<Neighbour>,
    /// Those that it could touch, push or be pushed by.
    close: Vec<Neighbour>,
    /// How far it may go toward each that it could touch, in world units.
    clearances: Vec<Limit>,
    pub walls: Vec<Limit>,
    choice: Choice,
}

/// A direction for two agents on one spot, which is the opposite for the other.
#[cold]
fn parting(own: usize, other: usize) -> Vec2 {
    let bits = scramble((own.min(other) as u64) << 32 | own.max(other) as u64);
    let way = Vec2::new((bits as i16).into(), ((bits >> 16) as i16).into()) + 0.5;
    way.normalize() * if own < other { 1.0 } else { -1.0 }
}

impl Surroundings {
    /// `unit` is a plan unit and `reach` the agent's longest move, in world units.
    #[inline]
    pub fn gather(&mut self, all: &[Seen], own: usize, found: &[BoxId], unit: f32, reach: f32) {
        self.steered.clear();
        self.close.clear();
        self.clearances.clear();
        self.walls.clear();
        let me = &all[own];
        for row in found.iter().map(|id| id.index()).filter(|&row| row != own) {
            let other = &all[row];
            let offset = (other.point - me.point).real().as_vec2() * unit;
            let radii = me.radius + other.radius;
            let close = (ELBOW_ROOM * radii).max(2.0 * reach + 4.0 * unit);
            let furthest = self.steered.get(STEERED - 1).map_or(f32::INFINITY, |last| last.gap);
            let range = radii + close.max(furthest);
            if offset.length_squared() >= range * range || radii == 0.0 {
                continue;
            }
            let distance = offset.length();
            let gap = distance - radii;
            let (is_close, steers) = (gap < close, gap < furthest);
            let toward = if distance > 0.0 { offset * distance.recip() } else { parting(own, row) };
            let neighbour = Neighbour { row: row as u32, toward, distance, gap };
            if is_close {
                self.close.push(neighbour);
                let most = if other.fixed { gap } else { 0.5 * gap };
                if most < reach + 2.0 * unit && gap > -ENTANGLED * radii {
                    self.clearances.push(Limit { normal: toward, most });
                }
            }
            if steers {
                self.steered.truncate(STEERED - 1);
                self.steered.push(neighbour);
                for place in (1..self.steered.len()).rev() {
                    if self.steered[place - 1].gap <= gap {
                        break;
                    }
                    self.steered.swap(place - 1, place);
                }
            }
        }
    }

    /// How far the nearest is from its edge.
    pub fn least_gap(&self) -> f32 {
        self.steered.first().map_or(f32::INFINITY, |near| near.gap)
    }

    /// The direction away from all whom it overlaps, if there is one.
    pub fn way_clear(&self) -> Option<Vec2> {
        let depths = self.close.iter().map(|near| near.toward * near.gap.min(0.0));
        depths.sum::<Vec2>().try_normalize()
    }

    /// Whether it is up against someone who has arrived at the same goal.
    pub fn is_crowded_at(&self, all: &[Seen], me: &Seen, goal: Vec3) -> bool {
        self.close.iter().any(|near| {
            let other = &all[near.row as usize];
            let radii = me.radius + other.radius;
            near.gap < 0.5 * ELBOW_ROOM * radii
                && other.reached.is_some_and(|theirs| theirs.distance(goal) < radii)
        })
    }

    /// A wish, turned one way until it misses all who are close and will not move.
    pub fn skirt(&self, all: &[Seen], me: &Seen, wish: Vec2, turns_left: bool) -> Vec2 {
        let meets = |way: Vec2, near: &Neighbour| {
            let other = &all[near.row as usize];
            let miss = near.toward.perp_dot(way).abs() * near.distance;
            other.planted
                && near.toward.dot(way) > 0.0
                && miss < 1.05 * (me.radius + other.radius) * way.length()
        };
        // A sixteenth of a turn.
        let turn = Vec2::new(0.923_879_5, if turns_left { 0.382_683_4 } else { -0.382_683_4 });
        let mut ways = std::iter::successors(Some(wish), |&way| Some(turn.rotate(way))).take(16);
        let free = ways.find(|&way| !self.close.iter().any(|near| meets(way, near)));
        free.map_or(wish, |way| way.clamp_length_max(wish.length()))
    }

    /// The wish and the rank that it has once it has given way, and has left any overlap.
    #[inline]
    pub fn give_way(&self, all: &[Seen], me: &Seen, own: (Vec2, Rank), speed: f32) -> (Vec2, Rank) {
        let ((mut wish, mut rank), mut apart) = (own, Vec2::ZERO);
        for near in &self.close {
            let other = &all[near.row as usize];
            let radii = me.radius + other.radius;
            if near.gap < -0.01 * radii {
                apart -= near.toward * (0.25 - near.gap / radii);
            }
            let wedges = other.wedged > 0.0 && near.gap < 0.1 * radii && other.wish != Vec2::ZERO;
            let presses = near.gap < ELBOW_ROOM * radii && other.wish.dot(near.toward) < 0.0;
            let Some(lent) = other.rank.lent().filter(|&lent| lent < rank && (presses || wedges))
            else {
                continue;
            };
            let (heading, away) = (other.wish.normalize_or_zero(), -near.toward);
            let aside = heading.perp_dot(away);
            let in_lane = heading.dot(away) > 0.1 && aside.abs() * near.distance < radii;
            let held_up = other.falls_short_of(other.wish, 0.6);
            let side = heading.perp() * if aside < 0.0 { -0.8 } else { 0.8 };
            let leaving = own.0.dot(away) > 0.5 * speed;
            if wedges && heading.dot(away) > -0.6 {
                // Abreast between two walls there is no stepping aside, only going on ahead.
                (wish, rank) = ((2.0 * heading + away).normalize() * speed, lent);
            } else if in_lane && (held_up || me.rank.is_borrowed()) {
                (wish, rank) =
                    (if leaving { own.0 } else { (away + side).normalize() * speed }, lent);
            }
        }
        if apart != Vec2::ZERO {
            wish = (wish + apart * 2.0 * speed).clamp_length_max(speed);
            rank = if rank == Rank::LAST { Rank::SQUEEZED } else { rank };
        }
        (wish, rank)
    }

    /// The velocity to move at for `seconds`. `me` has its new wish and rank.
    #[inline]
    pub fn choose(&mut self, all: &[Seen], me: &Seen, speed: f32, pace: Pace) -> Vec2 {
        self.choice.begin(me.wish, speed);
        // Rounding the move may add up to this.
        let margin = 1.5 * pace.unit;
        let clearances = self.clearances.iter().map(|it| (it.normal, it.most - margin));
        for (normal, most) in clearances.chain(self.walls.iter().map(|it| (it.normal, it.most))) {
            if !self.choice.add(Limit { normal, most: most.max(0.0) / pace.seconds }) {
                return Vec2::ZERO;
            }
        }
        for near in &self.steered {
            let other = &all[near.row as usize];
            let pushes =
                other.rank.is_borrowed() || me.rank.is_borrowed() || pace.strain > INSIST[0];
            let ignored =
                (pushes && me.rank < other.rank && !other.fixed) || pace.strain > INSIST[1];
            if !ignored && near.gap > -0.01 * near.distance {
                self.choice.add(obstacle(me, other, near, pace.horizon));
            }
        }
        self.choice.velocity
    }

    /// The direction to someone whom a rounded move, in world units, would come too near.
    #[inline]
    pub fn grazed_by(&self, shift: Vec2, unit: f32) -> Option<Vec2> {
        let grazes = |it: &&Limit| shift.dot(it.normal) > (it.most + 1.5 * unit).max(0.0);
        self.clearances.iter().find(grazes).map(|it| it.normal)
    }
}

/// The scales of one agent's step.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub seconds: f32,
    pub horizon: f32,
    /// Seconds for which the agent has been getting nowhere.
    pub strain: f32,
    /// A plan unit in world units.
    pub unit: f32,
}

/// The velocities that do an agent's share of missing another for `horizon` seconds.
#[inline]
fn obstacle(me: &Seen, other: &Seen, near: &Neighbour, horizon: f32) -> Limit {
    let radius = (1.08 * (me.radius + other.radius)).min(0.97 * near.distance);
    let (offset, closing) = (near.toward * near.distance, me.velocity - other.velocity);
    // Slowing down never gets two past each other, so whoever is not going the same way is passed.
    let wished = me.wish - other.velocity;
    let passes = me.wish.dot(other.wish) <= 0.0
        && wished.dot(near.toward) * horizon > near.distance - radius
        && offset.perp_dot(wished).powi(2) < radius * radius * wished.length_squared();
    let from_cap = closing - offset / horizon;
    let along = from_cap.dot(near.toward) * near.distance;
    let (outward, depth) =
        if !passes && along < 0.0 && along * along > radius * radius * from_cap.length_squared() {
            let length = from_cap.length();
            (from_cap / length, radius / horizon - length)
        } else {
            // Both reckon the same side, and a tie goes the same way round for everyone.
            let drift = if passes { closing + me.wish - other.wish } else { closing };
            let left = near.toward.perp_dot(drift) > 0.05 * near.toward.dot(drift).abs();
            let sine = radius / near.distance;
            let across = near.toward.perp() * if left { 1.0 } else { -1.0 };
            let outward = across * (1.0 - sine * sine).sqrt() - near.toward * sine;
            (outward, -closing.dot(outward))
        };
    let share = if other.fixed || other.wish == Vec2::ZERO { 1.0 } else { 0.5 };
    Limit { normal: -outward, most: -(me.velocity.dot(outward) + share * depth) }
}
