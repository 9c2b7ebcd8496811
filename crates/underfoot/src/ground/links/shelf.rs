//! Keeps derived links from one version of the ground to the next, except where an edit came near.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rpds::RedBlackTreeMapSync;
use rustc_hash::FxHashMap;

use super::Passage;
use crate::geom::BoxTree;
use crate::ground::{Abilities, Fit, Ground, Label, Point, TileKey};
use crate::{Aabb, Vec3};

/// How many bodies' graphs of islands one version keeps.
const GRAPHS: usize = 32;

/// All of a body that its derived links depend on.
pub(crate) type Mover = (Fit, Abilities);

/// A drop, jump or climb from one slot's regions. Its far end is only a position, since an edit
/// too far away to change the link may still renumber the regions there.
#[derive(Clone, Copy)]
pub(crate) struct Derived {
    pub region: u32,
    pub point: Point,
    pub ends: [Vec3; 2],
    pub passage: Passage,
}

/// A derived link leads from one of a slot's own islands to one of this slot's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Join {
    pub from: u32,
    pub slot: TileKey,
    pub to: u32,
}

/// Which islands links lead to from each. Islands that no link touches are left out.
#[derive(Default)]
pub(crate) struct IslandGraph {
    pub numbers: FxHashMap<Label, u32>,
    /// Sorted pairs of numbers, and where those that lead from each number start.
    pub edges: Vec<[u32; 2]>,
    pub starts: Vec<u32>,
}

/// A list for each of some slots, with a box round all the ground that it was made from.
#[derive(Clone)]
pub(crate) struct Lists<T> {
    by_key: RedBlackTreeMapSync<TileKey, (Aabb, Arc<[T]>)>,
    by_place: BoxTree<TileKey>,
    bytes: usize,
}

fn tree_key([x, z]: TileKey) -> u64 {
    u64::from(x as u32) << 32 | u64::from(z as u32)
}

impl<T> Lists<T> {
    /// What an entry takes besides its items, roughly.
    const OVERHEAD: usize = 256;

    fn new() -> Self {
        Self { by_key: RedBlackTreeMapSync::default(), by_place: BoxTree::default(), bytes: 0 }
    }

    pub fn get(&self, key: TileKey) -> Option<&Arc<[T]>> {
        self.by_key.get(&key).map(|(_, list)| list)
    }

    pub fn keep(&mut self, key: TileKey, read: Aabb, list: Arc<[T]>) {
        if self.get(key).is_none() {
            self.bytes += Self::OVERHEAD + size_of_val(&*list);
            self.by_place.insert(read, tree_key(key), key);
            self.by_key.insert_mut(key, (read, list));
        }
    }

    fn forget(&mut self, touched: Aabb) {
        let mut keys = Vec::new();
        self.by_place.touching(touched, |_, &key| keys.push(key));
        for key in keys {
            let (read, list) = &self.by_key[&key];
            self.bytes -= Self::OVERHEAD + size_of_val(&**list);
            self.by_place.remove(*read, tree_key(key));
            self.by_key.remove_mut(&key);
        }
    }
}

#[derive(Clone)]
pub(crate) struct Kept {
    mover: Mover,
    pub links: Lists<Derived>,
    pub joins: Lists<Join>,
}

#[derive(Default)]
struct Shelf {
    /// The version of the ground that all of this is true for.
    serial: u64,
    /// Oldest first.
    kept: Vec<Kept>,
    /// By body and flags.
    graphs: Vec<((Mover, u32), Arc<IslandGraph>)>,
}

/// Its lock is never held while deriving.
#[derive(Clone, Default)]
pub(super) struct Shared(Arc<Mutex<Shelf>>);

impl Ground {
    /// `None` if a later version has taken the shelf over.
    fn shelf(&self) -> Option<MutexGuard<'_, Shelf>> {
        let mut shelf = self.links.shelf.0.lock().unwrap_or_else(PoisonError::into_inner);
        if shelf.serial < self.serial {
            *shelf = Shelf { serial: self.serial, ..Shelf::default() };
        }
        (shelf.serial == self.serial).then_some(shelf)
    }

    /// Works on what is kept for a body. Bodies that are not prepared share a quarter of the
    /// cache's budget, and the oldest go first.
    pub fn with_kept<T>(&self, mover: Mover, work: impl FnOnce(&mut Kept) -> T) -> Option<T> {
        let all = &mut self.shelf()?.kept;
        let place = all.iter().position(|kept| kept.mover == mover).unwrap_or_else(|| {
            all.push(Kept { mover, links: Lists::new(), joins: Lists::new() });
            all.len() - 1
        });
        let result = work(&mut all[place]);
        let counted = |kept: &Kept| match self.keeps_whole(kept.mover) {
            true => 0,
            false => size_of::<Kept>() + kept.links.bytes + kept.joins.bytes,
        };
        let mut bytes: usize = all.iter().map(counted).sum();
        all.retain(|kept| {
            let over = bytes > self.budget.limit / 4;
            bytes -= if over { counted(kept) } else { 0 };
            !over || counted(kept) == 0
        });
        Some(result)
    }

    pub fn keeps_whole(&self, mover: Mover) -> bool {
        self.links.prepared.iter().any(|(own, _)| *own == mover)
    }

    pub fn kept_graph(&self, key: (Mover, u32)) -> Option<Arc<IslandGraph>> {
        self.shelf()?.graphs.iter().find(|(own, _)| *own == key).map(|(_, graph)| graph.clone())
    }

    pub fn keep_graph(&self, key: (Mover, u32), graph: &Arc<IslandGraph>) {
        if let Some(mut shelf) = self.shelf() {
            shelf.graphs.insert(0, (key, graph.clone()));
            shelf.graphs.truncate(GRAPHS);
        }
    }

    /// Gives a new version a shelf of its own, for [`Self::inherit_links`] to fill.
    pub fn start_shelf(&mut self) {
        self.links.shelf = Shared::default();
    }

    /// Takes over what an earlier version derived, but for what the boxes touch.
    pub fn inherit_links(&self, before: &Self, touched: &[Aabb]) {
        let same = self.serial == before.serial;
        let copy = |shelf: MutexGuard<Shelf>| {
            (shelf.kept.clone(), if same { shelf.graphs.clone() } else { Vec::new() })
        };
        let Some((mut kept, graphs)) = before.shelf().map(copy) else { return };
        // A sheet is made anew by any edit, and one-way exits change where links are looked for.
        let is_sheet = |fit| self.sheet_key(fit).or(before.sheet_key(fit)).is_some();
        let exits = [self, before].map(|ground| ground.imported.has_one_way_exits());
        kept.retain(|kept| exits[0] == exits[1] && (touched.is_empty() || !is_sheet(kept.mover.0)));
        for kept in &mut kept {
            for &area in touched {
                kept.links.forget(area);
                kept.joins.forget(area);
            }
        }
        if let Some(mut shelf) = self.shelf() {
            (shelf.kept, shelf.graphs) = (kept, graphs);
        }
    }
}
