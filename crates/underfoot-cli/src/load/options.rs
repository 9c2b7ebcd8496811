//! From the options for reading to an `Import`.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use underfoot::cell::HexOffset;
use underfoot::map::Piece;
use underfoot::prop::Mesh;
use underfoot::{Error, ErrorKind, Result};
use underfoot_formats::document::Surface;
use underfoot_formats::{Choice, Format, Import, Mirror, Up};
use wildmatch::WildMatch;

use crate::args::{MirrorAxis, Reading, Stagger, UpAxis};
use crate::picture::Geometry;

/// The patterns of `--skip`, each with whether it has matched.
#[derive(Clone)]
pub struct Skips(Arc<[(WildMatch, AtomicBool)]>);

impl Skips {
    pub fn new(patterns: &[String]) -> Self {
        Self(
            patterns.iter().map(|it| (WildMatch::new_case_insensitive(it), false.into())).collect(),
        )
    }

    fn matches(&self, name: &str) -> bool {
        let matching = self.0.iter().filter(|(pattern, _)| pattern.matches(name));
        matching.map(|(_, used)| used.store(true, Ordering::Relaxed)).count() > 0
    }

    pub fn unused(&self) -> impl Iterator<Item = &WildMatch> {
        let unused = self.0.iter().filter(|(_, used)| !used.load(Ordering::Relaxed));
        unused.map(|(pattern, _)| pattern)
    }
}

pub fn import(reading: &Reading, skips: Skips) -> Import {
    let mut import =
        Import::new().scale(reading.scale.unwrap_or(1.0)).block_size(reading.block.unwrap_or(1.0));
    if let Some(axis) = reading.up {
        import = import.up(if axis == UpAxis::Y { Up::Y } else { Up::Z });
    }
    if let Some(axis) = reading.mirror {
        import = import.mirror(if axis == MirrorAxis::X { Mirror::X } else { Mirror::Z });
    }
    if let Some([low, high]) = reading.heights {
        import = import.heights(low, high);
    }
    import = reading.threshold.into_iter().fold(import, Import::threshold);
    if reading.flip_x {
        import = import.flip_x();
    }
    if reading.flip_z {
        import = import.flip_z();
    }
    if reading.opaque {
        import = import.opaque();
    }
    import = import.terrain_hiding(reading.terrain_hides).edges_hiding(!reading.see_past_edges);
    import.filter(move |node| {
        let names = node.ancestors().chain([node.name()]);
        if names.filter(|name| skips.matches(name)).count() > 0 {
            Choice::Skip
        } else {
            Choice::Keep
        }
    })
}

/// A warning for each option that did nothing to a file.
pub fn idle(it: &Reading, skips: &Skips, format: Option<Format>, has_sectors: bool) -> Vec<String> {
    use Format::{Kdl, MovingAi, MovingAi3d, Png, Schem, TiledJson, Tmx, Vox, Xml};

    let is = |formats: &[Format]| format.is_some_and(|format| formats.contains(&format));
    // The file of `--geometry` is read with the same options, and may have used them.
    let may_be = |formats: &[Format]| is(formats) || has_sectors && it.geometry.is_some();
    let is_document = is(&[Kdl, Xml]);
    let idle = [
        (
            (it.threshold.is_some() || it.flip_x || it.flip_z) && !may_be(&[Png]),
            "it is not a PNG, so --threshold, --flip-x and --flip-z are ignored",
        ),
        (it.heights.is_some() && !may_be(&[Png]), "it is not a PNG, so --heights is ignored"),
        (
            it.block.is_some()
                && !may_be(&[Vox, Schem, MovingAi, MovingAi3d, Png, Kdl, Xml, Tmx, TiledJson]),
            "it is not made of voxels, squares, hexes or pixels, so --block is ignored",
        ),
        (
            it.opaque && !may_be(&[Vox, Schem, MovingAi3d]),
            "it has no voxels, so --opaque is ignored",
        ),
        (it.up == Some(UpAxis::Z) && is(&[Png, MovingAi]), "it lies flat, so --up is ignored"),
        (
            (it.terrain_hides || it.see_past_edges || it.geometry.is_some()) && !has_sectors,
            "it is not a .geo or a .mesh, so --terrain-hides, --see-past-edges and --geometry \
                 are ignored",
        ),
        (it.surface.is_some() && !is_document, "it is not a map document, so --surface is ignored"),
        (it.hex.is_some() && !is_document, "it is not a map document, so --hex is ignored"),
    ];
    let mut warnings: Vec<_> = idle.iter().filter(|it| it.0).map(|it| it.1.into()).collect();
    warnings.extend(skips.unused().map(|pattern| match is_document {
        true => format!("a document is built whole, so --skip {pattern} is ignored"),
        false => format!("--skip {pattern} matches no name; `underfoot info` lists some"),
    }));
    warnings
}

pub fn surface(path: &Path, hex: Option<Stagger>) -> Result<Surface<Piece>> {
    let offset = hex.map(|stagger| match stagger {
        Stagger::OddRows => HexOffset::OddRows,
        Stagger::EvenRows => HexOffset::EvenRows,
        Stagger::OddColumns => HexOffset::OddColumns,
        Stagger::EvenColumns => HexOffset::EvenColumns,
    });
    Ok(offset.into_iter().fold(Surface::read(path)?, Surface::on_hexes))
}

/// All that hides things in a file, as one mesh.
pub fn geometry(path: &Path, import: &Import) -> Result<Mesh> {
    let scene = underfoot_formats::read(path, import)?;
    let geometry = Geometry::of(&scene.with_cells_as_prop()?.with_sectors_as_props()?);
    let faces = geometry.iter().flat_map(Geometry::faces).filter(|face| face.opacity == 1.0);
    let vertices: Vec<_> = faces.flat_map(|face| face.corners).collect();
    let triangles = (0..vertices.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect();
    let mesh = match vertices.is_empty() {
        true => Err(Error::new(ErrorKind::InvalidInput, "it has nothing that hides things")),
        false => Mesh::new(vertices, triangles),
    };
    mesh.map_err(|error| error.at(path.display()))
}
