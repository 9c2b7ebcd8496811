//! Where each tagged stamp was painted.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::plane::Plane;
use super::{Grid, Rect};

/// One tag of one stamp, and the box that the stamp was given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Landmark {
    tag: Arc<str>,
    rect: Rect,
}

impl Landmark {
    /// The tag or name.
    pub fn tag(&self) -> &str {
        &self.tag
    }

    /// The stamp's box.
    pub fn rect(&self) -> Rect {
        self.rect
    }
}

/// The boxes of one layer's [tagged](super::Stamp::tagged) and [named](super::Stamp::named) stamps.
/// A box counts even if nothing was painted in it, or it was painted over.
#[derive(Clone, Debug)]
pub struct Landmarks {
    marks: Arc<Vec<Landmark>>,
    tags: Arc<FxHashMap<Arc<str>, Tag>>,
    /// For each cell, its painter's place in `marks`, counted from 1.
    pub(super) painters: Plane<u32>,
}

#[derive(Clone, Debug, Default)]
struct Tag {
    rects: Vec<Rect>,
    /// A bit for each cell, made when first asked for.
    mask: OnceLock<Plane<u64>>,
}

impl Landmarks {
    pub(super) fn new(bounds: Rect) -> Self {
        let painters = Plane::new(bounds.w, bounds.h, 0);
        Self { marks: Arc::default(), tags: Arc::default(), painters }
    }

    /// All of them in the order of painting, so a parent comes before its children.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Landmark> + ExactSizeIterator {
        self.marks.iter()
    }

    /// The boxes with a tag, latest first.
    pub fn rects(&self, tag: &str) -> impl DoubleEndedIterator<Item = Rect> + use<'_> {
        self.tags.get(tag).into_iter().flat_map(|tag| tag.rects.iter().rev().copied())
    }

    /// The box of the stamp with this name, or the latest with such a tag.
    pub fn named(&self, name: &str) -> Option<Rect> {
        self.rects(name).next()
    }

    /// Whether a cell is in any box with the tag, or was [given](Self::tag_cells) it.
    pub fn is_tagged(&self, tag: &str, [x, y]: [i32; 2]) -> bool {
        let word = self.tags.get(tag).and_then(|tag| self.bits(tag).get([x >> 6, y]));
        word.is_some_and(|word| word >> (x & 63) & 1 != 0)
    }

    /// [`Self::is_tagged`] for every cell, row by row, unless the tag is unknown.
    pub fn mask(&self, tag: &str) -> Option<impl Iterator<Item = bool> + use<'_>> {
        let bits = self.bits(self.tags.get(tag)?);
        let cells = self.painters.bounds().cells();
        Some(cells.map(|[x, y]| bits.row(y)[x as usize >> 6] >> (x & 63) & 1 != 0))
    }

    /// The innermost tagged stamp that painted a cell's present value, by the last of its tags.
    /// There is none for an empty cell, or one that was painted outside every tagged stamp.
    pub fn painter(&self, cell: [i32; 2]) -> Option<&Landmark> {
        self.marks.get(self.painters.get(cell)?.checked_sub(1)? as usize)
    }

    /// Gives each filled cell the tags that `tags_of` returns for it. This adds no boxes.
    pub fn tag_cells<T, I: IntoIterator<Item: AsRef<str>>>(
        &mut self,
        grid: &Grid<T>,
        mut tags_of: impl FnMut([i32; 2], &T) -> I,
    ) {
        let (bounds, tags) = (self.painters.bounds(), Arc::make_mut(&mut self.tags));
        for (cell, value) in grid.iter().filter(|&(cell, _)| bounds.contains(cell)) {
            for name in tags_of(cell, value) {
                let name = name.as_ref();
                let tag = match tags.get_mut(name) {
                    Some(tag) => tag,
                    None => tags.entry(name.into()).or_default(),
                };
                let mut bits = tag.mask.take().unwrap_or_else(|| mask_of(&tag.rects, bounds));
                mark(&mut bits, Rect::of(cell));
                tag.mask = bits.into();
            }
        }
    }

    /// Records a box, and returns what its cells have in `painters`.
    pub(super) fn add(&mut self, tag: &Arc<str>, rect: Rect) -> u32 {
        Arc::make_mut(&mut self.tags).entry(tag.clone()).or_default().rects.push(rect);
        Arc::make_mut(&mut self.marks).push(Landmark { tag: tag.clone(), rect });
        self.marks.len() as u32
    }

    fn bits<'a>(&self, tag: &'a Tag) -> &'a Plane<u64> {
        tag.mask.get_or_init(|| mask_of(&tag.rects, self.painters.bounds()))
    }
}

fn mask_of(rects: &[Rect], bounds: Rect) -> Plane<u64> {
    let mut bits = Plane::new((bounds.w + 63) / 64, bounds.h, 0);
    rects.iter().for_each(|&rect| mark(&mut bits, rect));
    bits
}

fn mark(bits: &mut Plane<u64>, rect: Rect) {
    for y in rect.rows() {
        let row = bits.row_mut(y);
        super::bits::words(rect).for_each(|(word, bits)| row[word] |= bits);
    }
}
