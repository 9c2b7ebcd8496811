//! Keeps the regions of bodies that were not prepared, within a budget of memory.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::blocks::BlockCache;
use super::body::Fit;
use super::regions::Regions;

/// Entries per tile, which bounds what edits next door leave behind.
const ENTRIES: usize = 16;

/// The locks here guard a few pointer moves and are never held while deriving.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A body, and a digest of the versions of the floors that its regions were derived from.
pub(crate) type Key = (Fit, u64);

struct Entry {
    key: Key,
    regions: Arc<Regions>,
    usage: Arc<Usage>,
}

impl Drop for Entry {
    fn drop(&mut self) {
        self.usage.bytes.fetch_sub(self.regions.bytes(), Relaxed);
        self.usage.entries.fetch_sub(1, Relaxed);
    }
}

#[derive(Default)]
pub(crate) struct TileCache(Mutex<Vec<Entry>>);

impl TileCache {
    /// Keeps regions outside any budget, until the cache goes or fills up.
    pub fn hold(self: &Arc<Self>, key: Key, regions: &Arc<Regions>) {
        Budget::new(usize::MAX).keep(self, key, regions);
    }

    pub fn get(&self, key: Key) -> Option<Arc<Regions>> {
        lock(&self.0).iter().find(|entry| entry.key == key).map(|entry| entry.regions.clone())
    }
}

#[derive(Default)]
struct Usage {
    bytes: AtomicUsize,
    entries: AtomicUsize,
}

/// Shared by a world, its snapshots and its forks. The oldest entries go first.
pub(crate) struct Budget {
    pub limit: usize,
    pub blocks: BlockCache,
    usage: Arc<Usage>,
    queue: Mutex<VecDeque<(Weak<TileCache>, Key)>>,
}

impl Budget {
    pub fn new(limit: usize) -> Self {
        Self {
            limit,
            blocks: BlockCache::default(),
            usage: Arc::default(),
            queue: Mutex::default(),
        }
    }

    pub fn used(&self) -> usize {
        self.usage.bytes.load(Relaxed)
    }

    pub fn keep(&self, cache: &Arc<TileCache>, key: Key, regions: &Arc<Regions>) {
        {
            let mut entries = lock(&cache.0);
            if entries.iter().any(|entry| entry.key == key) {
                return;
            }
            if entries.len() == ENTRIES {
                entries.remove(0);
            }
            self.usage.bytes.fetch_add(regions.bytes(), Relaxed);
            self.usage.entries.fetch_add(1, Relaxed);
            entries.push(Entry { key, regions: regions.clone(), usage: self.usage.clone() });
        }
        let mut queue = lock(&self.queue);
        queue.push_back((Arc::downgrade(cache), key));
        while self.used() > self.limit {
            let Some((oldest, key)) = queue.pop_front() else { break };
            if let Some(cache) = oldest.upgrade() {
                lock(&cache.0).retain(|entry| entry.key != key);
            }
        }
        if queue.len() > 2 * self.usage.entries.load(Relaxed) + 64 {
            queue.retain(|(cache, key)| {
                cache.upgrade().is_some_and(|cache| cache.get(*key).is_some())
            });
        }
    }
}
