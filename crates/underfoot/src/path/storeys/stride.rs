//! Getting from the centre of one cell to the next over the bake's floors.

use smallvec::{SmallVec, smallvec};

use crate::ground::regions::Side;
use crate::ground::{Fit, Floor, Ground};

/// Whether a body steps to a floor of the column that is `way` further on, along X and Z.
#[inline]
pub(super) fn steps(fit: &Fit, from: &Floor, to: &Floor, way: [i32; 2]) -> bool {
    match way {
        [0, 0] => from == to,
        [_, 0] | [0, _] => {
            let (axis, onward) = (usize::from(way[0] == 0), way[0] + way[1] > 0);
            // Only the exit that is taken has to be open.
            let open = [from, to].map(|floor| Floor { closed: 0, ..*floor });
            let [lower, upper] = if onward { open } else { [open[1], open[0]] };
            leaves(from, way) && fit.link(&lower, &upper, axis).is_some()
        }
        _ => {
            let [x, z] = way.map(|part| 0.5 * part as f32);
            let corner = |floor: &Floor, mid| Floor { mid, tilt: [0.0; 2], closed: 0, ..*floor };
            fit.link(&corner(from, from.plane(x, z)), &corner(to, to.plane(-x, -z)), 0).is_some()
        }
    }
}

/// Whether a floor's exit is open along X or along Z.
#[inline]
fn leaves(floor: &Floor, way: [i32; 2]) -> bool {
    floor.leaves(Side::ALL[2 * usize::from(way[0] == 0) + usize::from(way[0] + way[1] > 0)])
}

/// Whether closed exits bar both ways round the corner that a diagonal from a column goes through.
pub(super) fn is_fenced(
    ground: &Ground,
    fit: &Fit,
    height: f32,
    at: [i64; 2],
    [x, z]: [i32; 2],
) -> bool {
    let is_closed = |[x, z]: [i32; 2], way| {
        let mut floors = ground.column(at[0] + i64::from(x), at[1] + i64::from(z)).iter();
        floors.any(|floor| (floor.mid - height).abs() <= fit.step && !leaves(floor, way))
    };
    let is_barred = |out, on| is_closed([0, 0], out) || is_closed(out, on);
    is_barred([x, 0], [0, z]) && is_barred([0, z], [x, 0])
}

/// The floors that a body gets to on its way between two columns of the bake, one step short of the
/// end, and that last step.
pub(super) fn approach(
    ground: &Ground,
    fit: &Fit,
    floor: Floor,
    [from, to]: [[i64; 2]; 2],
) -> (SmallVec<[Floor; 2]>, [i32; 2]) {
    let (mut at, mut floors): (_, SmallVec<[Floor; 2]>) = (from, smallvec![floor]);
    // In a cell an even number of columns wide, the centre's column is off one of the diagonals.
    let span = [to[0] - from[0], to[1] - from[1]];
    let sidestep = i64::from(span[0] == -span[1] && span[0] != 0 && span[0] % 2 == 0);
    let turns = [[from[0] - sidestep, from[1]], [to[0] - sidestep, to[1]], to];
    for (leg, turn) in turns.into_iter().enumerate() {
        while at != turn && !floors.is_empty() {
            let way = [0, 1].map(|axis| (turn[axis] - at[axis]).signum());
            let (next, way) = ([at[0] + way[0], at[1] + way[1]], way.map(|part| part as i32));
            if next == to && (leg == 2 || sidestep == 0) {
                return (floors, way);
            }
            let open = ground.column(next[0], next[1]).iter().filter(|next| fit.stands_on(next));
            let reached = open.filter(|next| floors.iter().any(|from| steps(fit, from, next, way)));
            (at, floors) = (next, reached.copied().collect());
        }
    }
    (floors, [0, 0])
}
