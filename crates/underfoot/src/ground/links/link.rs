//! A link placed by hand.

use std::fmt;

use crate::Vec3;

/// A link in a world. The ids of committed edits are never reused. They fit in 53 bits, so a
/// script's number holds one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinkId(u64);

impl LinkId {
    /// The id as a number.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The id with this number. A world refuses one that it did not hand out.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

impl fmt::Display for LinkId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What a link is, for the game to act on. Searches treat all alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LinkTag {
    /// None of the others. [`Link::with_number`] can tell such links apart.
    #[default]
    Plain,
    /// A ladder or a rope.
    Ladder,
    /// A lift or a ferry.
    Lift,
    /// A [`Follower`](crate::Follower) crosses it at once, whatever its length.
    Teleport,
    /// A door that only some can open.
    Door,
}

impl LinkTag {
    /// In the order of their numbers in a saved world.
    pub(crate) const ALL: [Self; 5] =
        [Self::Plain, Self::Ladder, Self::Lift, Self::Teleport, Self::Door];

    /// A stable name in snake case, such as `teleport`.
    pub fn name(self) -> &'static str {
        ["plain", "ladder", "lift", "teleport", "door"][self as usize]
    }
}

/// A way between two points that is not a walk: a ladder, a lift, a teleport.
///
/// Its ends settle for each body as a path's do, and a body that cannot stand at both does not use
/// it. Nothing between the ends is checked.
///
/// ```
/// use underfoot::{Link, LinkTag};
///
/// const MAGE: u32 = 1 << 3;
/// let gate = Link::one_way([2., 0., 2.], [900., 40., 7.])
///     .with_tag(LinkTag::Teleport)
///     .with_cost(5.0)
///     .with_flags(MAGE);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    ends: [Vec3; 2],
    two_way: bool,
    enabled: bool,
    cost: Option<f32>,
    flags: u32,
    tag: LinkTag,
    number: u32,
}

impl Link {
    /// A link that leads from one point to another, and not back.
    pub fn one_way(from: impl Into<Vec3>, to: impl Into<Vec3>) -> Self {
        let (ends, tag) = ([from.into(), to.into()], LinkTag::Plain);
        Self { ends, two_way: false, enabled: true, cost: None, flags: 0, tag, number: 0 }
    }

    /// A link that leads both ways.
    pub fn two_way(from: impl Into<Vec3>, to: impl Into<Vec3>) -> Self {
        Self { two_way: true, ..Self::one_way(from, to) }
    }

    /// Sets the whole cost of crossing, as the length in world units of a walk that costs as much.
    /// It may be less than the link spans, or 0. The default is the distance between the settled ends.
    #[must_use]
    pub fn with_cost(self, cost: f32) -> Self {
        Self { cost: Some(cost), ..self }
    }

    /// Keeps it for bodies that have every one of these [flags](crate::Body::flags).
    #[must_use]
    pub fn with_flags(self, flags: u32) -> Self {
        Self { flags, ..self }
    }

    /// Says what it is.
    #[must_use]
    pub fn with_tag(self, tag: LinkTag) -> Self {
        Self { tag, ..self }
    }

    /// Gives it a number of the game's own, which paths hand back.
    #[must_use]
    pub fn with_number(self, number: u32) -> Self {
        Self { number, ..self }
    }

    /// Switches it on or off. It starts on.
    #[must_use]
    pub fn with_enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// Where it starts and where it leads, as they were given.
    pub fn ends(&self) -> [Vec3; 2] {
        self.ends
    }

    /// Whether it also leads back.
    pub fn is_two_way(&self) -> bool {
        self.two_way
    }

    /// Whether it is switched on.
    pub fn is_enabled(&self) -> bool {
        self.enabled
    }

    /// The cost of crossing, if one was set.
    pub fn cost(&self) -> Option<f32> {
        self.cost
    }

    /// The flags that a body must have.
    pub fn flags(&self) -> u32 {
        self.flags
    }

    /// What it is.
    pub fn tag(&self) -> LinkTag {
        self.tag
    }

    /// The game's own number for it.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// Each way that a body with these flags may cross it.
    pub(crate) fn ways(&self, flags: u32) -> impl Iterator<Item = [Vec3; 2]> + use<> {
        let usable = self.enabled && self.flags & !flags == 0;
        let [a, b] = self.ends;
        [[a, b], [b, a]].into_iter().take(usize::from(usable) << u8::from(self.two_way))
    }

    /// Whether it can beat a straight walk.
    pub(super) fn is_shortcut(&self) -> bool {
        let span = Vec3 { y: 0.0, ..self.ends[1] - self.ends[0] }.length();
        self.enabled && self.cost.is_some_and(|cost| cost < span)
    }
}
