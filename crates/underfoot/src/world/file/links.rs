//! The section of links placed by hand, which only a world that has some writes.

use super::container::{Sections, Tag, Writer};
use super::sources::records;
use crate::bytes::{Field, Input};
use crate::error::{Result, ensure};
use crate::ground::{Ground, Link, LinkId, LinkTag};
use crate::world::links::check_link;
use crate::world::snapshot::State;
use crate::{Error, ErrorKind, Vec3};

pub(super) const LINKS: Tag = *b"LINK";

const TWO_WAY: u8 = 1;
const ENABLED: u8 = 2;
const HAS_COST: u8 = 4;

pub(super) fn write(ground: &Ground, file: &mut Writer) {
    if ground.links.iter().len() == 0 {
        return;
    }
    file.section(LINKS, |out| {
        for (id, link) in ground.links.iter() {
            let switches = TWO_WAY * u8::from(link.is_two_way())
                + ENABLED * u8::from(link.is_enabled())
                + HAS_COST * u8::from(link.cost().is_some());
            id.to_bits().put(out);
            link.ends().put(out);
            [switches, link.tag() as u8].put(out);
            link.cost().unwrap_or(0.0).put(out);
            [link.flags(), link.number()].put(out);
        }
    });
}

pub(super) fn read(sections: &Sections, state: &mut State) -> Result<()> {
    if !sections.has(LINKS) {
        return Ok(());
    }
    let mut last = 0;
    let mut add = |input: &mut Input| {
        let id: u64 = input.take()?;
        ensure!(last < id && id < state.next_id, Corrupt, "the id {id} is out of order");
        let link = read_link(input)?;
        check_link(&link, &state.ground.lattice)?;
        state.ground.set_link(LinkId::from_bits(id), Some(link));
        last = id;
        Ok(())
    };
    sections.parse(LINKS, |input| records(input, &mut add)).map(drop)
}

fn read_link(input: &mut Input) -> Result<Link> {
    let ([from, to], [switches, tag]): ([Vec3; 2], [u8; 2]) = (input.take()?, input.take()?);
    let (cost, [flags, number]): (f32, [u32; 2]) = (input.take()?, input.take()?);
    ensure!(switches < 2 * HAS_COST, Corrupt, "a link with the switches {switches:#x}");
    let tag = LinkTag::ALL
        .get(usize::from(tag))
        .ok_or_else(|| Error::new(ErrorKind::Corrupt, format!("a link with the tag {tag}")))?;
    let link =
        if switches & TWO_WAY != 0 { Link::two_way(from, to) } else { Link::one_way(from, to) };
    let link = if switches & HAS_COST != 0 { link.with_cost(cost) } else { link };
    Ok(link
        .with_enabled(switches & ENABLED != 0)
        .with_tag(*tag)
        .with_flags(flags)
        .with_number(number))
}
