//! A persistent tree of boxes.
//!
//! It is a radix tree over a code made of each box's place and size. Its shape therefore
//! depends on what it holds and never on the order of edits, and it needs no rebalancing.

use std::sync::Arc;

use glam::Vec3A;

use super::{Aabb, prefetch_whole};

/// Boxes with values. A clone shares everything; an edit copies one path from the root.
#[derive(Clone, Debug)]
pub(crate) struct BoxTree<T> {
    root: Option<Branch<T>>,
}

/// A subtree. Its bounds lie outside the `Arc`, so that a miss follows no pointer.
#[derive(Clone, Debug)]
struct Branch<T> {
    bounds: Aabb,
    /// How many digits all codes beneath share.
    depth: u8,
    /// The digit that leads here from its parent.
    digit: u8,
    node: Node<T>,
}

#[derive(Clone, Debug)]
enum Node<T> {
    Leaf(Arc<(Code, T)>),
    /// Two or more, in order of digit.
    Fork(Arc<[Branch<T>]>),
}

/// The 48 digits of four bits that lead to an entry, highest first.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Code {
    place: u128,
    key: u64,
}

impl Code {
    const DIGITS: u8 = 48;

    /// A Morton code of the centre, with a fourth bit per level that says whether the box outgrows
    /// the level. That bit parts a large box from the small ones whose bounds it would spoil.
    fn new(bounds: Aabb, key: u64) -> Self {
        const STEPS_PER_UNIT: f64 = 256.0;
        // A third of the way along every level, so that flat worlds are not cut at height zero.
        const ORIGIN: f64 = 0x5555_5555 as f64;
        let (min, max) = (bounds.min.wide(), bounds.max.wide());
        let centre = ((min + max) * (STEPS_PER_UNIT / 2.0) + ORIGIN).as_uvec3();
        let size = ((max - min).max_element() * STEPS_PER_UNIT) as u32;
        let place = (0..32).rev().fold(0, |place, level| {
            let bit = |steps: u32| steps >> level & 1;
            let outgrows = u32::from(size >> level > 1);
            let digit = outgrows << 3 | bit(centre.x) << 2 | bit(centre.z) << 1 | bit(centre.y);
            place << 4 | u128::from(digit)
        });
        Self { place, key }
    }

    fn shared_digits(self, other: Self) -> u8 {
        let bits = match self.place ^ other.place {
            0 => u128::BITS + (self.key ^ other.key).leading_zeros(),
            difference => difference.leading_zeros(),
        };
        (bits / 4) as u8
    }

    fn digit(self, depth: u8) -> u8 {
        match depth.checked_sub(32) {
            None => (self.place << (4 * depth) >> (u128::BITS - 4)) as u8,
            Some(depth) => (self.key << (4 * depth) >> (u64::BITS - 4)) as u8,
        }
    }
}

impl<T> Default for BoxTree<T> {
    fn default() -> Self {
        Self { root: None }
    }
}

impl<T: Clone> BoxTree<T> {
    /// True for a clone of it that neither has edited, and never for a tree that differs.
    pub(crate) fn is(&self, other: &Self) -> bool {
        let root = |tree: &Self| tree.root.as_ref().map(Branch::address);
        root(self) == root(other)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.root.is_none()
    }

    /// The box round everything in the tree.
    pub(crate) fn bounds(&self) -> Option<Aabb> {
        self.root.as_ref().map(|root| root.bounds)
    }

    /// Adds an entry, replacing any with the same bounds and key.
    pub(crate) fn insert(&mut self, bounds: Aabb, key: u64, value: T) {
        let code = Code::new(bounds, key);
        let node = Node::Leaf(Arc::new((code, value)));
        let leaf = Branch { bounds, depth: Code::DIGITS, digit: 0, node };
        match &mut self.root {
            Some(root) => root.insert(leaf, code, root.likest(code)),
            None => self.root = Some(leaf),
        }
    }

    /// Removes the entry that was inserted with these bounds and this key, if there is one.
    pub(crate) fn remove(&mut self, bounds: Aabb, key: u64) {
        let code = Code::new(bounds, key);
        if self.root.as_ref().is_some_and(|root| root.likest(code) == code) {
            self.root = self.root.take().and_then(|root| root.without(code));
        }
    }

    /// Visits every entry whose box shares a point with `area`.
    pub(crate) fn touching<'a>(&'a self, area: Aabb, mut visit: impl FnMut(u64, &'a T)) {
        if let Some(root) = self.root.as_ref().filter(|root| root.bounds.touches(area)) {
            root.touching(corners(area), &mut visit);
        }
    }

    /// Visits entries along a line that keeps within `around`, nearest boxes first. `enter` says how
    /// far along a box begins (NaN for a miss), and `visit` returns how far the search must still go.
    pub(crate) fn along<'a>(
        &'a self,
        around: Aabb,
        mut reach: f64,
        enter: impl Fn(Aabb) -> f64,
        mut visit: impl FnMut(u64, &'a T) -> f64,
    ) {
        if let Some(root) = self.root.as_ref().filter(|root| enter(root.bounds) <= reach) {
            root.along(&corners(around), &mut reach, &enter, &mut visit);
        }
    }
}

#[inline]
fn corners(bounds: Aabb) -> [Vec3A; 2] {
    [Vec3A::from_array(bounds.min.to_array()), Vec3A::from_array(bounds.max.to_array())]
}

/// The set of the branches that touch a box.
#[inline]
fn touched<T>(branches: &[Branch<T>], [low, high]: [Vec3A; 2]) -> u32 {
    branches.iter().rev().fold(0, |set, branch| {
        let [min, max] = corners(branch.bounds);
        set << 1 | u32::from((min.cmple(high) & low.cmple(max)).all())
    })
}

impl<T: Clone> Branch<T> {
    fn address(&self) -> *const () {
        match &self.node {
            Node::Leaf(leaf) => Arc::as_ptr(leaf).cast(),
            Node::Fork(branches) => Arc::as_ptr(branches).cast(),
        }
    }

    /// A code beneath that shares as many leading digits with this one as any does.
    fn likest(&self, code: Code) -> Code {
        match &self.node {
            Node::Leaf(leaf) => leaf.0,
            Node::Fork(branches) => {
                branches[place_of(branches, code.digit(self.depth)).unwrap_or(0)].likest(code)
            }
        }
    }

    fn insert(&mut self, leaf: Self, code: Code, likest: Code) {
        let shared = code.shared_digits(likest);
        let led_by = |code: Code, branch| Self { digit: code.digit(shared), ..branch };
        match &mut self.node {
            Node::Leaf(_) if shared == Code::DIGITS => {
                *self = Self { digit: self.digit, ..leaf };
                return;
            }
            Node::Fork(branches) if shared >= self.depth => {
                match place_of(branches, code.digit(self.depth)) {
                    Ok(place) => Arc::make_mut(branches)[place].insert(leaf, code, likest),
                    Err(place) => {
                        let (before, after) = branches.split_at(place);
                        let grown = before.iter().cloned().chain([led_by(code, leaf)]);
                        *branches = grown.chain(after.iter().cloned()).collect();
                    }
                }
            }
            _ => {
                let mut pair = [led_by(likest, self.clone()), led_by(code, leaf)];
                pair.sort_by_key(|branch| branch.digit);
                (self.depth, self.node) = (shared, Node::Fork(pair.into()));
            }
        }
        if let Node::Fork(branches) = &self.node {
            self.bounds = bounds_of(branches);
        }
    }

    /// The code must be beneath.
    fn without(self, code: Code) -> Option<Self> {
        let Node::Fork(branches) = &self.node else { return None };
        let kept = |branch: &Self| match branch.digit == code.digit(self.depth) {
            true => branch.clone().without(code),
            false => Some(branch.clone()),
        };
        let left: Arc<[Self]> = branches.iter().filter_map(kept).collect();
        Some(match &*left {
            [only] => Self { digit: self.digit, ..only.clone() },
            _ => Self { bounds: bounds_of(&left), node: Node::Fork(left), ..self },
        })
    }

    fn touching<'a>(&'a self, area: [Vec3A; 2], visit: &mut impl FnMut(u64, &'a T)) {
        match &self.node {
            Node::Leaf(leaf) => visit(leaf.0.key, &leaf.1),
            Node::Fork(branches) => {
                let mut set = touched(branches, area);
                while set != 0 {
                    branches[set.trailing_zeros() as usize].touching(area, visit);
                    set &= set - 1;
                }
            }
        }
    }

    fn along<'a>(
        &'a self,
        around: &[Vec3A; 2],
        reach: &mut f64,
        enter: &impl Fn(Aabb) -> f64,
        visit: &mut impl FnMut(u64, &'a T) -> f64,
    ) {
        let mut here = self;
        let (branches, mut set) = loop {
            let branches = match &here.node {
                Node::Leaf(leaf) => return *reach = visit(leaf.0.key, &leaf.1),
                Node::Fork(branches) => branches,
            };
            match touched(branches, *around) {
                0 => return,
                // A short line mostly has one way down, and its box alone shows which.
                set if set.is_power_of_two()
                    && branches[set.trailing_zeros() as usize].depth < Code::DIGITS =>
                {
                    here = &branches[set.trailing_zeros() as usize];
                }
                set => break (branches, set),
            }
        };
        let (mut met, mut count) = ([(0.0, here); 16], 0);
        while set != 0 {
            let branch = &branches[set.trailing_zeros() as usize];
            set &= set - 1;
            let start = enter(branch.bounds);
            if start <= *reach {
                match &branch.node {
                    Node::Leaf(leaf) => prefetch_whole(&**leaf),
                    Node::Fork(branches) => prefetch_whole(&**branches),
                }
                let mut place = count;
                while place > 0 && met[place - 1].0 > start {
                    met[place] = met[place - 1];
                    place -= 1;
                }
                (met[place], count) = ((start, branch), count + 1);
            }
        }
        for &(start, branch) in &met[..count] {
            if start <= *reach {
                branch.along(around, reach, enter, visit);
            }
        }
    }
}

fn place_of<T>(branches: &[Branch<T>], digit: u8) -> Result<usize, usize> {
    branches.binary_search_by_key(&digit, |branch| branch.digit)
}

fn bounds_of<T>(branches: &[Branch<T>]) -> Aabb {
    branches[1..].iter().fold(branches[0].bounds, |bounds, branch| bounds.union(branch.bounds))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Vec3;

    fn random_box(rng: &mut fastrand::Rng) -> Aabb {
        let spread = [0.0, 4.0, 100.0, 1e8][rng.usize(..4)];
        let size = [0.0, 1.0, 50.0][rng.usize(..3)];
        let min = Vec3::from([(); 3].map(|()| (rng.f32() - 0.5) * spread));
        Aabb::new(min, min + [(); 3].map(|()| rng.f32() * size).into())
    }

    fn keys(tree: &BoxTree<u64>, area: Aabb) -> Vec<u64> {
        let mut found = Vec::new();
        tree.touching(area, |key, &value| {
            assert_eq!(value, !key);
            found.push(key);
        });
        found
    }

    #[test]
    fn every_version_matches_a_list_and_a_fresh_tree() {
        for seed in 0..30 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let (mut tree, mut list) = (BoxTree::default(), Vec::new());
            let mut versions = Vec::new();
            for key in 0..200 {
                if rng.u8(..3) == 0 && !list.is_empty() {
                    let (key, bounds) = list.remove(rng.usize(..list.len()));
                    tree.remove(bounds, key);
                    tree.remove(bounds, key);
                } else {
                    let bounds = random_box(&mut rng);
                    list.push((key, bounds));
                    tree.insert(bounds, key, key);
                    tree.insert(bounds, key, !key);
                }
                versions.push((tree.clone(), list.clone()));
            }
            for (tree, list) in versions.iter().step_by(7) {
                let area = random_box(&mut rng);
                let mut fresh = BoxTree::default();
                list.iter().rev().for_each(|&(key, bounds)| fresh.insert(bounds, key, !key));
                let mut found = keys(tree, area);
                assert_eq!(found, keys(&fresh, area), "seed {seed}");
                found.sort_unstable();
                let touching = list.iter().filter(|(_, bounds)| bounds.touches(area));
                assert_eq!(found, touching.map(|entry| entry.0).collect::<Vec<_>>(), "seed {seed}");
                assert_eq!(tree.is_empty(), list.is_empty());

                // A search along X, with nothing to stop it, meets what its box does.
                let enter = |it: Aabb| if it.touches(area) { it.min.x.into() } else { f64::NAN };
                let mut met = Vec::new();
                tree.along(area, f64::INFINITY, enter, |key, _| {
                    met.push(key);
                    f64::INFINITY
                });
                met.sort_unstable();
                assert_eq!(met, found, "seed {seed}");
            }
        }
    }

    #[test]
    fn rows_and_heaps_stay_shallow() {
        fn depth(branch: &Branch<()>) -> u32 {
            match &branch.node {
                Node::Leaf(_) => 0,
                Node::Fork(branches) => 1 + branches.iter().map(depth).max().unwrap(),
            }
        }
        for spacing in [0.0, 1.5] {
            let mut tree = BoxTree::default();
            for key in 0..4096 {
                let x = key as f32 * spacing;
                tree.insert(Aabb::new([x, 0.0, 0.0], [x + 1.0, 1.0, 1.0]), key, ());
            }
            assert!(depth(&tree.root.unwrap()) <= 16);
        }
    }
}
