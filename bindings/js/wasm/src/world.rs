//! Making a world, and reading what is in it.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use underfoot::geodata::Navmesh;
use underfoot::map::{Footing, MapWorld};
use underfoot::prop::{PropId, Shape};
use underfoot::{Effort, Error, ErrorKind, Snapshot, Space, Walk, WorldBuilder};
use underfoot_formats::{Format, Scene};
use wasm_bindgen::prelude::*;

use crate::arg::{Arg, arg};
use crate::cell_grid::CellGrid;
use crate::failure::Result;
use crate::held::Held;
use crate::level::Level;
use crate::map::{self, AuthoredMap};
use crate::options::{self, Mesh, Opening, Setting};
use crate::reply::{Answer, Reply, list, object, reply};
use crate::voxels::VoxelGrid;

#[wasm_bindgen]
#[derive(Clone)]
pub struct World {
    pub(crate) world: Rc<RefCell<Level>>,
    warnings: Rc<[String]>,
}

impl World {
    fn of(level: Level, warnings: &[String]) -> Self {
        Self { world: Rc::new(RefCell::new(level)), warnings: warnings.into() }
    }

    fn from_map(
        map: AuthoredMap,
        builder: WorldBuilder,
        footing: Footing,
    ) -> underfoot::Result<Self> {
        let world = MapWorld::with(map.map, builder, footing, Effort::new())?;
        Ok(Self::of(Level::Mapped(Box::new(world), map.pieces), &map.warnings))
    }

    pub fn now(&self) -> Ref<'_, Snapshot> {
        Ref::map(self.world.borrow(), |level| &**level)
    }

    pub fn walk(&self, arg: Arg) -> Result<Walk> {
        let usual = self.now().default_body();
        options::walk(&arg, usual)
    }

    fn opened(bytes: &[u8], opening: &Opening, settings: Vec<Setting>) -> underfoot::Result<Self> {
        let settled = |builder| settings.into_iter().fold(builder, |it, set| set(it));
        let plain = |world, warnings: &[String]| Self::of(Level::Plain(world), warnings);
        match Format::from_content(bytes) {
            Some(Format::World) => Ok(plain(
                settled(WorldBuilder::default()).build_from_bytes(bytes, Effort::new())?,
                &[],
            )),
            Some(Format::GeoMap) => {
                Ok(plain(underfoot_formats::open_bytes(bytes, &opening.import)?, &[]))
            }
            Some(Format::Fbx) => Err(Error::new(
                ErrorKind::Unsupported,
                "FBX is read only natively: `underfoot bake` makes a .ufw of it, and `underfoot view` shows it",
            )),
            _ => {
                let scene = underfoot_formats::read_bytes(bytes, &opening.import)?;
                if let Some(map) = AuthoredMap::of_scene(&scene, opening) {
                    return Self::from_map(
                        map,
                        settled(WorldBuilder::default()),
                        Footing::default(),
                    );
                }
                let warnings = scene.warnings().to_vec();
                Ok(plain(settled(scene.into_builder()).build()?, &warnings))
            }
        }
    }
}

#[wasm_bindgen]
impl World {
    pub fn create(options: JsValue) -> Result<Self> {
        let (options, mut builder) = (arg!(options), underfoot::World::builder());
        let (mut map, mut footing) = (None, Footing::default());
        options.fields(&mut |key, value| {
            let before = std::mem::take(&mut builder);
            builder = match key {
                "props" => before.props(value.items(options::prop)?),
                "voxels" => before.voxels(VoxelGrid::copy_of(value)?),
                "cells" => before.cells(value.handle::<CellGrid>("CellGrid")?.0.copy()?),
                "navmesh" => {
                    let mesh = value.handle::<Mesh>("Mesh")?.0;
                    let (vertices, triangles) = (mesh.vertices().into(), mesh.triangles().into());
                    before.geodata(value.blame(Navmesh::from_triangles(vertices, triangles))?)
                }
                "map" => value.handle("AuthoredMap").map(|it| map = Some(it)).map(|()| before)?,
                "footing" => map::footing(value).map(|it| footing = it).map(|()| before)?,
                _ => options::bake_setting(key, value)?(before),
            };
            Ok(())
        })?;
        options.blame(match map {
            Some(map) => Self::from_map(map, builder, footing),
            None => builder.build().map(|world| Self::of(Level::Plain(world), &[])),
        })
    }

    pub fn open(bytes: JsValue, options: JsValue) -> Result<Self> {
        let (bytes, mut opening) = (arg!(bytes).bytes()?, Opening::read(&arg!(options))?);
        let settings = std::mem::take(&mut opening.settings);
        opening.named(Self::opened(&bytes, &opening, settings))
    }

    pub fn share(&self) -> Self {
        self.clone()
    }

    pub fn fork(&self) -> Self {
        Self::of(self.world.borrow().fork(), &self.warnings)
    }

    pub fn restore(&self, fork: JsValue) -> Result<()> {
        let fork = arg!(fork);
        let earlier = fork.handle::<Self>("World")?.world.borrow().fork();
        fork.blame(self.world.borrow_mut().restore(&earlier))
    }

    pub fn map(&self) -> Option<AuthoredMap> {
        self.world.borrow().map()
    }

    pub fn map_cells(&self) -> Option<CellGrid> {
        self.world.borrow().mapped().map(|world| world.cells().clone().into())
    }

    pub fn to_bytes(&self, format: JsValue) -> Answer {
        let formats = [("ufw", Format::World), ("glb", Format::Glb), ("obj", Format::Obj)];
        let now = Snapshot::clone(&self.now());
        match arg!(format).or(Format::World, |it| it.choice(&formats))? {
            Format::World => reply(now.to_bytes()),
            format => reply(underfoot_formats::write_bytes(format, &Scene::from(&now))?),
        }
    }

    pub fn warnings(&self) -> JsValue {
        list(self.warnings.iter().map(String::as_str))
    }

    pub fn version(&self) -> f64 {
        self.now().version() as f64
    }

    pub fn cell(&self) -> f32 {
        self.now().cell()
    }

    pub fn bounds(&self) -> JsValue {
        self.now().bounds().js()
    }

    pub fn default_body(&self) -> JsValue {
        self.now().default_body().js()
    }

    pub fn voxels(&self) -> VoxelGrid {
        VoxelGrid(Held::InWorld(self.world.clone()))
    }

    pub fn cells(&self) -> Option<CellGrid> {
        self.now().cells().map(|_| CellGrid(Held::InWorld(self.world.clone())))
    }

    pub fn prop_ids(&self) -> JsValue {
        list(self.now().props().map(|(id, _)| id))
    }

    pub fn prop_named(&self, name: JsValue) -> Answer {
        reply(self.now().prop_named(&arg!(name).text()?))
    }

    pub fn prop(&self, id: JsValue) -> Answer {
        let (id, now) = (arg!(id), self.now());
        let prop = id.blame(now.prop(PropId::from_bits(id.whole()?)))?;
        let (shape, cuboid) = match prop.shape() {
            Shape::Cuboid(bounds) => ("box", Some(*bounds)),
            Shape::Voxels(_) => ("voxels", None),
            _ => ("mesh", None),
        };
        let traits = prop.traits();
        Ok(object! {
            name: prop.name(), shape: shape, box: cuboid, bounds: prop.bounds(),
            transform: prop.transform().to_columns().as_flattened(),
            triangles: prop.triangle_count(), kinematic: prop.is_kinematic(),
            stopsBodies: traits.stops_bodies(), stopsSight: traits.stops_sight(),
            layers: traits.layers().bits(), area: traits.area().index(),
        })
    }

    pub fn links(&self) -> JsValue {
        list(self.now().links().map(|(id, link)| {
            object! {
                id: id, from: link.ends()[0], to: link.ends()[1], twoWay: link.is_two_way(),
                enabled: link.is_enabled(), cost: link.cost(), flags: link.flags(),
                tag: link.tag().name(), number: link.number(),
            }
        }))
    }

    pub fn areas(&self) -> JsValue {
        let now = self.now();
        list(
            now.areas()
                .map(|it| object! { area: it.area().index(), name: it.name(), cost: it.cost() }),
        )
    }

    pub fn prepare(&self, body: JsValue) -> Result<()> {
        let walk = self.walk(arg!(body))?;
        Ok(self.world.borrow_mut().prepare(walk.body())?)
    }

    pub fn unprepare(&self, body: JsValue) -> Result<()> {
        let walk = self.walk(arg!(body))?;
        Ok(self.world.borrow_mut().unprepare(walk.body())?)
    }
}
