//! Real files give the facts that other readers found in them.

use underfoot_formats::{Choice, Format, Import, Up, read, write_bytes};

use crate::common::*;

#[test]
fn levels_have_their_triangles_and_extent() {
    let Some(folder) = data("levels") else { return };
    let rows = reference_rows(&folder);
    assert_eq!(rows.len(), 6);
    for row in rows {
        let name = row[0].split('`').next().unwrap();
        let scene = read(folder.join(name), &Import::new()).unwrap();
        assert_eq!(scene.triangle_count().to_string(), row[1], "{name}");
        let size = scene.bounds().unwrap().size();
        assert!(size.distance(triple(&row[2]).into()) < 0.9, "{name} spans {size}");
    }
}

#[test]
fn meshes_have_their_triangles_bounds_and_volume() {
    let Some(folder) = data("meshes") else { return };
    let rows = reference_rows(&folder);
    assert_eq!(rows.len(), 17);
    for row in rows {
        println!("{}", row[0]);
        let notes = &row[6];
        let own_unit = if notes.contains("0.0254 m") { 1.0 / 0.0254 } else { 1.0 };
        let scene = read(folder.join(&row[0]), &Import::new().up(Up::Y).scale(own_unit)).unwrap();
        assert_eq!(scene.triangle_count().to_string(), row[1]);
        assert_bounds(scene.bounds(), triple(&row[2]), triple(&row[3]));
        assert_eq!(scene.warnings(), [""; 0]);
        if let Some((before, _)) = notes.split_once(" placed meshes") {
            assert_eq!(scene.props().len().to_string(), before.rsplit(' ').next().unwrap());
        }
        if let Some((_, expected)) = notes.split_once("volume ") {
            assert!((volume(scene.props()) - expected.parse::<f64>().unwrap()).abs() < 1e-3);
        }
    }
}

#[test]
fn text_fbx_has_its_units_and_axes_honoured_and_must_be_whole() {
    let Some(folder) = data("meshes") else { return };
    let file = folder.join("max_geometry_transform_instances_7700_ascii.fbx");
    let text = std::fs::read_to_string(file).unwrap();
    for end in ["Objects:", "Connections:", "C: "] {
        assert!(parse(&text[..text.find(end).unwrap()]).is_err(), "cut short at {end}");
    }
    let scene = parse(text.replace("\r\n", "\n").replace('\n', "\r")).unwrap();
    assert_bounds(scene.bounds(), [-1.27, 0.0, -1.27], [1.27, 1.27, 1.27]);
    assert!(volume(scene.props()) > 0.0);
}

#[test]
fn instances_share_one_mesh() {
    let Some(folder) = data("meshes") else { return };
    for name in ["many-cubes-gpu-instanced.glb", "blender_293_instancing_7400_binary.fbx"] {
        let scene = read(folder.join(name), &Import::new()).unwrap();
        let first = mesh_of(&scene.props()[0]).vertices();
        let shares = |prop| std::ptr::eq(mesh_of(prop).vertices(), first);
        assert!(scene.props().iter().all(shares), "{name}");
    }
}

#[test]
fn a_filter_leaves_out_the_towns_apron() {
    let Some(folder) = data("levels") else { return };
    let import = Import::new().filter(|node| {
        let apron = node.ancestors().chain([node.name()]).any(|it| it.starts_with("OuterGround"));
        if apron { Choice::Skip } else { Choice::Keep }
    });
    let scene = read(folder.join("town_model.gltf"), &import).unwrap();
    let size = scene.bounds().unwrap().size();
    assert_eq!((scene.triangle_count(), size.x.round(), size.z.round()), (30461, 182.0, 134.0));
}

#[test]
fn voxel_files_have_their_count_bounds_and_exposed_faces() {
    for (kind, files, first_fact) in [("vox", 12, 1), ("schem", 3, 4)] {
        let Some(folder) = data(kind) else { return };
        let rows = reference_rows(&folder);
        assert_eq!(rows.len(), files);
        for row in rows {
            println!("{}", row[0]);
            let [count, min, max, faces] = row[first_fact..].first_chunk().unwrap();
            let scene = read(folder.join(&row[0]), &Import::new().up(Up::Y).opaque()).unwrap();
            let grid = scene.voxels().unwrap();
            assert_eq!(&grid.solid_count().to_string(), count);
            assert_bounds(scene.bounds(), triple(min), triple(max));
            let written = parse(write_bytes(Format::Glb, &scene).unwrap()).unwrap();
            assert_eq!(&area(written.props()).to_string(), faces);
            assert_bounds(written.bounds(), triple(min), triple(max));
        }
    }
}
