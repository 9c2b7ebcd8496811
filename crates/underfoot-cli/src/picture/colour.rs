//! The pictures' colours.

/// sRGB, each part from 0 to 255.
pub type Colour = [f32; 3];

const fn hex(rgb: u32) -> Colour {
    [(rgb >> 16) as f32, (rgb >> 8 & 0xff) as f32, (rgb & 0xff) as f32]
}

pub const PAPER: Colour = hex(0xffffff);
pub const INK: Colour = hex(0x1d2129);
pub const FAINT_INK: Colour = hex(0x69707a);
pub const WALL: Colour = hex(0x30343c);
pub const BARE: Colour = hex(0xd2d2d0);
pub const DOOR: Colour = hex(0xd97706);
pub const PATHS: [Colour; 2] = [hex(0xd81b3c), hex(0x1546c8)];
/// For drops, jumps, climbs and placed links.
pub const LINK: Colour = hex(0x7a12b8);
/// For the largest islands, in order. None is like a path's.
pub const ISLANDS: [Colour; 6] =
    [hex(0x62bd8a), hex(0xf0c04a), hex(0x6db7e8), hex(0xb595dc), hex(0xf09a6c), hex(0xb4c850)];
/// For the rest in turn, so that neighbours mostly differ.
pub const SMALL_ISLANDS: [Colour; 4] = [hex(0xe3a8c0), hex(0xc9ae94), hex(0x93bfc2), hex(0xaeb0d8)];

/// For the costs of a range or a field.
pub const NEAR_TO_FAR: [Colour; 4] = [hex(0xfbe870), hex(0x7dd09a), hex(0x4ba3d3), hex(0x8f74cf)];
pub const UNREACHED: Colour = hex(0xeeeee8);
const DEAR: Colour = hex(0x8a3b12);

/// The colour that is `share` of the way along a row of them.
pub fn ramp(colours: &[Colour], share: f32) -> Colour {
    let place = share.clamp(0.0, 1.0) * (colours.len() - 1) as f32;
    let first = (place as usize).min(colours.len() - 2);
    mix(colours[first], colours[first + 1], place - first as f32)
}

/// For a pixel of dear ground: stripes that widen as `dearness` goes from 0 to 1.
pub fn hatched(colour: Colour, dearness: f32, [x, y]: [f32; 2]) -> Colour {
    match (x + y) % 8.0 < 1.0 + 3.5 * dearness {
        _ if dearness <= 0.0 => colour,
        true => mix(colour, DEAR, 0.7),
        false => mix(colour, DEAR, 0.15),
    }
}

/// `from`, moved `share` of the way to `to`.
pub fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    [0, 1, 2].map(|n| from[n] + (to[n] - from[n]) * share)
}

/// Darker for low floors and lighter for high ones. `share` runs from 0 to 1.
pub fn by_height(colour: Colour, share: f32) -> Colour {
    mix(colour.map(|part| part * 0.85), mix(colour, PAPER, 0.4), share.clamp(0.0, 1.0))
}

pub fn from_linear([r, g, b, _]: [f32; 4]) -> Colour {
    [r, g, b].map(|part| 255.0 * libm::powf(part, 1.0 / 2.2))
}

/// For what lies on another storey.
pub fn faded(colour: Colour) -> Colour {
    let grey = [colour.iter().sum::<f32>() / 3.0; 3];
    mix(mix(colour, grey, 0.4), PAPER, 0.82)
}
