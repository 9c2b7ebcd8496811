//! The Rust side of `batches.py`, which names a folder. For each batch that it then names on a line,
//! this runs the batch, writes the answers to a file and prints the seconds of processor time.

use std::error::Error;
use std::path::PathBuf;

use cpu_time::ThreadTime;
use underfoot::prop::Filter;
use underfoot::{Effort, Ray, Space, Vec3, World};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("batches.py runs this")?);
    let mut world = World::load(folder.join("world.ufw"))?;
    let (body, filter) = (world.default_body(), Filter::new());
    world.prepare_with(&body, Effort::new().parallel())?;
    // They are kept from one pass to the next, which Python's answers cannot be.
    let (mut seen, mut hits, mut moves, mut paths) = Default::default();
    for batch in std::io::stdin().lines() {
        let batch = batch?;
        let bytes = std::fs::read(folder.join(&batch))?;
        let numbers: Vec<_> =
            bytes.as_chunks().0.iter().map(|&it| f32::from_ne_bytes(it)).collect();
        let points = numbers.as_chunks::<3>().0.as_chunks::<2>().0;
        let ends: Vec<(Vec3, Vec3)> = points.iter().map(|&[a, b]| (a.into(), b.into())).collect();
        let rays: Vec<_> = ends.iter().map(|&(origin, way)| Ray::new(origin, way)).collect();

        let began = ThreadTime::now();
        match batch.as_str() {
            "lines_of_sight" => world.lines_of_sight(&ends, &filter, &mut seen, Effort::new()),
            "raycast_many" => world.raycast_many(&rays, &filter, &mut hits, Effort::new()),
            "moves_along_ground" => {
                world.moves_along_ground(&ends, &body, &mut moves, Effort::new())
            }
            _ => world.paths(&ends, &body, &mut paths, Effort::new()),
        }?;
        let seconds = began.elapsed().as_secs_f64();

        let answers: Vec<f32> = match batch.as_str() {
            "lines_of_sight" => seen.iter().map(|&seen| u8::from(seen).into()).collect(),
            "raycast_many" => {
                hits.iter().map(|it| it.map_or(f32::INFINITY, |it| it.distance())).collect()
            }
            "moves_along_ground" => {
                let ends =
                    moves.iter().map(|it| it.position().map_or([f32::NAN; 3], Vec3::to_array));
                ends.flatten().collect()
            }
            _ => paths.iter().flat_map(|it| it.points()).flat_map(|it| it.to_array()).collect(),
        };
        let bytes: Vec<_> = answers.into_iter().flat_map(f32::to_ne_bytes).collect();
        std::fs::write(folder.join("answers"), bytes)?;
        println!("{seconds}");
    }
    Ok(())
}
