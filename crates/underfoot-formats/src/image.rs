//! PNG images of any colour type and depth.

use std::io::Cursor;
use std::path::Path;

use png::{BitDepth, Transformations};
use underfoot::Result;
use underfoot::cell::Mask;

use crate::Import;
use crate::error::{ensure, error};
use crate::io::{DEFLATE_RATIO, read_file, room_for};
use crate::scene::SceneBuilder;

/// A decoded PNG, with its palette and transparency applied and no gamma. Row 0 is the top.
///
/// ```no_run
/// use underfoot::cell::CellGrid;
/// use underfoot_formats::Image;
///
/// let mut grid = CellGrid::new([512, 1, 512])?;
/// grid.fill_from_mask(&Image::read("walkable.png")?.to_mask(128).flip_z());
/// grid.cost_from_mask(&Image::read("roads.png")?.to_mask(128), 4.0)?;
/// # Ok::<(), underfoot::Error>(())
/// ```
#[derive(Clone)]
pub struct Image {
    width: u32,
    height: u32,
    /// Grey or RGB, with or without alpha.
    channels: usize,
    /// The bytes in a sample, the high one first.
    depth: usize,
    samples: Vec<u8>,
}

impl Image {
    /// The most pixels in an image: 2^28, or 16,384 x 16,384.
    pub const MAX_PIXELS: u64 = 1 << 28;

    /// Reads the PNG file at `path`.
    ///
    /// # Errors
    /// It cannot be read, is not a PNG, is damaged or has over [`Self::MAX_PIXELS`].
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let image = read_file(path).and_then(|bytes| Self::from_bytes(&bytes));
        image.map_err(|error| error.at(path.display()))
    }

    /// [`read`](Self::read) from memory.
    ///
    /// # Errors
    /// As for [`Self::read`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::decode(bytes, Self::MAX_PIXELS, "an image")
    }

    pub(crate) fn decode(bytes: &[u8], most_pixels: u64, purpose: &str) -> Result<Self> {
        let damaged = |cause| error!(Corrupt, "the PNG data is damaged or cut short: {cause}");
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::EXPAND);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let header = decoder.read_header_info().map_err(damaged)?;
        let (width, height) = header.size();
        ensure!(
            u64::from(width) * u64::from(height) <= most_pixels,
            TooLarge,
            "it has {width} x {height} pixels, but {purpose} may have {most_pixels} at most"
        );
        let bits = u64::from(width) * u64::from(height) * header.bits_per_pixel() as u64;
        ensure!(
            bits / 8 <= DEFLATE_RATIO * bytes.len() as u64,
            Corrupt,
            "the PNG data is cut short: {} bytes cannot hold {width} x {height} pixels",
            bytes.len()
        );
        let mut reader = decoder.read_info().map_err(damaged)?;
        let length = reader.output_buffer_size().unwrap_or(0);
        let mut samples = room_for(length as u64)?;
        samples.resize(length, 0);
        let frame = reader.next_frame(&mut samples).map_err(damaged)?;
        reader.finish().map_err(damaged)?;
        samples.truncate(frame.buffer_size());
        let depth = if frame.bit_depth == BitDepth::Sixteen { 2 } else { 1 };
        let (width, height, channels) = (frame.width, frame.height, frame.color_type.samples());
        Ok(Self { width, height, channels, depth, samples })
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Red, green, blue and alpha for each pixel, row by row. Depths under 8 bits are scaled to
    /// 0..=255, and 16-bit samples keep their high byte.
    pub fn to_rgba8(&self) -> Vec<u8> {
        self.pixels().flat_map(|pixel| pixel.map(high_byte)).collect()
    }

    /// The mask in which a pixel blocks when its red, green and blue are all below `threshold`.
    /// Alpha is ignored.
    pub fn to_mask(&self, threshold: u8) -> Mask {
        let colours = self.pixels().map(|[r, g, b, _]| [r, g, b].map(high_byte));
        let mask = Mask::from_colors(self.width, self.height, colours, threshold);
        mask.expect("a decoded image has a pixel for each column of each row")
    }

    /// Red, green, blue and alpha from 0 to 65535.
    pub(crate) fn pixels(&self) -> impl Iterator<Item = [u16; 4]> {
        let Self { channels, depth, .. } = *self;
        self.samples.chunks_exact(channels * depth).map(move |pixel| {
            // Repeating the byte of an 8-bit sample takes 255 to 65535.
            let channel =
                |n: usize| u16::from_be_bytes([pixel[n * depth], pixel[(n + 1) * depth - 1]]);
            let alpha = if channels % 2 == 0 { channel(channels - 1) } else { u16::MAX };
            let [r, g, b] = if channels < 3 { [channel(0); 3] } else { [0, 1, 2].map(channel) };
            [r, g, b, alpha]
        })
    }
}

pub(crate) fn read_mask(bytes: &[u8], scene: &mut SceneBuilder) -> Result<()> {
    let Import { threshold, flipped, heights, .. } = *scene.import;
    ensure!(heights.is_none(), Unsupported, "this build was made without the heightmap reader");
    let mask = Image::from_bytes(bytes)?.to_mask(threshold);
    let mask = if flipped[0] { mask.flip_x() } else { mask };
    crate::cells::place(if flipped[1] { mask.flip_z() } else { mask }, scene)
}

fn high_byte(sample: u16) -> u8 {
    (sample >> 8) as u8
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut image = f.debug_struct("Image");
        image.field("width", &self.width).field("height", &self.height).finish_non_exhaustive()
    }
}
