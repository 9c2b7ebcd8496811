//! The leaves of a grid, in a persistent tree: clones share it, and a write copies one path.

use std::ops::ControlFlow;
use std::sync::Arc;

use glam::IVec3;
use smallvec::SmallVec;

use super::Block;
use super::brick::Brick;
use super::cell_box::CellBox;
use super::leaf::{LEAF_SHIFT, LEAF_SIDE, Leaf};
use super::mask::{Mask, offset, slot};

/// Added to a cell to find its path. Each octal digit of 4 puts cell zero in the middle of a
/// branch, so that a world around the origin needs no taller a tree than its size calls for.
pub(super) const BIAS: i32 = 0o444444 << LEAF_SHIFT;

/// 8 x 8 x 8 children, none of them empty.
#[derive(Clone, Debug)]
pub(super) struct Branch {
    /// Each child has `1 << shift` cells along a side.
    pub shift: i32,
    pub corner: IVec3,
    /// The tight box of the occupied cells.
    pub bounds: CellBox,
    pub present: Mask,
    pub children: Children,
}

#[derive(Clone, Debug)]
pub(super) enum Children {
    Leaves([Option<Arc<Leaf>>; 512]),
    Branches([Option<Arc<Branch>>; 512]),
}

impl Branch {
    /// An empty branch that holds the cell `at`.
    fn around(at: IVec3, shift: i32) -> Self {
        let children = if shift == LEAF_SHIFT {
            Children::Leaves([const { None }; 512])
        } else {
            Children::Branches([const { None }; 512])
        };
        let corner = ((at + BIAS) & (-8 << shift)) - BIAS;
        Self { shift, corner, bounds: CellBox::NOTHING, present: Mask::NONE, children }
    }

    #[inline(always)]
    pub fn place_of(&self, at: IVec3) -> usize {
        slot((at + BIAS) >> self.shift)
    }

    #[inline]
    pub fn child_corner(&self, place: usize) -> IVec3 {
        self.corner + (offset(place) << self.shift)
    }

    fn child_bounds(&self, place: usize) -> CellBox {
        match &self.children {
            Children::Leaves(leaves) => {
                leaves[place].as_ref().map(|leaf| leaf.bounds.moved(self.child_corner(place)))
            }
            Children::Branches(branches) => branches[place].as_ref().map(|branch| branch.bounds),
        }
        .unwrap_or(CellBox::NOTHING)
    }

    fn edit(&mut self, at: IVec3, change: impl FnOnce(&mut Option<Arc<Leaf>>)) {
        let (place, shift) = (self.place_of(at), self.shift);
        let before = self.child_bounds(place);
        match &mut self.children {
            Children::Leaves(leaves) => {
                change(&mut leaves[place]);
                leaves[place].take_if(|leaf| leaf.count == 0);
            }
            Children::Branches(branches) => {
                let child = &mut branches[place];
                Arc::make_mut(child.get_or_insert_with(|| Self::shared(at, shift - 3)))
                    .edit(at, change);
                child.take_if(|branch| branch.bounds.is_empty());
            }
        }
        let after = self.child_bounds(place);
        if after != before {
            self.child_moved(place, before, after);
        }
    }

    #[inline(never)]
    fn shared(at: IVec3, shift: i32) -> Arc<Self> {
        Arc::new(Self::around(at, shift))
    }

    fn child_moved(&mut self, place: usize, before: CellBox, after: CellBox) {
        self.present.set(place, !after.is_empty());
        let left_low = before.min.cmpeq(self.bounds.min) & after.min.cmpgt(before.min);
        let left_high = before.max.cmpeq(self.bounds.max) & after.max.cmplt(before.max);
        self.bounds = if (left_low | left_high).any() {
            let children = self.present.slots().map(|place| self.child_bounds(place));
            children.fold(CellBox::NOTHING, CellBox::union)
        } else {
            self.bounds.union(after)
        };
    }

    fn touched(&self, cells: CellBox) -> impl Iterator<Item = usize> + use<> {
        (self.present & Mask::of_children(cells, self.corner, self.shift)).slots()
    }

    fn leaf(&self, place: usize) -> Option<&Leaf> {
        let Children::Leaves(leaves) = &self.children else { return None };
        leaves[place].as_deref()
    }

    fn branch(&self, place: usize) -> Option<&Self> {
        let Children::Branches(branches) = &self.children else { return None };
        branches[place].as_deref()
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    /// It always holds cell zero, so the roots of two trees nest.
    pub root: Option<Arc<Branch>>,
    pub count: u64,
}

impl Tree {
    #[inline]
    pub fn bounds(&self) -> CellBox {
        self.root.as_ref().map_or(CellBox::NOTHING, |root| root.bounds)
    }

    #[inline]
    pub fn leaf(&self, at: IVec3) -> Option<&Leaf> {
        let mut branch = self.root.as_deref().filter(|root| root.bounds.contains(at))?;
        loop {
            let place = branch.place_of(at);
            match &branch.children {
                Children::Leaves(leaves) => return leaves[place].as_deref(),
                Children::Branches(branches) => branch = branches[place].as_deref()?,
            }
        }
    }

    /// The leaf whose space holds `at`, even if `at` is outside the bounds.
    #[inline]
    pub fn leaf_around(&self, at: IVec3) -> Option<&Leaf> {
        let part = CellBox::cube(at & -LEAF_SIDE, LEAF_SIDE).within(self.bounds());
        if part.is_empty() { None } else { self.leaf(part.min) }
    }

    #[inline]
    pub fn brick(&self, at: IVec3) -> Brick<'_> {
        self.leaf_around(at).map_or(Brick::EMPTY, |leaf| leaf.brick(slot(at >> 3)))
    }

    #[inline]
    pub fn get(&self, at: IVec3) -> Block {
        self.leaf(at).map_or(Block::EMPTY, |leaf| leaf.get(at))
    }

    /// The leaves that `cells` touch, with their corners.
    pub fn leaves_in(&self, cells: CellBox) -> impl Iterator<Item = (IVec3, &Leaf)> {
        let mut path = SmallVec::<[_; 6]>::new();
        path.extend(self.root.as_deref().map(|root| (root, root.touched(cells))));
        std::iter::from_fn(move || {
            loop {
                let (branch, places) = path.last_mut()?;
                let branch: &Branch = branch;
                let Some(place) = places.next() else {
                    path.pop();
                    continue;
                };
                if let Some(leaf) = branch.leaf(place) {
                    return Some((branch.child_corner(place), leaf));
                }
                path.extend(branch.branch(place).map(|child| (child, child.touched(cells))));
            }
        })
    }

    /// Visits the corner and contents of each brick that `cells` touch and that is not empty.
    pub fn for_bricks(&self, cells: CellBox, mut visit: impl FnMut(IVec3, Brick)) {
        for (corner, leaf) in self.leaves_in(cells) {
            leaf.bricks_in(cells, corner).for_each(|(corner, brick)| visit(corner, brick));
        }
    }

    /// Lets `change` alter, add or remove the leaf around `at`.
    pub fn edit(&mut self, at: IVec3, change: impl FnOnce(&mut Option<Arc<Leaf>>)) {
        let root = self.root.get_or_insert_with(|| Branch::shared(IVec3::ZERO, LEAF_SHIFT));
        while !CellBox::cube(root.corner, 8 << root.shift).contains(at) {
            raise(root);
        }
        let count = |leaf: &Option<Arc<Leaf>>| leaf.as_ref().map_or(0, |leaf| leaf.count.into());
        Arc::make_mut(root).edit(at, |leaf| {
            self.count -= count(leaf);
            change(leaf);
            self.count += count(leaf);
        });
        self.root.take_if(|root| root.bounds.is_empty());
    }

    /// Lets `change` alter the leaf around `at`, which is made or unshared first.
    pub fn edit_leaf(&mut self, at: IVec3, change: impl FnOnce(&mut Leaf)) {
        self.edit(at, |leaf| {
            change(Arc::make_mut(leaf.get_or_insert_with(|| Leaf::uniform(Block::EMPTY).into())));
        });
    }

    /// Visits the corner and both versions of each leaf that the trees do not share, or with
    /// `shared_too` of every leaf.
    pub fn compare(&self, other: &Self, shared_too: bool, visit: &mut LeafPairVisitor) -> Flow {
        let (mut ours, mut theirs) = (self.root.clone(), other.root.clone());
        if let (Some(ours), Some(theirs)) = (&mut ours, &mut theirs) {
            while ours.shift != theirs.shift {
                raise(if ours.shift < theirs.shift { ours } else { theirs });
            }
        }
        compare([ours.as_deref(), theirs.as_deref()], shared_too, visit)
    }
}

pub(super) type Flow = ControlFlow<()>;
type LeafPairVisitor<'a> = dyn FnMut(IVec3, [Option<&Leaf>; 2]) -> Flow + 'a;

/// Puts a root under a new one, eight times as wide.
#[cold]
fn raise(root: &mut Arc<Branch>) {
    let mut parent = Branch::around(IVec3::ZERO, root.shift + 3);
    let place = parent.place_of(IVec3::ZERO);
    if let (Children::Branches(branches), false) = (&mut parent.children, root.bounds.is_empty()) {
        branches[place] = Some(root.clone());
        parent.present.insert(place);
        parent.bounds = root.bounds;
    }
    *root = Arc::new(parent);
}

fn compare(pair: [Option<&Branch>; 2], shared_too: bool, visit: &mut LeafPairVisitor) -> Flow {
    fn same<T>([a, b]: [Option<&T>; 2]) -> bool {
        a.map(std::ptr::from_ref) == b.map(std::ptr::from_ref)
    }
    let Some(either) = pair[0].or(pair[1]).filter(|_| shared_too || !same(pair)) else {
        return Flow::Continue(());
    };
    let present = pair.iter().flatten().fold(Mask::NONE, |all, branch| all | branch.present);
    for place in present.slots() {
        if either.shift > LEAF_SHIFT {
            compare(pair.map(|branch| branch?.branch(place)), shared_too, visit)?;
        } else {
            let leaves = pair.map(|branch| branch?.leaf(place));
            if shared_too || !same(leaves) {
                visit(either.child_corner(place), leaves)?;
            }
        }
    }
    Flow::Continue(())
}
