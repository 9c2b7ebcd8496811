//! `underfoot.mesh3d`: meshes that carry a Grid3D and an octree, under Brakeza3D's names.

mod grid3d;
mod octree;

use std::path::Path;
use std::rc::Rc;

use mlua::Lua;
use underfoot::prop::{Octree, Prop, PropId};
use underfoot::{Aabb, Cell, Ray, Space, Transform, Vec3, World};

pub use self::grid3d::Grid3D;
use crate::bridge::{Arg, Call, Problem, Result, Shared, Type, calls, classes, expected, share};
use crate::files::{ReadOptions, import};
use crate::props::Placement;

/// The meshes of one Lua state. They are kinematic, so nothing is baked.
#[derive(Default)]
pub struct Collisions {
    world: World,
    meshes: Vec<Shared<Mesh3D>>,
}

pub struct Mesh3D {
    prop: Prop,
    name: String,
    /// Its id among the collisions, until it is removed.
    id: Option<PropId>,
    grid: Option<Shared<Grid3D>>,
    octree: Option<Shared<Octree>>,
}

classes! {
    /// A model in the scene. It stays there, and hides what is behind it, until it is removed.
    Mesh3D as Mesh3D: methods;
    /// All the meshes in the scene.
    Collisions as Collisions: collisions;
}

fn scene(lua: &Lua) -> Shared<Collisions> {
    let known = lua.app_data_ref::<Shared<Collisions>>().map(|scene| scene.clone());
    known.unwrap_or_else(|| {
        let scene = share(Collisions::default());
        lua.set_app_data(scene.clone());
        scene
    })
}

impl Collisions {
    fn add(&mut self, prop: Prop, name: String) -> Result<Shared<Mesh3D>> {
        let id =
            self.world.edit(|edit| edit.add(prop.clone().kinematic()))?.added().first().copied();
        let mesh = share(Mesh3D { prop, name, id, grid: None, octree: None });
        self.meshes.push(mesh.clone());
        Ok(mesh)
    }
}

impl Mesh3D {
    fn id(&self) -> Result<PropId> {
        self.id.ok_or_else(|| Problem::new(format_args!("the mesh {:?} was removed", self.name)))
    }

    fn position(&self) -> Vec3 {
        self.prop.transform().apply(Vec3::ZERO)
    }

    fn place(&mut self, lua: &Lua, transform: Transform) -> Result<()> {
        let id = self.id().map_err(Problem::blameless)?;
        scene(lua).borrow_mut().world.edit(|edit| edit.place(id, transform))?;
        self.prop = self.prop.clone().with_transform(transform);
        Ok(())
    }
}

/// Builds again in the same object, so that handles to it stay good.
fn renew<T>(slot: &mut Option<Shared<T>>, built: T) {
    match slot {
        Some(old) => *old.borrow_mut() = built,
        None => *slot = Some(share(built)),
    }
}

calls!(
    pub mod object_factory {
        /// Reads all of a model or level file as one mesh, named after the file.
        fn Mesh3D<lua>(
            path: String,
            position: Option<Vec3>,
            options: Option<ReadOptions>,
        ) -> Shared<Mesh3D> {
            let mesh =
                underfoot_formats::read(&path, &import(options)).and_then(|scene| scene.to_mesh());
            let place = Transform::translation(position.unwrap_or(Vec3::ZERO));
            let prop = Prop::mesh(mesh.blame("path")?).with_transform(place);
            let name = Path::new(&path).file_stem().unwrap_or_default().to_string_lossy();
            scene(lua).borrow_mut().add(prop, name.into()).blame("position")?
        }

        /// A mesh in the shape and place of a prop.
        fn fromProp<lua>(prop: &Prop) -> Shared<Mesh3D> {
            scene(lua).borrow_mut().add(prop.clone(), prop.name().unwrap_or_default().into())?
        }
    }
);

calls!(
    pub mod vertex3d {
        /// A point.
        fn new(x: f32, y: f32, z: f32) -> Vec3 {
            Vec3::new(x, y, z)
        }
    }
);

/// Stands for a table of the module, whose functions are called with `:`.
struct Itself;

impl Arg for Itself {
    fn given() -> Type {
        Type::Nothing
    }

    fn read(value: &mlua::Value) -> Result<Self> {
        if value.is_table() { Ok(Self) } else { expected("a table", value) }
    }
}

calls!(
    pub mod components {
        /// What rays are cast at.
        fn Collisions<lua>(this: Itself) -> Shared<Collisions> {
            scene(lua)
        }
    }
);

calls!(
    pub mod brakeza {
        /// The first mesh in the scene with a name.
        fn getObjectByName<lua>(this: Itself, name: String) -> Option<Shared<Mesh3D>> {
            scene(lua).borrow().meshes.iter().find(|mesh| mesh.borrow().name == name).cloned()
        }
    }
);

calls!(
    mod collisions {
        /// Whether the first mesh on the segment between two points is this one.
        fn isRayCollisionWith(this: &Collisions, from: Vec3, to: Vec3, object: &Mesh3D) -> bool {
            let id = object.id().blame("object")?;
            let hit = (from != to).then(|| this.world.raycast(Ray::between(from, to)));
            hit.transpose().blame("from, to")?.flatten().is_some_and(|hit| hit.prop() == Some(id))
        }
    }
);

fn methods() -> Vec<Call> {
    let aliases = [
        ["BuildGrid3D", "buildGrid3D"],
        ["BuildOctree", "buildOctree"],
        ["FillGrid3DFromGeometry", "fillGrid3DFromGeometry"],
    ];
    Call::with_aliases(mesh(), &aliases)
}

calls!(
    mod mesh {
        /// Cuts the mesh's box, where it is now, into open cells. Any earlier grid is forgotten.
        fn BuildGrid3D(this: &mut Mesh3D, size_x: i32, size_y: i32, size_z: i32) {
            let grid = Grid3D::over(&this.prop, Cell::new(size_x, size_y, size_z))?;
            renew(&mut this.grid, grid)
        }

        /// Blocks the cells that a triangle touches, and opens the rest.
        fn FillGrid3DFromGeometry(this: &Mesh3D) {
            let grid = this.grid.as_ref().ok_or_else(|| Problem::new("call BuildGrid3D first"))?;
            grid.borrow_mut().fill_from(&this.prop)?
        }

        /// Its grid, or nil if none was built.
        fn getGrid3D(this: &Mesh3D) -> Option<Shared<Grid3D>> {
            this.grid.clone()
        }

        /// Halves the mesh's box, where it is now, this many times.
        fn BuildOctree(this: &mut Mesh3D, max_depth: u32) {
            let octree = Octree::new(&this.prop, max_depth)?;
            renew(&mut this.octree, octree)
        }

        /// Its octree, or nil if none was built.
        fn getOctree(this: &Mesh3D) -> Option<Shared<Octree>> {
            this.octree.clone()
        }

        /// Its name.
        fn getName(this: &Mesh3D) -> &str {
            &this.name
        }

        /// Names it, for `getObjectByName`.
        fn setName(this: &mut Mesh3D, name: String) {
            this.name = name
        }

        /// Where the model's origin is.
        fn getPosition(this: &Mesh3D) -> Vec3 {
            this.position()
        }

        /// Moves it. Its grid and octree stay where they were built.
        fn setPosition<lua>(this: &mut Mesh3D, position: Vec3) {
            let mut columns = this.prop.transform().to_columns();
            columns[3][..3].copy_from_slice(&position.to_array().map(f64::from));
            this.place(lua, Transform::from_columns(columns))?
        }

        /// Scales, turns and moves it, instead of how it was placed before.
        fn place<lua>(this: &mut Mesh3D, place: Placement) {
            this.place(lua, place.transform())?
        }

        /// Its box as placed.
        fn getBounds(this: &Mesh3D) -> Option<Aabb> {
            this.prop.bounds()
        }

        /// It as a prop, to add to a world.
        fn toProp(this: &Mesh3D) -> Prop {
            this.prop.clone().with_name(&this.name)
        }

        /// Takes it out of the scene.
        fn remove<lua>(this: Shared<Mesh3D>) {
            let (scene, id) = (scene(lua), this.borrow().id()?);
            let mut scene = scene.borrow_mut();
            scene.world.edit(|edit| edit.remove(id))?;
            scene.meshes.retain(|mesh| !Rc::ptr_eq(mesh, &this));
            this.borrow_mut().id = None
        }
    }
);
