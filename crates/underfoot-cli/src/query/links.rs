//! The links that requests place, under ids of their own.

use std::collections::HashMap;

use underfoot::{Error, ErrorKind, Link, LinkId, LinkTag, Result, Vec3};

use super::fields::{Fields, invalid};
use super::reply::Answer;
use crate::load::Live;

const TAGS: [LinkTag; 5] =
    [LinkTag::Plain, LinkTag::Ladder, LinkTag::Lift, LinkTag::Teleport, LinkTag::Door];

pub enum Linking {
    Add { id: String, link: Link },
    Set { id: String, enabled: bool },
}

impl Linking {
    pub fn read(op: &str, it: &mut Fields) -> Result<Self> {
        let id = it.required("id")?;
        if op == "set_link" {
            return Ok(Self::Set { id, enabled: it.required("enabled")? });
        }
        let [from, to]: [Vec3; 2] = [it.required("from")?, it.required("to")?];
        let link = match it.optional("two_way")? {
            Some(true) => Link::two_way(from, to),
            _ => Link::one_way(from, to),
        };
        let name: String = it.optional("tag")?.unwrap_or_else(|| "plain".into());
        let tag = TAGS.into_iter().find(|tag| tag.name() == name).ok_or_else(|| {
            let names = TAGS.map(LinkTag::name).join(", ");
            invalid(format!("`tag` is {name:.60}, but must be one of {names}"))
        })?;
        let link = (it.optional("cost")?.into_iter().fold(link, Link::with_cost))
            .with_tag(tag)
            .with_flags(it.optional("flags")?.unwrap_or(0))
            .with_number(it.optional("number")?.unwrap_or(0))
            .with_enabled(it.optional("enabled")?.unwrap_or(true));
        Ok(Self::Add { id, link })
    }
}

#[derive(Default)]
pub struct Links {
    ids: HashMap<String, LinkId>,
    names: HashMap<LinkId, String>,
}

impl Links {
    /// A link that came with the world goes by its number.
    pub fn find(&self, world: &Live, name: &str) -> Option<LinkId> {
        let numbered = || name.parse().ok().map(LinkId::from_bits);
        let is_unnamed = |id: &LinkId| !self.names.contains_key(id) && world.link(*id).is_ok();
        self.ids.get(name).copied().or_else(|| numbered().filter(is_unnamed))
    }

    pub fn name(&self, id: LinkId) -> String {
        self.names.get(&id).cloned().unwrap_or_else(|| id.to_string())
    }

    pub fn answer(&mut self, world: &mut Live, request: Linking) -> Result<Answer> {
        match request {
            Linking::Add { id: name, link } => {
                self.check_free(world, &name)?;
                let mut added = None;
                world.edit(|edit| edit.add_link(link).map(|id| added = Some(id)))?;
                self.names.extend(added.map(|id| (id, name.clone())));
                self.ids.extend(added.map(|id| (name, id)));
            }
            Linking::Set { id: name, enabled } => {
                let missing =
                    || Error::new(ErrorKind::NotFound, format!("no link has the id {name:?}"));
                let id = self.find(world, &name).ok_or_else(missing)?;
                world.edit(|edit| edit.set_link_enabled(id, enabled))?;
            }
        }
        Ok(Answer::Done {})
    }

    /// Props and links share their ids, since `remove` takes either.
    pub fn check_free(&self, world: &Live, name: &str) -> Result<()> {
        if world.is_from_map(name) {
            return Err(invalid(format!("the id {name:?} is like those of the map's instances")));
        }
        match world.prop_named(name).is_some() || self.find(world, name).is_some() {
            true => Err(invalid(format!("the id {name:?} is in use; remove it first"))),
            false => Ok(()),
        }
    }

    pub fn remove(&mut self, world: &mut Live, id: LinkId) -> Result<Answer> {
        world.edit(|edit| edit.remove_link(id))?;
        self.names.remove(&id).map(|name| self.ids.remove(&name));
        Ok(Answer::Done {})
    }
}
