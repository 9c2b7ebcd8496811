//! Which triangles meet along which edges. Side `3 * t + i` of triangle `t` runs from its corner
//! `i` to the next.

use crate::geom::Vec3;

/// No side runs the other way along this edge.
pub(super) const RIM: u32 = u32::MAX;
/// More than two sides lie on this edge.
pub(super) const JUNCTION: u32 = u32::MAX - 1;

/// The triangles, with each corner replaced by the first vertex at its position.
pub(super) fn weld(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Vec<[u32; 3]> {
    const FREE: u32 = u32::MAX;
    let mut table = vec![FREE; (2 * vertices.len() + 2).next_power_of_two()];
    let shift = u64::BITS - table.len().ilog2();
    let first_at = |(index, &vertex): (usize, &Vec3)| {
        // Adding zero makes -0.0 hash as 0.0.
        let hash = vertex.to_array().iter().fold(0, |hash: u64, coordinate| {
            let bits = u64::from((coordinate + 0.0).to_bits());
            (hash.rotate_left(26) ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        });
        let mut slot = (hash >> shift) as usize;
        while table[slot] != FREE && vertices[table[slot] as usize] != vertex {
            slot = (slot + 1) & (table.len() - 1);
        }
        table[slot] = table[slot].min(index as u32);
        table[slot]
    };
    let firsts: Vec<u32> = vertices.iter().enumerate().map(first_at).collect();
    triangles.iter().map(|triangle| triangle.map(|corner| firsts[corner as usize])).collect()
}

pub(super) fn is_degenerate([a, b, c]: [u32; 3]) -> bool {
    a == b || b == c || c == a
}

/// For each side, the one that runs the other way along its edge, or `RIM` or `JUNCTION`.
pub(super) fn twins(vertex_count: usize, triangles: &[[u32; 3]]) -> Vec<u32> {
    // A counting sort of the sides by their lower vertex.
    let mut ends = vec![0u32; vertex_count];
    each_side(triangles, |_, from, to| ends[from.min(to) as usize] += 1);
    let mut total = 0;
    for end in &mut ends {
        total += std::mem::replace(end, total);
    }
    let mut sorted = vec![(0, 0); total as usize];
    each_side(triangles, |side, from, to| {
        let end = &mut ends[from.min(to) as usize];
        sorted[*end as usize] = (2 * from.max(to) + u32::from(from > to), side);
        *end += 1;
    });

    // A slot for each higher vertex and direction holds the last side found there, with its lower
    // vertex. The extra twin takes the write for a side that has none, so the loop hardly branches.
    let mut slots = vec![(u32::MAX, RIM); 2 * vertex_count];
    let mut twins = vec![RIM; 3 * triangles.len() + 1];
    let (spare, mut start) = (twins.len() - 1, 0);
    for (lower, end) in (0..).zip(ends) {
        let sides = &sorted[std::mem::replace(&mut start, end as usize)..end as usize];
        let side_in = |(owner, side): (u32, u32)| if owner == lower { side } else { RIM };
        let mut crowded = false;
        for &(slot, side) in sides {
            let (slot, other) = (slot as usize, side_in(slots[slot as usize ^ 1]));
            let is_second = slots[slot].0 == lower;
            crowded |= is_second;
            slots[slot] = (lower, if is_second { JUNCTION } else { side });
            twins[side as usize] = other;
            twins[(other as usize).min(spare)] = side;
        }
        for &(slot, side) in if crowded { sides } else { &[] } {
            let (own, other) = (slots[slot as usize].1, side_in(slots[slot as usize ^ 1]));
            twins[side as usize] = if own == JUNCTION { other.max(JUNCTION) } else { other };
        }
    }
    twins.truncate(spare);
    twins
}

fn each_side(triangles: &[[u32; 3]], mut visit: impl FnMut(u32, u32, u32)) {
    for (first, &[a, b, c]) in (0..).step_by(3).zip(triangles) {
        if !is_degenerate([a, b, c]) {
            visit(first, a, b);
            visit(first + 1, b, c);
            visit(first + 2, c, a);
        }
    }
}
