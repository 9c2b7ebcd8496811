//! The memory that queries work in.

use std::cell::RefCell;

use super::Space;
use crate::error::Result;
use crate::ground::Ground;
use crate::path::{Profile, Search, Slide, Views, Walk, Walker};

#[derive(Default)]
pub(crate) struct Tools {
    pub search: Search,
    pub slide: Slide,
    pub profile: Profile,
    pub spread: crate::path::Spread,
    pub trace: crate::path::Trace,
    pub traced: crate::path::Path,
    pub cells: crate::path::CellMaps,
}

/// Working memory for queries. Once it has grown to fit them, they allocate nothing.
///
/// Each thread has one that queries use unless given another, so most programs never name this
/// type. Keep your own to decide when the memory is freed, or to carry it between threads. It holds
/// on to the tiles that it last used, up to 64 MB for each of the last eight bodies.
///
/// ```
/// use underfoot::{Aabb, Body, Path, Scratch, Space, World, prop::Prop};
///
/// let world = World::builder().prop(Prop::cuboid(Aabb::new([0., -1., 0.], [9., 0., 9.]))).build()?;
/// let (mut scratch, mut path) = (Scratch::new(), Path::default());
/// for x in 2..8 {
///     scratch.on(&world).path_into([1., 0., 1.], [x as f32, 0., 5.], &Body::default(), &mut path)?;
///     assert!(path.is_complete());
/// }
/// # Ok::<(), underfoot::Error>(())
/// ```
#[derive(Default)]
pub struct Scratch(pub(super) Box<RefCell<(Views, Tools)>>);

impl Scratch {
    /// An empty scratch.
    pub fn new() -> Self {
        Self::default()
    }

    /// `space`, with its queries working in this scratch.
    pub fn on<'a>(&'a mut self, space: &'a impl Space) -> WithScratch<'a> {
        WithScratch(Asker { ground: space.asker().ground, scratch: Some(self) })
    }
}

impl std::fmt::Debug for Scratch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Scratch").finish_non_exhaustive()
    }
}

/// A [`Space`] whose queries work in the caller's [`Scratch`].
pub struct WithScratch<'a>(Asker<'a>);

impl Sealed for WithScratch<'_> {
    #[inline]
    fn asker(&self) -> Asker<'_> {
        self.0
    }
}

impl Space for WithScratch<'_> {}

/// Keeps [`Space`] ours to extend.
pub trait Sealed {
    fn asker(&self) -> Asker<'_>;
}

/// The ground to ask, and the scratch to work in if not the thread's.
#[derive(Clone, Copy)]
pub struct Asker<'a> {
    pub(crate) ground: &'a Ground,
    scratch: Option<&'a Scratch>,
}

thread_local! {
    static OWN: Scratch = Scratch::new();
}

impl<'a> Asker<'a> {
    #[inline]
    pub(crate) fn new(ground: &'a Ground) -> Self {
        Self { ground, scratch: None }
    }

    #[inline]
    pub(crate) fn working<T>(self, work: impl FnOnce(&mut Views, &mut Tools) -> T) -> T {
        let run = |scratch: &Scratch| {
            let (views, tools) = &mut *scratch.0.borrow_mut();
            work(views, tools)
        };
        match self.scratch {
            Some(scratch) => run(scratch),
            None => OWN.with(run),
        }
    }

    #[inline]
    pub(crate) fn walking<T>(
        self,
        walk: &Walk,
        work: impl FnOnce(&mut Walker, &mut Tools) -> Result<T>,
    ) -> Result<T> {
        self.working(|views, tools| work(&mut views.walker(self.ground, walk)?, tools))
    }
}
