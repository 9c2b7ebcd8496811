//! Worlds, their versions, and the handles that stand for one.

mod builder;
mod contents;
mod edit;
mod files;
mod links;
mod props;

use std::ffi::c_void;
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use arc_swap::{ArcSwap, Guard};
use underfoot::map::{MapSnapshot, MapWorld, Piece};
use underfoot::{Snapshot, World};

pub use self::builder::UfBake;
pub use self::edit::{UfChanges, UfEdit};
pub use self::files::UfImport;
pub use self::links::{UfLinkId, UfLinkTag};
pub use self::props::{UfProp, UfPropId, UfShape};
use crate::bridge::{Failure, Frozen, Result, UfError, call, downcast, invalid, mismatch};
use crate::effort::UfEffort;
use crate::geodata::UfGeodata;
use crate::space::UfWalk;

/// What answers queries: a `UfWorld`, a `UfSnapshot` or a `UfGeodata`.
pub type UfSpace = c_void;

/// A level that can be edited. Any thread may query it at any time, and never waits: a query sees
/// the version that was the latest when it began. One call at a time may change it.
pub struct UfWorld {
    now: ArcSwap<Version>,
    changing: AtomicBool,
    warnings: String,
}

/// A world as it was at one moment. It never changes.
pub struct UfSnapshot(pub Version);

impl Frozen for UfWorld {}
impl Frozen for UfSnapshot {}

/// A snapshot, with the map that it was made from.
#[derive(Clone)]
pub struct Version {
    pub world: Snapshot,
    pub map: Option<MapSnapshot<Piece>>,
}

impl From<World> for Version {
    fn from(world: World) -> Self {
        Self { world: world.snapshot(), map: None }
    }
}

impl From<MapWorld<Piece>> for Version {
    fn from(world: MapWorld<Piece>) -> Self {
        Self { world: world.world().clone(), map: Some(world.snapshot()) }
    }
}

pub fn without_map() -> Failure {
    Failure::new(UfError::NotFound, "the world was not made from a map".into())
}

/// The right to change a world.
struct Turn<'a>(&'a AtomicBool);

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.0.store(false, Ordering::Release);
    }
}

impl UfWorld {
    pub fn new(version: impl Into<Version>, warnings: &[String]) -> Self {
        let now = ArcSwap::from_pointee(version.into());
        Self { now, changing: AtomicBool::new(false), warnings: warnings.join("\n") }
    }

    /// Publishes the version that `change` makes of the latest.
    pub fn change<T>(&self, change: impl FnOnce(&Version) -> Result<(Version, T)>) -> Result<T> {
        if self.changing.swap(true, Ordering::Acquire) {
            return Err(Failure::new(UfError::Busy, "another call is changing the world".into()));
        }
        let _turn = Turn(&self.changing);
        let (next, answer) = change(&self.now.load_full())?;
        self.now.store(Arc::new(next));
        Ok(answer)
    }

    /// [`Self::change`] for what a map could not follow.
    pub fn change_plain<T>(
        &self,
        change: impl FnOnce(&mut World) -> underfoot::Result<T>,
    ) -> Result<T> {
        self.change(|now| {
            if now.map.is_some() {
                let message = "a world that was made from a map cannot do that";
                return Err(Failure::new(UfError::Unsupported, message.into()));
            }
            let mut world = now.world.fork();
            let answer = change(&mut world)?;
            Ok((world.into(), answer))
        })
    }
}

/// The version that one call works on.
pub enum Current<'a> {
    Latest(Guard<Arc<Version>>),
    Fixed(&'a Version),
}

impl Current<'_> {
    /// The version of a handle, if that is a space.
    #[inline(always)]
    pub unsafe fn of(handle: *const c_void) -> Result<Option<Self>> {
        Ok(if let Some(world) = downcast::<UfWorld>(handle) {
            Some(Self::Latest(frozen!(world).now.load()))
        } else if let Some(snapshot) = downcast::<UfSnapshot>(handle) {
            Some(Self::Fixed(&frozen!(snapshot).0))
        } else if let Some(ground) = downcast::<UfGeodata>(handle) {
            Some(Self::Fixed(frozen!(ground).alone()?))
        } else {
            None
        })
    }

    #[inline]
    pub fn both(&self) -> &Version {
        match self {
            Self::Latest(version) => version,
            Self::Fixed(version) => version,
        }
    }
}

impl Deref for Current<'_> {
    type Target = Snapshot;

    #[inline]
    fn deref(&self) -> &Snapshot {
        &self.both().world
    }
}

#[inline(always)]
pub unsafe fn now<'a>(space: *const UfSpace) -> Result<Current<'a>> {
    Current::of(space)?.ok_or_else(|| mismatch(space, "space", "UfWorld, UfSnapshot or UfGeodata"))
}

/// The space as it is now, for queries that must agree with each other, or to go back to. It is
/// cheap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_snapshot(
    space: *const UfSpace,
    snapshot: *mut *mut UfSnapshot,
) -> UfError {
    call(|| made!(snapshot).set(UfSnapshot(now(space)?.both().clone())))
}

/// A world of its own that starts from here, and costs only what comes to differ.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_fork(space: *const UfSpace, world: *mut *mut UfWorld) -> UfError {
    call(|| made!(world).set(UfWorld::new(now(space)?.both().clone(), &[])))
}

/// Goes back to an earlier snapshot, or on to a fork. It counts as an edit, and ids that were given
/// out since are not given out again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_world_restore(world: *mut UfWorld, space: *const UfSpace) -> UfError {
    call(|| {
        let then = now(space)?;
        frozen!(world).change(|now| match (&now.map, &then.both().map) {
            (Some(now), Some(then)) => {
                let mut world = now.fork();
                world.restore(then);
                Ok((world.into(), ()))
            }
            (None, None) => {
                let mut world = now.world.fork();
                world.restore(&then);
                Ok((world.into(), ()))
            }
            _ => Err(invalid("only one of the two was made from a map".into())),
        })
    })
}

/// Derives the ground of the walk's body everywhere, and keeps it through later edits. No query
/// then pays for that, and "unreachable" is a look-up. An edit that has begun can no longer be
/// committed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_world_prepare(
    world: *mut UfWorld,
    walk: *const UfWalk,
    effort: *const UfEffort,
) -> UfError {
    call(|| {
        let (body, effort) = (options!(walk).body(), options!(effort).get());
        frozen!(world).change(|now| match now.map.as_ref().map(MapSnapshot::fork) {
            Some(mut world) => {
                Ok(world.prepare_with(&body, effort).map(|()| (world.into(), ()))?)
            }
            None => {
                let mut world = now.world.fork();
                Ok(world.prepare_with(&body, effort).map(|()| (world.into(), ()))?)
            }
        })
    })
}

/// Stops keeping the walk's body prepared. A world that was made from a map keeps it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_world_unprepare(world: *mut UfWorld, walk: *const UfWalk) -> UfError {
    call(|| {
        let body = options!(walk).body();
        frozen!(world).change_plain(|world| world.unprepare(&body))
    })
}

/// Builds now what each mesh would otherwise build when the first ray or sight line meets it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_prepare_rays(space: *const UfSpace) -> UfError {
    call(|| now(space).map(|now| now.fork().prepare_rays()))
}
