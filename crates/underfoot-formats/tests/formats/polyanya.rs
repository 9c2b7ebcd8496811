//! Polyanya's meshes and scenarios.

use underfoot::{ErrorKind, Space, Vec3, Walk};
use underfoot_formats::polyanya::*;

use crate::common::*;

const TWO_SQUARES: &str =
    "mesh\n3\n6 2\n0 0\n1 0\n2 0\n2 1.5\n1 1.5\n0 1.5\n1 4 1 2 5 6 0 0 2 0\n1 4 2 3 4 5 1 0 0 0\n";

#[test]
fn an_edge_that_cannot_be_crossed_is_a_wall_and_a_solid_face_is_left_out() {
    let crosses = |text: &[u8]| {
        let mesh = read_bytes(text).unwrap();
        let status = mesh.reachable([0.5, 0.0, 1.0], [1.9, 0.0, 1.0], &mesh.default_body());
        (mesh.triangles().len(), mesh.walls().len(), status.unwrap().is_complete())
    };
    for saved in [
        TWO_SQUARES.into(),
        format!("\u{feff}{}\r\n", TWO_SQUARES.to_uppercase().replace('\n', "\t\r\n")).into_bytes(),
        TWO_SQUARES.replace('\n', " ").replace('.', ",").into(),
        TWO_SQUARES.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        assert_eq!(crosses(&saved), (4, 0, true));
    }
    let closed = TWO_SQUARES.replace("0 0 2 0", "0 0 -2 0").replace("5 1 0", "5 -1 0");
    assert_eq!(crosses(closed.as_bytes()), (4, 1, false));
    assert_eq!(crosses(closed.replace("1 4 2 3", "0 4 2 3").as_bytes()), (2, 0, false));
}

#[test]
fn a_damaged_mesh_is_refused_at_its_place() {
    for (old, new, words) in [
        ("2 1.5", "2 nan", "line 7: a coordinate is \"nan\""),
        ("1 2 5 6", "1 2 5 7", "line 10: the vertex index is 7"),
        ("6 2", "6 4000000000", "the file ends where the walkable flag"),
        ("6 2", "6 1", "the neighbour is 2"),
        ("0 0 2 0", "0 2 0 0", "polygon 1 has polygon 2 beyond its edge from vertex 1 to 2"),
        ("1 0 0 0\n", "1 0 0 0 0\n", "\"0\" follows the last polygon"),
    ] {
        let text = TWO_SQUARES.replacen(old, new, 1);
        assert_refused(read_bytes(text.as_bytes()), ErrorKind::Corrupt, words);
    }
    assert_refused(read_bytes(b"mesh 1 0 0"), ErrorKind::Unsupported, "the version is 1");
    let query = read_scenarios_bytes(b"version 1\n3 a b.mesh 9 9 -1.5 2 3 4.25 5\n").unwrap()[0];
    assert_eq!([query.from, query.to], [Vec3::new(-1.5, 0.0, 2.0), Vec3::new(3.0, 0.0, 4.25)]);
    let bad = read_scenarios_bytes(b"version 1\n3 a.mesh 9 9 inf 2 3 4 5\n");
    assert_refused(bad, ErrorKind::Corrupt, "line 2: a coordinate is \"inf\"");
}

#[test]
fn a_mesh_that_is_cut_anywhere_is_refused() {
    let Some(folder) = data("polyanya") else { return };
    for (name, tail) in
        [("arena-merged", usize::MAX), ("brc202d-merged", 60), ("scene_mp_2p_01", 60)]
    {
        let bytes = std::fs::read(folder.join(name).with_extension("mesh")).unwrap();
        let bytes = bytes.trim_ascii_end();
        for length in bytes.len().saturating_sub(tail)..bytes.len() {
            assert!(read_bytes(&bytes[..length]).is_err(), "{name} cut to {length}");
        }
    }
}

#[test]
fn every_published_query_gives_its_optimal_length() {
    let Some(folder) = data("polyanya") else { return };
    let mut wrong = Vec::new();
    for (name, count) in [
        ("arena-merged", 160),
        ("aurora-merged", 2990),
        ("brc202d-merged", 2519),
        ("scene_mp_2p_01", 2000),
    ] {
        let mesh = read(folder.join(format!("{name}.mesh"))).unwrap();
        let queries = read_scenarios(folder.join(format!("{name}.mesh.scen"))).unwrap();
        assert_eq!(queries.len(), count);
        let walk = Walk::new(&mesh.default_body()).exact();
        for (line, query) in (2..).zip(queries) {
            let (path, best) =
                (mesh.path(query.from, query.to, &walk).unwrap(), query.length.unwrap());
            if !path.is_complete() || (f64::from(path.length()) - best).abs() > 0.001 + 1e-5 * best
            {
                wrong.push(format!(
                    "{name}, line {line}: {} {}, not {best}",
                    path.status(),
                    path.length()
                ));
            }
        }
    }
    assert!(wrong.is_empty(), "{} are wrong: {:#?}", wrong.len(), &wrong[..wrong.len().min(30)]);
}
