//! The viewer's server. The page itself is driven in a browser by the tests in `bindings/js`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};

use crate::common::*;

struct Serving {
    child: Child,
    address: String,
}

impl Serving {
    /// Serves a stand-in for the viewer, with a file among and beside it that is not to be given out.
    fn new(folder: &Folder, arguments: &[&str]) -> Self {
        std::fs::create_dir_all(folder.path("page")).unwrap();
        for name in ["index.html", "viewer.css", "viewer.js", "underfoot.wasm", "notes.txt"] {
            folder.write(&format!("page/{name}"), format!("the contents of {name}"));
        }
        let mut child =
            folder.command("view --viewer page --json").args(arguments).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let url = serde_json::from_str::<Value>(&line).unwrap()["url"].as_str().unwrap().to_owned();
        let port = url.strip_prefix("http://127.0.0.1:").unwrap().trim_end_matches('/');
        Self { child, address: format!("127.0.0.1:{port}") }
    }

    /// The status, the headers and the body of the answer.
    fn ask(&self, request: &str, host: &str) -> (u16, String, Vec<u8>) {
        let (mut stream, mut answer) = (TcpStream::connect(&self.address).unwrap(), Vec::new());
        write!(stream, "{request} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_end(&mut answer).unwrap();
        let end = answer.windows(4).position(|it| it == b"\r\n\r\n").unwrap();
        let head = String::from_utf8(answer[..end].into()).unwrap();
        (head[9..12].parse().unwrap(), head, answer[end + 4..].into())
    }

    fn get(&self, address: &str) -> (u16, String, Vec<u8>) {
        self.ask(&format!("GET {address}"), &self.address)
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn it_serves_the_viewer_and_the_level_as_bake_makes_it() {
    let (folder, name) = (Folder::new(), "a \"b\" & <i>c.obj");
    folder.write(name, folder.read("level.obj"));
    let serving = Serving::new(&folder, &[name, "--scale", "2", "--radius", "0.5"]);
    assert_eq!(serving.get("/?from=a-bookmark").2, b"the contents of index.html");
    assert!(serving.get("/underfoot.wasm").1.contains("Content-Type: application/wasm"));

    let about: Value = serde_json::from_slice(&serving.get("/level.json").2).unwrap();
    assert_eq!((&about["name"], &about["body"]["radius"]), (&json!(name), &json!(0.5)));
    folder.json("bake level.obj -o level.ufw --scale 2");
    assert!(serving.get("/level.ufw").2 == folder.read("level.ufw"));
}

#[test]
fn it_gives_out_nothing_else() {
    let folder = Folder::new();
    let serving = Serving::new(&folder, &[]);
    assert_eq!(serving.get("/level.json").2, b"null");
    let absolute = folder.path("level.obj").display().to_string();
    let others = ["/level.ufw", "/level.obj", "/notes.txt", "/../level.obj", "/%2e%2e/level.obj"];
    for address in others.into_iter().chain(["/page/index.html", "/viewer.js/", &absolute]) {
        assert_eq!(serving.get(address).0, 404, "{address}");
    }
    assert_eq!(serving.ask("PUT /viewer.js", &serving.address).0, 405);
    assert_eq!(serving.ask("GET /", "localhost.example:80").0, 403);
    assert_eq!(serving.ask("GET /", "localhost:8000").0, 200);
}

#[test]
fn it_says_what_stops_it_from_serving() {
    let folder = Folder::new();
    let unbuilt = folder.run("view level.obj --viewer nowhere");
    let command = unbuilt.err.split_once("To build it, run: ").unwrap().1.trim();
    assert!(unbuilt.status == 1 && std::path::Path::new(command).is_file(), "{}", unbuilt.err);

    let serving = Serving::new(&folder, &[]);
    let port = serving.address.split_once(':').unwrap().1;
    let taken = folder.run(&format!("view --viewer page --port {port}"));
    assert!(taken.status == 1 && taken.err.contains("see --port"), "{}", taken.err);
    let missing = folder.run("view gone.obj --viewer page");
    assert!(missing.status == 1 && missing.err.contains("gone.obj"), "{}", missing.err);
}
