//! The blocks that a search over regions keeps to.

use glam::Vec2;

use super::block_of;
use crate::ground::blocks::BlockKey;
use crate::path::Walker;
use crate::path::frontier::Marks;

#[derive(Clone, Copy, Default)]
pub(crate) struct Post {
    pub block: BlockKey,
    /// What to head for from it, in plan units from the start, and minus the cost from there on.
    pub aim: Option<(Vec2, f32)>,
}

/// With no blocks, a search goes anywhere.
#[derive(Default)]
pub(crate) struct Fence {
    /// By block, and the later on the way first.
    posts: Vec<Post>,
    slots: Marks<Option<Post>>,
}

impl Fence {
    pub fn set(&mut self, posts: impl IntoIterator<Item = Post>) {
        self.posts.clear();
        self.posts.extend(posts);
        let rest = |post: &Post| post.aim.map_or(0, |(_, rest)| rest.abs().to_bits());
        self.posts.sort_unstable_by_key(|post| (post.block, rest(post)));
        self.slots.clear();
    }

    #[inline]
    pub fn is_set(&self) -> bool {
        !self.posts.is_empty()
    }

    /// The post of a slot's block, if that is inside.
    #[inline]
    pub fn post(&mut self, walker: &Walker, slot: u32) -> Option<Post> {
        self.slots.get(slot as usize).unwrap_or_else(|| {
            let block = block_of(walker, slot);
            let post = self.posts.get(self.posts.partition_point(|post| post.block < block));
            let post = post.copied().filter(|post| post.block == block);
            self.slots.set(slot as usize, post);
            post
        })
    }
}
