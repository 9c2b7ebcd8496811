//! MagicaVoxel.

mod chunks;
mod graph;

use rustc_hash::FxHashMap;
use underfoot::voxel::BlockType;
use underfoot::{Result, Traits};

use crate::Up;
use crate::error::ensure;
use crate::scene::SceneBuilder;
use crate::voxels::{Voxels, linear};
use chunks::File;

const MAX_VOXELS: u64 = 1 << 30;
/// Under that, a file may place this many, and more for each of its bytes.
const FREE_VOXELS: u64 = 1 << 26;
const VOXELS_PER_BYTE: u64 = 256;

pub(crate) fn read(bytes: &[u8], scene: &mut SceneBuilder) -> Result<()> {
    let file = File::parse(bytes)?;
    let instances = graph::instances(&file, scene)?;
    let count: u64 = instances.iter().map(|instance| instance.model.voxels.len() as u64).sum();
    let most = (FREE_VOXELS + VOXELS_PER_BYTE * bytes.len() as u64).min(MAX_VOXELS);
    ensure!(
        count <= most,
        TooLarge,
        "it places {count} voxels; a file of its size may place {most}"
    );

    // A lone model is moved back to the origin after turning; a scene keeps its own.
    let far_side = if file.nodes.is_empty() { file.models[0].size[1] } else { 0 };
    let mut voxels = Voxels::new(scene.import, Up::Z, far_side.into())?;
    // Each set of traits that a filter chooses needs blocks of its own.
    let mut palettes = FxHashMap::default();
    for instance in instances {
        let next = palettes.len();
        let (variant, blocks) = palettes.entry(instance.traits).or_insert((next, [None; 256]));
        for &voxel in instance.model.voxels.iter().filter(|voxel| voxel[3] != 0) {
            let index = voxel[3];
            let block = match &mut blocks[usize::from(index)] {
                Some(block) => *block,
                unknown => {
                    let name = match instance.traits {
                        None => format!("color_{index}"),
                        Some(_) => format!("color_{index}_{variant}"),
                    };
                    *unknown
                        .insert(voxels.add_block(block_type(&file, index, name), instance.traits)?)
                }
            };
            voxels.set(instance.placement.cell(voxel), block)?;
        }
    }
    scene.set_voxels(voxels.grid);
    Ok(())
}

fn block_type(file: &File, index: u8, name: String) -> BlockType {
    let stored = file.colours.map(|colours| colours[usize::from(index) - 1]);
    let colour = stored.map_or_else(|| default_colour(index), |[r, g, b, _]| [r, g, b]);
    let block = BlockType::new(name).with_color(linear(colour, 1.0));
    let property = |key: &str| Some(file.materials.get(&index.into())?.get(key)?.as_str());
    // Versions of the editor differ in which key holds the transparency.
    let clearness = ["_trans", "_alpha", "_weight"].into_iter().find_map(property);
    let clearness = clearness.and_then(|text| text.parse::<f32>().ok()).filter(|it| it.is_finite());
    let see_through = |block: BlockType| {
        let alpha = (1.0 - clearness.unwrap_or(0.5)).clamp(0.2, 0.9);
        block.with_transparent(true).with_color(linear(colour, alpha))
    };
    match property("_type") {
        Some("_glass") => see_through(block).with_material("glass"),
        Some("_blend") if clearness > Some(0.0) => see_through(block).with_material("glass"),
        Some("_media") => see_through(block).with_material("cloud").with_traits(Traits::SMOKE),
        Some("_metal") => block.with_material("metal"),
        Some("_emit") => block.with_material("emissive"),
        _ => block,
    }
}

/// The editor's own palette: a colour cube without its black, then ramps of red, green, blue
/// and grey.
fn default_colour(index: u8) -> [u8; 3] {
    const RAMP: [u8; 10] = [0xee, 0xdd, 0xbb, 0xaa, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11];
    let Some(past_cube) = index.checked_sub(216) else {
        return [36, 6, 1].map(|period| 0xff - 0x33 * ((index - 1) / period % 6));
    };
    let (ramp, level) = (past_cube / 10, RAMP[usize::from(past_cube % 10)]);
    [0, 1, 2].map(|channel| if ramp == channel || ramp == 3 { level } else { 0 })
}
