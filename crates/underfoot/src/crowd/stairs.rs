//! Steps up and down. Agents mind only those whose heights overlap their own, and a step changes
//! who that is. So one that ends inside someone is taken back, and the two mind each other for a while.

use super::Crowd;
use super::crossing::room;
use super::member::{Footing, Member};
use crate::error::Result;
use crate::ground::{Lattice, Point};
use crate::path::{Spot, Walker};
use crate::{Aabb, Layers, Vec3};

/// A move that rises or falls by more than this part of the body's height is a step.
const LEAST_RISE: f32 = 1.0 / 16.0;
/// Seconds for which an agent minds those a step above or below, once it has had to take one back.
const WARY: f32 = 2.0;
/// After so many seconds of getting nowhere, an agent may step through another's edge to leave it.
const TRAPPED: f32 = 2.0;

/// Where an agent stood before a step.
#[derive(Clone, Copy)]
pub(super) struct Tread {
    footing: Option<Footing>,
    point: Point,
    at: Vec3,
}

/// The rise of a step that was taken back, and for how many more seconds that matters.
#[derive(Clone, Copy, Default)]
pub(super) struct Wariness {
    rise: f32,
    seconds: f32,
}

impl Wariness {
    #[inline]
    pub fn lasts(self) -> bool {
        self.seconds > 0.0
    }

    /// Lets time pass, and returns the rise if it still matters.
    #[inline]
    pub fn pass(&mut self, seconds: f32) -> Option<f32> {
        self.lasts().then(|| {
            self.seconds -= seconds;
            self.rise
        })
    }
}

impl Member {
    /// Stands at the end of a move, and remembers its start if it was a step.
    #[inline]
    pub fn move_to(&mut self, walker: &Walker, spot: &Spot) {
        if (spot.at.y - self.at.y).abs() > LEAST_RISE * walker.fit.height {
            self.stepped_from = Some(self.former_tread());
        }
        self.stand(walker, spot);
    }

    fn former_tread(&self) -> Tread {
        let own = Tread { footing: self.footing, point: self.seen.point, at: self.at };
        self.stepped_from.unwrap_or(own)
    }

    fn take_back_step(&mut self) {
        let Tread { footing, point, at } = self.former_tread();
        self.wariness = Wariness { rise: self.at.y - at.y, seconds: WARY };
        (self.footing, self.seen.point, self.at) = (footing, point, at);
        (self.seen.velocity, self.route.strayed) = (glam::Vec2::ZERO, true);
    }
}

/// Whether two bodies, each given by its feet and its height, have any height in common.
fn are_level(bodies: [(Vec3, f32); 2]) -> bool {
    let [a, b] = bodies.map(|(at, height)| room(at, 0.0, height));
    a.min.y <= b.max.y && b.min.y <= a.max.y
}

impl Crowd {
    /// Takes back those of the steps in `on_stairs` that ended inside someone.
    pub(super) fn check_stairs(&mut self, lattice: &Lattice) -> Result<()> {
        let rises = self.on_stairs.iter().map(|&(row, _)| {
            let (member, _) = self.in_row(row);
            (member.at.y - member.former_tread().at.y).abs()
        });
        // The index has everyone at the height that they had before.
        let rise = Vec3::new(0.0, rises.fold(0.0, f32::max), 0.0);
        for place in 0..self.on_stairs.len() {
            let row = self.on_stairs[place].0;
            let (member, height) = self.in_row(row);
            let near = room(member.at, member.seen.radius, height);
            let near = Aabb::new(near.min - rise, near.max + rise);
            self.index.in_box(near, Layers::ALL, &mut self.found)?;
            let mut others = self.found.iter().map(|id| id.index()).filter(|&other| other != row);
            self.on_stairs[place].1 = others.any(|other| self.steps_into(row, other, lattice));
        }
        for (row, is_refused) in self.on_stairs.drain(..) {
            let (group, place) = self.places[row];
            let member = &mut self.groups[group].members[place];
            if is_refused {
                member.take_back_step();
            }
            member.stepped_from = None;
        }
        Ok(())
    }

    /// An agent and its body's height.
    fn in_row(&self, row: usize) -> (&Member, f32) {
        let (group, place) = self.places[row];
        (&self.groups[group].members[place], self.groups[group].walk.body().height())
    }

    /// Whether a step ended inside one who was above or below, whether or not that one goes back.
    fn steps_into(&self, own: usize, other: usize, lattice: &Lattice) -> bool {
        let [(own, height), (other, theirs)] = [own, other].map(|row| self.in_row(row));
        let (from, their_from) = (own.former_tread(), other.former_tread());
        if are_level([(from.at, height), (their_from.at, theirs)]) {
            return false;
        }
        // Neighbours that touch are this near too, by rounding.
        let least = lattice.in_units((own.seen.radius + other.seen.radius).into()) - 3.0;
        let is_trapped = own.wariness.lasts() && own.progress.stalled > TRAPPED;
        let is_inside = |(point, at): (Point, Vec3)| {
            let distance = own.seen.point.distance(point);
            let escapes = is_trapped && distance >= from.point.distance(point);
            distance < least && !escapes && are_level([(own.at, height), (at, theirs)])
        };
        is_inside((their_from.point, their_from.at)) || is_inside((other.seen.point, other.at))
    }
}
