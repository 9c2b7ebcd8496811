//! Keeping agents true to the world as it changes.

use std::sync::Arc;

use super::member::Member;
use super::{Crowd, State};
use crate::error::Result;
use crate::ground::{AreaInfo, Ground};
use crate::path::Walker;
use crate::query::Asker;
use crate::{Status, Vec3};

/// Tells apart the versions of a world in which walking differs.
#[derive(Default)]
pub(super) struct Version {
    serial: u64,
    areas: Arc<Vec<AreaInfo>>,
}

impl Version {
    fn of(ground: &Ground) -> Self {
        Self { serial: ground.serial, areas: ground.areas.clone() }
    }
}

pub(super) fn walks_alike(a: &Ground, b: &Ground) -> bool {
    a.serial == b.serial && Arc::ptr_eq(&a.areas, &b.areas)
}

impl Member {
    /// Finds its footing where it stands, or just beside.
    fn settle(&mut self, walker: &mut Walker) {
        let (before, body) = (self.at, walker.walk.body());
        let aside = 2.0 * body.radius() + 0.5 * body.height();
        let spot = walker.settle(before).or_else(|| {
            let nearest: Vec3 = walker.nearest(before, aside)?;
            walker.settle(nearest)
        });
        let was_lost = self.footing.is_none() && !std::mem::take(&mut self.unsettled);
        (self.footing, self.unsettled) = (None, false);
        let Some(spot) = spot else {
            self.lose_route();
            if self.crossing.is_none() {
                self.enter(State::Blocked, walker.unsettled(before, Status::BadStart));
            }
            return;
        };
        self.stand(walker, &spot);
        self.route.doubtful = true;
        if was_lost {
            self.start_over();
        }
    }
}

impl Crowd {
    /// Settles the agents whose ground has changed, and has those whose route has plan again.
    pub(super) fn catch_up(&mut self, asker: Asker) -> Result<()> {
        let ground = asker.ground;
        let repriced = !Arc::ptr_eq(&self.version.areas, &ground.areas);
        let edited = repriced || self.version.serial != ground.serial;
        if !(std::mem::take(&mut self.any_unsettled) || edited) {
            return Ok(());
        }
        let tiles = &mut self.changed;
        for group in self.groups.iter_mut().filter(|group| !group.members.is_empty()) {
            asker.walking(&group.walk, |walker, _| {
                let known =
                    ground.changed_since(self.version.serial, walker.fit, tiles) && !repriced;
                for member in &mut group.members {
                    let kept =
                        member.footing.is_some_and(|it| tiles.binary_search(&it.tile).is_err());
                    if member.unsettled || (edited && !(known && kept)) {
                        member.settle(walker);
                    }
                    let route = &member.route;
                    if !edited || member.order.is_none() || member.state == State::Arrived {
                        continue;
                    } else if route.next().is_none() || !route.path.is_complete() {
                        // Any edit may have opened a way. One that is being planned is checked then.
                        member.wants_plan |= !member.queued && member.crossing.is_none();
                    }
                    if route.next().is_some()
                        && (!known || route.may_cross(walker.lattice, member.seen.point, tiles))
                    {
                        match walker.rates_along(&route.path) {
                            None => member.lose_route(),
                            rates => member.wants_plan |= rates != route.rates,
                        }
                    }
                }
                Ok(())
            })?;
        }
        self.version = Version::of(ground);
        Ok(())
    }
}
