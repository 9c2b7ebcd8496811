//! On a warm [`Scratch`], queries allocate nothing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::collections::BTreeSet;

use underfoot::prop::Filter;
use underfoot::{Effort, Goal, Path, Ray, Scratch, Space, Vec3, Walk};

use crate::worlds::{Level, MUD, WATER, stances};

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
// SAFETY: every call goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn warm_queries_allocate_nothing() {
    let (mut guilty, mut complete) = (BTreeSet::new(), 0);
    for seed in 0..8 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let level = Level::any(seed, rng).painted(rng);
        let (mut world, body) = (level.build(), level.body(rng));
        if seed % 4 < 2 {
            world.prepare(&body).unwrap();
        }
        let (points, mut scratch) = (stances(&world, &body, rng, 20), Scratch::new());
        let (mut path, mut followed) = (Path::default(), Path::default());
        let (mut paths, mut visible, mut hits) = (Vec::new(), Vec::new(), Vec::new());
        let (walk, up) = (Walk::new(&body).partial(), Vec3::new(0.0, 1.0, 0.0));
        let (exact, fussy) = (walk.clone().exact(), walk.clone().cost(MUD, 5.0).forbid(WATER));
        for (warm, pair) in [false, true]
            .into_iter()
            .flat_map(|warm| points.windows(2).map(move |pair| (warm, pair)))
        {
            let (space, from, to) = (scratch.on(&world), pair[0], pair[1]);
            let (aside, ray) = (to + Vec3::new(0.4, 0.2, 0.3), Ray::new(from + up, to - from - up));
            macro_rules! count {
                ($($query:expr),+ $(,)?) => {$(
                    let before = ALLOCATIONS.get();
                    std::hint::black_box($query).unwrap();
                    if warm && ALLOCATIONS.get() > before {
                        guilty.insert(stringify!($query));
                    }
                )+};
            }
            count!(
                space.walkable(aside, &body),
                space.why_not(aside, &body),
                space.settle(aside, &body),
                space.ground_below(aside),
                space.nearest_floor(aside),
                space.nearest_standable(aside + up, 5.0, &body),
                space.straight_walk(from, to, &body),
                space.move_along_ground(from, to, &body),
                space.line_of_sight(from + up, to + up),
                space.ray(ray),
                space.reachable(from, to, &body),
                space.random_point(from, 4.0, seed, &body),
                space.path_into(from, aside, &exact, &mut path),
                space.path_into(from, to, &fussy, &mut path),
                space.path_into(from, Goal::within(aside, 2.0), &walk, &mut path),
                space.path_into(aside, Goal::nearest_of(&points), &walk, &mut path),
                space.path_into(from, to, &walk, &mut path),
                space.is_valid(&path).then(|| space.follow_ground_into(&path, &mut followed)),
                space.paths(&[(from, to)], &body, &mut paths, Effort::new()),
                space.lines_of_sight(&[(from, to)], &Filter::new(), &mut visible, Effort::new()),
                space.rays(&[ray], &Filter::new(), &mut hits, Effort::new()),
            );
            complete += usize::from(path.is_complete());
        }
    }
    assert!(guilty.is_empty() && complete > 60, "{guilty:#?}, {complete}");
}
