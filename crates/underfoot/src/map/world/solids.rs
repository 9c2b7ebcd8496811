//! The boxes and prisms that stand for a map's instances in a world.

use super::prices::Price;
use crate::cell::{HexOffset, HexStyle};
use crate::error::{Result, ensure};
use crate::map::{Instance, Layer, Map, MapCell, Rect};
use crate::{Layers, Traits};

/// On a map with more cells than this, alike neighbours share a solid.
const MOST_CELLS_UNMERGED: u64 = 128 * 128;
/// No shared solid crosses a multiple of this, so that an edit changes only those near it.
const PATCH: i32 = 16;
/// A prop takes about a kilobyte.
const MAX_SOLIDS: usize = 1 << 22;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Role {
    /// The instance itself.
    Body,
    /// Lends the cost of an instance that is flat, or stops no body, to the floor in its cells. A
    /// world lends by boxes, so on hexes this is a row of bricks.
    Paint,
    /// The plane under a lowest instance that nobody can stand on.
    Floor,
}

/// All that tells solids apart, but their place on the plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stuff {
    /// The bits of the world's y at its bottom and top.
    heights: [u32; 2],
    pub traits: Traits,
    pub price: Price,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Solid {
    pub layer: usize,
    pub role: Role,
    pub rect: Rect,
    /// The anchor, if it is one span and not all the cells of `rect`.
    pub span: Option<[i32; 2]>,
    pub stuff: Stuff,
}

impl Stuff {
    pub fn heights(&self) -> [f32; 2] {
        self.heights.map(f32::from_bits)
    }

    pub fn is_flat(&self) -> bool {
        self.heights[0] == self.heights[1]
    }

    pub fn body<T: MapCell>(instance: Instance<'_, T>) -> Self {
        let (traits, cost) = (instance.value.traits(), instance.value.cost());
        let price =
            if traits.stops_bodies() { Price::of_top(traits.area(), cost) } else { Price::Plain };
        Self { heights: instance.heights().map(f32::to_bits), traits, price }
    }

    pub fn paint<T: MapCell>(instance: Instance<'_, T>) -> Option<Self> {
        let (traits, layer) = (instance.value.traits(), instance.layer.index);
        let heights = instance.heights().map(f32::to_bits);
        let covers = traits.stops_bodies();
        if covers && (layer == 0 || heights[0] != heights[1]) {
            return None;
        }
        let price = Price::lent(traits.area(), instance.value.cost(), layer, covers);
        // On no layer, so that no ray meets it.
        let traits = Traits::PASSABLE.with_layers(Layers::from_bits(0));
        (price != Price::Plain).then_some(Self { heights, traits, price })
    }

    /// The floor on the plane under a cell, and the layer that calls for it.
    pub fn floor<T: MapCell>(map: &Map<T>, cell: [i32; 2]) -> Option<(usize, Self)> {
        let lowest = map.column(cell).next()?;
        let (traits, y) = (lowest.value.traits(), map.tiling().elevation(0.0));
        let floor = Self {
            heights: [y.to_bits(); 2],
            traits: Traits::SOLID.with_layers(traits.layers()),
            price: Price::Plain,
        };
        (!traits.stops_bodies()).then_some((lowest.layer.index, floor))
    }
}

impl Solid {
    pub fn of<T: MapCell>(instance: Instance<'_, T>) -> Self {
        let (layer, rect, span) = (instance.layer.index, instance.rect, Some(instance.anchor));
        Self { layer, role: Role::Body, rect, span, stuff: Stuff::body(instance) }
    }

    /// The name of its prop, which starts as that of an instance.
    pub fn name<T: MapCell>(&self, map: &Map<T>) -> String {
        let [x, y] = self.span.unwrap_or([self.rect.x, self.rect.y]);
        let mut name = format!("{}/{x},{y}", map.layers[self.layer].name);
        if self.span.is_none() && self.rect.area() > 1 {
            name += &format!(" {}x{}", self.rect.w, self.rect.h);
        }
        name + match self.role {
            Role::Body => "",
            Role::Paint => " paint",
            Role::Floor => " floor",
        }
    }
}

/// The layer in the name of a solid's prop, and cells that its instances own.
pub(super) fn parse_name<'a, T: MapCell>(
    map: &'a Map<T>,
    name: &str,
) -> Option<(&'a Layer<T>, Rect)> {
    let pair = |text: &str, between| {
        let (first, second) = text.split_once(between)?;
        Some([first.parse::<i32>().ok()?, second.parse().ok()?])
    };
    let (layer, place) = name.rsplit_once('/')?;
    let mut words = place.split(' ');
    let [x, y] = pair(words.next()?, ',')?;
    let [w, h] = words.next().and_then(|size| pair(size, 'x')).unwrap_or([1, 1]);
    let rect = Rect::new(x, y, w, h).intersection(map.rect());
    Some((map.layer(layer)?, rect)).filter(|_| !rect.is_empty())
}

/// Adds every solid that depends on a cell of `rect`, and some that are near.
pub(super) fn gather<T: MapCell>(map: &Map<T>, rect: Rect, found: &mut Vec<Solid>) -> Result<()> {
    let side = if map.rect().area() > MOST_CELLS_UNMERGED { PATCH } else { 1 };
    let (mut spans, mut patch) = (Vec::new(), Patch::default());
    for layer in &map.layers {
        layer.occupancy.spans_in(rect, &mut spans);
        found.extend(spans.iter().filter_map(|&claim| layer.instance(claim)).map(Solid::of));
    }
    let largest_paint = match map.tiling().hex_offset().map(HexOffset::style) {
        None => [side, side],
        Some(HexStyle::Pointy) => [side, 1],
        Some(HexStyle::Flat) => [1, side],
    };
    for [x, y] in rect.blocks(side).cells() {
        let block = Rect::new(x * side, y * side, side, side).intersection(map.rect());
        patch.merge(block, Role::Floor, [side; 2], found, |cell| Stuff::floor(map, cell));
        for layer in &map.layers {
            let single = |cell| layer.owner(cell).filter(|owner| owner.rect.area() == 1);
            let body = |cell| Some((layer.index, Stuff::body(single(cell)?)));
            let paint = |cell| Some((layer.index, Stuff::paint(layer.owner(cell)?)?));
            patch.merge(block, Role::Body, [side; 2], found, body);
            patch.merge(block, Role::Paint, largest_paint, found, paint);
        }
        ensure!(
            found.len() <= MAX_SOLIDS,
            TooLarge,
            "the map needs more than {MAX_SOLIDS} props to be a world"
        );
    }
    Ok(())
}

/// The cells of a block that are in no solid yet.
#[derive(Default)]
struct Patch(Vec<Option<(usize, Stuff)>>);

impl Patch {
    /// Covers a block with rectangles of equal cells, each as wide and then as deep as it can be.
    fn merge(
        &mut self,
        block: Rect,
        role: Role,
        [widest, deepest]: [i32; 2],
        found: &mut Vec<Solid>,
        stuff_at: impl Fn([i32; 2]) -> Option<(usize, Stuff)>,
    ) {
        let cells = &mut self.0;
        cells.clear();
        cells.extend(block.cells().map(stuff_at));
        let index = |[x, y]: [i32; 2]| (x - block.x + (y - block.y) * block.w) as usize;
        for [x, y] in block.cells() {
            let Some(own @ (layer, stuff)) = cells[index([x, y])] else { continue };
            let is_alike = |cell| cells[index(cell)] == Some(own);
            let w = (x..(x + widest).min(block.x + block.w))
                .take_while(|&x| is_alike([x, y]))
                .count() as i32;
            let rows = y..(y + deepest).min(block.y + block.h);
            let h = rows.take_while(|&y| (x..x + w).all(|x| is_alike([x, y]))).count() as i32;
            let rect = Rect::new(x, y, w, h);
            rect.cells().for_each(|cell| cells[index(cell)] = None);
            found.push(Solid { layer, role, rect, span: None, stuff });
        }
    }
}
