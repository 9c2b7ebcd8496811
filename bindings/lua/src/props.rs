//! Props, and what rays make of them.

use mlua::Value;
use underfoot::prop::{self, Mesh, Prop, PropId};
use underfoot::voxel::VoxelGrid;
use underfoot::{Aabb, Area, Camera, Cell, Layers, Ray, Traits, Transform, Vec3};

use crate::bridge::{
    Arg, Blame, Length, Limit, Numbers, Problem, Result, Type, answers, calls, classes, options,
    words,
};

classes! {
    /// A shape with a place, traits and a name. It never changes.
    Prop as Prop: methods;
}

options!(
    /// A thing is scaled, rotated, turned and then moved.
    pub struct Placement {
        position: Option<Vec3>,
        /// Degrees about Y, counter-clockwise from above.
        turn: Option<f32>,
        /// A quaternion: x, y, z and w.
        rotation: Option<[f32; 4]>,
        scale: Option<Scale>,
    }

    /// What is left out stays as it is.
    struct PropOptions {
        name: Option<String>,
        place: Option<Placement>,
        /// Whether it stops bodies: true.
        solid: Option<bool>,
        /// Whether it stops sight: true.
        opaque: Option<bool>,
        /// Bits that rays and sight can choose by: 1.
        layers: Option<Layers>,
        /// The area of floors on it, from 0 to 255.
        area: Option<Area>,
        /// It moves with no bake, and paths take no notice of it.
        kinematic: Option<bool>,
    }

    /// What counts for a ray, a sight line or a height.
    pub struct Filter {
        /// Only what is on one of these layers.
        layers: Option<Layers>,
        /// The ids of props to pass through.
        ignore: Option<Vec<PropId>>,
        ignore_kinematic: Option<bool>,
        /// Sectors that are not loaded count as empty, and raise no error.
        through_unloaded: Option<bool>,
        /// Only what stops this.
        stopping: Option<Stopping>,
    }

    /// Give either `fov` or `height`.
    struct CameraOptions {
        eye: Vec3,
        target: Vec3,
        up: Option<Vec3>,
        /// The angle from the top of a perspective view to its bottom, in degrees.
        fov: Option<Length>,
        /// The height of an orthographic view, in world units.
        height: Option<Length>,
    }
);

answers!(
    /// Where a ray meets something.
    pub struct Hit {
        point: Vec3,
        normal: Vec3,
        distance: f32,
        from_behind: bool,
        /// The id of the prop, in a world.
        prop: Option<PropId>,
        /// The voxel.
        cell: Option<Cell>,
        /// The triangle, counting from 0.
        triangle: Option<u32>,
    }
);

impl From<prop::Hit> for Hit {
    fn from(hit: prop::Hit) -> Self {
        Self {
            point: hit.point(),
            normal: hit.normal(),
            distance: hit.distance(),
            from_behind: hit.is_from_behind(),
            prop: hit.prop(),
            cell: hit.cell(),
            triangle: hit.triangle(),
        }
    }
}

#[derive(Clone, Copy)]
struct Scale(Vec3);

impl Arg for Scale {
    fn given() -> Type {
        Type::Either(vec![Type::Number, Vec3::given()])
    }

    fn read(value: &Value) -> Result<Self> {
        match value {
            Value::Integer(_) | Value::Number(_) => f32::read(value).map(|by| [by; 3].into()),
            _ => Vec3::read(value),
        }
        .map(Self)
    }
}

#[derive(Clone, Copy)]
struct Stopping(fn(prop::Filter) -> prop::Filter);

words!(Stopping:
    "sight" => Self(prop::Filter::stopping_sight),
    "bodies" => Self(prop::Filter::stopping_bodies),
    "either" => Self(prop::Filter::stopping_either),
    "anything" => Self(prop::Filter::anything),
);

impl Placement {
    pub fn transform(&self) -> Transform {
        let steps = [
            self.scale.map(|scale| Transform::scale(scale.0)),
            self.rotation.map(Transform::rotation),
            self.turn.map(Transform::turn),
            self.position.map(Transform::translation),
        ];
        steps
            .into_iter()
            .flatten()
            .reduce(|all, next| all.then(next))
            .unwrap_or(Transform::IDENTITY)
    }
}

pub fn filter(given: Option<Filter>) -> prop::Filter {
    let mut filter = prop::Filter::new();
    let Some(given) = given else { return filter };
    filter = given.layers.into_iter().fold(filter, prop::Filter::on_layers);
    filter = given.ignore.into_iter().flatten().fold(filter, prop::Filter::ignoring);
    filter = given.stopping.into_iter().fold(filter, |filter, Stopping(choose)| choose(filter));
    if given.through_unloaded == Some(true) {
        filter = filter.through_unloaded();
    }
    if given.ignore_kinematic == Some(true) { filter.ignoring_kinematic() } else { filter }
}

pub fn ray(origin: Vec3, direction: Vec3, max_distance: Option<Limit>) -> Ray {
    Ray::new(origin, direction).up_to(Limit::or_none(max_distance))
}

/// Reads six numbers at a time, as two points.
pub fn pairs<T>(numbers: &Numbers<f32>, join: impl Fn(Vec3, Vec3) -> T) -> Result<Vec<T>> {
    let pair = |&[x, y, z, a, b, c]: &[f32; 6]| join([x, y, z].into(), [a, b, c].into());
    Ok(numbers.groups()?.iter().map(pair).collect())
}

fn dressed(mut prop: Prop, options: Option<PropOptions>) -> Result<Prop> {
    let Some(options) = options else { return Ok(prop) };
    let own = prop.traits();
    let (solid, opaque) = (own.stops_bodies(), own.stops_sight());
    let traits = Traits::stopping(options.solid.unwrap_or(solid), options.opaque.unwrap_or(opaque))
        .with_layers(options.layers.unwrap_or(own.layers()))
        .with_area(options.area.unwrap_or(own.area()));
    prop = options.name.into_iter().fold(prop.with_traits(traits), Prop::with_name);
    prop = options.place.iter().map(Placement::transform).fold(prop, Prop::with_transform);
    prop.validate().blame("options")?;
    if options.kinematic == Some(false) && prop.is_kinematic() {
        return Err(Problem::new("a kinematic prop stays kinematic; make the prop again"));
    }
    Ok(if options.kinematic == Some(true) { prop.kinematic() } else { prop })
}

fn camera_of(options: CameraOptions) -> Result<Camera> {
    let camera = match (options.fov, options.height) {
        (Some(fov), None) => Camera::perspective(options.eye, options.target, fov.0),
        (None, Some(height)) => Camera::orthographic(options.eye, options.target, height.0),
        _ => return Err(Problem::new("expected either fov or height")),
    };
    Ok(options.up.into_iter().fold(camera, Camera::with_up))
}

calls!(
    pub mod functions {
        /// A solid box.
        fn boxProp(min: Vec3, max: Vec3, options: Option<PropOptions>) -> Prop {
            let bounds = Aabb::new(min, max);
            Mesh::cuboid(bounds).blame("min, max")?;
            dressed(Prop::cuboid(bounds), options)?
        }

        /// A mesh: three f32 for each vertex, and three u32 that count from 0 for each triangle,
        /// counter-clockwise from outside.
        fn meshProp(
            vertices: Numbers<f32>,
            indices: Numbers<u32>,
            options: Option<PropOptions>,
        ) -> Prop {
            let vertices = vertices.groups::<3>().blame("vertices")?.iter().map(|&it| it.into());
            let mesh = Mesh::new(vertices.collect(), indices.groups().blame("indices")?.to_vec());
            dressed(Prop::mesh(mesh.blame("vertices, indices")?), options)?
        }

        /// A copy of a small grid, such as a vehicle.
        fn voxelProp(grid: &VoxelGrid, options: Option<PropOptions>) -> Prop {
            dressed(Prop::voxels(grid.clone()), options)?
        }

        /// The origin and direction of the ray through a pixel, counted from the top left.
        fn cameraRay(
            camera: CameraOptions,
            x: f32,
            y: f32,
            width: u32,
            height: u32,
        ) -> (Vec3, Vec3) {
            let ray = camera_of(camera).blame("camera")?.ray([x, y], [width, height])?;
            (ray.origin(), ray.direction())
        }
    }
);

calls!(
    mod methods {
        /// The same shape with another name, place or traits.
        fn with(this: &Prop, options: PropOptions) -> Prop {
            dressed(this.clone(), Some(options))?
        }

        /// Its name, if it has one.
        fn name(this: &Prop) -> Option<&str> {
            this.name()
        }

        /// Its box as placed, or nil if it is empty.
        fn bounds(this: &Prop) -> Option<Aabb> {
            this.bounds()
        }

        /// Casts a ray at this prop alone.
        fn raycast(
            this: &Prop,
            origin: Vec3,
            direction: Vec3,
            max_distance: Option<Limit>,
        ) -> Option<Hit> {
            this.raycast(ray(origin, direction, max_distance)).blame("direction")?.map(Hit::from)
        }
    }
);
