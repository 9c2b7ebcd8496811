//! A level seen from above one corner, lit by a sun that casts shadows.

use std::collections::HashSet;

use underfoot::{Aabb, Vec3};

use super::canvas::{Canvas, SAMPLES, Spot};
use super::colour::{Colour, PAPER, mix};
use super::geometry::{Face, Geometry, cross, dot};
use super::raster;

/// A view along parallel lines.
struct Camera {
    centre: Vec3,
    /// Right, down, and toward the viewer.
    axes: [Vec3; 3],
    /// Samples in a world unit.
    scale: f32,
    corner: [f32; 2],
    size: [usize; 2],
}

impl Camera {
    /// Looks at the part of `geometry` in `area` from `turn` degrees round and `tilt` degrees up.
    fn new(geometry: &Geometry, area: Aabb, turn: f32, tilt: f32, side: f32) -> Self {
        let (turn, tilt) = (libm::sincosf(turn.to_radians()), libm::sincosf(tilt.to_radians()));
        let toward = Vec3::new(turn.0 * tilt.1, tilt.0, turn.1 * tilt.1);
        let right = Vec3::new(turn.1, 0.0, -turn.0);
        let (centre, axes) = ((area.min + area.max) * 0.5, [right, cross(right, toward), toward]);
        let corners = geometry.faces().iter().flat_map(|face| face.corners);
        let clamped = corners.map(|Vec3 { x, y, z }| {
            Vec3::new(x.clamp(area.min.x, area.max.x), y, z.clamp(area.min.z, area.max.z))
        });
        let seen = Aabb::around(clamped.map(|at| axes.map(|axis| dot(at - centre, axis)).into()));
        let seen = seen.unwrap_or(area);
        let margin = 0.02 * seen.size().length().max(1e-6);
        let spans = [seen.size().x, seen.size().y].map(|span| span + 2.0 * margin);
        let pixels = side / spans[0].max(spans[1]);
        Self {
            centre,
            axes,
            scale: pixels * SAMPLES as f32,
            corner: [seen.min.x - margin, seen.min.y - margin],
            size: spans.map(|span| (span * pixels).ceil() as usize * SAMPLES),
        }
    }

    /// The point's column and row in samples, and its nearness in world units.
    fn project(&self, point: Vec3) -> [f32; 3] {
        let [x, y, nearness] = self.axes.map(|axis| dot(point - self.centre, axis));
        [(x - self.corner[0]) * self.scale, (y - self.corner[1]) * self.scale, nearness]
    }

    fn unproject(&self, sample: usize, nearness: f32) -> Vec3 {
        let along = |at: usize, axis: usize| {
            self.axes[axis] * ((at as f32 + 0.5) / self.scale + self.corner[axis])
        };
        let (column, row) = (sample % self.size[0], sample / self.size[0]);
        self.centre + along(column, 0) + along(row, 1) + self.axes[2] * nearness
    }

    /// The nearness of the nearest `wanted` face at each sample, and the face.
    fn nearest<'a>(&self, faces: &'a [Face], wanted: impl Fn(&Face) -> bool) -> Depths<'a> {
        let mut depths = vec![(f32::NEG_INFINITY, None); self.size[0] * self.size[1]];
        for face in faces.iter().filter(|face| wanted(face)) {
            let corners = face.corners.map(|corner| self.project(corner).map(f64::from));
            raster::fill(self.size, corners, |sample, nearness| {
                if nearness > depths[sample].0 {
                    depths[sample] = (nearness, Some(face));
                }
            });
        }
        depths
    }

    /// How far in front of `point` the nearest face is.
    fn cover(&self, depths: &Depths, point: Vec3) -> f32 {
        let [column, row, nearness] = self.project(point);
        let inside = |at: f32, axis: usize| (0.0..self.size[axis] as f32).contains(&at);
        if !(inside(column, 0) && inside(row, 1)) {
            return f32::NEG_INFINITY;
        }
        depths[row as usize * self.size[0] + column as usize].0 - nearness
    }
}

type Depths<'a> = Vec<(f32, Option<&'a Face>)>;

pub struct Solid<'a> {
    geometry: &'a Geometry,
    area: Aabb,
    turn: f32,
    eye: Camera,
    opaque: Depths<'a>,
}

impl<'a> Solid<'a> {
    /// The view from `turn` degrees round from +Z toward +X, at most `side` pixels across.
    pub fn new(geometry: &'a Geometry, area: Aabb, turn: f32, side: f32) -> Self {
        let eye = Camera::new(geometry, area, turn, 35.0, side);
        // Leaving out the backs of faces lets one see into a level that is all interior.
        let faces_eye = |face: &Face| face.opacity == 1.0 && dot(face.normal, eye.axes[2]) > 0.0;
        let opaque = eye.nearest(geometry.faces(), faces_eye);
        Self { geometry, area, turn, eye, opaque }
    }

    /// The corner from which most faces show, since a room may have walls on two sides only. The
    /// front wins unless another is clearly better.
    pub fn best_turn(geometry: &'a Geometry, area: Aabb) -> f32 {
        let scored = [(35.0, 5), (-35.0, 4), (145.0, 4), (215.0, 4)].map(|(turn, weight)| {
            let seen = Self::new(geometry, area, turn, 150.0).opaque;
            let faces: HashSet<_> =
                seen.iter().filter_map(|it| it.1.map(std::ptr::from_ref)).collect();
            (turn, faces.len() * weight)
        });
        scored.into_iter().max_by_key(|&(_, score)| score).map_or(0.0, |(turn, _)| turn)
    }

    pub fn spot(&self, point: Vec3) -> Spot {
        let [x, y, _] = self.eye.project(point).map(|at| at / SAMPLES as f32);
        [x, y]
    }

    /// Whether nothing is more than `slack` in front of the point.
    pub fn shows(&self, point: Vec3, slack: f32) -> bool {
        self.eye.cover(&self.opaque, point) <= slack + 4.0 / self.eye.scale
    }

    pub fn draw(&self) -> Canvas {
        let (eye, faces) = (&self.eye, self.geometry.faces());
        let side = (eye.size[0].max(eye.size[1]) / SAMPLES) as f32;
        let sun = Camera::new(self.geometry, self.area, self.turn - 65.0, 52.0, side);
        let sunward = sun.axes[2];
        let sunlit =
            sun.nearest(faces, |face| face.opacity == 1.0 && dot(face.normal, sunward) > 0.0);
        let glass = eye.nearest(faces, |face| face.opacity < 1.0);

        let lit = |face: &Face, point: Vec3| -> Colour {
            let lifted = point + face.normal * (2.0 / sun.scale);
            let direct =
                if sun.cover(&sunlit, lifted) > 0.0 { 0.0 } else { dot(face.normal, sunward) };
            let sky = 0.6 + 0.12 * face.normal.y - 0.05 * dot(face.normal, eye.axes[0]);
            let light = (sky + 0.38 * direct.max(0.0)) * (1.0 - 0.35 * self.crowding(face, point));
            face.colour.map(|part| (part * light).min(255.0))
        };
        Canvas::from_samples(eye.size, |sample| {
            let (nearness, face) = self.opaque[sample];
            let behind = face.map_or(PAPER, |face| lit(face, eye.unproject(sample, nearness)));
            match glass[sample] {
                (nearer, Some(pane)) if nearer > nearness => {
                    mix(behind, lit(pane, eye.unproject(sample, nearer)), pane.opacity)
                }
                _ => behind,
            }
        })
    }

    /// The share of nearby places over the face that are inside something, which darkens creases.
    fn crowding(&self, face: &Face, point: Vec3) -> f32 {
        const AROUND: [[f32; 2]; 6] =
            [[1.0, 0.0], [-0.25, 0.43], [-0.5, -0.87], [-0.5, 0.0], [0.5, 0.87], [0.25, -0.43]];
        let reach = 10.0 / self.eye.scale;
        let [right, down, _] = self.eye.axes;
        let is_buried = |[across, along]: &&[f32; 2]| {
            let aside = right * *across + down * *along;
            let probe = point + (aside + face.normal * (0.4 - dot(aside, face.normal))) * reach;
            (0.0..6.0 * reach).contains(&self.eye.cover(&self.opaque, probe))
        };
        AROUND.iter().filter(is_buried).count() as f32 / AROUND.len() as f32
    }
}
