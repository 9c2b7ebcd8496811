//! Ways of painting a box.

use std::fmt;
use std::sync::Arc;

use super::{Align, Brush};
use crate::map::Rect;

/// A way of painting a [`Stamp`](super::Stamp)'s box, whatever size that turns out to be.
///
/// Cells are counted from the box's first. A style is cut to the box unless it says otherwise, and
/// paints over what was there.
#[derive(Clone)]
#[must_use]
pub struct Style<T> {
    pub(super) paint: Arc<Painting<T>>,
    pub(super) source: Option<u32>,
    /// Whether it only covers rectangles, so that running it in a rehearsal calls no code of the game's.
    pub(super) is_rehearsed: bool,
}

type Painting<T> = dyn Fn(&mut Brush<'_, T>) + Send + Sync;

impl<T: Clone + Send + Sync + 'static> Style<T> {
    /// The game's own way of painting.
    pub fn custom(paint: impl Fn(&mut Brush<'_, T>) + Send + Sync + 'static) -> Self {
        Self { paint: Arc::new(paint), source: None, is_rehearsed: false }
    }

    fn covering(paint: impl Fn(&mut Brush<'_, T>) + Send + Sync + 'static) -> Self {
        Self { is_rehearsed: true, ..Self::custom(paint) }
    }

    /// Gives it a number of the caller's, like [`Stamp::source_id`](super::Stamp::source_id).
    pub fn source_id(self, source: u32) -> Self {
        Self { source: Some(source), ..self }
    }

    /// The whole box.
    pub fn fill(value: T) -> Self {
        Self::texture(move |_, _| value.clone())
    }

    /// A rectangle.
    pub fn fill_rect(rect: Rect, value: T) -> Self {
        Self::texture_rect(rect, move |_, _| value.clone())
    }

    /// The box's outline, one cell thick.
    pub fn border(value: T) -> Self {
        Self::covering(move |brush| brush.outline(brush.whole(), |_| value.clone()))
    }

    /// A rectangle's outline, without any part that is outside the box.
    pub fn border_rect(rect: Rect, value: T) -> Self {
        Self::covering(move |brush| brush.outline(rect, |_| value.clone()))
    }

    /// A room: the box in `floor`, and its outline in `edge`.
    pub fn rect(edge: T, floor: T) -> Self {
        Self::covering(move |brush| {
            brush.cover(brush.whole(), |_| floor.clone());
            brush.outline(brush.whole(), |_| edge.clone());
        })
    }

    /// The whole box, with a value for each x and y.
    pub fn texture(kernel: impl Fn(i32, i32) -> T + Send + Sync + 'static) -> Self {
        Self::covering(move |brush| brush.cover(brush.whole(), |[x, y]| kernel(x, y)))
    }

    /// A rectangle, with a value for each x and y. Those are the box's, not the rectangle's.
    pub fn texture_rect(
        rect: Rect,
        kernel: impl Fn(i32, i32) -> T + Send + Sync + 'static,
    ) -> Self {
        Self::covering(move |brush| brush.cover(rect, |[x, y]| kernel(x, y)))
    }

    /// One cell. It is painted even outside the box, with a warning.
    pub fn cell(cell: [i32; 2], value: T) -> Self {
        Self::custom(move |brush| brush.set_traced(cell, value.clone()))
    }

    /// One cell at an edge or in the middle of the box. To stretch is to be in the middle.
    pub fn cell_aligned(across: Align, down: Align, value: T) -> Self {
        let along = |align, length: i32| match align {
            Align::Start => 0,
            Align::Center | Align::Stretch => (length - 1) / 2,
            Align::End => length - 1,
        };
        Self::custom(move |brush| {
            let [w, h] = brush.size();
            brush.set_traced([along(across, w), along(down, h)], value.clone());
        })
    }

    /// [One cell](Self::cell), if nothing has been painted there.
    pub fn cell_if_empty(cell: [i32; 2], value: T) -> Self {
        Self::custom(move |brush| {
            if brush.get(cell).is_none() {
                brush.set_traced(cell, value.clone());
            }
        })
    }

    /// The four corners.
    pub fn corners(value: T) -> Self {
        Self::custom(move |brush| {
            let [right, bottom] = brush.size().map(|length| length - 1);
            for cell in [[0, 0], [right, 0], [0, bottom], [right, bottom]] {
                brush.set(cell, value.clone());
            }
        })
    }

    /// The first `count` cells of the first row.
    pub fn repeat_x(count: i32, value: T) -> Self {
        Self::fill_rect(Rect::new(0, 0, count, 1), value)
    }

    /// The first `count` cells of the first column.
    pub fn repeat_y(count: i32, value: T) -> Self {
        Self::fill_rect(Rect::new(0, 0, 1, count), value)
    }

    /// The whole box, in `even` where x + y is even and in `odd` elsewhere.
    pub fn checker(even: T, odd: T) -> Self {
        let values = [even, odd];
        Self::texture(move |x, y| values[(x + y) as usize & 1].clone())
    }

    /// The outline of a [checker](Self::checker).
    pub fn checker_border(even: T, odd: T) -> Self {
        let values = [even, odd];
        Self::custom(move |brush| {
            brush.outline(brush.whole(), |[x, y]| values[(x + y) as usize & 1].clone());
        })
    }

    /// Empties the box.
    pub fn clear() -> Self {
        Self::custom(|brush| brush.rewrite(|_, value| value.take().is_some()))
    }

    /// Paints `new` wherever the box has `old`.
    pub fn replace(old: T, new: T) -> Self
    where
        T: PartialEq,
    {
        Self::custom(move |brush| {
            brush.rewrite(|_, value| {
                value.as_ref() == Some(&old) && value.replace(new.clone()).is_some()
            });
        })
    }

    /// Gives each filled cell of the box another value.
    pub fn map(convert: impl Fn(&T) -> T + Send + Sync + 'static) -> Self {
        Self::custom(move |brush| {
            brush.rewrite(|_, value| {
                *value = value.as_ref().map(&convert);
                value.is_some()
            });
        })
    }
}

impl<T> fmt::Debug for Style<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Style").field("source", &self.source).finish_non_exhaustive()
    }
}
