//! Ladders, lifts and teleports.

use std::mem::MaybeUninit;

use underfoot::{Link, LinkId, LinkTag};

use super::UfEdit;
use crate::bridge::{UfError, call, choice, given, init};
use crate::values::{UfBool, UfVec3};

/// A link in a world. Ids are never 0, and those of a committed edit are never reused.
pub type UfLinkId = u64;

/// What a link is, for the game to act on. Searches treat all alike.
#[repr(u32)]
#[derive(Clone, Copy, Default, PartialEq)]
pub enum UfLinkTag {
    /// None of the others.
    #[default]
    Plain,
    /// A ladder or a rope.
    Ladder,
    /// A lift or a ferry.
    Lift,
    /// A follower crosses it at once, whatever its length.
    Teleport,
    /// A door that only some can open.
    Door,
}
choices!(UfLinkTag to Door);

const TAGS: [(UfLinkTag, LinkTag); 5] = [
    (UfLinkTag::Plain, LinkTag::Plain),
    (UfLinkTag::Ladder, LinkTag::Ladder),
    (UfLinkTag::Lift, LinkTag::Lift),
    (UfLinkTag::Teleport, LinkTag::Teleport),
    (UfLinkTag::Door, LinkTag::Door),
];

impl From<LinkTag> for UfLinkTag {
    fn from(tag: LinkTag) -> Self {
        TAGS.iter().find(|pair| pair.1 == tag).map_or(Self::Plain, |pair| pair.0)
    }
}

/// A way between two points that is not a walk. Nothing between its ends is checked.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UfLink {
    /// The size of this struct, which its init function sets.
    pub struct_size: u32,
    /// Whether it also leads back. By default it does not.
    pub two_way: UfBool,
    /// Whether it starts switched on, as it does by default.
    pub enabled: UfBool,
    /// The length of a walk that costs as much as crossing it. With -1, the default, that is its
    /// own.
    pub cost: f32,
    /// The flags that a body must all have to use it.
    pub flags: u32,
    /// What it is.
    pub tag: MaybeUninit<UfLinkTag>,
    /// A number of the game's own, which paths hand back.
    pub number: u32,
}

impl Default for UfLink {
    fn default() -> Self {
        let tag = MaybeUninit::new(UfLinkTag::Plain);
        Self { struct_size: 0, two_way: 0, enabled: 1, cost: -1.0, flags: 0, tag, number: 0 }
    }
}

/// Sets the defaults. `size` is `sizeof(UfLink)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_link_init(options: *mut UfLink, size: usize) -> UfError {
    init(options, size)
}

/// Adds a link. It serves a body whenever that can stand at both ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_edit_add_link(
    edit: *mut UfEdit,
    from: UfVec3,
    to: UfVec3,
    link: *const UfLink,
    id: *mut UfLinkId,
) -> UfError {
    call(|| {
        let UfLink { two_way, enabled, cost, flags, tag, number, .. } = options!(link);
        let link = if two_way == 0 { Link::one_way(from, to) } else { Link::two_way(from, to) };
        let link = given(cost)
            .into_iter()
            .fold(link, Link::with_cost)
            .with_enabled(enabled != 0)
            .with_flags(flags)
            .with_tag(TAGS[choice(tag, "link.tag")? as usize].1)
            .with_number(number);
        out!(id).set(unique!(edit).world.add_link(link)?.to_bits())
    })
}

/// Takes a link out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_edit_remove_link(edit: *mut UfEdit, id: UfLinkId) -> UfError {
    call(|| Ok(unique!(edit).world.remove_link(LinkId::from_bits(id)).map(drop)?))
}

/// Switches a link on or off. Nothing is baked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_edit_set_link_enabled(
    edit: *mut UfEdit,
    id: UfLinkId,
    enabled: UfBool,
) -> UfError {
    call(|| Ok(unique!(edit).world.set_link_enabled(LinkId::from_bits(id), enabled != 0)?))
}
