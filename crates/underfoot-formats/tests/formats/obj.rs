use underfoot::{ErrorKind, Traits};
use underfoot_formats::{Choice, Import, Mirror, Up, read_bytes};

use crate::common::*;

const CORNERS: &str = "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 1 2 0\nv 0 0 3\nv 1 0 3\nv 0 2 3\nv 1 2 3\n";
const SIDES: &str = "f 1 5 7 3\nf 2 4 8 6\nf 1 3 4 2\nf 5 6 8 7\n";
const ENDS: &str = "f 1 2 6 5\nf 3 7 8 4\n";

#[test]
fn concave_faces_are_covered_once_and_keep_their_winding() {
    for seed in 0..300 {
        // A skyline: columns of random heights on one base, starting from any corner.
        let mut random = fastrand::Rng::with_seed(seed);
        let heights: Vec<i32> = (0..random.usize(2..12)).map(|_| random.i32(1..6)).collect();
        let mut outline = vec![[heights.len() as i32, 0], [0, 0]];
        for (x, &height) in (0..).zip(&heights) {
            outline.extend([[x, height], [x + 1, height]]);
        }
        outline.dedup();
        let start = random.usize(..outline.len());
        outline.rotate_left(start);
        let (axis, reversed) = (random.usize(..3), random.bool());
        if reversed {
            outline.reverse();
        }
        let mut text = String::new();
        for &[u, v] in &outline {
            let mut point = [7, u, v];
            point.rotate_right(axis);
            text += &format!("v {} {} {}\n", point[0], point[1], point[2]);
        }
        text += "f";
        text.extend((1..=outline.len()).map(|n| format!(" {n}")));

        let sign = if reversed { 1.0 } else { -1.0 };
        let triangles = triangles(parse(text).unwrap().props());
        let areas: Vec<_> =
            triangles.into_iter().map(|it| area_vector(it).to_array()[axis] * sign).collect();
        assert!(areas.iter().all(|&area| area >= 0.0), "seed {seed}");
        assert_eq!(areas.iter().sum::<f32>(), heights.iter().sum::<i32>() as f32, "seed {seed}");
    }
}

#[test]
fn a_shell_split_by_groups_or_materials_stays_in_one_prop() {
    let scene = parse(format!("{CORNERS}o box\nusemtl a\n{SIDES}usemtl b\n{ENDS}")).unwrap();
    assert_eq!((names(&scene), volume(scene.props())), (vec!["box"], 6.0));

    let sheet = "v 5 0 0\nv 5 0 1\nv 6 0 0\nf -3 -2 -1\n";
    let scene = parse(format!("{CORNERS}g sides\n{SIDES}g ends\n{ENDS}{sheet}")).unwrap();
    assert_eq!(names(&scene), ["sides", "ends"]);
    assert_eq!((scene.props()[0].triangle_count(), volume(&scene.props()[..1])), (12, 6.0));
    assert_eq!(scene.warnings().len(), 1);
}

#[test]
fn groups_that_enclose_no_solid_together_stay_apart() {
    let counts = |text: String| -> Vec<_> {
        parse(text).unwrap().props().iter().map(|prop| prop.triangle_count()).collect()
    };
    assert_eq!(counts(format!("{CORNERS}g a\n{SIDES}{ENDS}g b\n{SIDES}{ENDS}")), [12, 12]);
    assert_eq!(counts(format!("{CORNERS}g a\n{SIDES}g b\nf 1 2 6 5\n")), [8, 2]);
    let room = CORNERS.replace("v 1", "v -1");
    assert_eq!(counts(format!("{room}g walls\n{SIDES}g floor and ceiling\n{ENDS}")), [8, 4]);
}

#[test]
fn a_filter_sees_groups_within_objects() {
    let text = format!("{CORNERS}o house\ng wall #2\n{SIDES}g pane\n{ENDS}o sky\ng dome\n{SIDES}");
    let import = Import::new().filter(|node| match (node.ancestors().next(), node.name()) {
        (Some("sky"), _) => Choice::Skip,
        (Some("house"), "pane") => Choice::Traits(Traits::GLASS),
        _ => Choice::Keep,
    });
    let scene = read_bytes(text.as_bytes(), &import).unwrap();
    assert_eq!(names(&scene), ["wall #2", "pane"]);
    assert_eq!(scene.props()[1].traits(), Traits::GLASS);
}

#[test]
fn axes_are_turned_then_mirrored_then_scaled() {
    let text = format!("{CORNERS}{SIDES}{ENDS}");
    let bounds = |import| read_bytes(text.as_bytes(), &import).unwrap().bounds();
    assert_bounds(bounds(Import::new().up(Up::Z)), [0., 0., -2.], [1., 3., 0.]);
    assert_bounds(bounds(Import::new().mirror(Mirror::X)), [-1., 0., 0.], [0., 2., 3.]);
    let all = Import::new().up(Up::Z).mirror(Mirror::Z).scale(2.0);
    assert_bounds(bounds(all), [0., 0., 0.], [2., 6., 4.]);
    for scale in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let result = read_bytes(text.as_bytes(), &Import::new().scale(scale));
        assert_refused(result, ErrorKind::InvalidInput, "scale");
    }
}

#[test]
fn text_as_people_save_it_reads_like_clean_text() {
    let clean = format!("{CORNERS}{SIDES}{ENDS}");
    let utf16 = [0xfeff].into_iter().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes);
    for (n, bytes) in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        clean.replace(' ', " \t").replace('\n', " # note\n\n  ").to_uppercase().into_bytes(),
        clean.replace("f 1 ", "f 1/1/1 \\\n").replace("v 1 ", "v 1,0 ").into_bytes(),
        [b"# caf\xe9\n", clean.as_bytes(), b"\x1a"].concat(),
        utf16.collect(),
    ]
    .into_iter()
    .enumerate()
    {
        let scene = parse(bytes).unwrap();
        assert_eq!(triangles(scene.props()), triangles(parse(&clean).unwrap().props()), "{n}");
        assert!(scene.warnings().is_empty(), "{n}");
    }
}

#[test]
fn faults_name_their_line() {
    for (line, words) in [
        ("f 1 2 9", "line 9: a face uses vertex 9, but 8"),
        ("f 0 1 2", "vertex 0"),
        ("f -9 1 2", "vertex -9"),
        ("f 1 2", "2 corners"),
        ("f 1 2 x", "\"x\""),
        ("v 1 2", "three numbers"),
        ("v 1 nan 2", "\"nan\""),
        ("", "no faces"),
    ] {
        assert_refused(parse(format!("{CORNERS}{line}")), ErrorKind::Corrupt, words);
    }
}

#[test]
fn what_is_left_out_is_reported() {
    let scene = parse(format!("{CORNERS}{SIDES}l 1 2\np 1\nsurf 0 1 0 1 1 2\nface 1 2 3")).unwrap();
    let warnings = scene.warnings().join("\n");
    for words in ["points and lines: 2", "free-form", "\"face 1 2 3\""] {
        assert!(warnings.contains(words), "{warnings}");
    }
}
