//! A person walks round a voxel house, until one edit digs a way through it.
//!
//! The places suit `scene_house6.vox` of Mike Judge's "Mini Mike's Metro Minis":
//!
//! ```sh
//! cargo run --release -p underfoot-formats --example dig -- scene_house6.vox
//! ```

use underfoot::voxel::{Block, MeshOptions};
use underfoot::{Body, Error, ErrorKind, Result, Snapshot, Space, Vec3};
use underfoot_formats::Import;

const WEST_GARDEN: Vec3 = Vec3::new(3.5, 0.25, 3.75);
const INDOORS: Vec3 = Vec3::new(8.0, 0.25, 3.75);
const EAST_GARDEN: Vec3 = Vec3::new(13.0, 0.25, 3.75);
const EYES: Vec3 = Vec3::new(0.0, 1.6, 0.0);

fn main() -> Result<()> {
    let usage = || Error::new(ErrorKind::InvalidInput, "give the path of scene_house6.vox");
    let file = std::env::args_os().nth(1).ok_or_else(usage)?;
    let mut world = underfoot_formats::open_with(file, &Import::new().block_size(0.125))?;
    println!("Before digging:");
    look_around(&world)?;

    let changes = world.edit(|edit| edit.fill_box([30, 2, 26], [98, 17, 33], Block::EMPTY))?;
    println!("After digging:");
    look_around(&world)?;
    for &chunk in changes.chunks() {
        let mesh = world.voxels().chunk_mesh(chunk, &MeshOptions::new());
        println!("  redraw chunk {chunk}: {} quads", mesh.quad_count());
    }
    Ok(())
}

fn look_around(now: &Snapshot) -> Result<()> {
    for (name, goal) in [("indoors", INDOORS), ("the east garden", EAST_GARDEN)] {
        let path = now.path(WEST_GARDEN, goal, &Body::default())?;
        let visible = now.line_of_sight(WEST_GARDEN + EYES, goal + EYES)?;
        println!("  to {name}: {}, length {:.1}, visible: {visible}", path.status(), path.length());
    }
    Ok(())
}
