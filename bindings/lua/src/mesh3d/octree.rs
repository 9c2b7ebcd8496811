//! The octree of a mesh.

use underfoot::prop::{self, Octree};
use underfoot::{Aabb, Cell, Vec3};

use crate::bridge::{Limit, answers, calls, classes, listed};
use crate::props::{Hit, ray};

classes! {
    /// A mesh's box, halved to a depth. Triangles count from 0.
    Octree as Octree: methods;
}

answers!(
    /// One of the smallest boxes of an octree.
    struct OctreeLeaf {
        /// Its place among the leaves.
        cell: Cell,
        box_: Aabb,
        /// Those that touch it.
        triangles: Vec<u32>,
    }
);

fn leaf(leaf: prop::OctreeLeaf) -> OctreeLeaf {
    OctreeLeaf { cell: leaf.cell(), box_: leaf.bounds(), triangles: leaf.triangles().to_vec() }
}

calls!(
    mod methods {
        /// How many times the box was halved.
        fn getDepth(this: &Octree) -> u32 {
            this.depth()
        }

        /// The whole box.
        fn getBounds(this: &Octree) -> Aabb {
            this.bounds()
        }

        /// The leaf that holds a point, or nil outside the box.
        fn leafAt(this: &Octree, point: Vec3) -> Option<OctreeLeaf> {
            this.leaf_at(point).map(leaf)
        }

        /// The leaves that a triangle touches.
        fn leaves(this: &Octree) -> Vec<OctreeLeaf> {
            listed(this.leaves())?.into_iter().map(leaf).collect()
        }

        /// The triangles that touch a box.
        fn trianglesIn(this: &Octree, min: Vec3, max: Vec3) -> Vec<u32> {
            let mut found = Vec::new();
            this.triangles_in(Aabb::new(min, max), &mut found)?;
            found
        }

        /// The first triangle that a ray meets.
        fn raycast(
            this: &Octree,
            origin: Vec3,
            direction: Vec3,
            max_distance: Option<Limit>,
        ) -> Option<Hit> {
            this.raycast(ray(origin, direction, max_distance)).blame("direction")?.map(Hit::from)
        }
    }
);
