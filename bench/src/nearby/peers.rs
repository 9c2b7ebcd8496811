//! The peers, each behind the calls that the races make.

use parry3d::bounding_volume::Aabb as ParryBox;
use parry3d::math::Vector;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhNode, BvhWorkspace, TraversalAction};
use rstar::primitives::{GeomWithData, Rectangle};
use underfoot::{Aabb, Vec3};

pub type StarBox = GeomWithData<Rectangle<[f32; 3]>, u32>;

pub fn star_boxes(boxes: &[Aabb]) -> Vec<StarBox> {
    let rectangle = |it: &Aabb| Rectangle::from_corners(it.min.into(), it.max.into());
    boxes.iter().zip(0..).map(|(it, number)| StarBox::new(rectangle(it), number)).collect()
}

fn vector(point: Vec3) -> Vector {
    Vector::new(point.x, point.y, point.z)
}

fn parry_box(bounds: &Aabb) -> ParryBox {
    ParryBox::new(vector(bounds.min), vector(bounds.max))
}

pub struct Parry {
    tree: Bvh,
    workspace: BvhWorkspace,
}

impl Parry {
    pub fn new(boxes: &[Aabb]) -> Self {
        let tree =
            Bvh::from_iter(BvhBuildStrategy::Binned, boxes.iter().map(parry_box).enumerate());
        let mut parry = Self { tree, workspace: BvhWorkspace::default() };
        // A refit also puts the nodes in the order that queries read them.
        parry.tree.refit(&mut parry.workspace);
        parry
    }

    pub fn move_all(&mut self, boxes: &[Aabb]) {
        for (bounds, number) in boxes.iter().zip(0..) {
            self.tree.insert_or_update_partially(parry_box(bounds), number, 0.0);
        }
        self.tidy();
    }

    /// Only grows the nodes above each box, which is far quicker than a refit.
    pub fn move_some(&mut self, numbers: &[usize], boxes: &[Aabb]) {
        for (&number, bounds) in numbers.iter().zip(boxes) {
            self.tree.insert(parry_box(bounds), number as u32);
        }
    }

    pub fn tidy(&mut self) {
        self.tree.refit(&mut self.workspace);
        self.tree.optimize_incremental(&mut self.workspace);
    }

    pub fn within(&self, at: Vec3, radius: f32, found: &mut Vec<u32>) {
        let at = vector(at);
        found.clear();
        self.tree.traverse(|node: &BvhNode| {
            if (at.max(node.mins()).min(node.maxs()) - at).length_squared() > radius * radius {
                return TraversalAction::Prune;
            }
            found.extend(node.leaf_data());
            TraversalAction::Continue
        });
    }

    pub fn pairs(&mut self, pairs: &mut Vec<[u32; 2]>) {
        pairs.clear();
        let mut note = |a, b| pairs.push([a, b]);
        self.tree.traverse_bvtt_single_tree::<false>(&mut self.workspace, &mut note);
    }
}
