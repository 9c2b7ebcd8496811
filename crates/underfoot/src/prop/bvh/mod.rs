//! An eight-wide tree over the triangles of one mesh.
//!
//! It works in `f32` and decides nothing: it offers every triangle that a line may touch, and the
//! caller tests those few in `f64`. Children are kept in near-to-far order for each octant, after
//! Fuetterling et al., "Accelerated single ray tracing for wide vector units" (2017).

#[cfg(target_arch = "x86_64")]
mod avx2;
mod build;
mod lanes;
mod walk;

use self::walk::Probe;
use super::line::Line;
use crate::geom::Vec3;

const WIDTH: usize = 8;
/// The most nodes on the way from the root to a pack.
const MAX_DEPTH: usize = 17;
/// Marks a child that is a pack and not a node.
const PACK: u32 = 1 << 31;

pub(super) struct Bvh {
    /// The root is first.
    nodes: Vec<Node>,
    packs: Vec<Pack>,
}

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Node {
    /// The low and the high side of each child, by axis. Unused children are inside out.
    sides: [[[f32; WIDTH]; 2]; 3],
    children: [u32; WIDTH],
    /// For each octant of direction, the children from far to near, four bits each.
    orders: [u32; 8],
}

/// Up to eight triangles. Unused lanes are NaN.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Pack {
    /// By axis, then by corner.
    coordinates: [[[f32; WIDTH]; 3]; 3],
    triangles: [u32; WIDTH],
}

impl Pack {
    #[inline]
    fn corners(&self, lane: usize) -> [Vec3; 3] {
        let [x, y, z] = &self.coordinates;
        let corner = |i: usize| Vec3::new(x[i][lane], y[i][lane], z[i][lane]);
        [corner(0), corner(1), corner(2)]
    }
}

impl Bvh {
    /// Visits each triangle that comes within `margin` of the line up to `reach`, and a few others,
    /// roughly from near to far. `visit` returns the reach from then on; a negative one stops.
    #[inline]
    pub(super) fn along(
        &self,
        line: &Line,
        margin: f64,
        reach: f64,
        visit: impl FnMut(u32, [Vec3; 3]) -> f64,
    ) {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = avx2::Supported::detect() {
            return cpu.walk(self, line, margin, reach, visit);
        }
        walk::walk::<lanes::Portable>(self, &Probe::new(line, margin), reach, visit);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prop::Mesh;

    fn soup(corners: Vec<Vec3>) -> Mesh {
        let triangles = (0..corners.len() as u32 / 3).map(|t| [3 * t, 3 * t + 1, 3 * t + 2]);
        Mesh::new(corners, triangles.collect()).unwrap()
    }

    #[test]
    fn every_vector_width_offers_the_same_triangles_and_misses_none() {
        for seed in 0..60 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let (count, shift) = (rng.usize(..400), [0.0, 1e5][rng.usize(..2)]);
            let on_lattice = rng.bool();
            let mut point = |size: f32| {
                let mut number = || (rng.f32() - 0.5) * size;
                Vec3::from([(); 3].map(|()| if on_lattice { number().round() } else { number() }))
            };
            let centre = Vec3::new(shift, 0.0, -shift);
            let corners = (0..count).flat_map(|_| {
                let at = centre + point(12.0);
                [at, at + point(4.0), at + point(4.0)]
            });
            let mesh = soup(corners.collect());
            let bvh = Bvh::new(&mesh);
            for _ in 0..200 {
                let (origin, direction) = (centre + point(12.0), point(3.0));
                if direction == Vec3::ZERO {
                    continue;
                }
                let line = Line::new(origin.wide(), direction.wide());
                let (mut chosen, mut portable) = (Vec::new(), Vec::new());
                let note = |list: &mut Vec<u32>, triangle| {
                    list.push(triangle);
                    6.0
                };
                bvh.along(&line, 0.0, 6.0, |triangle, _| note(&mut chosen, triangle));
                let probe = Probe::new(&line, 0.0);
                walk::walk::<lanes::Portable>(&bvh, &probe, 6.0, |t, _| note(&mut portable, t));
                assert_eq!(chosen, portable, "seed {seed}");
                for triangle in 0..count {
                    let crossing = line.crossing(mesh.corners(triangle).map(Vec3::wide));
                    let hit = crossing.is_some_and(|at| (0.0..=6.0).contains(&at.t));
                    assert!(!hit || chosen.contains(&(triangle as u32)), "seed {seed}");
                }
            }
        }
    }

    #[test]
    fn lopsided_and_coincident_triangles_keep_within_the_depth() {
        fn depth(bvh: &Bvh, child: u32) -> usize {
            let node = bvh.nodes.get(child as usize);
            node.map_or(0, |node| 1 + node.children.map(|c| depth(bvh, c)).iter().max().unwrap())
        }
        for growth in [1.0, 1.02] {
            let sizes = std::iter::successors(Some(1e-25f32), |size| Some(size * growth));
            let corners = sizes.take(3900).flat_map(|s| [[s, 0., 0.], [0., s, 0.], [0., 0., s]]);
            let bvh = Bvh::new(&soup(corners.map(Vec3::from).collect()));
            assert!(depth(&bvh, 0) <= MAX_DEPTH);
            let mut offered = 0;
            bvh.along(&Line::new([0.0; 3].into(), [1.0; 3].into()), 0.0, 1e9, |_, _| {
                offered += 1;
                1e9
            });
            assert_eq!(offered, 3900);
        }
    }
}
