//! Who walks, and to where.

use mlua::Value;
use underfoot::{Area, Body, Goal, Settle, Snapshot, Space, Vec3, Walk, World};

use crate::bridge::{
    Arg, Length, Result, Shared, Steps, Type, answers, calls, classes, expected, held, options,
    words,
};

classes! {
    /// A body and its way of walking, checked once.
    Walker as Body: methods;
}

options!(
    /// An upright cylinder, and how it looks for paths.
    pub struct BodyOptions {
        /// 0.3.
        radius: Option<Length>,
        /// 1.8.
        height: Option<Length>,
        /// 0.5, and on voxels at least one block.
        step: Option<Length>,
        /// In degrees: 45.
        slope: Option<Length>,
        /// How far it may drop off a ledge: 0.
        drop: Option<Length>,
        /// How wide a gap it may jump: 0.
        jump: Option<Length>,
        /// Whether it climbs climbable blocks: false.
        climb: Option<bool>,
        /// Bits that links may ask for.
        flags: Option<u32>,
        /// With no way to the goal, a path leads as close as it can.
        partial: Option<bool>,
        /// `near_exact` is within 5% of the shortest path.
        search: Option<Search>,
        /// The most steps of a search. `beginPath` takes no notice of it.
        budget: Option<Steps>,
        /// Its own costs for areas.
        costs: Option<Vec<AreaCost>>,
        /// Areas that it keeps off.
        forbid: Option<Vec<Area>>,
        /// How far points may move to find ground: sideways, up and down.
        settle: Option<[Length; 3]>,
    }

    struct AreaCost {
        area: Area,
        cost: Length,
    }

    /// Anywhere within reach of a point, which need not be one to stand on.
    struct GoalNear {
        near: Vec3,
        within: Length,
    }

    /// Whichever of some points is cheapest to get to.
    struct GoalAmong {
        nearest_of: Vec<Vec3>,
    }
);

answers!(
    /// A body's measures, with the defaults filled in.
    struct Measures {
        radius: f32,
        height: f32,
        step: f32,
        slope: f32,
    }
);

#[derive(Clone, Copy)]
struct Search(fn(Walk) -> Walk);

words!(Search:
    "fast" => Self(std::convert::identity),
    "near_exact" => Self(Walk::near_exact),
    "exact" => Self(Walk::exact),
);

/// A body whose defaults depend on the world that it is asked about.
#[derive(Clone)]
pub struct Walker(BodyOptions);

impl Walker {
    pub fn checked(options: BodyOptions) -> Result<Self> {
        // The library checks a body against a bake, and none is coarser than this.
        let (walker, world) = (Self(options), World::builder().cell(1e4).build()?);
        world.walkable(Vec3::ZERO, &walker.walk(Body::default()))?;
        Ok(walker)
    }

    pub fn walk(&self, usual: Body) -> Walk {
        let (options, or) =
            (&self.0, |given: Option<Length>, usual| given.map_or(usual, |it| it.0));
        let body =
            Body::new(or(options.radius, usual.radius()), or(options.height, usual.height()))
                .step(or(options.step, usual.max_step()))
                .slope(or(options.slope, usual.max_slope()))
                .drop(or(options.drop, 0.0))
                .jump(or(options.jump, 0.0))
                .climb(options.climb == Some(true))
                .flags(options.flags.unwrap_or(0));
        let mut walk = options.search.iter().fold(Walk::new(&body), |walk, it| it.0(walk));
        walk = options.budget.iter().fold(walk, |walk, steps| walk.budget(steps.0));
        walk = options.costs.iter().flatten().fold(walk, |walk, it| walk.cost(it.area, it.cost.0));
        walk = options.forbid.iter().flatten().copied().fold(walk, Walk::forbid);
        let settle =
            options.settle.map(|[sideways, up, down]| Settle::new(sideways.0, up.0, down.0));
        walk = settle.into_iter().fold(walk, Walk::settle);
        if options.partial == Some(true) { walk.partial() } else { walk }
    }
}

impl Arg for Walker {
    fn given() -> Type {
        Type::Either(vec![Shared::<Self>::given(), BodyOptions::given()])
            .named("BodyLike", "A body, or a table for one.")
    }

    fn read(value: &Value) -> Result<Self> {
        match (held::<Self>(value), value) {
            (Some(walker), _) => Ok(walker.borrow().clone()),
            (None, Value::Table(_)) => BodyOptions::read(value).map(Self),
            _ => expected("Body or a table", value),
        }
    }
}

pub fn walk(now: &Snapshot, body: Option<Walker>) -> Walk {
    let usual = now.default_body();
    body.map_or_else(|| Walk::new(&usual), |walker| walker.walk(usual))
}

pub enum Target {
    Point(Vec3),
    Near(Vec3, f32),
    Among(Vec<Vec3>),
}

impl Target {
    pub fn goal(&self) -> Goal<'_> {
        match self {
            Self::Point(point) => (*point).into(),
            Self::Near(point, distance) => Goal::within(*point, *distance),
            Self::Among(points) => Goal::nearest_of(points),
        }
    }
}

impl Arg for Target {
    fn given() -> Type {
        Type::Either(vec![Vec3::given(), GoalNear::given(), GoalAmong::given()])
            .named("Goal", "Where a path ends.")
    }

    fn read(value: &Value) -> Result<Self> {
        let has = |key| value.as_table().is_some_and(|it| it.contains_key(key).unwrap_or(false));
        if has("near") {
            GoalNear::read(value).map(|goal| Self::Near(goal.near, goal.within.0))
        } else if has("nearestOf") {
            GoalAmong::read(value).map(|goal| Self::Among(goal.nearest_of))
        } else {
            Vec3::read(value).map(Self::Point)
        }
    }
}

calls!(
    mod methods {
        /// Its measures in a world, whose ground decides those that were left out.
        fn measures(this: Walker, world: Snapshot) -> Measures {
            let body = *walk(&world, Some(this)).body();
            let (radius, height) = (body.radius(), body.height());
            Measures { radius, height, step: body.max_step(), slope: body.max_slope() }
        }
    }
);
