//! Offline: from the artists' files to sectors and their manifest.

use std::path::{Path, PathBuf};

use underfoot::geodata::{Navmesh, Sector};
use underfoot::{Effort, Link, LinkTag, Refusal, Space, Traits, World};
use underfoot_formats::geo::bake_sectors;
use underfoot_formats::{Choice, Image, Import, Scene, Up, read};

use crate::{CAMP, GUARD, RAT, Result, VAULT};

/// The flag of bodies that can use a ladder.
const HANDS: u32 = 1;

fn import(folder: &Path) -> Result<World> {
    let import = Import::new().up(Up::Z).scale(0.01).filter(|node| match node.name() {
        "editor_gizmo" => Choice::Skip,
        "fence" => Choice::Traits(Traits::GLASS),
        _ => Choice::Keep,
    });
    let keep = read(folder.join("keep.obj"), &import)?;
    let land = read(folder.join("heights.png"), &Import::new().heights(0.0, 8.0))?;
    keep.warnings().iter().chain(land.warnings()).for_each(|it| println!("warning: {it}"));
    let mut world = land.into_builder().props(keep.props().to_vec()).cell(0.25).build()?;

    let costs = Image::read(folder.join("costs.png"))?;
    let pixels = costs.to_rgba8();
    world.edit(|edit| {
        for (at, _) in (0..).zip(pixels.chunks(4)).filter(|(_, pixel)| pixel[0] < 128) {
            let [x, z] = [at % costs.width(), at / costs.width()].map(|it| it as f32);
            edit.paint_column_cost([x, z], [x + 1.0, z + 1.0], 3.0)?;
        }
        let ladder = Link::two_way([19.0, 0.0, 22.0], [21.0, 5.0, 22.0]);
        edit.add_link(ladder.with_tag(LinkTag::Ladder).with_flags(HANDS))
    })?;
    Ok(world)
}

/// What the level's own checks ask before it ships.
fn check(world: &World, folder: &Path) -> Result {
    let islands = world.survey(&GUARD, Effort::new().parallel())?.islands().len();
    assert_eq!(islands, 2, "the land, and the top of the lookout");
    let lookout = [22.0, 5.0, 22.0];
    assert!(world.reachable(CAMP, lookout, &GUARD.flags(HANDS))?.is_complete());
    assert!(!world.reachable(CAMP, lookout, &RAT)?.is_complete());
    assert!(world.line_of_sight([45.0, 1.0, 45.0], [54.0, 1.0, 45.0])?, "through the fence");
    let across_the_marsh = world.path([6.0, 0.0, 28.0], [6.0, 0.0, 36.0], &GUARD)?;
    assert!((across_the_marsh.cost() - 16.0).abs() < 0.1);

    assert_eq!([world.why_not(CAMP, &GUARD)?, world.why_not(VAULT, &GUARD)?], [None, None]);
    let refusal = world.why_not([40.7, 0.0, 45.0], &GUARD)?.ok_or("a bad spawn point passed")?;
    assert!(matches!(refusal, Refusal::NearWall { .. }));
    println!("{islands} islands, and one bad spawn point: {refusal}");

    let walkable = Sector::new("walkable", Navmesh::from_space(world, &GUARD, Effort::new())?);
    let scene = Scene::new().with_sectors([walkable]);
    Ok(underfoot_formats::write(folder.join("walkable.obj"), &scene)?)
}

/// Gives the path of the manifest.
pub fn bake(folder: &Path) -> Result<PathBuf> {
    let world = import(folder)?;
    check(&world, folder)?;
    let (cut, manifest) = (world.cut(32.0)?, folder.join("zone.geomap"));
    let first = bake_sectors(&manifest, &cut, Effort::new().parallel())?;
    // Each file holds the digest of its input, so the next build has nothing to do.
    let second = bake_sectors(&manifest, &cut, Effort::new().parallel())?;
    assert_eq!((first.baked.len(), second.baked.len(), second.skipped.len()), (4, 0, 4));
    println!("baked {}", first.baked.join(", "));
    Ok(manifest)
}
