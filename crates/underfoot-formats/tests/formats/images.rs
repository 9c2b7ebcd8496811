//! PNG images as colours and as masks.

use underfoot::ErrorKind;
use underfoot::cell::CellGrid;
use underfoot_formats::Image;

use crate::common::*;

#[test]
fn every_image_decodes_to_its_checksum_and_a_grey_one_to_its_open_cells() {
    let Some(folder) = data("png") else { return };
    let rows = reference_rows(&folder);
    assert!(rows.len() >= 50);
    for row in rows {
        let image = Image::read(folder.join(&row[0])).unwrap();
        let rgba = image.to_rgba8();
        assert_eq!(format!("{}x{}", image.width(), image.height()), row[1]);
        assert_eq!(format!("{:08x}", crc32fast::hash(&rgba)), row[9], "{}", row[0]);
        let bright = rgba.chunks(4).filter(|pixel| pixel[0] >= 128).count();
        assert_eq!(bright.to_string(), row[8], "{}", row[0]);

        let mut grid = CellGrid::new([image.width() as i32, 1, image.height() as i32]).unwrap();
        grid.fill_from_mask(&image.to_mask(128));
        let open = rgba.chunks(4).filter(|pixel| pixel[..3].iter().any(|&part| part >= 128));
        let open = if row[2].starts_with("grey") { bright } else { open.count() };
        assert_eq!(grid.walkable_count(), open as u64, "{}", row[0]);
    }
}

#[test]
fn unreadable_and_boastful_images_are_refused() {
    assert_refused(Image::read("missing.png"), ErrorKind::Io, "missing.png");
    assert_refused(Image::from_bytes(b"GIF89a, not a PNG"), ErrorKind::Corrupt, "PNG");
    let mut bytes =
        crate::heightmap::png([1, 1], png::ColorType::Rgb, png::BitDepth::Eight, &[0; 3]);
    assert_refused(Image::from_bytes(&bytes[..bytes.len() - 20]), ErrorKind::Corrupt, "cut short");
    bytes[16..24].copy_from_slice(&[0, 1, 0, 0, 0, 1, 0, 0]);
    let checksum = crc32fast::hash(&bytes[12..29]).to_be_bytes();
    bytes[29..33].copy_from_slice(&checksum);
    assert_refused(Image::from_bytes(&bytes), ErrorKind::TooLarge, "65536 x 65536");
}
