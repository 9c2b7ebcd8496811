use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use underfoot::prop::Prop;
use underfoot::{Aabb, Effort, World};
use underfoot_formats::geo::bake_sectors;

/// A file or folder of the shared material, if that is there.
pub fn shared(name: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(name);
    if !path.exists() {
        assert!(std::env::var_os("CI").is_none(), "{} is missing", path.display());
        eprintln!("skipped: {} is missing", path.display());
        return None;
    }
    Some(path)
}

/// An octahedron that reaches 1 each way from the origin.
const GEM: &str = "v 1 0 0\nv -1 0 0\nv 0 1 0\nv 0 -1 0\nv 0 0 1\nv 0 0 -1\n\
    f 1 3 5\nf 3 2 5\nf 2 4 5\nf 4 1 5\nf 3 1 6\nf 2 3 6\nf 4 2 6\nf 1 4 6\n";

/// A place to run a script. It holds `check.lua`, `gem.obj`, and `mask.png`: four pixels by four,
/// white but for the top three of the second column, which are black, and a blue one under those.
/// `strip.geomap` is a floor of 48 by 16 in three sectors.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        std::fs::write(folder.path("check.lua"), include_str!("lua/check.lua")).unwrap();
        std::fs::write(folder.path("gem.obj"), GEM).unwrap();
        let pixel = |at: usize| match (at % 4, at / 4) {
            (1, 3) => [0, 0, 255],
            (1, _) => [0; 3],
            _ => [255; 3],
        };
        let mut png =
            png::Encoder::new(std::fs::File::create(folder.path("mask.png")).unwrap(), 4, 4);
        png.set_color(png::ColorType::Rgb);
        let pixels: Vec<u8> = (0..16).flat_map(pixel).collect();
        png.write_header().unwrap().write_image_data(&pixels).unwrap();
        let floor = Prop::cuboid(Aabb::new([0.0, -1.0, 0.0], [48.0, 0.0, 16.0]));
        let cut = World::builder().cell(1.0).tile_cells(8).prop(floor).cut(16.0).unwrap();
        bake_sectors(folder.path("strip.geomap"), &cut, Effort::new()).unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().replace('\\', "/")
    }

    /// Runs a script that loads modules as Luau does. Its first argument is the folder.
    #[track_caller]
    pub fn run(&self, name: &str, source: &str, arguments: &[&str]) {
        let script = self.path(&format!("{name}.lua"));
        let given = arguments.iter().map(ToString::to_string);
        let arguments: Vec<_> = [self.path("")].into_iter().chain(given).collect();
        let Some(interpreter) = std::env::var_os("UNDERFOOT_LUA") else {
            std::fs::write(&script, source).unwrap();
            let print = |line: &[u8]| std::io::stdout().write_all(line);
            return underfoot_lua::run(script.as_ref(), &arguments, print)
                .unwrap_or_else(|it| panic!("{it}"));
        };
        let renamed =
            [("(\"@underfoot/", "(\"underfoot."), ("(\"@under", "(\"under"), ("(\"./", "(\"")];
        let source =
            renamed.iter().fold(source.to_owned(), |text, (old, new)| text.replace(old, new));
        std::fs::write(&script, source).unwrap();
        let mut command = Command::new(interpreter);
        let output =
            command.arg(script).args(arguments).current_dir(self.0.path()).output().unwrap();
        assert!(
            output.status.success(),
            "{}: {}",
            output.status,
            String::from_utf8_lossy(&output.stderr)
        );
    }
}
