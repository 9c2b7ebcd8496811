//! The props of one version of a world, by id, by name and by place.

use std::fmt;
use std::sync::Arc;

use rpds::{RedBlackTreeMapSync, RedBlackTreeSetSync};

use super::Prop;
use super::facets::Instance;
use crate::geom::BoxTree;

/// A prop in a world. The ids of committed edits are never reused. They fit in 53 bits, so a
/// script's number holds one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PropId(u64);

impl PropId {
    /// The id as a number.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The id with this number. A world refuses one that it did not hand out.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

impl fmt::Display for PropId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A clone shares everything, and an edit copies a logarithmic part.
#[derive(Clone, Debug, Default)]
pub(crate) struct Props {
    by_id: RedBlackTreeMapSync<PropId, Arc<Prop>>,
    by_name: RedBlackTreeMapSync<Arc<str>, RedBlackTreeSetSync<PropId>>,
    pub(super) by_place: BoxTree<Instance>,
}

impl Props {
    /// Adds a prop that passed [`Prop::validate`], replacing any with the same id.
    pub(crate) fn insert(&mut self, id: PropId, prop: Arc<Prop>) {
        self.remove(id);
        if let Some(name) = prop.shared_name() {
            let ids = self.by_name.get(name).cloned().unwrap_or_default();
            self.by_name.insert_mut(name.clone(), ids.insert(id));
        }
        if let Some(bounds) = prop.bounds() {
            self.by_place.insert(bounds, id.0, Instance::new(prop.clone()));
        }
        self.by_id.insert_mut(id, prop);
    }

    pub(crate) fn remove(&mut self, id: PropId) -> Option<Arc<Prop>> {
        let prop = self.get(id)?.clone();
        self.by_id.remove_mut(&id);
        if let Some(bounds) = prop.bounds() {
            self.by_place.remove(bounds, id.0);
        }
        if let Some(name) = prop.shared_name() {
            let ids = self.by_name[name].remove(&id);
            if ids.is_empty() {
                self.by_name.remove_mut(name);
            } else {
                self.by_name.insert_mut(name.clone(), ids);
            }
        }
        Some(prop)
    }

    pub(crate) fn get(&self, id: PropId) -> Option<&Arc<Prop>> {
        self.by_id.get(&id)
    }

    /// True for a clone that neither has edited, and never if their shapes or places differ.
    pub(crate) fn is(&self, other: &Self) -> bool {
        self.by_place.is(&other.by_place)
    }

    pub(crate) fn bounds(&self) -> Option<crate::Aabb> {
        self.by_place.bounds()
    }

    /// The lowest id with this name.
    pub(crate) fn named(&self, name: &str) -> Option<PropId> {
        self.by_name.get(name)?.first().copied()
    }

    /// In id order.
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (PropId, &Arc<Prop>)> {
        self.by_id.iter().map(|(&id, prop)| (id, prop))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Aabb;

    #[test]
    fn names_and_places_follow_edits_and_clones_do_not() {
        let named = |name: &str, x: f32| {
            Arc::new(Prop::cuboid(Aabb::new([x; 3], [x + 1.0; 3])).with_name(name))
        };
        let mut props = Props::default();
        props.insert(PropId(7), named("door", 0.0));
        props.insert(PropId(3), named("door", 5.0));
        let before = props.clone();

        props.insert(PropId(3), named("gate", 9.0));
        assert_eq!((props.named("door"), props.named("gate")), (Some(PropId(7)), Some(PropId(3))));
        assert!(props.remove(PropId(7)).is_some() && props.remove(PropId(7)).is_none());
        assert_eq!((props.named("door"), props.iter().len()), (None, 1));
        assert_eq!(props.by_place.bounds(), Some(Aabb::new([9.0; 3], [10.0; 3])));

        assert_eq!(before.named("door"), Some(PropId(3)));
        assert_eq!(before.iter().map(|(id, _)| id.0).collect::<Vec<_>>(), [3, 7]);
    }
}
