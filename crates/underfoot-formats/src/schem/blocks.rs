//! What Minecraft's blocks do to bodies and sight, judged by their names.
//!
//! A name that matches nothing here is a solid grey cube. In the lists, `*` at one end of a
//! pattern stands for any text.

use underfoot::Traits;
use underfoot::voxel::BlockType;

use crate::voxels::linear;

const AIR: &str = "air cave_air void_air";
const WATER: &str = "water bubble_column kelp kelp_plant seagrass tall_seagrass";
const CLIMBABLE: &str = "ladder scaffolding vine *_vines *_vines_plant";
const CLEAR: &str = "glass *_glass *glass_pane ice barrier iron_bars *_fence chain *lantern";
/// Whole cubes whose names would otherwise match a later list.
const CUBES: &str = "*_block sea_lantern jack_o_lantern mushroom_stem *mangrove_roots \
    crimson_stem warped_stem stripped_*";
const PLANTS: &str = "grass *_grass fern large_fern *_bush bush *_sapling *_propagule *_tulip \
    dandelion poppy blue_orchid allium azure_bluet oxeye_daisy cornflower lily_of_the_valley \
    wither_rose sunflower lilac peony torchflower* pitcher_* pink_petals wildflowers leaf_litter \
    *_mushroom *_fungus *_roots nether_sprouts nether_wart wheat carrots potatoes beetroots *_stem \
    sugar_cane *_coral *_coral_fan *_coral_wall_fan glow_lichen spore_blossom lily_pad";
/// Things that a body brushes past or that lie flat on the floor.
const FITTINGS: &str = "torch *_torch *_sign *_banner *_button *_pressure_plate rail *_rail lever \
    redstone_wire repeater comparator tripwire tripwire_hook *_carpet cobweb fire soul_fire light \
    structure_void nether_portal flower_pot potted_* candle *_candle";

/// The first whose key is a word of the name decides, so dyes and woods come before shapes.
#[rustfmt::skip]
const COLOURS: [(&str, u32); 36] = [
    ("white quartz snow diorite", 0xe9ecec), ("orange pumpkin copper", 0xe07a2a),
    ("magenta", 0xbd44b3), ("yellow gold hay glowstone torch lantern", 0xf3c63c),
    ("lime", 0x70b919), ("pink", 0xed8dac), ("gray", 0x6b7074), ("cyan prismarine", 0x158991),
    ("purple", 0x792aac), ("blue", 0x3f5fb5), ("brown", 0x724728), ("green", 0x546d1b),
    ("red redstone", 0xa12722), ("black coal obsidian blackstone", 0x22232a),
    ("leaves vine vines cactus", 0x48802e), ("water kelp seagrass", 0x3f76e4),
    ("lava fire magma", 0xe5691a), ("glass ice", 0xb5d9ea), ("grass fern moss", 0x6fa845),
    ("dirt farmland podzol mud", 0x86603f), ("sand sandstone", 0xdbcf9f),
    ("stone cobblestone andesite", 0x858585), ("deepslate basalt", 0x4d4d52),
    ("nether netherrack crimson", 0x6a2c30), ("brick bricks terracotta granite", 0x98614e),
    ("dark", 0x4a3119), ("spruce", 0x73552f), ("birch", 0xc8b77a), ("jungle", 0xa07351),
    ("acacia", 0xa85a32), ("cherry", 0xe2b2ac), ("mangrove", 0x763631), ("warped", 0x2b6963),
    ("oak ladder chest barrel bookshelf table", 0xa88654), ("iron", 0xd5d5d5), ("clay", 0x9fa4b1),
];

fn is_among(id: &str, patterns: &str) -> bool {
    patterns.split(' ').any(|pattern| {
        match (pattern.strip_prefix('*'), pattern.strip_suffix('*')) {
            (Some(end), _) => id.ends_with(end),
            (_, Some(start)) => id.starts_with(start),
            _ => id == pattern,
        }
    })
}

fn colour(id: &str, alpha: f32) -> [f32; 4] {
    let found = COLOURS.iter().find(|(keys, _)| id.split('_').any(|word| is_among(word, keys)));
    let [_, r, g, b] = found.map_or(0x909090, |pair| pair.1).to_be_bytes();
    linear([r, g, b], alpha)
}

/// The block for a state such as `minecraft:oak_slab[type=top]`, or `None` for air.
pub(super) fn block_type(state: &str) -> Option<BlockType> {
    let (id, properties) = state.split_once('[').unwrap_or((state, ""));
    let id = id.rsplit(':').next().unwrap_or(id);
    let property = |key: &str| {
        properties.split([',', ']']).find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))
    };
    let is = |patterns| is_among(id, patterns);
    let cube = BlockType::new(state).with_color(colour(id, 1.0));
    let see_through = |material: &str| {
        cube.clone().with_transparent(true).with_material(material).with_color(colour(id, 0.4))
    };
    let open = property("open") == Some("true");
    let layers = property("layers").and_then(|count| count.parse::<u8>().ok()).unwrap_or(1);

    Some(match () {
        _ if is(AIR) => return None,
        _ if is(CUBES) => cube,
        _ if is(WATER) => see_through("water").with_liquid(true),
        _ if is("lava") => cube.with_material("lava").with_liquid(true),
        _ if is(CLIMBABLE) => see_through("fittings").with_climbable(true),
        _ if is(FITTINGS) => see_through("fittings").with_traits(Traits::PASSABLE),
        _ if is(PLANTS) => see_through("plants").with_traits(Traits::PASSABLE),
        _ if is(CLEAR) => see_through("glass"),
        _ if open && is("*_door *_trapdoor") || is("*_fence_gate") => {
            see_through("fittings").with_traits(Traits::PASSABLE)
        }
        // Anyone can open a door that is not iron.
        _ if is("*_door") && !is("iron_door") => cube.with_traits(Traits::SMOKE),
        _ if is("*_trapdoor") && property("half") != Some("top") => cube.with_height(0.1875),
        _ if is("*_slab") && matches!(property("type"), None | Some("bottom")) => {
            cube.with_height(0.5)
        }
        _ if is("*_bed") => cube.with_height(0.5625),
        _ if is("snow") && layers <= 1 => see_through("fittings").with_traits(Traits::PASSABLE),
        _ if is("snow") => cube.with_height(f32::from(layers.min(8) - 1) / 8.0),
        _ => cube,
    })
}
