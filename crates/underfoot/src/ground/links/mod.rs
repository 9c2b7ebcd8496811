//! The links of one version of a world: those placed by hand, and a shelf of those derived so far.

mod link;
mod passage;
mod shelf;

use std::sync::Arc;

use rpds::RedBlackTreeMapSync;

pub use link::{Link, LinkId, LinkTag};
pub(crate) use passage::Passage;
pub use passage::SegmentKind;
pub(crate) use shelf::{Derived, IslandGraph, Join, Mover};

use super::{Body, Ground, next_serial};
use crate::Aabb;
use crate::geom::BoxTree;

/// A clone shares everything.
#[derive(Clone, Default)]
pub(crate) struct Links {
    by_id: RedBlackTreeMapSync<LinkId, Link>,
    /// Both ends of each link that is switched on.
    by_end: BoxTree<()>,
    /// Those that can beat a straight walk, in order of id.
    pub shortcuts: Arc<Vec<(LinkId, Link)>>,
    /// The bodies whose derived links are kept whole.
    pub prepared: Vec<(Mover, Body)>,
    shelf: shelf::Shared,
}

impl Links {
    pub fn get(&self, id: LinkId) -> Option<&Link> {
        self.by_id.get(&id)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (LinkId, &Link)> {
        self.by_id.iter().map(|(&id, link)| (id, link))
    }

    #[inline]
    pub fn any_enabled(&self) -> bool {
        !self.by_end.is_empty()
    }

    /// The links that are switched on and have an end in a box, in order of id.
    pub fn ending_in(&self, area: Aabb) -> Vec<(LinkId, &Link)> {
        let mut ids = Vec::new();
        self.by_end.touching(area, |id, _| ids.push(LinkId::from_bits(id)));
        ids.sort_unstable();
        ids.dedup();
        ids.into_iter().map(|id| (id, &self.by_id[&id])).collect()
    }

    pub(super) fn unprepared(&self) -> Self {
        Self { prepared: Vec::new(), shelf: shelf::Shared::default(), ..self.clone() }
    }

    /// Whether no link was added, removed or switched between two versions.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.by_id.ptr_eq(&other.by_id)
    }
}

impl Ground {
    /// Puts a link under an id in place of any that was there, or takes that away.
    pub fn set_link(&mut self, id: LinkId, link: Option<Link>) {
        let links = &mut self.links;
        for end in links.get(id).map(Link::ends).into_iter().flatten() {
            links.by_end.remove(Aabb::new(end, end), id.to_bits());
        }
        let place = links.shortcuts.partition_point(|(own, _)| *own < id);
        if links.shortcuts.get(place).is_some_and(|(own, _)| *own == id) {
            Arc::make_mut(&mut links.shortcuts).remove(place);
        }
        links.by_id.remove_mut(&id);
        if let Some(link) = link {
            links.by_id.insert_mut(id, link);
            for end in link.ends().into_iter().filter(|_| link.is_enabled()) {
                links.by_end.insert(Aabb::new(end, end), id.to_bits(), ());
            }
            if link.is_shortcut() {
                Arc::make_mut(&mut links.shortcuts).insert(place, (id, link));
            }
        }
        self.serial = next_serial();
    }
}
