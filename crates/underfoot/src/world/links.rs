//! Placing, switching and listing links, and keeping a prepared body's derived ones.

use super::edit::MAX_ID;
use super::snapshot::State;
use super::{Edit, Snapshot};
use crate::Effort;
use crate::error::{Result, ensure};
use crate::ground::{Body, Ground, Lattice, Link, LinkId};
use crate::query::Asker;
use crate::{Error, ErrorKind, Walk};

const MAX_COST: f32 = 1e9;

/// Refuses a link that searches cannot take.
pub(super) fn check_link(link: &Link, lattice: &Lattice) -> Result<()> {
    for (end, name) in link.ends().into_iter().zip(["the link's start", "the link's end"]) {
        let end = end.finite(name)?.wide();
        lattice.reaches(end, end).map_err(|error| error.at(name))?;
    }
    let cost = link.cost().unwrap_or(0.0);
    ensure!(
        (0.0..=MAX_COST).contains(&cost),
        InvalidInput,
        "the link's cost is {cost:?}, but must be from 0 to {MAX_COST:e}"
    );
    Ok(())
}

impl State {
    fn link(&self, id: LinkId) -> Result<&Link> {
        self.ground.links.get(id).ok_or_else(|| {
            let why = if (1..self.next_id).contains(&id.to_bits()) {
                "was removed, or is no link's id"
            } else {
                "was never in this world"
            };
            Error::new(ErrorKind::NotFound, format!("link {id} {why}"))
        })
    }
}

impl Edit {
    /// Adds a link, whose id is given out [as a prop's is](Self::add). Its ends need not be
    /// standable yet: it serves whenever they are.
    ///
    /// # Errors
    /// An end is not finite or is out of the world's range, or the cost is not from 0 to 1e9.
    pub fn add_link(&mut self, link: Link) -> Result<LinkId> {
        ensure!(
            self.state.next_id <= MAX_ID,
            TooLarge,
            "the world has used all of its {MAX_ID} ids"
        );
        check_link(&link, &self.state.ground.lattice)?;
        let id = LinkId::from_bits(self.state.next_id);
        self.state.ground.set_link(id, Some(link));
        self.state.next_id += 1;
        Ok(id)
    }

    /// Takes a link out, and returns it.
    ///
    /// # Errors
    /// The id is stale.
    pub fn remove_link(&mut self, id: LinkId) -> Result<Link> {
        let link = *self.state.link(id)?;
        self.state.ground.set_link(id, None);
        Ok(link)
    }

    /// Switches a link on or off. Nothing is baked.
    ///
    /// # Errors
    /// The id is stale.
    pub fn set_link_enabled(&mut self, id: LinkId, enabled: bool) -> Result<()> {
        let link = *self.state.link(id)?;
        if link.is_enabled() != enabled {
            self.state.ground.set_link(id, Some(link.with_enabled(enabled)));
        }
        Ok(())
    }
}

impl Snapshot {
    /// The link with this id.
    ///
    /// # Errors
    /// The id is stale.
    pub fn link(&self, id: LinkId) -> Result<&Link> {
        self.0.link(id)
    }

    /// Every link that was placed by hand, oldest first.
    pub fn links(&self) -> impl ExactSizeIterator<Item = (LinkId, &Link)> {
        self.0.ground.links.iter()
    }
}

/// Derives a body's links everywhere, in a ground that has just had its regions prepared.
pub(super) fn prepare_links(
    ground: &mut Ground,
    before: &Ground,
    body: &Body,
    effort: &mut Effort,
) -> Result<()> {
    let mover = (body.fit(&ground.lattice)?, body.means().abilities);
    if !ground.keeps_whole(mover) {
        ground.links.prepared.push((mover, *body));
    }
    ground.start_shelf();
    ground.inherit_links(before, &[]);
    let (ground, walk) = (&*ground, Walk::new(body));
    let keys = if ground.derives_for(mover.1) { ground.slot_keys(mover.0) } else { Vec::new() };
    for (index, batch) in keys.chunks(Effort::BATCH).enumerate() {
        effort.report(index * Effort::BATCH, keys.len())?;
        let derived = effort.map(batch, |&key| {
            Asker::new(ground).walking(&walk, |walker, _| Ok(walker.joins_from(key)))
        });
        derived.into_iter().try_for_each(|joins| joins.map(drop))?;
    }
    if keys.is_empty() { Ok(()) } else { effort.report(keys.len(), keys.len()) }
}
