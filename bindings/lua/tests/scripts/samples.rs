//! Code that was written for the two engines whose calls we offer, read from their manuals.

use crate::harness::{Folder, shared};

/// Each run of paragraphs that is Lua. An indented paragraph belongs to the one before it.
fn samples(manual: &str) -> Option<Vec<String>> {
    let text = std::fs::read_to_string(shared(manual)?).unwrap();
    let (lua, mut samples) = (mlua::Lua::new(), vec![String::new()]);
    for paragraph in text.replace("\n\n ", "\n ").split("\n\n") {
        let lines: Vec<_> =
            paragraph.lines().filter(|line| !["...", "---"].contains(line)).collect();
        let code = lines.join("\n") + "\n";
        if !lines.is_empty() && lua.load(&code).into_function().is_ok() {
            *samples.last_mut().unwrap() += &code;
        } else {
            let is_code = |line: &&str| {
                ["local ", "grid:", "eye", "mesh:"].iter().any(|it| line.starts_with(it))
            };
            assert!(!lines.iter().any(is_code), "this was taken for prose:\n{code}");
            samples.push(String::new());
        }
    }
    Some(samples.into_iter().filter(|sample| !sample.is_empty()).collect())
}

#[test]
fn the_voxel_engines_sample_runs_with_one_line_changed() {
    let Some(samples) = samples("seeds/voxel-grid.txt") else { return };
    let [sample] = &samples[..] else { panic!("{samples:?}") };
    let (_, rest) = sample.split_once('\n').unwrap();
    let checks = "assert(g:count() == 32 * 32 + 1 and mesh.submeshes[2].material == 'wood')
        assert(mesh.vertexCount < 100, 'it is greedy')";
    let source = format!("local Grid = require(\"@underfoot/grid\")\n{rest}{checks}");
    Folder::new().run("sample", &source, &[]);
}

/// What must be true after each sample, in order.
const OUTCOMES: [&str; 15] = [
    "eye:getGrid3D():getCube(4, 4, 4).passed and not eye:getGrid3D():getCube(5, 4, 4)",
    "#eye:getOctree():leaves() == 8",
    "eye:getGrid3D():getCube(0, 0, 0).passed and not eye:getGrid3D():getCube(0, 2, 2).passed",
    "#path == 13 and path[13].posX == 4 and path[13].posY == 4 and path[13].posZ == 4",
    "#printed == #path and printed[1] == 'Cube 1: X = 0, Y = 0, Z = 0'",
    "grid == mesh:getGrid3D() and octree == nil",
    "grid:isCellWalkable(200, 0) and not grid:isCellWalkable(300, 511)",
    "not grid:isCellWalkable(200, 0) and grid:isCellWalkable(200, 511)",
    "grid:getCellCost(0, 0) == 3",
    "grid:getCellCost(0, 0) == 4 and grid:getCellCost(200, 0) == 1",
    "c == 3 and grid:getCellCost(cx - 1, cz + 1) == 10 and grid:getCellCost(cx + 2, cz) == 1",
    "walkable == false",
    "nx == 127 and nz == 5",
    "gx == 127 and gz == 256",
    "onUpdate() == nil and printed[1] == 'Object clicked!'",
];

#[test]
fn the_grid3d_samples_run_with_other_assets_and_input() {
    let Some(samples) = samples("seeds/grid3d-octree.txt") else { return };
    assert_eq!(samples.len(), OUTCOMES.len());
    for (number, (sample, outcome)) in samples.iter().zip(OUTCOMES).enumerate() {
        let folder = Folder::new();
        let assets = [
            ("models/Capsule.fbx", "gem.obj"),
            ("nav/walkable.png", "mask.png"),
            ("nav/roads_mask.png", "mask.png"),
        ];
        let sample = assets.iter().fold(sample.clone(), |text, (theirs, ours)| {
            text.replace(&format!("../assets/{theirs}"), &folder.path(ours))
        });
        let setting = include_str!("lua/setting.lua");
        let source = format!(
            "{setting}\nlocal function sample(...)\n{sample}\nassert({outcome})\nend\nsample()"
        );
        let context = if sample.contains("ipairs(path)") { "travel" } else { "" };
        folder.run(&format!("sample{number}"), &source, &[context]);
    }
}
