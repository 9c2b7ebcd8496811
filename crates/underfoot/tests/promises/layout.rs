//! The saved form's frame, written from its documented layout alone.

type Section = ([u8; 4], Vec<u8>);

/// Takes a file apart as its documented layout says.
pub fn unpack(bytes: &[u8]) -> Vec<Section> {
    let count = |rest: &mut &[u8]| {
        u64::from_le_bytes(rest.split_off(..8).unwrap().try_into().unwrap()) as usize
    };
    let (mut rest, mut sections) = (&bytes[12..], Vec::new());
    while let Some(tag) = rest.split_off(..4) {
        let mut content = Vec::new();
        for _ in 0..count(&mut rest) {
            let length = count(&mut rest);
            let piece = rest.split_off(..length).unwrap();
            content.extend(snap::raw::Decoder::new().decompress_vec(piece).unwrap());
        }
        rest = &rest[4..];
        sections.push((tag.try_into().unwrap(), content));
    }
    sections
}

/// Puts a file together, with checksums that match.
pub fn pack(sections: &[Section]) -> Vec<u8> {
    let mut bytes = b"\x89UFW\r\n\x1a\n\x01\0\0\0".to_vec();
    for (tag, content) in sections {
        let start = bytes.len();
        bytes.extend(tag);
        bytes.extend((content.chunks(1 << 20).len() as u64).to_le_bytes());
        for piece in content.chunks(1 << 20) {
            let piece = snap::raw::Encoder::new().compress_vec(piece).unwrap();
            bytes.extend((piece.len() as u64).to_le_bytes());
            bytes.extend(piece);
        }
        bytes.extend(crc32fast::hash(&bytes[start..]).to_le_bytes());
    }
    bytes
}

pub fn without_floors(bytes: &[u8]) -> Vec<u8> {
    let mut sections = unpack(bytes);
    let floors = sections.iter().position(|(tag, _)| tag == b"bake").unwrap();
    sections.remove(floors);
    pack(&sections)
}
