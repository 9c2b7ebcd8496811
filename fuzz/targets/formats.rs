//! Every reader of `underfoot-formats`.
//!
//! An input is two bytes of options, a file, and perhaps a second part. That is the file named
//! `beside`, a document's surface, a stream's patches, or what the harness compresses into the file.
#![no_main]

use std::io::Write;
use std::sync::LazyLock;

use base64::Engine;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use underfoot::map::Piece;
use underfoot_formats::document::Surface;
use underfoot_formats::{Format, Import, Mirror, Up, movingai, polyanya, read_bytes, write_bytes};
use underfoot_fuzz::{ask, in_project, parts, samples, sow};

static SURFACE: LazyLock<Surface<Piece>> = LazyLock::new(|| {
    let real = Surface::read(in_project("../shared/data/mibo/cases/surface.json"));
    real.or_else(|_| Surface::read(in_project("docs/samples/village.surface.json"))).unwrap()
});

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::none());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
}

fn png(header: &[u8], rows: &[u8]) -> Vec<u8> {
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (name, content) in
        [(b"IHDR", header), (b"PLTE", &[9; 6]), (b"IDAT", &zlib(rows)), (b"IEND", &[])]
    {
        let named = [name, content].concat();
        file.extend((content.len() as u32).to_be_bytes());
        file.extend([&named[..], &crc32fast::hash(&named).to_be_bytes()].concat());
    }
    file
}

fn packed(file: &[u8], beside: &[u8]) -> Vec<u8> {
    if let Some(header) = file.strip_prefix(b"PNG") {
        return png(header, beside);
    }
    let Some(at) = file.windows(6).position(|bytes| bytes == b"PACKED") else { return file.into() };
    let text = base64::engine::general_purpose::STANDARD.encode(zlib(beside));
    [&file[..at], text.as_bytes(), &file[at + 6..]].concat()
}

/// Whether it may ask for a large map, which is allowed, and takes seconds.
fn is_slow(document: &[u8]) -> bool {
    let lengths = document.split(|byte| !byte.is_ascii_digit() && *byte != b'_').map(<[u8]>::len);
    lengths.into_iter().any(|length| (3..=6).contains(&length))
        || document.windows(2).any(|it| it == b"0x")
}

fn import([axes, sizes]: [u8; 2], beside: &[u8]) -> Import {
    let import = Import::new().file("beside", beside);
    let import = [import.clone(), import.clone().up(Up::Z), import.mirror(Mirror::X)];
    let import = import[usize::from(axes % 3)].clone();
    let import = if axes & 4 != 0 { import.heights(0.0, 2.0) } else { import };
    import.scale([1.0, 1.0, 0.01, 3.0][usize::from(sizes % 4)])
}

fn read(input: &[u8]) {
    let Some((&options, rest)) = input.split_first_chunk() else { return };
    let parts = parts(rest);
    let beside = parts.get(1).copied().unwrap_or_default();
    let (file, mut import) = (packed(parts[0], beside), import(options, beside));
    match Format::from_content(&file) {
        Some(Format::Kdl | Format::Xml) if is_slow(&file) => return,
        Some(Format::Kdl | Format::Xml) => {
            import = import.surface(Surface::from_json(beside).unwrap_or_else(|_| SURFACE.clone()));
        }
        None | Some(Format::MovingAi | Format::MovingAi3d) => {
            let _ = (movingai::read_map_bytes(&file), movingai::read_stream_bytes(&file, beside));
            let _ = (movingai::read_scenarios_bytes(&file), polyanya::read_scenarios_bytes(&file));
        }
        _ => {}
    }
    let Ok(scene) = read_bytes(&file, &import) else { return };
    if scene.props().len() > 300 || scene.triangle_count() > 3000 {
        return;
    }
    let _ = (
        scene.bounds(),
        write_bytes([Format::Obj, Format::Glb][usize::from(options[1] >> 7)], &scene),
    );
    let has_own_cell = scene.suggested_cell().is_some() || !scene.sectors().is_empty();
    let builder = scene.into_builder().memory_limit(1 << 17);
    if let Ok(world) = if has_own_cell { builder } else { builder.cell(0.5) }.build() {
        ask(&world);
    }
}

libfuzzer_sys::fuzz_target!(
    init: sow(samples::files().unwrap().into_iter().map(|file| [&[0, 0], &file[..]].concat())),
    |input: &[u8]| read(input)
);
