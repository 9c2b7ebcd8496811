//! No option is ignored in silence.

use serde_json::json;

use crate::common::*;

#[test]
fn an_option_that_does_nothing_is_warned_of() {
    let folder = Folder::new();
    folder.write("a.map", crate::cells::MAP);
    folder.write("a.png", tiny_skia::Pixmap::new(4, 4).unwrap().encode_png().unwrap());
    folder.write("titled.txt", "Spawns\n-5 0 2\n");
    for (line, words) in [
        ("demo --scale 2", "options for reading are ignored"),
        ("info level.obj --heights 0,1", "--heights is ignored"),
        ("mesh level.obj -o a.glb --block 2", "--block is ignored"),
        ("convert level.obj a.glb --opaque", "--opaque is ignored"),
        ("info a.png --up z", "--up is ignored"),
        ("render a.map -o b.png --size 100 --up z", "--up is ignored"),
        ("path a.map --from 0,0,0 --to 0,0,0 --storey 1", "without --png"),
        ("check level.obj titled.txt", "line 1 is taken as a title"),
    ] {
        let warnings = folder.json(line)["warnings"].to_string();
        assert!(warnings.contains(words), "{line}: {warnings}");
    }
    for line in ["info a.map --block 2 --up y", "info level.obj --up z"] {
        assert_eq!(folder.json(line)["warnings"], json!([]), "{line}");
    }
}
