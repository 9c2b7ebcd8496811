//! Block types, and the named list of them that a grid's cells point into.

use crate::Traits;
use crate::error::{Error, ErrorKind, Result, ensure};

/// The longest name of a block or material, in bytes.
const MAX_NAME_BYTES: usize = 4096;

/// What a cell holds: an index into its grid's palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Block(u16);

impl Block {
    /// Nothing. Its index is 0, and a palette's entries count from 1.
    pub const EMPTY: Self = Self(0);

    /// The block with this index. A grid refuses to store one that is past its palette's end.
    #[inline]
    pub const fn from_index(index: u16) -> Self {
        Self(index)
    }

    /// Its index in the palette.
    #[inline]
    pub const fn index(self) -> u16 {
        self.0
    }

    /// Whether it is [`Block::EMPTY`].
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// An entry of a palette: how a block looks, and what it does to bodies and sight.
#[derive(Clone, Debug, PartialEq)]
pub struct BlockType {
    name: Box<str>,
    material: Option<Box<str>>,
    color: [f32; 4],
    pub(super) given_traits: Option<Traits>,
    height: f32,
    transparent: bool,
    climbable: bool,
    liquid: bool,
}

impl BlockType {
    /// A white, opaque, solid cube of the default material.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into().into(),
            material: None,
            color: [1.0; 4],
            given_traits: None,
            height: 1.0,
            transparent: false,
            climbable: false,
            liquid: false,
        }
    }

    /// Sets linear red, green, blue and alpha, each from 0 to 1.
    #[must_use]
    pub fn with_color(self, color: [f32; 4]) -> Self {
        Self { color, ..self }
    }

    /// Names its material. A mesh has one submesh for each.
    #[must_use]
    pub fn with_material(self, material: impl Into<String>) -> Self {
        Self { material: Some(material.into().into()), ..self }
    }

    /// Sets what it stops, its layers and its area, in place of the defaults of [`Self::traits`].
    #[must_use]
    pub fn with_traits(self, traits: Traits) -> Self {
        Self { given_traits: Some(traits), ..self }
    }

    /// Makes it a slab that fills this fraction of its cell from the bottom: above 0, at most 1.
    /// The default is 1.
    #[must_use]
    pub fn with_height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    /// Sets whether the faces behind it are drawn. By default they are not.
    #[must_use]
    pub fn with_transparent(self, transparent: bool) -> Self {
        Self { transparent, ..self }
    }

    /// Sets whether bodies can climb it, like a ladder. By default they cannot.
    #[must_use]
    pub fn with_climbable(self, climbable: bool) -> Self {
        Self { climbable, ..self }
    }

    /// Sets whether it is a liquid, which never stops bodies. By default it is not.
    #[must_use]
    pub fn with_liquid(self, liquid: bool) -> Self {
        Self { liquid, ..self }
    }

    /// Its name, which no other entry of its palette has.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Linear red, green, blue and alpha.
    pub fn color(&self) -> [f32; 4] {
        self.color
    }

    /// Its material, unless it has the default one.
    pub fn material(&self) -> Option<&str> {
        self.material.as_deref()
    }

    /// The traits in effect. Unless they were set, it stops bodies if it is not climbable and
    /// sight if it is not transparent. A liquid never stops bodies.
    #[inline]
    pub fn traits(&self) -> Traits {
        let traits =
            self.given_traits.unwrap_or(Traits::stopping(!self.climbable, !self.transparent));
        Traits::stopping(traits.stops_bodies() && !self.liquid, traits.stops_sight())
            .with_layers(traits.layers())
            .with_area(traits.area())
    }

    /// The fraction of its cell that it fills, from the bottom.
    #[inline]
    pub fn height(&self) -> f32 {
        self.height
    }

    /// Whether the faces behind it are drawn.
    #[inline]
    pub fn is_transparent(&self) -> bool {
        self.transparent
    }

    /// Whether bodies can climb it.
    #[inline]
    pub fn is_climbable(&self) -> bool {
        self.climbable
    }

    /// Whether it is a liquid.
    #[inline]
    pub fn is_liquid(&self) -> bool {
        self.liquid
    }

    /// Whether it is an opaque cube, which hides every face that it touches.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        !self.transparent && self.height == 1.0
    }

    pub(super) fn acts_like(&self, other: &Self) -> bool {
        (self.traits(), self.height, self.climbable, self.liquid)
            == (other.traits(), other.height, other.climbable, other.liquid)
    }

    pub(super) fn looks_like(&self, other: &Self) -> bool {
        (self.color, &self.material, self.transparent)
            == (other.color, &other.material, other.transparent)
    }

    fn check(&self) -> Result<()> {
        let Self { name, height, color, .. } = self;
        let longest = name.len().max(self.material().map_or(0, str::len));
        ensure!(
            longest <= MAX_NAME_BYTES,
            TooLarge,
            "a block's name or material has {longest} bytes, but the limit is {MAX_NAME_BYTES}"
        );
        ensure!(!name.is_empty(), InvalidInput, "a block's name is empty");
        ensure!(
            *height > 0.0 && *height <= 1.0,
            InvalidInput,
            "block {name:?}: height is {height}, but must be above 0 and at most 1"
        );
        ensure!(
            color.iter().all(|part| (0.0..=1.0).contains(part)),
            InvalidInput,
            "block {name:?}: color is {color:?}, but each part must be from 0 to 1"
        );
        Ok(())
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Palette {
    /// Block `n` is at `n - 1`.
    types: Vec<BlockType>,
    by_name: Vec<Block>,
    slabs: usize,
    transparent: usize,
}

impl Palette {
    /// A palette of exactly these entries, which must have different names.
    pub fn of(types: impl IntoIterator<Item = BlockType>) -> Result<Self> {
        let mut palette = Self::default();
        for entry in types {
            let name = entry.name();
            ensure!(palette.search(name).is_err(), InvalidInput, "two blocks are named {name:?}");
            palette.add(entry)?;
        }
        palette.types.shrink_to_fit();
        Ok(palette)
    }

    pub fn add(&mut self, entry: BlockType) -> Result<Block> {
        entry.check()?;
        let block = match self.search(entry.name()) {
            Ok(place) => {
                let block = self.by_name[place];
                let old = std::mem::replace(&mut self.types[usize::from(block.0) - 1], entry);
                self.slabs -= usize::from(old.height < 1.0);
                self.transparent -= usize::from(old.transparent);
                block
            }
            Err(place) => {
                ensure!(
                    self.types.len() < usize::from(u16::MAX),
                    TooLarge,
                    "no room for block {:?}: a palette holds {} entries",
                    entry.name(),
                    u16::MAX
                );
                self.types.push(entry);
                let block = Block(self.types.len() as u16);
                self.by_name.insert(place, block);
                block
            }
        };
        self.slabs += usize::from(self[block].height < 1.0);
        self.transparent += usize::from(self[block].transparent);
        Ok(block)
    }

    fn search(&self, name: &str) -> Result<usize, usize> {
        self.by_name.binary_search_by(|&block| self[block].name().cmp(name))
    }

    pub fn find(&self, name: &str) -> Result<Block> {
        self.search(name).map(|place| self.by_name[place]).map_err(|_| {
            Error::new(ErrorKind::NotFound, format!("the palette has no block named {name:?}"))
        })
    }

    #[inline]
    pub fn get(&self, block: Block) -> Option<&BlockType> {
        self.types.get(usize::from(block.0).wrapping_sub(1))
    }

    #[inline]
    pub fn check(&self, block: Block) -> Result<()> {
        let (index, last) = (usize::from(block.0), self.types.len());
        ensure!(index <= last, NotFound, "there is no block {index}: the palette ends at {last}");
        Ok(())
    }

    pub fn types(&self) -> &[BlockType] {
        &self.types
    }

    #[inline]
    pub fn has_slabs(&self) -> bool {
        self.slabs > 0
    }

    /// Whether every entry is an opaque cube.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.slabs + self.transparent == 0
    }
}

impl std::ops::Index<Block> for Palette {
    type Output = BlockType;

    #[inline]
    fn index(&self, block: Block) -> &BlockType {
        &self.types[usize::from(block.0).wrapping_sub(1)]
    }
}
