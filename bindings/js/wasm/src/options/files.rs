//! How a file is read and a world is baked.

use underfoot::WorldBuilder;
use underfoot_formats::document::Surface;
use underfoot_formats::{Choice, Import, Mirror, Up};

use super::when;
use crate::arg::Arg;
use crate::failure::Result;

pub type Setting = Box<dyn FnOnce(WorldBuilder) -> WorldBuilder>;

pub fn bake_setting(key: &str, value: &Arg) -> Result<Setting> {
    fn set<T: 'static>(step: fn(WorldBuilder, T) -> WorldBuilder, to: T) -> Setting {
        Box::new(move |builder| step(builder, to))
    }
    Ok(match key {
        "cell" => set(WorldBuilder::cell, value.positive()?),
        "cellHeight" => set(WorldBuilder::cell_height, value.positive()?),
        "tileCells" => set(WorldBuilder::tile_cells, value.whole()?),
        "memoryLimit" => set(WorldBuilder::memory_limit, value.whole()?),
        "cacheBudget" => set(WorldBuilder::cache_budget, value.whole()?),
        _ => return Err(value.unknown()),
    })
}

#[derive(Default)]
pub struct Opening {
    name: Option<String>,
    pub import: Import,
    pub settings: Vec<Setting>,
}

impl Opening {
    pub fn read(arg: &Arg) -> Result<Self> {
        let mut opening = Self::default();
        arg.fields(&mut |key, value| opening.read_field(key, value))?;
        Ok(opening)
    }

    /// Names the file in what went wrong with it.
    pub fn named<T>(&self, result: underfoot::Result<T>) -> Result<T> {
        Ok(result.map_err(|error| error.at(self.name.as_deref().unwrap_or("bytes")))?)
    }

    fn read_field(&mut self, key: &str, value: &Arg) -> Result<()> {
        let import = std::mem::take(&mut self.import);
        self.import = match key {
            "scale" => import.scale(value.positive()?),
            "up" => import.up(value.choice(&[("y", Up::Y), ("z", Up::Z)])?),
            "mirror" => import.mirror(value.choice(&[("x", Mirror::X), ("z", Mirror::Z)])?),
            "blockSize" => import.block_size(value.positive()?),
            "heights" => {
                value.exactly(value.floats()?).map(|[low, high]| import.heights(low, high))?
            }
            "threshold" => import.threshold(value.whole()?),
            "flipX" => when(value.flag()?, import, Import::flip_x),
            "flipZ" => when(value.flag()?, import, Import::flip_z),
            "opaque" => when(value.flag()?, import, Import::opaque),
            "terrainHides" => import.terrain_hiding(value.flag()?),
            "seePastEdges" => import.edges_hiding(!value.flag()?),
            "skip" => skipping(import, value.items(|name| name.text())?),
            "surface" => import.surface(value.blame(Surface::from_json(value.bytes()?))?),
            "files" => {
                let mut import = import;
                value.fields(&mut |name, bytes| {
                    import = std::mem::take(&mut import).file(name, bytes.bytes()?);
                    Ok(())
                })?;
                import
            }
            "name" => {
                self.name = Some(value.text()?);
                import
            }
            _ => {
                self.settings.push(bake_setting(key, value)?);
                import
            }
        };
        Ok(())
    }
}

fn skipping(import: Import, names: Vec<String>) -> Import {
    import.filter(move |node| {
        let mut own = node.ancestors().chain([node.name()]);
        let is_skipped = own.any(|own| names.iter().any(|name| name == own));
        if is_skipped { Choice::Skip } else { Choice::Keep }
    })
}
