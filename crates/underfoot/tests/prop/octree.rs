use underfoot::prop::{Mesh, Octree, Prop};
use underfoot::{Aabb, Ray, Vec3};

use crate::oracle::*;

#[test]
fn points_boxes_and_rays_match_a_scan_of_every_triangle() {
    let mut found = Vec::new();
    for seed in 0..100 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut prop = random_soup(&mut rng);
        if rng.bool() {
            prop = prop.with_transform(random_placing(&mut rng));
        }
        let (tree, triangles) = (Octree::new(&prop, rng.u32(..7)).unwrap(), triangles(&prop));
        let lists = |listed: &[u32], area, doubt| {
            let agrees = |(i, &triangle)| agrees(listed.contains(&i), &[triangle], area, doubt);
            listed.is_sorted_by(|a, b| a < b) && (0..).zip(&triangles).all(agrees)
        };
        for leaf in tree.leaves().step_by(17) {
            assert!(!leaf.triangles().is_empty(), "seed {seed}");
            assert!(lists(leaf.triangles(), leaf.bounds(), 1e-5), "seed {seed}: {leaf:?}");
        }
        for _ in 0..50 {
            let point = random_vector(&mut rng, 8.0);
            let leaf = tree.leaf_at(point);
            assert_eq!(leaf.is_some(), tree.bounds().contains(point), "seed {seed}");
            if let Some(leaf) = leaf {
                assert!(leaf.bounds().contains(point), "seed {seed}: {point}");
                assert!(lists(leaf.triangles(), leaf.bounds(), 1e-5), "seed {seed}: {point}");
            }

            let area = Aabb::around([point, point + random_vector(&mut rng, 5.0)]).unwrap();
            tree.triangles_in(area, &mut found).unwrap();
            assert!(lists(&found, area, 0.0), "seed {seed}: {area:?}");

            let ray = Ray::new(point, random_vector(&mut rng, 3.0) - point).up_to(rng.f32() * 20.0);
            assert_eq!(tree.raycast(ray), prop.raycast(ray), "seed {seed}: {ray:?}");
        }
        tree.triangles_in(Aabb::new([f32::MIN; 3], [f32::MAX; 3]), &mut found).unwrap();
        assert_eq!(found.len(), triangles.len(), "seed {seed}");
    }
}

#[test]
fn the_deepest_tree_costs_only_what_is_touched() {
    let far = Vec3::new(65536.0, 65536.0, 65536.0);
    let vertices = vec![Vec3::ZERO, far, [40000.5, 50000.5, 60000.5].into()];
    let specks = Prop::mesh(Mesh::new(vertices, vec![[0; 3], [1; 3], [2; 3]]).unwrap());
    let tree = Octree::new(&specks, Octree::MAX_DEPTH).unwrap();
    let leaves: Vec<_> =
        tree.leaves().map(|leaf| (leaf.cell().to_array(), leaf.triangles())).collect();
    assert_eq!(leaves, [([0; 3], &[0][..]), ([40000, 50000, 60000], &[2]), ([65535; 3], &[1])]);
    assert_eq!((tree.depth(), tree.triangle(1), tree.triangle(3)), (16, Some([far; 3]), None));
}
