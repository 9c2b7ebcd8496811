//! A transaction on a map and its world.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::MapSnapshot;
use super::prices::Prices;
use super::props::Shaper;
use super::solids::{Solid, gather};
use crate::error::Result;
use crate::map::{InstanceId, Map, MapCell, Rect};
use crate::{Edit, Traits};

/// The changes being gathered by [`MapWorld::edit`](super::MapWorld::edit).
pub struct MapEdit<'a, T> {
    before: &'a MapSnapshot<T>,
    world: &'a mut Edit,
    map: Map<T>,
    changed: Vec<Rect>,
}

impl<'a, T: MapCell> MapEdit<'a, T> {
    pub(super) fn on(before: &'a MapSnapshot<T>, world: &'a mut Edit) -> Self {
        Self { before, world, map: Map::clone(&before.map), changed: Vec::new() }
    }

    /// The map with the changes so far.
    pub fn map(&self) -> &Map<T> {
        &self.map
    }

    /// See [`Map::remove`].
    ///
    /// # Errors
    /// As for [`Map::remove`].
    pub fn remove(&mut self, id: InstanceId) -> Result<()> {
        self.map.remove(id).map(|rect| self.note(id.layer(), rect))
    }

    /// See [`Map::place`].
    ///
    /// # Errors
    /// As for [`Map::place`].
    pub fn place(&mut self, layer: usize, cell: [i32; 2], value: T) -> Result<()> {
        self.map.place(layer, cell, value).map(|rect| self.note(layer, rect))
    }

    /// The same transaction on the world, for what is not in the map: ladders, doors, paint. The
    /// map's own props are best left alone, since the map will not follow them.
    pub fn world(&mut self) -> &mut Edit {
        self.world
    }

    /// Records a change in a layer. A span above it that settles takes all its cells along.
    fn note(&mut self, layer: usize, rect: Rect) {
        let above = self.map.layers[layer + 1..].iter().flat_map(|layer| layer.instances_in(rect));
        let settled = above.filter(|it| rect.contains(it.anchor)).map(|it| it.rect);
        self.changed.extend(settled.filter(|&own| own.intersection(rect) != own).chain([rect]));
    }

    /// Brings the props and the cell grid into line. The result still has the old world.
    pub(super) fn commit(self) -> Result<MapSnapshot<T>> {
        let Self { before, world, map, changed } = self;
        let (mut prices, mut cells) = (Prices::clone(&before.prices), before.cells.clone());
        let mut near = &changed[..];
        let whole = [map.rect()];
        if !prices.knows(&solids_in(&map, near)?) {
            near = &whole;
            prices = prices.revised(&solids_in(&map, near)?, &world.defined_areas())?;
            for (area, name, cost) in prices.definitions(&before.prices) {
                world.define_area(area, &name, cost)?;
            }
        }
        let priced = |map, prices: &Prices| -> Result<Vec<(Solid, Traits)>> {
            Ok(solids_in(map, near)?.iter().map(|solid| (*solid, prices.traits(solid))).collect())
        };
        let (old, new) = (priced(&before.map, &before.prices)?, priced(&map, &prices)?);
        for solid in missing_from(&new, &old) {
            if let Some(id) = before.world.prop_named(&solid.name(&map)) {
                // The caller may have taken it out already.
                world.remove(id).ok();
            }
        }
        let mut shaper = Shaper::new(*map.tiling());
        for solid in missing_from(&old, &new) {
            world.add(map.prop_of(solid, &prices, &mut shaper)?)?;
        }
        for &rect in &changed {
            before.footing.refresh(&map, rect, &mut cells)?;
        }
        Ok(MapSnapshot { map: Arc::new(map), cells, prices: Arc::new(prices), ..before.clone() })
    }
}

fn solids_in<T: MapCell>(map: &Map<T>, rects: &[Rect]) -> Result<Vec<Solid>> {
    let (mut solids, mut near, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
    for &rect in rects {
        gather(map, rect, &mut near)?;
        solids.extend(near.drain(..).filter(|solid| seen.insert(*solid)));
    }
    Ok(solids)
}

fn missing_from<'a>(
    list: &'a [(Solid, Traits)],
    wanted: &'a [(Solid, Traits)],
) -> impl Iterator<Item = &'a Solid> {
    let listed: FxHashSet<_> = list.iter().collect();
    wanted.iter().filter(move |entry| !listed.contains(entry)).map(|(solid, _)| solid)
}

impl<T> fmt::Debug for MapEdit<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MapEdit").field("changed", &self.changed).finish_non_exhaustive()
    }
}
