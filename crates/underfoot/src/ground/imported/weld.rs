//! Joins a navmesh's triangles by position, whatever their indices say.

use glam::{DVec2, DVec3, Vec3Swizzles};
use rustc_hash::{FxHashMap, FxHashSet};

use super::PlanIndex;
use crate::Vec3;
use crate::ground::regions::NONE;
use crate::prop::Mesh;

/// A corner on the side of another triangle joins it if it is within this many tolerances in height.
const JUNCTION_RISE: f64 = 64.0;

/// Triangles with an area in plan, counter-clockwise with X to the right and Z up the page.
pub(crate) struct Welded {
    pub vertices: Vec<Vec3>,
    /// Half-edge `3t + i` runs from corner `i` of triangle `t` to the next.
    pub triangles: Vec<[u32; 3]>,
    /// The triangle that each is part of, as the mesh gave them. They never go down.
    pub sources: Vec<u32>,
    /// The opposite half-edge, or [`NONE`] at a border.
    pub twins: Vec<u32>,
    pub index: PlanIndex,
    /// Vertices nearer than this are one.
    pub tolerance: f64,
    walls: FxHashSet<[u32; 2]>,
}

/// For each vertex, the first one within `tolerance` along every axis.
fn first_alike(vertices: &[Vec3], tolerance: f64) -> Vec<u32> {
    // Most vertices are well inside a cube this large, and need look in no other.
    let cube = |at: DVec3| (at / (16.0 * tolerance) + 0.37).floor().as_i64vec3();
    let mut heads = FxHashMap::<[i64; 3], u32>::default();
    let (mut nexts, mut firsts) = (vec![NONE; vertices.len()], Vec::with_capacity(vertices.len()));
    for (index, vertex) in (0..).zip(vertices) {
        let (at, mut first) = (vertex.wide(), index);
        let (low, high) = (cube(at - tolerance), cube(at + tolerance));
        for z in low.z..=high.z {
            for (x, y) in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x, y))) {
                let mut other = heads.get(&[x, y, z]).copied().unwrap_or(NONE);
                while other != NONE {
                    let apart = (vertices[other as usize].wide() - at).abs().max_element();
                    first = if apart <= tolerance { first.min(other) } else { first };
                    other = nexts[other as usize];
                }
            }
        }
        if first == index {
            nexts[index as usize] = heads.insert(cube(at).to_array(), index).unwrap_or(NONE);
        }
        firsts.push(first);
    }
    firsts
}

impl Welded {
    /// `walls` are pairs of vertices between which triangles stay apart. Upright triangles join
    /// floors up to `rise` apart.
    pub fn new(mesh: &Mesh, walls: &[[u32; 2]], tolerance: f64, rise: f32) -> Self {
        let firsts = first_alike(mesh.vertices(), tolerance);
        let walls = walls.iter().map(|ends| sorted(ends.map(|end| firsts[end as usize]))).collect();
        let mut welded = Self {
            vertices: mesh.vertices().to_vec(),
            triangles: Vec::with_capacity(mesh.triangles().len()),
            sources: Vec::with_capacity(mesh.triangles().len()),
            twins: Vec::new(),
            index: PlanIndex::default(),
            tolerance,
            walls,
        };
        let triangles =
            mesh.triangles().iter().map(|all| all.map(|corner| firsts[corner as usize]));
        let posts = welded.stand_posts(triangles.clone());
        for (source, [a, b, c]) in (0..).zip(triangles) {
            let width = welded.width([a, b, c]);
            if width.abs() > 0.5 * tolerance {
                welded.triangles.push(if width > 0.0 { [a, b, c] } else { [a, c, b] });
                welded.sources.push(source);
            }
        }
        welded.connect();
        if welded.mend_junctions() {
            welded.connect();
        }
        welded.join_treads(&posts, rise);
        welded
    }

    #[inline]
    pub fn corners(&self, triangle: u32) -> [DVec3; 3] {
        self.triangles[triangle as usize].map(|corner| self.vertices[corner as usize].wide())
    }

    /// The vertices at which a half-edge starts and ends.
    #[inline]
    pub fn ends(&self, edge: usize) -> [u32; 2] {
        let triangle = self.triangles[edge / 3];
        [triangle[edge % 3], triangle[(edge + 1) % 3]]
    }

    /// Whether a half-edge is on a wall of no thickness.
    pub fn is_wall(&self, edge: usize) -> bool {
        self.walls.contains(&sorted(self.ends(edge)))
    }

    /// How wide a triangle is in plan where it is narrowest, negative if it runs clockwise.
    fn width(&self, corners: [u32; 3]) -> f64 {
        let [a, b, c] = corners.map(|corner| self.vertices[corner as usize].wide().xz());
        let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
        (b - a).perp_dot(c - a) / longest.max(f64::MIN_POSITIVE)
    }

    fn connect(&mut self) {
        let mut edges: Vec<_> = (0..3 * self.triangles.len())
            .map(|edge| (sorted(self.ends(edge)), self.ends(edge).is_sorted(), edge as u32))
            .collect();
        edges.sort_unstable();
        self.twins = vec![NONE; edges.len()];
        for run in edges.chunk_by(|a, b| a.0 == b.0).filter(|run| !self.walls.contains(&run[0].0)) {
            let (back, forth) = run.split_at(run.partition_point(|edge| !edge.1));
            for (&(.., a), &(.., b)) in back.iter().zip(forth) {
                (self.twins[a as usize], self.twins[b as usize]) = (b, a);
            }
        }
        self.index =
            PlanIndex::new(self.triangles.len(), 4.0 * self.tolerance, |triangle, corners| {
                corners.extend(self.corners(triangle as u32).map(|corner| corner.xz()))
            });
    }

    /// The ends of other borders that lie on a border and run back along it, in order.
    fn junctions_on(&self, edge: usize, found: &mut Vec<(f64, u32)>) {
        let [a, b] = self.ends(edge).map(|end| self.vertices[end as usize].wide());
        let (length, way) = (a.xz().distance(b.xz()), (b - a).xz().normalize());
        let offset = |vertex: u32| {
            let at = self.vertices[vertex as usize].wide() - a;
            DVec2::new(way.dot(at.xz()), way.perp_dot(at.xz()).abs())
        };
        found.clear();
        self.index.along(a.xz(), b.xz(), |triangle| {
            for other in (0..3).map(|side| 3 * triangle as usize + side) {
                let ends = self.ends(other);
                if self.twins[other] != NONE || offset(ends[0]).x <= offset(ends[1]).x {
                    continue;
                }
                // A long side may stray further from the line of a short one.
                let stray = |end: u32| offset(end).y / (offset(end).x.abs() / length).max(1.0);
                for vertex in ends
                    .into_iter()
                    .filter(|_| ends.map(stray).iter().all(|&by| by <= 2.0 * self.tolerance))
                {
                    let along = offset(vertex).x;
                    let rise =
                        f64::from(self.vertices[vertex as usize].y) - a.lerp(b, along / length).y;
                    let within = self.tolerance < along && along < length - self.tolerance;
                    if within && rise.abs() <= JUNCTION_RISE * self.tolerance {
                        found.push((along, vertex));
                    }
                }
            }
        });
        found.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        found.dedup();
    }

    /// Splits triangles where a neighbour has a corner in the middle of their side, as the tiles of
    /// an engine's navmesh do. Returns whether there was any.
    fn mend_junctions(&mut self) -> bool {
        let (mut triangles, mut sources, mut found) = (Vec::new(), Vec::new(), Vec::new());
        for (triangle, &corners) in self.triangles.iter().enumerate() {
            let first = triangles.len();
            triangles.push(corners);
            for edge in (3 * triangle..3 * triangle + 3).filter(|&edge| self.twins[edge] == NONE) {
                self.junctions_on(edge, &mut found);
                let [mut from, to] = self.ends(edge);
                for &(_, vertex) in &found {
                    let turned = |part: usize, by: usize| -> [u32; 3] {
                        std::array::from_fn(|corner| triangles[part][(corner + by) % 3])
                    };
                    let mut parts = (first..triangles.len())
                        .rev()
                        .flat_map(|part| (0..3).map(move |by| (part, by)));
                    let Some((part, by)) =
                        parts.find(|&(part, by)| turned(part, by)[..2] == [from, to])
                    else {
                        break;
                    };
                    let apex = turned(part, by)[2];
                    let halves = [[from, vertex, apex], [vertex, to, apex]];
                    if halves.iter().all(|&half| self.width(half) > 0.5 * self.tolerance) {
                        (triangles[part], from) = (halves[0], vertex);
                        triangles.push(halves[1]);
                    }
                }
            }
            sources.resize(triangles.len(), self.sources[triangle]);
        }
        let mended = triangles.len() > self.triangles.len();
        (self.triangles, self.sources) = (triangles, sources);
        mended
    }
}

fn sorted([a, b]: [u32; 2]) -> [u32; 2] {
    [a.min(b), a.max(b)]
}
