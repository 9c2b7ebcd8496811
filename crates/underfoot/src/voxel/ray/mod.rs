//! Rays against blocks.
//!
//! `walk` decides which cells a ray visits, in integers, so that leaping over empty space lands
//! exactly where stepping would. `line` measures the hit in `f64`. The rest is a faster way to
//! the same answers for a batch.

#[cfg(target_arch = "x86_64")]
mod batch;
#[cfg(target_arch = "x86_64")]
mod directory;
mod hit;
#[cfg(target_arch = "x86_64")]
mod lanes;
mod line;
#[cfg(target_arch = "x86_64")]
mod pool;
mod walk;
#[cfg(target_arch = "x86_64")]
mod wave;

pub use self::hit::VoxelHit;
use self::line::Line;
use super::cpu::with_wide_vectors;
use super::{BlockType, VoxelGrid};
use crate::Ray;
use crate::error::Result;

impl VoxelGrid {
    /// The first block of any kind along a ray, in world units. Slabs count at their height.
    ///
    /// A ray that starts inside a block hits it at distance 0, with no face. One that starts on a
    /// face hits it only if it heads inward. No ray slips between blocks that share an edge.
    ///
    /// # Errors
    /// A ray that is not finite, has no direction or has a negative length.
    pub fn raycast(&self, ray: Ray) -> Result<Option<VoxelHit>> {
        self.raycast_where(ray, |_| true)
    }

    /// Like [`Self::raycast`], but passes through the blocks that `accept` does not take.
    ///
    /// ```
    /// # use underfoot::{Ray, voxel::{BlockType, VoxelGrid}};
    /// let mut grid = VoxelGrid::unbounded(1.0)?;
    /// let water = grid.add_block(BlockType::new("water").with_liquid(true))?;
    /// let sand = grid.add_block(BlockType::new("sand"))?;
    /// grid.set_many([([0, 1, 0], water), ([0, 0, 0], sand)])?;
    /// let down = Ray::new([0.5, 5.0, 0.5], [0.0, -1.0, 0.0]);
    /// let bed = grid.raycast_where(down, |block| !block.is_liquid())?;
    /// assert_eq!(bed.map(|hit| hit.distance()), Some(4.0));
    /// # Ok::<(), underfoot::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::raycast`].
    pub fn raycast_where(
        &self,
        ray: Ray,
        accept: impl Fn(&BlockType) -> bool,
    ) -> Result<Option<VoxelHit>> {
        ray.checked()?;
        with_wide_vectors(
            #[inline(always)]
            || Ok(self.cast_inline(ray, accept)),
        )
    }

    /// Replaces `hits` with the answer of [`Self::raycast`] for each ray. On a processor with
    /// AVX2 or AVX-512 it is faster than single calls, once there are a few hundred rays.
    ///
    /// # Errors
    /// As for [`Self::raycast`], naming the first bad ray. `hits` is then left as it was.
    pub fn raycast_many(&self, rays: &[Ray], hits: &mut Vec<Option<VoxelHit>>) -> Result<()> {
        self.raycast_many_where(rays, |_| true, hits)
    }

    /// Replaces `hits` with the answer of [`Self::raycast_where`] for each ray.
    ///
    /// # Errors
    /// As for [`Self::raycast`], naming the first bad ray. `hits` is then left as it was.
    pub fn raycast_many_where(
        &self,
        rays: &[Ray],
        accept: impl Fn(&BlockType) -> bool,
        hits: &mut Vec<Option<VoxelHit>>,
    ) -> Result<()> {
        for (index, ray) in rays.iter().enumerate() {
            ray.checked().map_err(|error| error.at(format_args!("ray {index}")))?;
        }
        hits.clear();
        hits.reserve(rays.len());
        #[cfg(target_arch = "x86_64")]
        if batch::cast(self, rays, &accept, hits).is_some() {
            return Ok(());
        }
        hits.extend(rays.iter().map(|&ray| self.cast(ray, &accept)));
        Ok(())
    }

    /// The first block that `accept` takes along a ray that has been checked.
    #[inline(never)]
    pub(crate) fn cast(&self, ray: Ray, accept: impl Fn(&BlockType) -> bool) -> Option<VoxelHit> {
        with_wide_vectors(
            #[inline(always)]
            || self.cast_inline(ray, accept),
        )
    }

    #[inline(always)]
    fn cast_inline(&self, ray: Ray, accept: impl Fn(&BlockType) -> bool) -> Option<VoxelHit> {
        let root = self.tree.root.as_deref()?;
        let line = Line::new(self, ray);
        walk::first(
            root,
            &line,
            #[inline(always)]
            |at, block, axis| {
                let entry = &self.palette[block];
                if accept(entry) { line.hit(at, block, entry.height(), axis) } else { None }
            },
        )
    }
}
