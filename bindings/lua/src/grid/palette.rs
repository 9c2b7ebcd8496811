//! A grid's kinds of block.

use mlua::Value;
use underfoot::voxel::{Block, BlockType, VoxelGrid};
use underfoot::{Area, Layers, Traits};

use crate::bridge::{Arg, Blame, Length, Problem, Result, Type, answers, calls, expected, options};

options!(
    /// Each from 0 to 1.
    struct Rgba {
        r: f32,
        g: f32,
        b: f32,
        a: Option<f32>,
    }

    struct Look {
        name: String,
        /// White if it is left out.
        color: Option<Colour>,
        /// A mesh has one submesh for each material.
        material: Option<String>,
    }

    /// What a block does to bodies and sight. What is left out stays as it is.
    struct BlockTraits {
        /// Whether it stops bodies: unless it is climbable or liquid.
        solid: Option<bool>,
        /// Whether it stops sight: unless it is transparent.
        opaque: Option<bool>,
        /// Whether the faces behind it are drawn.
        transparent: Option<bool>,
        /// The part of its cell that it fills, from the bottom: 1.
        height: Option<Length>,
        climbable: Option<bool>,
        liquid: Option<bool>,
        /// Bits that rays and sight can choose by: 1.
        layers: Option<Layers>,
        /// The area of floors on or in it, from 0 to 255, which gives them a cost.
        area: Option<Area>,
    }
);

answers!(
    /// A kind of block, as it is in effect.
    struct BlockInfo {
        name: String,
        color: Vec<f32>,
        material: Option<String>,
        solid: bool,
        opaque: bool,
        transparent: bool,
        height: f32,
        climbable: bool,
        liquid: bool,
        layers: Layers,
        area: Area,
    }
);

#[derive(Clone, Copy)]
pub struct Colour(pub [f32; 4]);

impl Arg for Colour {
    fn given() -> Type {
        Type::Either(vec![Type::Number.list(), Rgba::given()])
            .named("ColorLike", "Red, green, blue and perhaps alpha, each from 0 to 1.")
    }

    fn read(value: &Value) -> Result<Self> {
        let Value::Table(table) = value else { return expected("a colour", value) };
        Ok(Self(match table.raw_len() {
            0 => Rgba::read_fields(table).map(|it| [it.r, it.g, it.b, it.a.unwrap_or(1.0)])?,
            1..=3 => <[f32; 3]>::read(value).map(|[r, g, b]| [r, g, b, 1.0])?,
            _ => Arg::read(value)?,
        }))
    }
}

#[derive(Clone)]
pub struct PaletteEntry(BlockType);

impl Arg for PaletteEntry {
    fn given() -> Type {
        Type::Record([Look::fields(), BlockTraits::fields()].concat())
            .named("PaletteEntry", "A kind of block. Other keys are the game's own.")
    }

    fn read(value: &Value) -> Result<Self> {
        let Value::Table(table) = value else { return expected("a table", value) };
        let look = Look::read_fields(table)?;
        let kind = BlockType::new(&look.name);
        BlockTraits::read_fields(table)?.onto(look.onto(kind)).map(Self)
    }
}

impl Look {
    fn onto(self, kind: BlockType) -> BlockType {
        let kind = self.color.iter().fold(kind, |kind, colour| kind.with_color(colour.0));
        self.material.into_iter().fold(kind, BlockType::with_material)
    }
}

impl BlockTraits {
    fn onto(self, mut kind: BlockType) -> Result<BlockType> {
        let passable = |kind: &BlockType| kind.is_climbable() || kind.is_liquid();
        let (before, was_passable, was_transparent) =
            (kind.traits(), passable(&kind), kind.is_transparent());
        kind = self.transparent.into_iter().fold(kind, BlockType::with_transparent);
        kind = self.climbable.into_iter().fold(kind, BlockType::with_climbable);
        kind = self.liquid.into_iter().fold(kind, BlockType::with_liquid);
        kind = self.height.iter().fold(kind, |kind, height| kind.with_height(height.0));
        if kind.is_liquid() && self.solid == Some(true) {
            return Err(Problem::new("a liquid never stops bodies").within("solid"));
        }
        // Only a change implies anything.
        let implied = |was: bool, is: bool| (was != is).then_some(!is);
        let solid = self.solid.or(implied(was_passable, passable(&kind)));
        let opaque = self.opaque.or(implied(was_transparent, kind.is_transparent()));
        let (solid, opaque) =
            (solid.unwrap_or(before.stops_bodies()), opaque.unwrap_or(before.stops_sight()));
        let traits = Traits::stopping(solid && !kind.is_liquid(), opaque)
            .with_layers(self.layers.unwrap_or(before.layers()))
            .with_area(self.area.unwrap_or(before.area()));
        Ok(if kind.traits() == traits { kind } else { kind.with_traits(traits) })
    }
}

pub fn block_types(entries: Vec<PaletteEntry>) -> impl Iterator<Item = BlockType> {
    entries.into_iter().map(|PaletteEntry(kind)| kind)
}

/// The block that the argument `name` names. No name is the empty block.
pub fn named(grid: &VoxelGrid, name: Option<String>) -> Result<Block> {
    name.map_or(Ok(Block::EMPTY), |name| grid.block(&name).blame("name"))
}

pub fn name_of(grid: &VoxelGrid, block: Block) -> Option<String> {
    grid.block_type(block).map(|kind| kind.name().into())
}

fn type_or_new(grid: &VoxelGrid, name: &str) -> BlockType {
    let known = grid.block(name).ok().and_then(|block| grid.block_type(block));
    known.map_or_else(|| BlockType::new(name), BlockType::clone)
}

fn info(kind: &BlockType) -> BlockInfo {
    BlockInfo {
        name: kind.name().into(),
        color: kind.color().into(),
        material: kind.material().map(Into::into),
        solid: kind.traits().stops_bodies(),
        opaque: kind.traits().stops_sight(),
        transparent: kind.is_transparent(),
        height: kind.height(),
        climbable: kind.is_climbable(),
        liquid: kind.is_liquid(),
        layers: kind.traits().layers(),
        area: kind.traits().area(),
    }
}

calls!(
    pub mod methods {
        /// Replaces the palette, and makes every chunk dirty. Cells keep their indices.
        fn setPalette(this: &mut VoxelGrid, palette: Vec<PaletteEntry>) {
            this.set_palette(block_types(palette))?;
            this.mark_all_dirty();
        }

        /// Every kind of block, by index.
        fn getPalette(this: &VoxelGrid) -> Vec<BlockInfo> {
            this.palette().map(|(_, kind)| info(kind)).collect()
        }

        /// Adds a kind of block, or changes the one of that name. Returns its index.
        fn addPaletteEntry(
            this: &mut VoxelGrid,
            name: String,
            color: Option<Colour>,
            material: Option<String>,
        ) -> Block {
            let kind = type_or_new(&this, &name);
            this.add_block(Look { name, color, material }.onto(kind))?
        }

        /// The index of a name, or 0 for nil. An unknown name is an error.
        fn paletteIndex(this: &VoxelGrid, name: Option<String>) -> Block {
            named(&this, name)?
        }

        /// Sets what a kind of block does to bodies and sight.
        fn setBlockTraits(this: &mut VoxelGrid, name: String, traits: BlockTraits) {
            this.block(&name).blame("name")?;
            let kind = traits.onto(type_or_new(&this, &name)).blame("traits")?;
            this.add_block(kind).blame("traits")?;
        }
    }
);
