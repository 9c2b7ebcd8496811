//! Everyone's trails: the whole zone on the left, and the besieged town on the right.

use std::error::Error;

use underfoot::Vec3;

use crate::fight::{CHASE, ON_LEDGE};
use crate::land::{Land, SIDE, SIEGE, height};
use crate::people::{FIGHTERS, PATROLS, PLAYERS, RAID};

type Colour = [u8; 3];

/// A square of the picture: its first column, and the corner and side of the ground that it shows.
struct Panel(usize, [f32; 2], f32);

const PANELS: [Panel; 2] =
    [Panel(0, [0.0; 2], SIDE), Panel(1, [SIEGE.x - 64.0, SIEGE.z - 64.0], 128.0)];

pub struct Picture {
    side: usize,
    pixels: Vec<Colour>,
}

impl Picture {
    pub fn of(land: &Land, side: usize) -> Self {
        let mut picture = Self { side, pixels: vec![[0; 3]; 2 * side * side] };
        for Panel(panel, corner, span) in PANELS {
            for (column, row) in (0..side * side).map(|pixel| (pixel % side, pixel / side)) {
                let scale = span / side as f32;
                let (x, z) = (corner[0] + column as f32 * scale, corner[1] + row as f32 * scale);
                let light = 1.0 + 0.3 * (height(x, z) - height(x - 1.0, z - 1.0));
                let shade = [222.0, 228.0, 208.0].map(|it| (it * light - 2.0 * height(x, z)) as u8);
                picture.pixels[(2 * row + panel) * side + column] = shade;
            }
        }
        for house in &land.houses {
            picture.fill(house.min, house.size(), [176, 168, 158]);
        }
        picture.fill(SIEGE - Vec3::new(2.5, 0.0, 2.5), Vec3::new(5.0, 0.0, 5.0), [70, 66, 62]);
        land.trees.iter().for_each(|&tree| picture.dot(tree, [90, 130, 90], 0.4));
        picture
    }

    fn fill(&mut self, corner: Vec3, size: Vec3, colour: Colour) {
        let along = |length: f32| (0..(length * 16.0) as u32).map(|it| it as f32 / 16.0);
        for (x, z) in along(size.x).flat_map(|x| along(size.z).map(move |z| (x, z))) {
            self.dot(corner + Vec3::new(x, 0.0, z), colour, 1.0);
        }
    }

    fn dot(&mut self, at: Vec3, colour: Colour, opacity: f32) {
        for Panel(panel, corner, span) in PANELS {
            let [x, z] = [at.x - corner[0], at.z - corner[1]].map(|it| it / span);
            if (0.0..1.0).contains(&x) && (0.0..1.0).contains(&z) {
                let [column, row] = [x, z].map(|it| (it * self.side as f32) as usize);
                let pixel = &mut self.pixels[(2 * row + panel) * self.side + column];
                for (old, new) in pixel.iter_mut().zip(colour) {
                    *old = (f32::from(*old) * (1.0 - opacity) + f32::from(new) * opacity) as u8;
                }
            }
        }
    }

    /// Adds a dot to each trail.
    pub fn record(&mut self, everyone: &[Vec3], tick: usize) {
        for (who, &at) in everyone.iter().enumerate() {
            let (colour, opacity) = match who {
                _ if who == RAID.start => ([0, 0, 0], 1.0),
                _ if PLAYERS.contains(&who) => ([30, 90, 200], 0.3),
                _ if PATROLS.contains(&who) => ([130, 50, 170], 0.3),
                _ if !FIGHTERS.contains(&who) => ([40, 120, 70], 0.1),
                _ if ON_LEDGE.contains(&tick) => ([200, 30, 30], 0.25),
                _ if CHASE.contains(&tick) => ([0, 150, 150], 0.15),
                _ => ([230, 150, 20], 0.15),
            };
            self.dot(at, colour, opacity);
        }
    }

    pub fn save(&self, path: &str) -> Result<(), Box<dyn Error>> {
        let file = std::fs::File::create(path).map_err(|error| format!("{path}: {error}"))?;
        let mut encoder = png::Encoder::new(file, 2 * self.side as u32, self.side as u32);
        encoder.set_color(png::ColorType::Rgb);
        Ok(encoder.write_header()?.write_image_data(self.pixels.as_flattened())?)
    }
}
