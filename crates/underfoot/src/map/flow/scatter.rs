//! Stamps at random places that do not overlap.

use rustc_hash::FxHashMap;

use super::Stamp;
use super::random::permutation;
use super::sheet::Shared;
use crate::map::bits::Taken;
use crate::map::{Problem, Rect};

pub(super) fn boxes<T: Clone>(
    seed: i32,
    children: &[Stamp<T>],
    inner: Rect,
    shared: &mut Shared,
) -> Result<Vec<Rect>, Problem> {
    shared.spend(inner.area())?;
    let order = permutation(seed, inner.area() as u32);
    let mut taken = Taken::new(inner.w);
    // Cells are never given back, so a place that did not suit one size never will.
    let mut tried: FxHashMap<[i32; 2], usize> = FxHashMap::default();
    let place = |(index, child): (usize, &Stamp<T>)| {
        let [w, h] = child.size().map(|side| side.max(1));
        let next = tried.entry([w, h]).or_default();
        while let Some(&origin) = order.get(*next) {
            *next += 1;
            let rect = Rect::new(origin as i32 % inner.w, origin as i32 / inner.w, w, h);
            let fits = w <= inner.w - rect.x && h <= inner.h - rect.y;
            let (is_free, work) = if fits { taken.is_free(rect) } else { (false, 1) };
            shared.spend(work)?;
            if is_free {
                taken.take(rect);
                return Ok(Rect::new(inner.x + rect.x, inner.y + rect.y, w, h));
            }
        }
        let Rect { w: width, h: height, .. } = inner;
        let message = format!(
            "a scatter of {width} x {height} cells has no room for its child {}, which is {w} x {h}",
            index + 1
        );
        Err(Problem::new("scatter-no-fit", message).caused_by(child.0.source))
    };
    children.iter().enumerate().map(place).collect()
}
