//! A level field of quadrilaterals with holes and boxes in it, and its shortest ways by brute force.

use fastrand::Rng;
use glam::DVec2;
use underfoot::geodata::Navmesh;
use underfoot::{Aabb, Vec3};

pub const SIDE: usize = 9;

pub struct Maze {
    pub open: [[bool; SIDE]; SIDE],
    corners: Vec<DVec2>,
    pub boxes: Vec<Aabb>,
}

pub fn plan(at: Vec3) -> DVec2 {
    DVec2::new(at.x.into(), at.z.into())
}

pub fn point(at: DVec2) -> Vec3 {
    Vec3::new(at.x as f32, 0.0, at.y as f32)
}

impl Maze {
    /// Cells are 2 wide, and their corners stray by up to `jitter`. No two touch at a corner alone.
    pub fn new(random: &mut Rng, jitter: f32) -> Self {
        let mut open = [[false; SIDE]; SIDE].map(|row| row.map(|_| random.u8(0..10) >= 3));
        let pinch = |open: &[[bool; SIDE]; SIDE]| {
            (1..SIDE).flat_map(|z| (1..SIDE).map(move |x| (x, z))).find(|&(x, z)| {
                open[z][x] == open[z - 1][x - 1]
                    && open[z][x - 1] == open[z - 1][x]
                    && open[z][x] != open[z][x - 1]
            })
        };
        while let Some((x, z)) = pinch(&open) {
            (open[z][x], open[z][x - 1]) = (true, true);
        }
        let mut stray =
            |index: usize| f64::from(2.0 * index as f32 + jitter * (2.0 * random.f32() - 1.0));
        let corners = (0..(SIDE + 1).pow(2))
            .map(|at| DVec2::new(stray(at % (SIDE + 1)), stray(at / (SIDE + 1))));
        Self { open, corners: corners.collect(), boxes: Vec::new() }
    }

    /// Adds a box on quarters that touches no other.
    pub fn add_box(&mut self, random: &mut Rng) -> Aabb {
        loop {
            let [x, z, width, depth] =
                [0..64, 0..64, 1..14, 1..14].map(|range| random.u32(range) as f32 / 4.0);
            let new = Aabb::new([x, 0.0, z], [x + width, 2.0, z + depth]);
            if !self.boxes.iter().any(|old| old.touches(new)) {
                self.boxes.push(new);
                return new;
            }
        }
    }

    pub fn quads(&self) -> Vec<[u32; 4]> {
        let cells = (0..SIDE * SIDE).filter(|at| self.open[at / SIDE][at % SIDE]);
        cells.map(|at| [0, 1, SIDE + 2, SIDE + 1].map(|by| (at + at / SIDE + by) as u32)).collect()
    }

    pub fn vertices(&self) -> Vec<Vec3> {
        self.corners.iter().map(|&at| point(at)).collect()
    }

    pub fn navmesh(&self) -> Navmesh {
        Navmesh::from_polygons(self.vertices(), self.quads()).unwrap()
    }

    pub fn walls(&self) -> Vec<[DVec2; 2]> {
        let sides: Vec<_> = self
            .quads()
            .into_iter()
            .flat_map(|quad| (0..4).map(move |at| [quad[at], quad[(at + 1) % 4]]))
            .collect();
        let borders = sides.iter().filter(|[a, b]| !sides.contains(&[*b, *a]));
        let boxes = self.boxes.iter().flat_map(|bounds| {
            let (min, max) = (plan(bounds.min), plan(bounds.max));
            let corners = [min, min.with_x(max.x), max, max.with_x(min.x)];
            (0..4).map(move |at| [corners[at], corners[(at + 1) % 4]])
        });
        borders.map(|ends| ends.map(|end| self.corners[end as usize])).chain(boxes).collect()
    }

    pub fn holds(&self, at: DVec2, margin: f64) -> bool {
        let [x, z] = [at.x, at.y].map(|at| (at / 2.0).floor() as i64);
        let near =
            (z - 1..=z + 1).flat_map(|z| (x - 1..=x + 1).map(move |x| (x as usize, z as usize)));
        let mut cells = near.filter(|&(x, z)| x < SIDE && z < SIDE && self.open[z][x]);
        let on_floor = cells.any(|(x, z)| {
            let quad = [0, 1, SIDE + 2, SIDE + 1].map(|by| self.corners[z * (SIDE + 1) + x + by]);
            (0..4).all(|side| {
                (quad[(side + 1) % 4] - quad[side]).normalize().perp_dot(at - quad[side]) >= -margin
            })
        });
        let in_box = |bounds: &Aabb| {
            (plan(bounds.min).cmplt(at - margin) & (at + margin).cmplt(plan(bounds.max))).all()
        };
        on_floor && !self.boxes.iter().any(in_box)
    }

    pub fn random_point(&self, random: &mut Rng) -> Vec3 {
        let walls = self.walls();
        let mut draws = std::iter::repeat_with(|| {
            point(DVec2::new(random.f64(), random.f64()) * 2.0 * SIDE as f64)
        });
        draws.find(|&at| self.holds(plan(at), 0.0) && clearance(&walls, plan(at)) > 0.02).unwrap()
    }

    /// Whether every stretch of a segment between the walls that it crosses is on the floor.
    pub fn sees(&self, walls: &[[DVec2; 2]], from: DVec2, to: DVec2, margin: f64) -> bool {
        let mut cuts = vec![0.0, 1.0];
        for &[a, b] in walls {
            let across = (to - from).perp_dot(b - a);
            let (along, on) =
                ((a - from).perp_dot(b - a) / across, (a - from).perp_dot(to - from) / across);
            cuts.extend(
                ((0.0..1.0).contains(&along) && (-1e-9..=1.0 + 1e-9).contains(&on))
                    .then_some(along),
            );
        }
        cuts.sort_by(f64::total_cmp);
        cuts.windows(2).all(|pair| self.holds(from.lerp(to, 0.5 * (pair[0] + pair[1])), margin))
    }

    /// The shortest way from the first of the points to each of the others.
    pub fn shortest(&self, points: &[Vec3]) -> Vec<Option<f64>> {
        let walls = self.walls();
        let mut nodes: Vec<_> = points.iter().map(|&at| plan(at)).collect();
        nodes.extend(
            walls.iter().map(|[corner, _]| *corner).filter(|&corner| self.holds(corner, 1e-9)),
        );
        let (mut lengths, mut done) = (vec![f64::INFINITY; nodes.len()], vec![false; nodes.len()]);
        lengths[0] = 0.0;
        while let Some(from) = (0..nodes.len())
            .filter(|&at| !done[at])
            .min_by(|&a, &b| lengths[a].total_cmp(&lengths[b]))
        {
            done[from] = true;
            for to in 0..nodes.len() {
                let length = lengths[from] + nodes[from].distance(nodes[to]);
                if length < lengths[to] && self.sees(&walls, nodes[from], nodes[to], 1e-9) {
                    lengths[to] = length;
                }
            }
        }
        lengths[1..points.len()]
            .iter()
            .map(|&length| length.is_finite().then_some(length))
            .collect()
    }
}

/// The distance to the nearest wall.
pub fn clearance(walls: &[[DVec2; 2]], at: DVec2) -> f64 {
    let to = |&[a, b]: &[DVec2; 2]| {
        a.lerp(b, ((at - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)).distance(at)
    };
    walls.iter().map(to).fold(f64::INFINITY, f64::min)
}

/// Checks exact and default paths between random points, and returns their total lengths.
pub fn check_paths(
    maze: &Maze,
    space: &impl underfoot::Space,
    random: &mut Rng,
    within: f64,
    case: &str,
) -> [f64; 2] {
    use underfoot::{Status, Walk};
    let (body, walls, mut totals) = (space.default_body(), maze.walls(), [0.0; 2]);
    let points: Vec<_> = (0..12).map(|_| maze.random_point(random)).collect();
    for (&to, shortest) in points[1..].iter().zip(maze.shortest(&points)) {
        let case = format!("{case}: {} to {to}", points[0]);
        let paths = [Walk::new(&body).exact(), Walk::new(&body)]
            .map(|walk| space.path(points[0], to, &walk).unwrap());
        let status = if shortest.is_some() { Status::Complete } else { Status::Unreachable };
        assert_eq!(space.reachable(points[0], to, &body), Ok(status), "{case}");
        for (path, total) in paths.iter().zip(&mut totals) {
            assert_eq!(path.status(), status, "{case}");
            assert!(
                path.points().windows(2).all(|leg| maze.sees(
                    &walls,
                    plan(leg[0]),
                    plan(leg[1]),
                    1e-3
                )),
                "{case}"
            );
            assert!(path.points().iter().all(|&at| space.walkable(at, &body).unwrap()), "{case}");
            assert!(!path.is_complete() || space.is_valid(path), "{case}");
            *total += f64::from(path.length());
        }
        let (length, shortest) = (f64::from(paths[0].length()), shortest.unwrap_or(0.0));
        assert!((length - shortest).abs() <= within, "{case}: {length} for {shortest}");
    }
    totals
}
