//! The requests that make sectors come and go: `load`, `unload` and `keep_near`.

use std::collections::HashMap;

use underfoot::geodata::{Geodata, Sector};
use underfoot::{Error, ErrorKind, Result, Snapshot, Vec3, World};
use underfoot_formats::geo::Sectors;
use underfoot_formats::io::read_limited;
use underfoot_formats::{Format, Import, read_named};

use super::fields::{Fields, invalid};
use super::reply::Answer;
use crate::load::Live;

pub enum Streaming {
    Load { id: String, file: Option<String> },
    Unload { id: String },
    KeepNear { points: Vec<Vec3>, within: f32, beyond: Option<f32> },
}

impl Streaming {
    pub fn read(op: &str, it: &mut Fields) -> Result<Self> {
        Ok(match op {
            "load" => Self::Load { id: it.required("id")?, file: it.optional("file")? },
            "unload" => Self::Unload { id: it.required("id")? },
            _ => Self::KeepNear {
                points: it.required("points")?,
                within: it.required("within")?,
                beyond: it.optional("beyond")?,
            },
        })
    }
}

/// Where the ground of sectors comes from.
pub struct Streamer {
    manifest: Option<Sectors>,
    import: Import,
    /// The files that `load` named.
    files: HashMap<String, String>,
    /// Unloaded ground that has no file of its own to come back from.
    shelved: HashMap<String, Geodata>,
}

impl Streamer {
    pub fn new(manifest: Option<Sectors>, import: Import) -> Self {
        Self { manifest, import, files: HashMap::new(), shelved: HashMap::new() }
    }

    /// Whether the manifest lists grids or navmeshes, and not only baked sectors.
    pub fn lists_geodata(&self) -> bool {
        let entries = self.manifest.iter().flat_map(|it| it.manifest().entries());
        entries.map(|entry| Format::from_path(entry.file())).any(|it| it != Some(Format::World))
    }

    pub fn answer(&mut self, world: &mut Live, request: Streaming) -> Result<Answer> {
        match request {
            Streaming::Load { id, file: Some(file) } => {
                let (ground, is_new) = (self.read(&file)?, world.sector(&id).is_none());
                world.edit(|edit| match is_new {
                    true => edit.add_sector(Sector::new(&id, ground)),
                    false => edit.load_sector(&id, ground),
                })?;
                self.shelved.remove(&id);
                self.files.insert(id, file);
            }
            Streaming::Load { id, file: None } if ground_of(world, &id)?.is_none() => {
                let ground = match (self.shelved.get(&id), self.files.get(&id), &self.manifest) {
                    (Some(ground), ..) => ground.clone(),
                    (_, Some(file), _) => self.read(file)?,
                    (.., Some(manifest)) => manifest.load(&id)?,
                    _ => return Err(invalid(format!("sector {id:?} has no file; give `file`"))),
                };
                world.edit(|edit| edit.load_sector(&id, ground))?;
                self.shelved.remove(&id);
            }
            Streaming::Load { .. } => {}
            Streaming::Unload { id } => {
                let ground = ground_of(world, &id)?;
                world.edit(|edit| edit.unload_sector(&id))?;
                let has_file = self.manifest.is_some() || self.files.contains_key(&id);
                self.shelved.extend(ground.filter(|_| !has_file).map(|ground| (id, ground)));
            }
            Streaming::KeepNear { points, within, beyond } => {
                let (Some(manifest), Live::Plain(world)) = (&self.manifest, world) else {
                    return Err(invalid("only the sectors of a .geomap can be streamed"));
                };
                manifest.keep_near(world, &points, within, beyond.unwrap_or(1.5 * within))?;
                let loaded = world.sectors().filter(|sector| sector.ground().is_some());
                return Ok(Answer::Loaded { loaded: loaded.map(|it| it.name().into()).collect() });
            }
        }
        Ok(Answer::Done {})
    }

    fn read(&self, file: &str) -> Result<Geodata> {
        let not_ground = || invalid("a sector's file must be a .geo, a .mesh or a .ufw");
        let bytes = read_limited(file)?;
        let ground = match Format::from_content(&bytes) {
            Some(Format::World) => {
                World::from_bytes(&bytes).and_then(|it| Geodata::from_world(&it.snapshot()))
            }
            _ => match read_named(&bytes, file.as_ref(), &self.import)?.sectors() {
                [sector] => sector.ground().cloned().ok_or_else(not_ground),
                _ => Err(not_ground()),
            },
        };
        ground.map_err(|error| error.at(file))
    }
}

fn ground_of(world: &Snapshot, id: &str) -> Result<Option<Geodata>> {
    let missing = || Error::new(ErrorKind::NotFound, format!("the world has no sector {id:?}"));
    Ok(world.sector(id).ok_or_else(missing)?.ground().cloned())
}
