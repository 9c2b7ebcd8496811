//! Links that cost less than they span, under which distance is no longer a bound on cost.
//!
//! Crossing open ground in straight lines between them is still such a bound. A few rounds of
//! Dijkstra's method, back from the goal, give it for the links that matter most.

use glam::Vec2;

use crate::ground::Point;
use crate::path::Walker;
use crate::path::targets::{Aim, Targets};

/// The estimate looks at this many shortcuts, and bounds the rest by the last of those.
const AIMS: usize = 32;

/// Everything is in plan units, and positions are from the start.
struct Shortcut {
    entry: Vec2,
    exit: Vec2,
    cost: f32,
    /// A bound on the cost to the goal from its entry, by way of it.
    rest: f32,
    /// It helps only if `rest` is under this.
    on_foot: f32,
}

#[derive(Default)]
pub(in crate::path) struct Shortcuts {
    others: Vec<Shortcut>,
    aims: Vec<Aim>,
    /// No way to the goal by one of the others costs less, wherever it starts.
    cap: f32,
}

impl Shortcuts {
    /// A lower bound on the cost of any way from the start that a shortcut helps.
    pub fn weigh(&mut self, walker: &Walker, targets: &Targets) -> f32 {
        let units = |length: f32| walker.lattice.in_units(length.into()) as f32;
        // The ends are taken as given, and settling may move them by this much.
        let reach = units(walker.fitted_walk().settling().sideways);
        let apart = |a: Vec2, b: Vec2| (a.distance(b) - 2.0 * reach).max(0.0);
        let aim = |at: Vec2, rest: f32| Aim { at, reach: 0.0, then: rest - reach };
        let Self { others, aims, cap } = self;
        others.clear();
        aims.clear();
        for (_, link) in walker.ground.links.shortcuts.iter() {
            others.extend(link.ways(walker.view.links.means.flags).map(|ends| {
                let [entry, exit] =
                    ends.map(|end| targets.local(Point::nearest(walker.lattice.units(end))));
                let cost = units(link.cost().unwrap_or(0.0));
                let rest = cost + (targets.estimate(exit) - reach).max(0.0);
                Shortcut { entry, exit, cost, rest, on_foot: targets.estimate(entry) + reach }
            }));
        }
        *cap = loop {
            let helping = (0..others.len()).filter(|&at| others[at].rest < others[at].on_foot);
            let Some(best) = helping.min_by(|&a, &b| others[a].rest.total_cmp(&others[b].rest))
            else {
                break f32::INFINITY;
            };
            if aims.len() == AIMS {
                break others[best].rest;
            }
            let Shortcut { entry, rest, .. } = others.swap_remove(best);
            aims.push(aim(entry, rest));
            for other in others.iter_mut() {
                other.rest = other.rest.min(other.cost + apart(other.exit, entry) + rest);
            }
        };
        // One that is no help alone may still lead to one that is.
        let others = others.iter().filter(|_| !aims.is_empty());
        let others = others.map(|other| aim(other.entry, other.rest.min(other.cost + *cap)));
        let all = aims.iter().copied().chain(others);
        all.fold(f32::INFINITY, |least, aim| least.min(aim.estimate(Vec2::ZERO)))
    }

    /// Makes the estimate allow for the shortcuts that were last weighed.
    pub fn add_aims(&self, targets: &mut Targets) {
        targets.add_aims(&self.aims, self.cap);
    }
}
