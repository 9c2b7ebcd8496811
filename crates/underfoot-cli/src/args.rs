//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use underfoot::{Cell, Vec3};

use crate::commands::{MapArgs, RunArgs, ViewArgs};

/// Where a body can stand in a level, how it gets there and what it sees.
///
/// A WORLD is a saved .ufw file, or an OBJ, glTF, GLB, FBX, STL, PNG, MagicaVoxel, Sponge
/// schematic, Moving AI, .geo, .geomap, Polyanya .mesh or Tiled file, or a map document with
/// --surface. It is baked on the spot if need be. Lengths are in world units, and Y is up.
#[derive(Parser)]
#[command(name = "underfoot", version, arg_required_else_help = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON object in place of text
    #[arg(long, global = true, display_order = 100)]
    pub json: bool,
    /// How many threads bake and draw [default: one for each core]
    #[arg(long, global = true, display_order = 100, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Subcommand)]
pub enum Command {
    /// Find paths in a built-in level, shut a door, find them again and draw both
    Demo {
        /// The picture to write
        #[arg(short, long, value_name = "OUT.png", default_value = "demo.png")]
        output: PathBuf,
    },
    /// Build a world from one or more files and save it
    Bake {
        /// The files, all in one space
        #[arg(required = true, value_name = "INPUT")]
        inputs: Vec<PathBuf>,
        /// The world to write
        #[arg(short, long, value_name = "OUT.ufw|OUT.geomap")]
        output: PathBuf,
        /// Cut the level into sectors about this wide, listed in a .geomap; unchanged ones are skipped
        #[arg(long, value_name = "S", allow_hyphen_values = true, value_parser = positive)]
        sector_size: Option<f32>,
        #[command(flatten)]
        body: BodyArgs,
    },
    /// Say what is in a world
    Info {
        /// Any file that underfoot reads
        world: PathBuf,
    },
    /// Find one path
    Path(PathArgs),
    /// Answer JSON Lines requests from standard input
    Query {
        /// Any file that underfoot reads [default: an empty, unbounded voxel world]
        world: Option<PathBuf>,
        /// End with the count and time of each kind of request, on standard error
        #[arg(long)]
        stats: bool,
        /// Start with none of a .geomap's sectors loaded
        #[arg(long, requires = "world")]
        unloaded: bool,
    },
    /// Check that each listed point is standable and reachable from the first
    Check {
        /// Any file that underfoot reads
        world: PathBuf,
        /// One point a line, such as `spawn 1, 0, 2.5`, or JSON; `-` is standard input
        points: PathBuf,
        #[command(flatten)]
        body: BodyArgs,
    },
    /// Draw the floors by storey, height, island and cost, a range or a field, and voxels in 3D
    Render {
        /// Any file that underfoot reads
        world: PathBuf,
        /// The picture to write
        #[arg(short, long, value_name = "OUT.png")]
        output: PathBuf,
        #[command(flatten)]
        picture: PictureArgs,
        #[command(flatten)]
        cells: CellArgs,
        #[command(flatten)]
        body: BodyArgs,
    },
    /// Write a world's mesh, or where a body can stand
    Mesh {
        /// Any file that underfoot reads
        world: PathBuf,
        /// The mesh to write
        #[arg(short, long, value_name = "OUT.obj|OUT.glb|OUT.geo")]
        output: PathBuf,
        /// Write the body's regions instead, with an object for each island
        #[arg(long, conflicts_with_all = ["navmesh", "layered", "height_grid"])]
        walkable: bool,
        #[command(flatten)]
        export: ExportArgs,
        #[command(flatten)]
        body: BodyArgs,
    },
    /// Build an authored map: a KDL or XML document, or a Tiled map
    Map(MapArgs),
    /// Write a file again as .obj, .glb, .ufw, .geo or .geomap
    Convert {
        /// Any file that underfoot reads
        #[arg(value_name = "IN")]
        input: PathBuf,
        /// The file to write, in the format that its extension names
        #[arg(value_name = "OUT")]
        output: PathBuf,
        #[command(flatten)]
        export: ExportArgs,
        #[command(flatten)]
        body: BodyArgs,
    },
    /// Try a level in a browser: paths, bodies, sight, edits and crowds
    View(ViewArgs),
    /// Run a Luau script, with the library loaded
    Run(RunArgs),
}

#[derive(Args)]
pub struct ExportArgs {
    /// Write where the body can stand as a navmesh [default for a .geo of anything but a grid]
    #[arg(long, conflicts_with = "layered")]
    pub navmesh: bool,
    /// Write where the body can stand as a layered grid with cells this wide
    #[arg(long, value_name = "CELL", allow_hyphen_values = true, value_parser = positive)]
    pub layered: Option<f32>,
    /// Write where the body can stand as a grid with one floor to a cell, and cells this wide
    #[arg(long, value_name = "CELL", allow_hyphen_values = true, value_parser = positive)]
    #[arg(conflicts_with_all = ["navmesh", "layered"])]
    pub height_grid: Option<f32>,
}

impl ExportArgs {
    /// The flag that asks for an export, if one was given.
    pub fn flag(&self) -> Option<&'static str> {
        let grid = self.layered.map(|_| "--layered").or(self.height_grid.map(|_| "--height-grid"));
        self.navmesh.then_some("--navmesh").or(grid)
    }
}

#[derive(Args)]
pub struct PathArgs {
    /// Any file that underfoot reads
    pub world: PathBuf,
    /// Where the body's feet start
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
    pub from: Vec3,
    /// Where they end
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
    pub to: Vec3,
    /// If the goal is unreachable, go as close as possible
    #[arg(long)]
    pub partial: bool,
    /// Find the very shortest path, which takes longer
    #[arg(long)]
    pub exact: bool,
    /// Draw the path
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
    #[command(flatten)]
    pub picture: PictureArgs,
    #[command(flatten)]
    pub body: BodyArgs,
}

#[derive(Args, Clone, Copy, Default, PartialEq)]
#[command(next_help_heading = "The body")]
pub struct BodyArgs {
    /// Its radius [default: 0.3, and 0 on grids and navmeshes]
    #[arg(long, allow_hyphen_values = true, value_parser = not_negative)]
    pub radius: Option<f32>,
    /// Its height [default: 1.8]
    #[arg(long, allow_hyphen_values = true, value_parser = positive)]
    pub height: Option<f32>,
    /// The highest step that it takes [default: 0.5, a .geo's own, and on voxels at least one block]
    #[arg(long, allow_hyphen_values = true, value_parser = not_negative)]
    pub step: Option<f32>,
    /// The steepest ground that it stands on [default: 45]
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true, value_parser = not_negative)]
    pub slope: Option<f32>,
    /// The furthest that it drops off a ledge [default: 0]
    #[arg(long, value_name = "HEIGHT", allow_hyphen_values = true, value_parser = not_negative)]
    pub drop: Option<f32>,
    /// The widest gap that it jumps [default: 0]
    #[arg(long, value_name = "DISTANCE", allow_hyphen_values = true, value_parser = not_negative)]
    pub jump: Option<f32>,
    /// Let it go up and down climbable blocks
    #[arg(long)]
    pub climb: bool,
    /// The flags that it has for links, as a number [default: 0]
    #[arg(long, value_name = "BITS")]
    pub flags: Option<u32>,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "The picture")]
pub struct PictureArgs {
    /// What to draw [default: both for voxels and authored maps, otherwise plan]
    #[arg(long)]
    pub view: Option<View>,
    /// Draw only this storey's plan; the lowest is 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    pub storey: Option<u8>,
    /// Part the storeys at these heights [default: where floors lie over floors]
    #[arg(long, value_name = "Y,...", allow_hyphen_values = true, value_delimiter = ',')]
    #[arg(value_parser = finite)]
    pub cuts: Vec<f32>,
    /// Draw only the ground between two corners [default: where the detail or the path is]
    #[arg(long, value_name = "X,Z,X,Z", allow_hyphen_values = true, value_parser = numbers::<4>)]
    pub area: Option<[f32; 4]>,
    /// Where the 3D view is from, round from +Z toward +X [default: the corner that shows most]
    #[arg(long, value_name = "DEGREES")]
    #[arg(allow_hyphen_values = true, value_parser = finite)]
    pub turn: Option<f32>,
    /// About how many pixels across each panel is [default: by their number]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u16).range(100..=4000))]
    pub size: Option<u16>,
}

#[derive(Args)]
#[command(next_help_heading = "Cells", group = clap::ArgGroup::new("sources"))]
pub struct CellArgs {
    /// Colour the cells that a unit can get to from this one
    #[arg(long, value_name = "I,J,K", allow_hyphen_values = true, value_parser = cell, group = "sources")]
    pub range: Option<Cell>,
    /// Colour cells by their cost to this one, with arrows for the way. May be repeated
    #[arg(long, value_name = "I,J,K", allow_hyphen_values = true, value_parser = cell, group = "sources")]
    pub field: Vec<Cell>,
    /// The highest cost, in cells [default: 10 for a range, none for a field]
    #[arg(long, value_name = "COST", allow_hyphen_values = true, value_parser = not_negative, requires = "sources")]
    pub max_cost: Option<f32>,
    /// The neighbours of a cell
    #[arg(long, default_value = "eight", value_parser = ["four", "eight"], requires = "sources")]
    pub moves: String,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum View {
    Plan,
    #[value(name = "3d")]
    Solid,
    Both,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    /// The width of a bake cell [default: 1/12, a voxel, a grid's cell, or half a heightmap's pixel]
    #[arg(long, global = true, value_name = "W", allow_hyphen_values = true, value_parser = positive)]
    pub cell: Option<f32>,
    /// The bake closes gaps thinner than this
    #[arg(long, global = true, value_name = "H", allow_hyphen_values = true, value_parser = positive)]
    pub cell_height: Option<f32>,
    /// Multiply every length: 0.01 for a file in centimetres
    #[arg(long, global = true, value_name = "S", allow_hyphen_values = true, value_parser = positive)]
    pub scale: Option<f32>,
    /// The file's up axis [default: z for .vox, the stated one for FBX, otherwise y]
    #[arg(long, global = true, ignore_case = true)]
    pub up: Option<UpAxis>,
    /// Negate an axis, for left-handed engines
    #[arg(long, global = true, ignore_case = true)]
    pub mirror: Option<MirrorAxis>,
    /// The size of a voxel, a map's cell or an image's pixel [default: 1]
    #[arg(long, global = true, value_name = "S", allow_hyphen_values = true, value_parser = positive)]
    pub block: Option<f32>,
    /// Read a PNG as a heightmap, with black and white at these heights
    #[arg(long, global = true, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    #[arg(value_parser = numbers::<2>)]
    pub heights: Option<[f32; 2]>,
    /// In a PNG mask, a pixel blocks when its red, green and blue are all below this [default: 128]
    #[arg(long, global = true, value_name = "0-255", conflicts_with = "heights")]
    pub threshold: Option<u8>,
    /// Lay a PNG mask's last column at x = 0
    #[arg(long, global = true, conflicts_with = "heights")]
    pub flip_x: bool,
    /// Lay a PNG mask's bottom row at z = 0
    #[arg(long, global = true, conflicts_with = "heights")]
    pub flip_z: bool,
    /// Leave out the parts with this name and all under them; * and ? are wild. May be repeated
    #[arg(long, global = true, value_name = "NAME-PATTERN")]
    pub skip: Vec<String>,
    /// Make every voxel an opaque, solid cube
    #[arg(long, global = true)]
    pub opaque: bool,
    /// Let the hills and ledges of a .geo grid hide what is behind them
    #[arg(long, global = true)]
    pub terrain_hides: bool,
    /// Let sight pass over the border edges of a navmesh
    #[arg(long, global = true)]
    pub see_past_edges: bool,
    /// A mesh file, read with the same options, that answers sight and rays for a .geo, .geomap or .mesh
    #[arg(long, global = true, value_name = "FILE")]
    pub geometry: Option<PathBuf>,
    /// The JSON file that says what the words of a map document are
    #[arg(long, global = true, value_name = "FILE")]
    pub surface: Option<PathBuf>,
    /// Build a document on hexes, with these rows or columns pushed on [default: as its surface says]
    #[arg(long, global = true, ignore_case = true, requires = "surface")]
    pub hex: Option<Stagger>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Stagger {
    #[value(alias = "pointy")]
    OddRows,
    EvenRows,
    #[value(alias = "flat")]
    OddColumns,
    EvenColumns,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum UpAxis {
    Y,
    Z,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum MirrorAxis {
    X,
    Z,
}

fn finite(text: &str) -> Result<f32, String> {
    let number = text.trim().parse().ok().filter(|number: &f32| number.is_finite());
    number.ok_or_else(|| format!("{text:?} is not a finite number"))
}

fn not_negative(text: &str) -> Result<f32, String> {
    Some(finite(text)?).filter(|&number| number >= 0.0).ok_or("it must be 0 or more".into())
}

fn positive(text: &str) -> Result<f32, String> {
    Some(finite(text)?).filter(|&number| number > 0.0).ok_or("it must be above 0".into())
}

/// Brackets are allowed, so that a point can be pasted from our own output.
fn numbers<const N: usize>(text: &str) -> Result<[f32; N], String> {
    let numbers = text.trim_matches(['(', ')', '[', ']', ' ']).split(',').map(finite);
    let numbers: Vec<f32> = numbers.collect::<Result<_, _>>()?;
    numbers.try_into().map_err(|_| format!("it must be {N} numbers with commas between them"))
}

fn point(text: &str) -> Result<Vec3, String> {
    numbers(text).map(Vec3::from)
}

fn cell(text: &str) -> Result<Cell, String> {
    let indices = numbers::<3>(text)?;
    let whole = indices.iter().all(|index| index.fract() == 0.0 && index.abs() <= 16_777_216.0);
    whole
        .then(|| indices.map(|index| index as i32).into())
        .ok_or("a cell is three whole numbers".into())
}
