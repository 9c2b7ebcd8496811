//! A persistent tree of boxes.
//!
//! It is a binary radix tree over a code made of each box's place and size. Its shape therefore
//! depends on what it holds and never on the order of edits, and it needs no rebalancing.

use std::sync::Arc;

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
    node: Arc<Node<T>>,
}

#[derive(Debug)]
enum Node<T> {
    Leaf {
        code: Code,
        value: T,
    },
    /// All codes beneath share their first `depth` bits with `code`; the next bit picks the side.
    Fork {
        code: Code,
        depth: u32,
        sides: [Branch<T>; 2],
    },
}

/// The 192 bits that lead to an entry, highest first.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Code {
    place: u128,
    key: u64,
}

impl Code {
    const BITS: u32 = u128::BITS + u64::BITS;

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

    fn shared_bits(self, other: Self) -> u32 {
        match self.place ^ other.place {
            0 => u128::BITS + (self.key ^ other.key).leading_zeros(),
            difference => difference.leading_zeros(),
        }
    }

    fn side(self, depth: u32) -> usize {
        match depth.checked_sub(u128::BITS) {
            None => (self.place << depth >> (u128::BITS - 1)) as usize,
            Some(depth) => (self.key << depth >> (u64::BITS - 1)) as usize,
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
        let root = |tree: &Self| tree.root.as_ref().map(|root| Arc::as_ptr(&root.node));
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
        let leaf = Branch { bounds, node: Arc::new(Node::Leaf { code, value }) };
        self.root = Some(match &self.root {
            Some(root) => root.with(code, leaf),
            None => leaf,
        });
    }

    /// Removes the entry that was inserted with these bounds and this key, if there is one.
    pub(crate) fn remove(&mut self, bounds: Aabb, key: u64) {
        self.root = self.root.as_ref().and_then(|root| root.without(Code::new(bounds, key)));
    }

    /// Visits every entry whose box shares a point with `area`.
    pub(crate) fn touching<'a>(&'a self, area: Aabb, mut visit: impl FnMut(u64, &'a T)) {
        if let Some(root) = &self.root {
            root.touching(area, &mut visit);
        }
    }

    /// Visits entries along a line, nearest boxes first. `enter` says how far along a box begins
    /// (NaN for a miss), and `visit` returns how far along the search must still go.
    pub(crate) fn along<'a>(
        &'a self,
        mut reach: f64,
        enter: impl Fn(Aabb) -> f64,
        mut visit: impl FnMut(u64, &'a T) -> f64,
    ) {
        if let Some(root) = self.root.as_ref().filter(|root| enter(root.bounds) <= reach) {
            root.along(&mut reach, &enter, &mut visit);
        }
    }
}

impl<T: Clone> Branch<T> {
    /// A fork with `near` on the side that `code` leads to.
    fn fork(code: Code, depth: u32, near: Self, far: Self) -> Self {
        let bounds = near.bounds.union(far.bounds);
        let sides = if code.side(depth) == 0 { [near, far] } else { [far, near] };
        Self { bounds, node: Arc::new(Node::Fork { code, depth, sides }) }
    }

    fn with(&self, code: Code, leaf: Self) -> Self {
        let (Node::Leaf { code: own, .. } | Node::Fork { code: own, .. }) = &*self.node;
        let shared = own.shared_bits(code);
        match &*self.node {
            Node::Fork { depth, sides, .. } if shared >= *depth => {
                let side = code.side(*depth);
                Self::fork(code, *depth, sides[side].with(code, leaf), sides[1 - side].clone())
            }
            _ if shared == Code::BITS => leaf,
            _ => Self::fork(code, shared, leaf, self.clone()),
        }
    }

    fn without(&self, code: Code) -> Option<Self> {
        match &*self.node {
            Node::Leaf { code: own, .. } if *own == code => None,
            Node::Fork { code: own, depth, sides } if own.shared_bits(code) >= *depth => {
                let side = code.side(*depth);
                let far = sides[1 - side].clone();
                Some(match sides[side].without(code) {
                    Some(near) => Self::fork(code, *depth, near, far),
                    None => far,
                })
            }
            _ => Some(self.clone()),
        }
    }

    fn touching<'a>(&'a self, area: Aabb, visit: &mut impl FnMut(u64, &'a T)) {
        if self.bounds.touches(area) {
            match &*self.node {
                Node::Leaf { code, value } => visit(code.key, value),
                Node::Fork { sides, .. } => {
                    sides.iter().for_each(|side| side.touching(area, visit))
                }
            }
        }
    }

    fn along<'a>(
        &'a self,
        reach: &mut f64,
        enter: &impl Fn(Aabb) -> f64,
        visit: &mut impl FnMut(u64, &'a T) -> f64,
    ) {
        match &*self.node {
            Node::Leaf { code, value } => *reach = visit(code.key, value),
            Node::Fork { sides, .. } => {
                sides.iter().for_each(|side| prefetch_whole(&*side.node));
                let starts = [enter(sides[0].bounds), enter(sides[1].bounds)];
                let near = usize::from(starts[1] < starts[0]);
                for side in [near, 1 - near] {
                    if starts[side] <= *reach {
                        sides[side].along(reach, enter, visit);
                    }
                }
            }
        }
    }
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
            }
        }
    }

    #[test]
    fn rows_and_heaps_stay_shallow() {
        fn depth(branch: &Branch<()>) -> u32 {
            match &*branch.node {
                Node::Leaf { .. } => 0,
                Node::Fork { sides, .. } => 1 + depth(&sides[0]).max(depth(&sides[1])),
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
