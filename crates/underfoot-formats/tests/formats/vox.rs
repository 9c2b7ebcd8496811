use underfoot::{Cell, ErrorKind, Traits};
use underfoot_formats::{Choice, Import, Mirror, Up, read_bytes};

use crate::common::*;

fn integers(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn attributes(pairs: &[(&str, &str)]) -> Vec<u8> {
    let mut bytes = integers(&[pairs.len() as i32]);
    for text in pairs.iter().flat_map(|&(key, value)| [key, value]) {
        bytes.extend(integers(&[text.len() as i32]));
        bytes.extend(text.bytes());
    }
    bytes
}

fn chunk(id: &str, parts: &[Vec<u8>]) -> Vec<u8> {
    let content = parts.concat();
    [id.into(), integers(&[content.len() as i32, 0]), content].concat()
}

fn file(chunks: &[Vec<u8>]) -> Vec<u8> {
    let chunks = chunks.concat();
    [b"VOX \x96\0\0\0MAIN".into(), integers(&[0, chunks.len() as i32]), chunks].concat()
}

fn model(size: [i32; 3], voxels: &[[u8; 4]]) -> Vec<u8> {
    let cells = chunk("XYZI", &[integers(&[voxels.len() as i32]), voxels.concat()]);
    [chunk("SIZE", &[integers(&size)]), cells].concat()
}

fn transform(number: i32, name: &str, child: i32, layer: i32, frame: &[(&str, &str)]) -> Vec<u8> {
    let links = integers(&[child, -1, layer, 1]);
    chunk("nTRN", &[integers(&[number]), attributes(&[("_name", name)]), links, attributes(frame)])
}

fn group(number: i32, children: &[i32]) -> Vec<u8> {
    chunk("nGRP", &[integers(&[number, 0, children.len() as i32]), integers(children)])
}

fn shape(number: i32) -> Vec<u8> {
    chunk("nSHP", &[integers(&[number, 0, 1, 0, 0])])
}

#[test]
fn axis_2c_a_model_is_turned_to_y_up_and_not_mirrored() {
    let mut colours = vec![0; 1024];
    colours[..4].copy_from_slice(&[255, 0, 0, 255]);
    let bytes = file(&[model([3, 2, 4], &[[2, 0, 3, 1]]), chunk("RGBA", &[colours])]);
    let scene = parse(&bytes).unwrap();
    let grid = scene.voxels().unwrap();
    assert_eq!(grid.occupied(), Some((Cell::new(2, 3, 1), Cell::new(2, 3, 1))));
    assert_eq!(grid.block_type(grid.get([2, 3, 1])).unwrap().color(), [1.0, 0.0, 0.0, 1.0]);

    let import = Import::new().mirror(Mirror::X).block_size(0.25).scale(2.0);
    let scene = read_bytes(&bytes, &import).unwrap();
    assert_bounds(scene.bounds(), [-1.5, 1.5, 0.5], [-1.0, 2.0, 1.0]);
    assert_eq!(scene.suggested_cell(), Some(0.5));
}

#[test]
fn materials_and_the_default_palette_set_the_blocks() {
    let glass = chunk("MATL", &[integers(&[36]), attributes(&[("_type", "_glass")])]);
    let old_glass = chunk("MATT", &[integers(&[211, 2, 0, 0])]);
    let voxels = [[0, 0, 0, 36], [1, 0, 0, 211], [2, 0, 0, 226]];
    let scene = parse(file(&[model([3, 1, 1], &voxels), glass, old_glass])).unwrap();
    let grid = scene.voxels().unwrap();
    let blocks = [0, 1, 2].map(|x| grid.block_type(grid.get([x, 0, 0])).unwrap());
    assert_eq!(blocks.map(|it| it.traits()), [Traits::GLASS, Traits::GLASS, Traits::SOLID]);
    let lit = blocks.map(|block| block.color().map(|part| part > 0.8));
    assert_eq!(
        lit,
        [[true, false, false, false], [false, false, true, false], [false, true, false, true]]
    );
}

#[test]
fn a_scene_graph_places_hides_and_names_its_models() {
    let bytes = file(&[
        model([3, 1, 1], &[[2, 0, 0, 1]]),
        // A quarter turn about Z, which takes x to y.
        transform(0, "yard", 1, -1, &[("_r", "17"), ("_t", "0 0 5")]),
        group(1, &[2, 3, 4]),
        transform(2, "post", 5, 0, &[("_t", "10 0 0")]),
        transform(3, "draft", 5, 1, &[]),
        transform(4, "sky", 5, 0, &[]),
        shape(5),
        chunk("LAYR", &[integers(&[1]), attributes(&[("_hidden", "1")]), integers(&[-1])]),
    ]);
    let import =
        Import::new().up(Up::Y).filter(|node| match (node.ancestors().next(), node.name()) {
            (Some("yard"), "post") => Choice::Traits(Traits::SMOKE),
            (_, "sky") => Choice::Skip,
            _ => Choice::Keep,
        });
    let scene = read_bytes(&bytes, &import).unwrap();
    let grid = scene.voxels().unwrap();
    assert_eq!(grid.solid_count(), 1);
    assert_eq!(grid.block_type(grid.get([-1, 11, 5])).unwrap().traits(), Traits::SMOKE);
    assert_eq!(scene.warnings(), ["left out hidden models: 1"]);
}

#[test]
fn faults_and_boasts_are_refused() {
    use ErrorKind::*;
    let dot = || model([1, 1, 1], &[[0, 0, 0, 1]]);
    let boast =
        [chunk("SIZE", &[integers(&[9, 9, 9])]), chunk("XYZI", &[integers(&[2_000_000_000])])];
    let doubling = (0..40).map(|n| group(n, &[n + 1, n + 1])).chain([shape(40), dot()]);
    for (chunks, kind, words) in [
        (boast.to_vec(), Corrupt, "XYZI chunk at byte 44: it declares 2000000000 voxels"),
        (vec![model([1, 1, 1], &[[0, 1, 0, 1]])], Corrupt, "outside its size"),
        (vec![dot(), group(0, &[0])], TooLarge, "in a ring"),
        (vec![dot(), group(0, &[9])], Corrupt, "no node 9"),
        (vec![dot(), transform(0, "", 1, 0, &[("_r", "0")]), shape(1)], Corrupt, "not a rotation"),
        (
            vec![dot(), transform(0, "", 1, 0, &[("_t", "2000000000 0 0")]), shape(1)],
            TooLarge,
            "origin",
        ),
        (doubling.collect(), TooLarge, "places over"),
    ] {
        assert_refused(parse(file(&chunks)), kind, words);
    }
}
