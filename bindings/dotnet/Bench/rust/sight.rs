//! Writes a world, sight lines and their answers to a folder. Then, for each line of its input, it
//! asks them all and prints the nanoseconds of processor time that one took.

use std::error::Error;
use std::hint::black_box;
use std::path::PathBuf;

use cpu_time::ThreadTime;
use underfoot::prop::Prop;
use underfoot::{Aabb, Space, Vec3, World};

const LINES: usize = 20_000;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args().nth(1).ok_or("usage: sight FOLDER")?);
    let mut rng = fastrand::Rng::with_seed(1);
    let mut anywhere = |side: f32| Vec3::new(side * rng.f32(), 0.0, side * rng.f32());
    let floor = Prop::cuboid(Aabb::new([0., -1., 0.], [128., 0., 128.]));
    let corners = (0..200).map(|_| anywhere(124.0));
    let huts = corners.map(|at| Prop::cuboid(Aabb::new(at, at + Vec3::new(4.0, 3.0, 4.0))));
    World::builder().cell(0.5).prop(floor).props(huts).build()?.save(folder.join("world.ufw"))?;
    let world = World::load(folder.join("world.ufw"))?;

    let eyes = (0..LINES).map(|_| (anywhere(108.0) + Vec3::new(0.0, 1.7, 0.0), anywhere(20.0)));
    let lines: Vec<_> = eyes.map(|(eye, reach)| [eye, eye + reach]).collect();
    let numbers = lines.iter().flatten().flat_map(|point| point.to_array());
    std::fs::write(folder.join("lines"), numbers.flat_map(f32::to_ne_bytes).collect::<Vec<_>>())?;

    let mut answers = vec![0; LINES];
    for _ in std::io::stdin().lines() {
        let start = ThreadTime::now();
        for (answer, &[from, to]) in answers.iter_mut().zip(black_box(&lines)) {
            *answer = world.line_of_sight(from, to)?.into();
        }
        let elapsed = start.elapsed();
        std::fs::write(folder.join("answers"), &answers)?;
        println!("{}", elapsed.as_nanos() as f64 / LINES as f64);
    }
    Ok(())
}
