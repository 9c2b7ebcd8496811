//! Scripts, run as their users run them: in the built-in Luau, or in the interpreter that
//! `UNDERFOOT_LUA` names, which must find the module by `LUA_CPATH`.

mod definitions;
mod harness;
mod samples;

use harness::Folder;

macro_rules! suites {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            let source = include_str!(concat!("lua/", stringify!($name), ".lua"));
            Folder::new().run(stringify!($name), source, &[]);
        }
    )*};
}
suites!(grid, meshes, worlds, paths, cells, nearby, crowds, mesh3d, errors, handles, sectors);

#[test]
fn maps() {
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/samples/");
    Folder::new().run("maps", include_str!("lua/maps.lua"), &[samples]);
}

#[test]
fn the_shared_scene_has_its_stored_hash() {
    let stored = include_str!("../../../scene/hash.txt").trim();
    Folder::new().run("scene", include_str!("lua/scene.lua"), &[stored]);
}

#[test]
fn real_files_are_read() {
    let Some(data) = harness::shared("data") else { return };
    Folder::new().run("files", include_str!("lua/files.lua"), &[data.to_str().unwrap()]);
}

#[test]
fn the_manuals_examples_run() {
    let blocks = include_str!("../../../../docs/lua.md").split("```").skip(1).step_by(2);
    let examples: Vec<_> = blocks.filter_map(|block| block.strip_prefix("lua\n")).collect();
    assert!(examples.len() >= 8);
    for (number, example) in examples.iter().enumerate() {
        let folder = Folder::new();
        let example = example.replace("gem.obj", &folder.path("gem.obj"));
        folder.run(&format!("example{number}"), &example, &[]);
    }
}
