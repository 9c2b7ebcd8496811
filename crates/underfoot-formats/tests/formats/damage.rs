//! Files that are cut short, altered or boastful.

use std::path::PathBuf;

use underfoot::ErrorKind;
use underfoot_formats::{Import, read, read_bytes};

use crate::common::*;

/// Small real files whose format lets a reader tell that the end is missing.
fn samples() -> Vec<PathBuf> {
    let names = [
        ("meshes", "Box_Draco.glb"),
        ("meshes", "Box_embedded.gltf"),
        ("meshes", "pirate.glb"),
        ("meshes", "many-cubes-gpu-instanced.glb"),
        ("meshes", "featuretype.STL"),
        ("meshes", "sphereWithHole.stl"),
        ("meshes", "blender_293_instancing_7400_binary.fbx"),
        ("vox", "axes.vox"),
        ("schem", "sponge-v3.schem"),
        ("png", "basn0g16.png"),
    ];
    names.iter().filter_map(|(kind, name)| Some(data(kind)?.join(name))).collect()
}

#[test]
fn files_cut_short_are_refused() {
    let import = Import::new().heights(0.0, 1.0);
    for path in samples() {
        let bytes = std::fs::read(&path).unwrap();
        read_bytes(&bytes, &import).unwrap();
        // The last bytes may be padding, a footer or a line ending.
        let needed = bytes.len() * 99 / 100;
        for length in (0..needed.min(200)).chain((0..needed).step_by(needed / 100)) {
            let result = read_bytes(&bytes[..length], &import);
            assert!(result.is_err(), "{} cut to {length} bytes", path.display());
        }
    }
}

#[test]
fn altered_files_are_read_or_refused_with_a_reason() {
    let import = Import::new().heights(0.0, 1.0);
    for path in samples() {
        let original = std::fs::read(&path).unwrap();
        for seed in 0..200 {
            println!("{}, seed {seed}", path.display());
            let mut random = fastrand::Rng::with_seed(seed);
            let mut bytes = original.clone();
            for _ in 0..random.usize(1..4) {
                let reach = if random.bool() { bytes.len() } else { bytes.len().min(2000) };
                let byte = [random.u8(..), random.u8(b'0'..=b'9'), 0xff][random.usize(..3)];
                bytes[random.usize(..reach)] = byte;
            }
            match read_bytes(&bytes, &import) {
                Ok(scene) => assert!(scene.bounds().is_none_or(|it| !it.size().length().is_nan())),
                Err(error) => assert!(!error.to_string().is_empty()),
            }
        }
    }
}

#[test]
fn errors_name_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let boastful = [&[0; 80][..], &2_000_000_000u32.to_le_bytes(), &[0; 16]].concat();
    for (name, bytes, kind, words) in [
        (
            "a.stl",
            &boastful[..],
            ErrorKind::Corrupt,
            "a.stl: it is cut short: 2000000000 triangles",
        ),
        ("a.obj", b"", ErrorKind::Corrupt, "a.obj: the file is empty"),
        ("a.txt", b"hello", ErrorKind::Unsupported, "a.txt: its content is not in a format"),
        ("a.glb", b"version https://git-lfs.github.com/spec/v1", ErrorKind::Corrupt, "Git LFS"),
    ] {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        assert_refused(read(folder.path().join(name), &Import::new()), kind, words);
    }
    assert_refused(read(folder.path().join("b.obj"), &Import::new()), ErrorKind::Io, "b.obj");
}
