//! The requests on the nearby index: `track`, `untrack` and `near`.

use std::collections::HashMap;

use underfoot::nearby::{BoxId, Nearby};
use underfoot::{Aabb, Error, ErrorKind, Layers, Result, Vec3};

use super::fields::Fields;
use super::reply::Answer;

pub enum Tracking {
    Track { id: String, bounds: Aabb },
    Untrack { id: String },
    Near { at: Vec3, radius: f32 },
}

impl Tracking {
    pub fn read(op: &str, it: &mut Fields) -> Result<Self> {
        Ok(match op {
            "track" => Self::Track {
                id: it.required("id")?,
                bounds: Aabb { min: it.required("min")?, max: it.required("max")? },
            },
            "untrack" => Self::Untrack { id: it.required("id")? },
            _ => Self::Near { at: it.required("at")?, radius: it.required("radius")? },
        })
    }
}

/// Tracked boxes, which have names of their own and are no part of the world.
#[derive(Default)]
pub struct Tracker {
    index: Nearby,
    ids: HashMap<String, BoxId>,
    /// By [`BoxId::index`].
    names: Vec<String>,
    found: Vec<BoxId>,
}

impl Tracker {
    pub fn answer(&mut self, request: Tracking) -> Result<Answer> {
        match request {
            Tracking::Track { id: name, bounds } => match self.ids.get(&name) {
                Some(&id) => self.index.update(id, bounds)?,
                None => {
                    let id = self.index.insert(bounds, Layers::DEFAULT)?;
                    self.names.resize(self.names.len().max(id.index() + 1), String::new());
                    self.names[id.index()].clone_from(&name);
                    self.ids.insert(name, id);
                }
            },
            Tracking::Untrack { id: name } => {
                let unknown = || {
                    Error::new(ErrorKind::NotFound, format!("no tracked box has the id {name:?}"))
                };
                self.index.remove(self.ids.remove(&name).ok_or_else(unknown)?)?;
            }
            Tracking::Near { at, radius } => {
                self.index.within(at, radius, Layers::ALL, &mut self.found)?;
                let mut ids: Vec<_> =
                    self.found.iter().map(|id| self.names[id.index()].clone()).collect();
                ids.sort_unstable();
                return Ok(Answer::Near { ids });
            }
        }
        Ok(Answer::Done {})
    }
}
