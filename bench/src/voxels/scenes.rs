//! The inputs: generated terrain and balls, and the `.vox` files.

use anyhow::{Context, Result};
use underfoot::voxel::{Block, BlockType, GridOptions, VoxelGrid};
use underfoot_formats::Import;

use crate::data;

/// One byte for each cell, x changing fastest and z slowest.
pub struct Scene {
    pub name: String,
    pub size: [i32; 3],
    pub cells: Vec<u8>,
    pub palette: Vec<BlockType>,
}

fn lattice_value([x, y, z]: [i32; 3]) -> f32 {
    let mixed = (x as u32).wrapping_mul(0x8da6_b343)
        ^ (y as u32).wrapping_mul(0xd816_3841)
        ^ (z as u32).wrapping_mul(0xcb1a_b31f);
    ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 8) as f32 / (1 << 24) as f32
}

/// Smooth noise from 0 to 1, with features `1 << shift` cells wide.
fn noise(at: [i32; 3], shift: u32) -> f32 {
    let [x, y, z] = at.map(|n| n >> shift);
    let [u, v, w] = at.map(|n| {
        let part = (n & ((1 << shift) - 1)) as f32 / (1 << shift) as f32;
        part * part * (3.0 - 2.0 * part)
    });
    let mix = |a: f32, b: f32, part: f32| a + (b - a) * part;
    let row = |y, z| mix(lattice_value([x, y, z]), lattice_value([x + 1, y, z]), u);
    let layer = |z| mix(row(y, z), row(y + 1, z), v);
    mix(layer(z), layer(z + 1), w)
}

/// The height of rolling ground in a world `top` cells tall.
pub fn ground_height(x: i32, z: i32, top: i32) -> i32 {
    let octave = |shift: u32| noise([x, 1000 << shift, z], shift);
    (top as f32 * (0.2 + 0.45 * octave(6) + 0.15 * octave(5) + 0.06 * octave(3))) as i32
}

pub fn terrain_palette() -> Vec<BlockType> {
    ["grass", "dirt", "stone", "ore"].map(BlockType::new).into()
}

impl Scene {
    fn empty(name: &str, size: [i32; 3], palette: Vec<BlockType>) -> Self {
        let cells = vec![0; size.iter().map(|&side| side as usize).product()];
        Self { name: name.into(), size, cells, palette }
    }

    /// Hills with caves, in four materials.
    pub fn terrain(size: [i32; 3]) -> Self {
        let mut scene = Self::empty("terrain", size, terrain_palette());
        for (z, x) in (0..size[2]).flat_map(|z| (0..size[0]).map(move |x| (z, x))) {
            let height = ground_height(x, z, size[1]);
            for y in (0..height).filter(|&y| noise([x, y, z], 4) < 0.73) {
                let place = scene.place([x, y, z]);
                scene.cells[place] = match height - y {
                    1 => 1,
                    2..=4 => 2,
                    _ if noise([x, y + 500, z], 3) > 0.82 => 4,
                    _ => 3,
                };
            }
        }
        scene
    }

    /// 400 small balls in a cube of 512.
    pub fn balls() -> Self {
        let mut scene = Self::empty("balls", [512; 3], terrain_palette());
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..400 {
            let (center, radius) = ([(); 3].map(|()| rng.i32(9..503)), rng.i32(3..9));
            let block = rng.u8(1..=4);
            for offset in cells([-radius; 3], [2 * radius + 1; 3]) {
                if offset.iter().map(|n| n * n).sum::<i32>() <= radius * radius {
                    let place = scene.place([0, 1, 2].map(|axis| center[axis] + offset[axis]));
                    scene.cells[place] = block;
                }
            }
        }
        scene
    }

    /// The names of the `.vox` files, sorted.
    pub fn file_names() -> Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in data::path("vox")?.read_dir()? {
            let name = entry?.file_name();
            names.extend(name.to_string_lossy().strip_suffix(".vox").map(String::from));
        }
        names.sort();
        Ok(names)
    }

    /// The tight box of a `.vox` file, with every block opaque.
    pub fn file(name: &str) -> Result<Self> {
        let path = data::path(&format!("vox/{name}.vox"))?;
        let read = underfoot_formats::read(path, &Import::new().opaque())?;
        let grid = read.voxels().context("the file has no voxels")?;
        let (min, max) = grid.occupied().context("the file is empty")?;
        let size = [max.x - min.x + 1, max.y - min.y + 1, max.z - min.z + 1];
        let palette = grid.palette().map(|(_, entry)| entry.clone()).collect();
        let mut scene = Self::empty(name, size, palette);
        for (at, block) in grid.blocks() {
            let place = scene.place([at.x - min.x, at.y - min.y, at.z - min.z]);
            scene.cells[place] = block.index().try_into()?;
        }
        Ok(scene)
    }

    fn place(&self, [x, y, z]: [i32; 3]) -> usize {
        (x + self.size[0] * (y + self.size[1] * z)) as usize
    }

    pub fn contains(&self, at: [i32; 3]) -> bool {
        (0..3).all(|axis| (0..self.size[axis]).contains(&at[axis]))
    }

    pub fn get(&self, at: [i32; 3]) -> u8 {
        if self.contains(at) { self.cells[self.place(at)] } else { 0 }
    }

    pub fn solid_cells(&self) -> impl Iterator<Item = [i32; 3]> {
        cells([0; 3], self.size).zip(&self.cells).filter(|&(_, &cell)| cell != 0).map(|(at, _)| at)
    }

    pub fn grid(&self, chunk_size: u32) -> Result<VoxelGrid> {
        let mut grid = VoxelGrid::new(GridOptions::chunked(self.size).with_chunk_size(chunk_size))?;
        grid.set_palette(self.palette.iter().cloned())?;
        let blocks = Vec::from_iter(self.cells.iter().map(|&cell| Block::from_index(cell.into())));
        grid.write_region([0; 3], self.size.map(|side| side - 1), &blocks)?;
        Ok(grid)
    }
}

/// The cells of a box, x changing fastest.
pub fn cells(min: [i32; 3], size: [i32; 3]) -> impl Iterator<Item = [i32; 3]> {
    let along = move |axis: usize| min[axis]..min[axis] + size[axis];
    along(2).flat_map(move |z| along(1).flat_map(move |y| along(0).map(move |x| [x, y, z])))
}
