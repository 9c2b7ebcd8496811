//! Moving AI maps, scenarios and edit streams.

use underfoot::{Cell, ErrorKind};
use underfoot_formats::movingai::*;

use crate::common::*;

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.G@T\nSWO.\n";
const PATCHES: &str = "type patch\npatches 1\npatch 0\nheight 1\nwidth 2\nmap\n@.\n";
const STREAM: &str = "version 2\nheight 2\nwidth 3\ncost 1 octile\npatch a.patch\ncommands\n";

#[test]
fn columns_run_along_x_and_rows_along_z_however_the_file_was_saved() {
    let grid = read_map_bytes(MAP.as_bytes()).unwrap();
    let open = [0, 1].map(|z| [0, 1, 2, 3].map(|x| grid.is_walkable([x, 0, z])));
    assert_eq!(open, [[true, true, false, false], [true, false, false, true]]);
    for saved in [
        format!("\u{feff}{}\r\n", MAP.replace('\n', " \r\n")).into_bytes(),
        MAP.to_uppercase().trim_end().into(),
        MAP.replace("height 2\nwidth 4", "width\t4\n\nheight  2").into(),
        MAP.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        assert_eq!(read_map_bytes(&saved).unwrap(), grid);
    }
    let solid = read_map_bytes(b"voxel 2 3 4\n1 2 3\n0,1,2\n1 2 3\n").unwrap();
    assert_eq!((solid.size(), solid.walkable_count()), (Cell::new(2, 3, 4), 22));
    assert!(!solid.is_walkable([1, 2, 3]) && !solid.is_walkable([0, 1, 2]));
}

#[test]
fn a_damaged_map_is_refused_at_its_line() {
    for (text, words) in [
        (MAP.replace("SWO.", "SWO"), "line 6: the map is ragged: row 1 has 3 cells"),
        (MAP.replace(".G@T", ".G@T."), "line 5: the map is ragged"),
        (MAP.replace("SWO.\n", ""), "line 5: the map ends after 1 rows"),
        (format!("{MAP}....\n"), "line 7: the map has more rows"),
        (MAP.replace('W', "?"), "line 6: row 1, column 1 is '?'"),
        (MAP.replace("width 4", "width -4"), "line 3: the width is -4"),
        ("voxel 2 2 2\n0 0 0\n0 2 0\n".into(), "line 3: the voxel [0, 2, 0] is outside"),
        ("voxel 2 2 2\n0 0\n".into(), "line 2: it has 2 fields"),
    ] {
        assert_refused(read_map_bytes(text.as_bytes()), ErrorKind::Corrupt, words);
    }
    assert_refused(read_map_bytes(b"voxel 9999 9999 9999\n"), ErrorKind::TooLarge, "line 1");
}

#[test]
fn scenarios_give_cells_and_lengths() {
    let read = |text: &str| {
        let query = read_scenarios_bytes(text.as_bytes()).unwrap()[0];
        (query.from.to_array(), query.to.to_array(), query.length)
    };
    let expected = ([1, 0, 2], [3, 0, 4], Some(2.5));
    assert_eq!(read("version 1\n7\tmy maps/a b.map\t9\t9\t1\t2\t3\t4\t2.5\n"), expected);
    assert_eq!(read("version 1.0\n7;a.map;9;9;1;2;3;4;2,5\n"), expected);
    assert_eq!(read("version 1\na.3dmap\n1 0 2 3 0 4 2.5 1.0\n"), expected);
    for (text, words) in [
        ("version 1\n7 a.map 9 9 1 2 3 4\n", "line 2: it has 8 fields"),
        ("version 1\n7 a.map 9 9 1 2 3 4 5 6\n", "line 2: it has 10 fields"),
        ("version 1\n\n7 a.map 9 9 1 2 3 9 5\n", "line 3: the goal [3, 0, 9] is outside"),
        ("version 1\n7 a.map 9 9 1 2 3 4 nan\n", "the length is \"nan\""),
    ] {
        assert_refused(read_scenarios_bytes(text.as_bytes()), ErrorKind::Corrupt, words);
    }
}

#[test]
fn a_stream_checks_its_commands_against_the_grid() {
    let read = |commands: &str| {
        read_stream_bytes([STREAM, commands].concat().as_bytes(), PATCHES.as_bytes())
    };
    let stream = read("P 0 0 1 1\nQ 0 0 0 1 1 -1\n").unwrap();
    assert_eq!(stream.patches[0].blocked, [true, false]);
    let first = Cell::new(1, 0, 1);
    assert!(matches!(stream.commands[0], Command::Patch { index: 0, at, .. } if at == first));
    assert!(matches!(stream.commands[1], Command::Query(Scenario { length: None, .. })));
    assert_refused(read("P 0 0 2 1\n"), ErrorKind::Corrupt, "line 7: patch 0 at [2, 0, 1] reaches");
    assert_refused(read("P 0 1 0 0\n"), ErrorKind::Corrupt, "uses patch 1");
}

#[test]
fn the_published_files_have_their_published_counts() {
    let Some(folder) = data("movingai") else { return };
    for (name, size, queries) in [
        ("2d/den520d.map", [256, 1, 257], 888),
        ("2d/AR0011SR.map", [512, 1, 512], 1280),
        ("2d/Paris_1_512.map", [512, 1, 512], 1900),
        ("3d/Complex.3dmap", [246, 154, 205], 10_000),
    ] {
        let grid = read_map(folder.join(name)).unwrap();
        let extension = if size[1] == 1 { "scen" } else { "3dscen" };
        let all = read_scenarios(folder.join(format!("{name}.{extension}"))).unwrap();
        assert_eq!((grid.size().to_array(), all.len()), (size, queries));
        assert!(all.iter().all(|query| grid.is_walkable(query.from) && grid.is_walkable(query.to)));
    }
    let stream = read_stream(folder.join("dynamic/dao_arena2.scen")).unwrap();
    let queries = stream.commands.iter().filter(|it| matches!(it, Command::Query(_))).count();
    assert_eq!((stream.commands.len() - queries, queries), (439, 2000));
}

#[test]
fn maps_are_scenes_that_keep_their_box_when_mirrored() {
    use underfoot_formats::{Format, Import, Mirror, Up, read_bytes, write_bytes};

    let scene = parse(MAP).unwrap();
    assert_eq!(
        (scene.format(), scene.cells()),
        (Some(Format::MovingAi), read_map_bytes(MAP.as_bytes()).ok().as_ref())
    );
    assert_bounds(
        parse(write_bytes(Format::Obj, &scene).unwrap()).unwrap().bounds(),
        [0., -1., 0.],
        [4., 2., 2.],
    );
    let import = Import::new().mirror(Mirror::X).scale(2.0);
    let scene = read_bytes(MAP.as_bytes(), &import).unwrap();
    assert_bounds(scene.bounds(), [-8.0, 0.0, 0.0], [0.0, 0.0, 4.0]);
    let grid = scene.cells().unwrap();
    assert_eq!(
        [-1.0, -7.0].map(|x| grid.is_walkable(grid.cell_at([x, 0.0, 1.0]).unwrap())),
        [true, false]
    );

    let scene = parse("voxel 2 3 4\n1 2 0\n").unwrap();
    assert_eq!(scene.voxels().unwrap().size(), Some(Cell::new(2, 3, 4)));
    assert_bounds(scene.bounds(), [1.0, 2.0, 0.0], [2.0, 3.0, 1.0]);
    let scene = read_bytes(b"voxel 2 3 4\n1 2 0\n", &import.up(Up::Z)).unwrap();
    assert_bounds(scene.bounds(), [-4.0, 0.0, 0.0], [-2.0, 2.0, 2.0]);
}
