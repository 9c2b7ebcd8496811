//! `underfoot view`.

mod server;
mod site;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use underfoot::Result;

use self::server::Server;
use self::site::Site;
use super::file_name;
use crate::args::{BodyArgs, Reading};
use crate::load::{self, Loader};
use crate::report::{Report, json_body, warn};

#[derive(clap::Args)]
pub struct ViewArgs {
    /// The level to show [default: the viewer's demo]
    world: Option<PathBuf>,
    /// The port on 127.0.0.1 to serve it on [default: any that is free]
    #[arg(long)]
    port: Option<u16>,
    /// Open it in the usual browser
    #[arg(long)]
    open: bool,
    /// The folder of the viewer's built files [default: `viewer` beside this program, or else the
    /// one in the sources that it was built from]
    #[arg(long, value_name = "FOLDER")]
    viewer: Option<PathBuf>,
    #[command(flatten)]
    body: BodyArgs,
}

pub fn view(args: &ViewArgs, reading: &Reading, as_json: bool) -> Result<Report> {
    // Both may be refused, which is better learnt before a long bake.
    let mut site = Site::of_viewer(args.viewer.as_deref())?;
    let server = Server::bind(args.port.unwrap_or(0))?;

    let mut about = Value::Null;
    if let Some(path) = &args.world {
        // Baked here, it has every reader, every option and all threads.
        let mut loader = Loader::new(reading);
        let world = loader.world(&[path], &args.body)?;
        let body = load::body(&args.body, &world);
        let name = file_name(path);
        let shorten = |warning: &String| warning.replacen(&*path.to_string_lossy(), &name, 1);
        let warnings: Vec<_> = loader.warnings.iter().map(shorten).collect();
        about = json!({ "name": name, "body": json_body(&body), "warnings": warnings });
        about["body"]["flags"] = body.link_flags().into();
        site.add("/level.ufw", "application/octet-stream", world.to_bytes());
    } else if *reading != Reading::default() {
        warn("without a WORLD, the options for reading are ignored");
    }
    site.add("/level.json", "application/json", about.to_string().into_bytes());

    let url = server.url();
    let line = match as_json {
        true => json!({ "url": url }).to_string(),
        false => format!("The viewer is at {url} until you press Ctrl+C."),
    };
    // It is still of use if nobody reads this.
    let _ = writeln!(std::io::stdout(), "{line}");
    if args.open {
        open_in_browser(&url);
    }
    Err(server.serve(site))
}

fn open_in_browser(url: &str) {
    let opener = match std::env::consts::OS {
        "macos" => "open",
        "windows" => "explorer",
        _ => "xdg-open",
    };
    if let Err(cause) = Command::new(opener).arg(url).stdout(Stdio::null()).spawn() {
        warn(format_args!("cannot run {opener} to open a browser: {cause}"));
    }
}
