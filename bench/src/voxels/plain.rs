//! Amanatides and Woo's walk over a flat array, for rays that start in an empty cell of it.

use std::hint::select_unpredictable as select;

use underfoot::Ray;

use super::scenes::Scene;

/// The distance, the cell's place in the array, its block and the axis of the face.
pub type Hit = (f32, usize, u8, usize);

#[derive(Clone, Copy)]
struct Axis {
    next: f32,
    period: f32,
    stride: isize,
    cells_left: i32,
}

#[inline(always)]
fn start(scene: &Scene, ray: Ray) -> (isize, [Axis; 3]) {
    let (from, along) = (ray.origin().to_array(), ray.direction().to_array());
    let strides = [1, scene.size[0], scene.size[0] * scene.size[1]];
    let cell = from.map(|n| n as i32);
    let axis = |n: usize| {
        let (period, forward) = (1.0 / along[n].abs(), along[n] >= 0.0);
        Axis {
            next: ((cell[n] + i32::from(forward)) as f32 - from[n]).abs() * period,
            period,
            stride: select(forward, strides[n], -strides[n]) as isize,
            cells_left: select(forward, scene.size[n] - 1 - cell[n], cell[n]),
        }
    };
    ((cell[0] + cell[1] * strides[1] + cell[2] * strides[2]) as isize, [axis(0), axis(1), axis(2)])
}

/// The textbook loop, which branches on the nearest wall. The direction has length 1.
#[inline]
pub fn branching(scene: &Scene, ray: Ray) -> Option<Hit> {
    let (mut place, [mut x, mut y, mut z]) = start(scene, ray);
    let mut step = |axis: &mut Axis, number: usize| {
        let time = axis.next;
        (axis.cells_left > 0 && time <= ray.max_distance()).then_some(())?;
        (axis.next, axis.cells_left) = (time + axis.period, axis.cells_left - 1);
        place += axis.stride;
        Some((time, place as usize, scene.cells[place as usize], number))
    };
    loop {
        let entered = if x.next < y.next && x.next < z.next {
            step(&mut x, 0)?
        } else if y.next < z.next {
            step(&mut y, 1)?
        } else {
            step(&mut z, 2)?
        };
        if entered.2 != 0 {
            return Some(entered);
        }
    }
}

/// The same walk with no branch on the nearest wall, in fixed point.
#[inline]
pub fn branchless(scene: &Scene, ray: Ray) -> Option<Hit> {
    const ONE: f32 = (1u64 << 32) as f32;
    let (mut place, axes) = start(scene, ray);
    let fixed = |time: f32| (time.min(1e6) * ONE) as i64 & !3;
    let periods = [0, 1, 2].map(|n| fixed(axes[n].period));
    let mut next = [0, 1, 2].map(|n| fixed(axes[n].next) | n as i64);
    let leaving = |n: usize| next[n] + periods[n] * i64::from(axes[n].cells_left);
    let end = fixed(ray.max_distance()).min(leaving(0)).min(leaving(1)).min(leaving(2));
    let strides = [axes[0].stride, axes[1].stride, axes[2].stride, 0];
    loop {
        let time = next[0].min(next[1]).min(next[2]);
        if time >= end {
            return None;
        }
        for n in 0..3 {
            next[n] = select(next[n] == time, next[n] + periods[n], next[n]);
        }
        place += strides[time as usize & 3];
        let block = scene.cells[place as usize];
        if block != 0 {
            return Some((time as f32 / ONE, place as usize, block, time as usize & 3));
        }
    }
}
