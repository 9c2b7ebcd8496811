//! One sector's share of a level, on its way to being baked.

use std::sync::{Arc, OnceLock};

use crate::error::Result;
use crate::ground::{BAKE_METHOD, Change, Ground};
use crate::world::signed;
use crate::{Effort, Snapshot};

/// All that one sector is baked from, from [`Cut::input`](super::Cut::input). It can be sent to
/// another machine as bytes.
#[derive(Clone)]
pub struct SectorInput {
    /// It has no tiles.
    ground: Arc<Ground>,
    digest: OnceLock<u128>,
}

impl SectorInput {
    pub(super) fn new(ground: Arc<Ground>) -> Self {
        Self { ground, digest: OnceLock::new() }
    }

    /// It as a `.ufw` world with no floors. Equal inputs give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        signed::sources_of(&Snapshot::of_ground(&self.ground))
    }

    /// An input from [`to_bytes`](Self::to_bytes).
    ///
    /// # Errors
    /// The bytes are damaged, or from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        signed::read_sources(bytes).map(|ground| Self::new(Arc::new(ground)))
    }

    /// A hash of the input and of this release's method of baking. It is not proof against forgery.
    pub fn digest(&self) -> [u8; 16] {
        let hash =
            || twox_hash::XxHash3_128::oneshot_with_seed(BAKE_METHOD.into(), &self.to_bytes());
        self.digest.get_or_init(hash).to_le_bytes()
    }

    /// Bakes the sector into the contents of a `.ufw` file, which holds the [`digest`](Self::digest)
    /// too. They are the same on every machine and for every `effort`.
    ///
    /// # Errors
    /// The sector is past the memory limit, or the bake was cancelled.
    pub fn bake(&self, mut effort: Effort) -> Result<Vec<u8>> {
        let mut ground = Ground::clone(&self.ground);
        ground.bake(&Change::everything_in(&ground), &mut effort)?;
        Ok(signed::write(&Snapshot::of_ground(&ground), self.digest()))
    }

    /// Whether a file's contents are whole, and were [baked](Self::bake) from this input by this method.
    pub fn is_baked_in(&self, file: &[u8]) -> bool {
        signed::digest_in(file).is_ok_and(|digest| digest == self.digest())
    }
}

impl std::fmt::Debug for SectorInput {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SectorInput").finish_non_exhaustive()
    }
}
