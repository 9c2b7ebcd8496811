//! Who sees whom, for many watchers at once.

use super::cone::Cone;
use super::index::Nearby;
use super::store::{BoxId, wide};
use crate::error::{Result, ensure};
use crate::prop::Filter;
use crate::{Effort, Layers, Space, Vec3};

/// An eye, and what it looks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Watcher {
    cone: Cone,
    layers: Layers,
    own_box: Option<BoxId>,
    aim: f32,
}

impl Watcher {
    /// A watcher that looks at the centre of each box in its cone, on any layer.
    pub fn new(cone: Cone) -> Self {
        Self { cone, layers: Layers::ALL, own_box: None, aim: 0.5 }
    }

    /// Looks only for boxes on one of these layers.
    #[must_use]
    pub fn looking_for(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Leaves out the watcher's own box. An id that is not in the index does no harm.
    #[must_use]
    pub fn with_own_box(self, id: BoxId) -> Self {
        Self { own_box: Some(id), ..self }
    }

    /// Looks this far up each box, from 0 at its bottom to 1 at its top. About 0.9 sees a head
    /// over a low wall.
    #[must_use]
    pub fn aiming_at(self, height: f32) -> Self {
        Self { aim: height, ..self }
    }
}

impl Nearby {
    /// Replaces `seen` with a list for each watcher, reusing their memory: the boxes that are in its
    /// cone and in its sight, in order of id.
    ///
    /// A box is in sight if nothing in `space` that `filter` lets count lies between the eye and the
    /// point aimed at. Boxes do not hide each other. An unusable watcher leaves `seen` as it was.
    ///
    /// # Errors
    /// A watcher's cone or aim is out of its range, a line depends on a sector that is not loaded,
    /// or it was cancelled.
    pub fn perceive(
        &self,
        space: &impl Space,
        watchers: &[Watcher],
        filter: &Filter,
        seen: &mut Vec<Vec<BoxId>>,
        effort: Effort,
    ) -> Result<()> {
        for (item, watcher) in watchers.iter().enumerate() {
            let aim = watcher.aim;
            watcher.cone.check().map_err(|error| error.at(format_args!("item {item}")))?;
            ensure!(
                (0.0..=1.0).contains(&aim),
                InvalidInput,
                "item {item}: the height to aim at is {aim}, but must be from 0 to 1"
            );
        }
        space.asker().batch(watchers, seen, effort, |asker, watcher, seen| {
            self.in_cone(watcher.cone, watcher.layers, seen)?;
            let mut kept = 0;
            for place in 0..seen.len() {
                let id = seen[place];
                let [min, max] = wide(self.store.boxes[id.index()]);
                let part = Vec3::new(0.5, watcher.aim, 0.5).wide();
                let (eye, target) = (watcher.cone.eye(), Vec3::narrow(min + (max - min) * part));
                if Some(id) != watcher.own_box && asker.ground.line_of_sight(eye, target, filter)? {
                    seen[kept] = id;
                    kept += 1;
                }
            }
            seen.truncate(kept);
            Ok(())
        })
    }
}
