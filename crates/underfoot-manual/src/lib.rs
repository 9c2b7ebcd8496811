//! The manual's Rust examples, as doctests. They are kept out of the published crates, whose packages
//! do not hold the pages.

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
#[cfg(doctest)]
#[doc = include_str!("../../../docs/cells.md")]
struct Cells;
#[cfg(doctest)]
#[doc = include_str!("../../../docs/crowds.md")]
struct Crowds;
#[cfg(doctest)]
#[doc = include_str!("../../../docs/documents.md")]
struct Documents;
#[cfg(doctest)]
#[doc = include_str!("../../../docs/flow.md")]
struct Flow;
#[cfg(doctest)]
#[doc = include_str!("../../../docs/formats.md")]
struct Formats;
#[cfg(doctest)]
#[doc = include_str!("../../../docs/geodata.md")]
struct Geodata;
#[cfg(doctest)]
#[doc = include_str!("../../../docs/links.md")]
struct Links;
#[cfg(doctest)]
#[doc = include_str!("../../../docs/maps.md")]
struct Maps;
#[cfg(doctest)]
#[doc = include_str!("../../../docs/nearby.md")]
struct Nearby;
#[cfg(doctest)]
#[doc = include_str!("../../../docs/props.md")]
struct Props;
#[cfg(doctest)]
#[doc = include_str!("../../../docs/sectors.md")]
struct Sectors;
#[cfg(doctest)]
#[doc = include_str!("../../../docs/tactics.md")]
struct Tactics;
#[cfg(doctest)]
#[doc = include_str!("../../../docs/troubleshooting.md")]
struct Troubleshooting;
#[cfg(doctest)]
#[doc = include_str!("../../../docs/voxels.md")]
struct Voxels;
#[cfg(doctest)]
#[doc = include_str!("../../../docs/walking.md")]
struct Walking;
#[cfg(doctest)]
#[doc = include_str!("../../../docs/worlds.md")]
struct Worlds;
