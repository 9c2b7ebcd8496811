use glam::DVec3;

/// Whether a triangle shares a point with the box that reaches `half` each way from `centre`. It
/// looks for an axis that parts them, and also serves a triangle that has no area.
pub(crate) fn triangle_touches_box(corners: [DVec3; 3], centre: DVec3, half: DVec3) -> bool {
    let [a, b, c] = corners.map(|corner| corner - centre);
    let parts = |axis: DVec3| {
        let ([p, q, r], reach) = ([a.dot(axis), b.dot(axis), c.dot(axis)], half.dot(axis.abs()));
        p.min(q).min(r) > reach || p.max(q).max(r) < -reach
    };
    let edges = [b - a, c - b, a - c];
    (a.min(b).min(c).cmple(half) & a.max(b).max(c).cmpge(-half)).all()
        && !parts(edges[0].cross(edges[1]))
        && !edges.iter().any(|edge| DVec3::AXES.iter().any(|&axis| parts(edge.cross(axis))))
}
