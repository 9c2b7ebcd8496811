use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_underfoot");
/// In place of a status, when a signal ended the command.
pub const KILLED: i32 = -1;

/// A real file, if the folder of them is there.
pub fn data(name: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(name);
    if !path.exists() {
        assert!(std::env::var_os("CI").is_none(), "{} is missing", path.display());
        eprintln!("skipped: {} is missing", path.display());
        return None;
    }
    Some(path)
}

/// An OBJ file of closed boxes, each given as its name and its ranges along X, Y and Z.
pub fn boxes(boxes: &[(&str, [[f32; 2]; 3])]) -> String {
    let mut text = String::new();
    for (name, [x, y, z]) in boxes {
        text += &format!("o {name}\n");
        text.extend((0..8).map(|n| format!("v {} {} {}\n", x[n & 1], y[n >> 1 & 1], z[n >> 2])));
        text += "f -8 -4 -2 -6\nf -7 -5 -1 -3\nf -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\n";
    }
    text
}

/// A folder to run the command in. It holds `level.obj`: a floor from -10 to 10 along X, parted at
/// x = 0 by a wall with a gap 1 wide at z = 7..8, and a loft at height 3 that nothing leads to.
pub struct Folder(tempfile::TempDir);

pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        let level = [
            ("floor", [[-10., 10.], [-1., 0.], [0., 10.]]),
            ("wall", [[0., 0.5], [0., 3.], [0., 7.]]),
            ("post", [[0., 0.5], [0., 3.], [8., 10.]]),
            ("loft", [[4., 10.], [2.5, 3.], [0., 5.]]),
        ];
        folder.write("level.obj", boxes(&level));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// Copies in a real file, if it is there.
    pub fn fetch(&self, name: &str) -> Option<()> {
        let from = data(name)?;
        std::fs::copy(&from, self.0.path().join(from.file_name()?)).map(Some).unwrap().map(drop)
    }

    /// Copies in the manual's sample maps.
    pub fn fetch_samples(&self) {
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/samples");
        for file in samples.read_dir().unwrap().map(Result::unwrap) {
            std::fs::copy(file.path(), self.0.path().join(file.file_name())).unwrap();
        }
    }

    pub fn command(&self, line: &str) -> Command {
        self.completed(Command::new(BINARY), line)
    }

    fn completed(&self, mut command: Command, line: &str) -> Command {
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run_with(&self, line: &str, input: impl AsRef<[u8]> + Send) -> Outcome {
        Self::finish(self.command(line), input)
    }

    /// [`Self::run_with`] under caps that some commands of the shell set.
    #[cfg(target_os = "linux")]
    pub fn run_capped(&self, caps: &str, line: &str, input: impl AsRef<[u8]> + Send) -> Outcome {
        let mut shell = Command::new("sh");
        shell.args(["-ec", &format!("{caps}; exec \"$@\""), "sh", BINARY]);
        Self::finish(self.completed(shell, line), input)
    }

    fn finish(mut command: Command, input: impl AsRef<[u8]> + Send) -> Outcome {
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input.as_ref()));
            child.wait_with_output().unwrap()
        });
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Outcome { status: output.status.code().unwrap_or(KILLED), out, err }
    }

    pub fn run(&self, line: &str) -> Outcome {
        self.run_with(line, "")
    }

    /// The JSON of a command that must succeed.
    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        let outcome = self.run(&format!("{line} --json"));
        assert_eq!(outcome.status, 0, "{line}: {}", outcome.err);
        serde_json::from_str(&outcome.out).unwrap()
    }
}

impl Outcome {
    pub fn answers(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[track_caller]
pub fn assert_near(value: &Value, expected: f64, margin: f64) {
    let found = value.as_f64().unwrap_or(f64::NAN);
    assert!((found - expected).abs() <= margin, "{value} should be {expected}");
}
