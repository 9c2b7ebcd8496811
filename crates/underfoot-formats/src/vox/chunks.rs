//! The chunks of a MagicaVoxel file.

use std::collections::BTreeMap;

use underfoot::Result;

use crate::error::{ensure, error};

/// A chunk's named attributes.
pub(super) type Attributes = BTreeMap<String, String>;

pub(super) struct Model<'a> {
    pub size: [i32; 3],
    /// Each is x, y, z and a colour index.
    pub voxels: &'a [[u8; 4]],
}

pub(super) enum Node {
    Transform {
        attributes: Attributes,
        child: i32,
        layer: i32,
        frames: Vec<Attributes>,
    },
    Group {
        attributes: Attributes,
        children: Vec<i32>,
    },
    /// One model for each frame of an animation.
    Shape {
        models: Vec<i32>,
    },
}

#[derive(Default)]
pub(super) struct File<'a> {
    pub models: Vec<Model<'a>>,
    /// Entry `n` is the colour of index `n + 1`.
    pub colours: Option<&'a [[u8; 4]]>,
    pub materials: BTreeMap<i32, Attributes>,
    pub nodes: BTreeMap<i32, Node>,
    pub layers: BTreeMap<i32, Attributes>,
}

struct Input<'a>(&'a [u8]);

impl<'a> Input<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        let left = self.0.len();
        let taken = self.0.split_off(..length);
        taken.ok_or_else(|| error!(Corrupt, "it is cut short: {left} bytes remain of {length}"))
    }

    fn integer(&mut self) -> Result<i32> {
        Ok(i32::from_le_bytes(self.take(4)?.as_chunks().0[0]))
    }

    fn length(&mut self) -> Result<usize> {
        Ok(self.integer()?.cast_unsigned() as usize)
    }

    fn text(&mut self) -> Result<String> {
        let length = self.length()?;
        Ok(String::from_utf8_lossy(self.take(length)?).into_owned())
    }

    /// Grows as items are read, so a false count meets the end of the input first.
    fn list<T, C: FromIterator<T>>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<C> {
        (0..self.length()?).map(|_| item(self)).collect()
    }

    fn attributes(&mut self) -> Result<Attributes> {
        self.list(|input| Ok((input.text()?, input.text()?)))
    }

    /// The next chunk's id, content and children.
    fn chunk(&mut self) -> Result<(&'a [u8], Self, Self)> {
        let (id, content, children) = (self.take(4)?, self.length()?, self.length()?);
        Ok((id, Self(self.take(content)?), Self(self.take(children)?)))
    }
}

impl<'a> File<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut input = Input(bytes);
        ensure!(input.take(4)? == b"VOX ", Corrupt, "it does not begin with \"VOX \"");
        input.integer()?;
        let (id, _, mut chunks) = input.chunk()?;
        ensure!(id == b"MAIN", Corrupt, "its first chunk is not MAIN");
        let (mut file, mut size) = (Self::default(), None);
        while !chunks.0.is_empty() {
            let at = bytes.len() - input.0.len() - chunks.0.len();
            let (id, content, _) =
                chunks.chunk().map_err(|error| error.at(format_args!("chunk at byte {at}")))?;
            file.add(id, content, &mut size).map_err(|error| {
                error.at(format_args!("{} chunk at byte {at}", id.escape_ascii()))
            })?;
        }
        ensure!(!file.models.is_empty(), Corrupt, "it holds no model");
        Ok(file)
    }

    fn add(&mut self, id: &[u8], mut input: Input<'a>, size: &mut Option<[i32; 3]>) -> Result<()> {
        match id {
            b"SIZE" => *size = Some([input.integer()?, input.integer()?, input.integer()?]),
            b"XYZI" => {
                let size =
                    size.take().ok_or_else(|| error!(Corrupt, "it has no SIZE before it"))?;
                self.models.push(model(size, input)?);
            }
            b"RGBA" => self.colours = Some(input.take(4 * 255)?.as_chunks().0),
            b"MATL" => drop(self.materials.insert(input.integer()?, input.attributes()?)),
            b"MATT" => {
                let (index, kind) = (input.integer()?, input.length()?);
                let kind = ["_diffuse", "_metal", "_glass", "_emit"].get(kind).unwrap_or(&"");
                self.materials.entry(index).or_insert([("_type".into(), kind.to_string())].into());
            }
            b"LAYR" => drop(self.layers.insert(input.integer()?, input.attributes()?)),
            b"nTRN" | b"nGRP" | b"nSHP" => {
                let number = input.integer()?;
                let earlier = self.nodes.insert(number, node(id, input)?);
                ensure!(earlier.is_none(), Corrupt, "node {number} is given twice");
            }
            _ => {}
        }
        Ok(())
    }
}

fn model(size: [i32; 3], mut input: Input<'_>) -> Result<Model<'_>> {
    ensure!(size.iter().all(|side| (0..=2048).contains(side)), Corrupt, "its size is {size:?}");
    let (count, room) = (input.length()?, input.0.len() / 4);
    ensure!(count <= room, Corrupt, "it declares {count} voxels, but holds {room}");
    let voxels = input.take(4 * count)?.as_chunks::<4>().0;
    let outside = |voxel: &&[u8; 4]| (0..3).any(|axis| i32::from(voxel[axis]) >= size[axis]);
    if let Some(voxel) = voxels.iter().find(outside) {
        return Err(error!(Corrupt, "voxel {:?} is outside its size, {size:?}", &voxel[..3]));
    }
    Ok(Model { size, voxels })
}

fn node(id: &[u8], mut input: Input<'_>) -> Result<Node> {
    let attributes = input.attributes()?;
    Ok(match id {
        b"nTRN" => {
            let (child, _reserved, layer) = (input.integer()?, input.integer()?, input.integer()?);
            Node::Transform { attributes, child, layer, frames: input.list(Input::attributes)? }
        }
        b"nGRP" => Node::Group { attributes, children: input.list(Input::integer)? },
        _ => Node::Shape {
            models: input.list(|input| Ok((input.integer()?, input.attributes()?).0))?,
        },
    })
}
