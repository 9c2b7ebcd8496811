//! The files of a sector's bake: its sources alone, and its world with the digest of those.

use super::container::{self, Tag, Writer};
use super::{floors, sectors, sources};
use crate::bytes::Field;
use crate::error::{Result, ensure};
use crate::ground::Ground;
use crate::{Snapshot, World};

const DIGEST: Tag = *b"dgst";

fn begin(world: &Snapshot) -> Writer {
    let mut file = Writer::new();
    sources::write(&world.0, &mut file);
    sectors::write(&world.0.ground, &mut file);
    file
}

pub(crate) fn sources_of(world: &Snapshot) -> Vec<u8> {
    begin(world).finish()
}

/// The ground of [`sources_of`], with no tiles.
pub(crate) fn read_sources(bytes: &[u8]) -> Result<Ground> {
    let sections = container::read(bytes)?;
    ensure!(!sections.has(sectors::SECTORS), Corrupt, "this is not the input of a sector");
    sources::read(&sections, &World::builder()).map(|state| state.ground)
}

pub(crate) fn write(world: &Snapshot, digest: [u8; 16]) -> Vec<u8> {
    let mut file = begin(world);
    floors::write(&world.0.ground, &mut file);
    file.section(DIGEST, |out| digest.put(out));
    file.finish()
}

/// The digest in a file that passes all of its checksums.
pub(crate) fn digest_in(bytes: &[u8]) -> Result<[u8; 16]> {
    container::read(bytes)?.parse(DIGEST, |input| input.take())
}
