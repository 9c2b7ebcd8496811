//! A tactics game on authored squares and hexes, from its documents to a replay. The `bridge` example
//! of the `underfoot` crate destroys a bridge between two units.
//!
//! `cargo run -p underfoot-formats --example tactics` checks each answer as it goes.

mod field;
mod fort;
mod maps;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result {
    fort::play()?;
    field::play()
}

#[test]
fn every_step_gives_its_answer() -> Result {
    main()
}
