//! All that the server gives out. It is read before the first request, so no address ever
//! becomes a path.

use std::path::{Path, PathBuf};

use underfoot::{Error, ErrorKind, Result};

/// The viewer's files, and their types.
const FILES: [(&str, &str); 4] = [
    ("index.html", "text/html; charset=utf-8"),
    ("viewer.css", "text/css; charset=utf-8"),
    ("viewer.js", "text/javascript; charset=utf-8"),
    ("underfoot.wasm", "application/wasm"),
];

pub struct Page {
    address: String,
    pub content_type: &'static str,
    pub bytes: Vec<u8>,
}

pub struct Site(Vec<Page>);

impl Site {
    pub fn of_viewer(folder: Option<&Path>) -> Result<Self> {
        let folder = folder.map_or_else(usual_folder, Path::to_path_buf);
        let mut site = Self(Vec::new());
        for (name, content_type) in FILES {
            let path = folder.join(name);
            let bytes = std::fs::read(&path).map_err(|cause| unbuilt(&path, &cause))?;
            site.add(&format!("/{name}"), content_type, bytes);
        }
        Ok(site)
    }

    pub fn add(&mut self, address: &str, content_type: &'static str, bytes: Vec<u8>) {
        self.0.push(Page { address: address.into(), content_type, bytes });
    }

    pub fn page(&self, url: &str) -> Option<&Page> {
        let address = match url.split_once('?').map_or(url, |(address, _)| address) {
            "/" => "/index.html",
            address => address,
        };
        self.0.iter().find(|page| page.address == address)
    }
}

fn package() -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    root.unwrap_or(Path::new("")).join("bindings/js")
}

fn usual_folder() -> PathBuf {
    let beside = std::env::current_exe().map(|program| program.with_file_name("viewer"));
    beside.ok().filter(|folder| folder.is_dir()).unwrap_or_else(|| package().join("viewer/dist"))
}

fn unbuilt(path: &Path, cause: &std::io::Error) -> Error {
    let script = package().join("build");
    let command = match script.is_file() {
        true => script.display().to_string(),
        false => "bindings/js/build (in Underfoot's sources; then give --viewer)".into(),
    };
    let message = format!(
        "the viewer is not built: cannot read {}: {cause}\nTo build it, run: {command}",
        path.display()
    );
    Error::new(ErrorKind::Io, message)
}
