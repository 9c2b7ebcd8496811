//! Lines, shapes and text.

use ab_glyph::{Font, FontRef, ScaleFont};
use rayon::prelude::*;
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, PixmapPaint,
    PremultipliedColorU8, Rect, Stroke, StrokeDash, Transform,
};

use super::colour::{Colour, PAPER, mix};

/// A place on a canvas: pixels right and down.
pub type Spot = [f32; 2];

/// Images are computed at this many samples across each pixel.
pub const SAMPLES: usize = 2;

pub struct Canvas(Pixmap);

fn font() -> FontRef<'static> {
    FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR).expect("the built-in font is valid")
}

fn paint([r, g, b]: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(r as u8, g as u8, b as u8, 255);
    paint
}

fn opaque([r, g, b]: Colour) -> PremultipliedColorU8 {
    tiny_skia::ColorU8::from_rgba(r as u8, g as u8, b as u8, 255).premultiply()
}

pub fn text_width(text: &str, size: f32) -> f32 {
    let font = font().into_scaled(size);
    text.chars().map(|c| font.h_advance(font.glyph_id(c))).sum()
}

impl Canvas {
    pub fn new([width, height]: Spot) -> Self {
        let pixmap = Pixmap::new(width.max(1.0) as u32, height.max(1.0) as u32);
        let mut pixmap = pixmap.expect("a picture's size is bounded");
        pixmap.fill(Color::WHITE);
        Self(pixmap)
    }

    /// Averages a grid of `size` samples, each given by its index, into pixels.
    pub fn from_samples(size: [usize; 2], sample: impl Fn(usize) -> Colour + Sync) -> Self {
        let mut canvas = Self::new(size.map(|samples| (samples / SAMPLES) as f32));
        let width = canvas.0.width() as usize;
        canvas.0.pixels_mut().par_iter_mut().enumerate().for_each(|(index, pixel)| {
            let first = (index / width * size[0] + index % width) * SAMPLES;
            let mean = (0..SAMPLES * SAMPLES).fold(PAPER, |mean, n| {
                mix(mean, sample(first + n / SAMPLES * size[0] + n % SAMPLES), 1.0 / (n + 1) as f32)
            });
            *pixel = opaque(mean.map(f32::round));
        });
        canvas
    }

    pub fn size(&self) -> Spot {
        [self.0.width() as f32, self.0.height() as f32]
    }

    pub fn paste(&mut self, [x, y]: Spot, other: &Self) {
        let (paint, place) = (PixmapPaint::default(), Transform::identity());
        self.0.draw_pixmap(x as i32, y as i32, other.0.as_ref(), &paint, place, None);
    }

    pub fn rectangle(&mut self, [x, y]: Spot, [width, height]: Spot, colour: Colour) {
        if let Some(rect) = Rect::from_xywh(x.round(), y.round(), width.round(), height.round()) {
            self.0.fill_rect(rect, &paint(colour), Transform::identity(), None);
        }
    }

    pub fn disc(&mut self, [x, y]: Spot, radius: f32, colour: Colour) {
        if let Some(path) = PathBuilder::from_circle(x, y, radius) {
            self.0.fill_path(&path, &paint(colour), FillRule::Winding, Transform::identity(), None);
        }
    }

    pub fn line(&mut self, spots: &[Spot], width: f32, colour: Colour, dotted: bool) {
        let mut path = PathBuilder::new();
        for (n, &[x, y]) in spots.iter().enumerate() {
            if n == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            dash: StrokeDash::new(vec![0.5, 2.2 * width], 0.0).filter(|_| dotted),
            ..Stroke::default()
        };
        if let Some(path) = path.finish() {
            self.0.stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
        }
    }

    /// Writes `text` from the middle of its left side, `size` pixels high.
    pub fn text(&mut self, [x, y]: Spot, text: &str, size: f32, colour: Colour) {
        let font = font().into_scaled(size);
        let (width, height) = (self.0.width() as i32, self.0.height() as i32);
        let mut pen = ab_glyph::point(x.round(), (y + 0.3 * size).round());
        for c in text.chars() {
            let glyph = font.glyph_id(c).with_scale_and_position(size, pen);
            pen.x += font.h_advance(glyph.id);
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|across, down, cover| {
                let (x, y) = (corner.x as i32 + across as i32, corner.y as i32 + down as i32);
                if (0..width).contains(&x) && (0..height).contains(&y) {
                    let pixel = &mut self.0.pixels_mut()[(y * width + x) as usize];
                    let under = [pixel.red(), pixel.green(), pixel.blue()].map(f32::from);
                    *pixel = opaque(mix(under, colour, cover.min(1.0)));
                }
            });
        }
    }

    pub fn centred_text(&mut self, [x, y]: Spot, text: &str, size: f32, colour: Colour) {
        self.text([x - text_width(text, size) / 2.0, y], text, size, colour);
    }

    pub fn to_png(&self) -> std::io::Result<Vec<u8>> {
        self.0.encode_png().map_err(std::io::Error::other)
    }
}
