//! A grid that stands alone, or is seen through a world or an edit.

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;

use underfoot::cell::CellGrid;
use underfoot::voxel::VoxelGrid;
use underfoot::{Edit, ErrorKind, Snapshot};

use crate::failure::{Failure, Result};
use crate::level::Level;

/// An edit, until it ends.
#[derive(Clone)]
pub struct Draft(pub Rc<RefCell<Option<Edit>>>);

impl Draft {
    pub fn get(&self) -> Result<RefMut<'_, Edit>> {
        RefMut::filter_map(self.0.borrow_mut(), Option::as_mut).map_err(|_| Self::ended())
    }

    pub fn take(&self) -> Result<Edit> {
        self.0.take().ok_or_else(Self::ended)
    }

    fn ended() -> Failure {
        Failure::new(ErrorKind::NotFound, "this edit has ended; start another with world.edit")
    }
}

/// A kind of grid that a world has.
pub trait Grid: Clone {
    fn of(world: &Snapshot) -> Option<&Self>;
    fn lent(edit: &mut Edit) -> underfoot::Result<&mut Self>;
}

impl Grid for VoxelGrid {
    fn of(world: &Snapshot) -> Option<&Self> {
        Some(world.voxels())
    }

    fn lent(edit: &mut Edit) -> underfoot::Result<&mut Self> {
        Ok(edit.voxels())
    }
}

impl Grid for CellGrid {
    fn of(world: &Snapshot) -> Option<&Self> {
        world.cells()
    }

    fn lent(edit: &mut Edit) -> underfoot::Result<&mut Self> {
        edit.cells()
    }
}

#[derive(Clone)]
pub enum Held<T> {
    Own(Rc<RefCell<T>>),
    InWorld(Rc<RefCell<Level>>),
    InEdit(Draft),
}

pub enum Borrowed<'a, T> {
    Shared(Ref<'a, T>),
    Sole(RefMut<'a, T>),
}

impl<T> std::ops::Deref for Borrowed<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        match self {
            Self::Shared(grid) => grid,
            Self::Sole(grid) => grid,
        }
    }
}

impl<T: Grid> Held<T> {
    pub fn own(grid: T) -> Self {
        Self::Own(Rc::new(RefCell::new(grid)))
    }

    pub fn read(&self) -> Result<Borrowed<'_, T>> {
        Ok(match self {
            Self::Own(grid) => Borrowed::Shared(grid.borrow()),
            Self::InWorld(world) => Borrowed::Shared(
                Ref::filter_map(world.borrow(), |level| T::of(level)).map_err(|_| no_grid())?,
            ),
            Self::InEdit(_) => Borrowed::Sole(self.write()?),
        })
    }

    pub fn write(&self) -> Result<RefMut<'_, T>> {
        match self {
            Self::Own(grid) => Ok(grid.borrow_mut()),
            Self::InWorld(_) => Err(Failure::new(
                ErrorKind::InvalidInput,
                "a world's grid is changed in world.edit, through edit.voxels or edit.cells",
            )),
            Self::InEdit(draft) => {
                RefMut::filter_map(draft.get()?, |edit| T::lent(edit).ok()).map_err(|_| no_grid())
            }
        }
    }

    /// A clone, which takes constant time.
    pub fn copy(&self) -> Result<T> {
        Ok(T::clone(&*self.read()?))
    }
}

fn no_grid() -> Failure {
    Failure::new(ErrorKind::NotFound, "the world has no grid of cells")
}
