//! Tells a hollow in a solid from a room or sky box that faces inward with nothing round it.

use glam::DVec3;

use super::{Cone, NONE};
use crate::geom::{Aabb, BoxTree, Vec3};
use crate::prop::line::crossing_above;

#[derive(Clone)]
struct Shell {
    cone: Cone,
    min: DVec3,
    max: DVec3,
    /// A point on it, off its edges.
    sample: DVec3,
}

impl Shell {
    /// Zero for a sheet that is drawn from both sides, whatever the rounding.
    fn volume(&self) -> f64 {
        let side = (self.max - self.min).max_element();
        if self.cone.volume.abs() > 1e-12 * side * side * side { self.cone.volume } else { 0.0 }
    }
}

/// For each shell, whether it faces outward or is a hollow in the solid of the others.
pub(super) fn counted_shells(
    shell_of: &[u32],
    count: usize,
    corners: impl Fn(usize) -> [DVec3; 3],
) -> Vec<bool> {
    let members = || {
        let members = shell_of.iter().enumerate().filter(|&(_, &shell)| shell != NONE);
        members.map(|(triangle, &shell)| (shell as usize, corners(triangle)))
    };
    let mut shells: Vec<Option<Shell>> = vec![None; count];
    for (shell, [a, b, c]) in members() {
        let new = || Shell { cone: Cone::new(a), min: a, max: a, sample: (a + b + c) / 3.0 };
        let shell = shells[shell].get_or_insert_with(new);
        shell.cone.add([a, b, c]);
        shell.min = shell.min.min(a).min(b).min(c);
        shell.max = shell.max.max(a).max(b).max(c);
    }
    let volume = |shell: usize| shells[shell].as_ref().map_or(0.0, Shell::volume);
    let mut counted: Vec<bool> = (0..count).map(|shell| volume(shell) > 0.0).collect();
    let mut inward: Vec<usize> = (0..count).filter(|&shell| volume(shell) < 0.0).collect();
    if inward.is_empty() || !counted.contains(&true) {
        return counted;
    }

    // One pass over the triangles finds those above the sample of every inward shell.
    let mut samples = BoxTree::default();
    for (index, shell) in inward.iter().filter_map(|&i| Some((i, shells[i].as_ref()?))) {
        let at = Vec3::narrow(shell.sample);
        samples.insert(Aabb::new(at, at), index as u64, shell);
    }
    let mut crossings = vec![Vec::new(); count];
    for (index, [a, b, c]) in members() {
        let Some(outer) = &shells[index] else { continue };
        let (min, max) = (a.min(b).min(c).with_y(outer.min.y), a.max(b).max(c));
        samples.touching(Aabb::new(Vec3::narrow(min), Vec3::narrow(max)), |inner, shell| {
            let within = outer.min.cmple(shell.min).all() && shell.max.cmple(outer.max).all();
            let turn = crossing_above([a, b, c].map(|corner| corner - shell.sample));
            if within && turn != 0 {
                crossings[inner as usize].push((index, turn));
            }
        });
    }
    // Largest first, since a shell inside a hollow has no solid left to hollow out.
    inward.sort_by(|&a, &b| volume(a).total_cmp(&volume(b)));
    for shell in inward {
        let round_it = crossings[shell].iter().filter(|&&(other, _)| counted[other]);
        counted[shell] = round_it.map(|&(_, turn)| turn).sum::<i32>() > 0;
    }
    counted
}
