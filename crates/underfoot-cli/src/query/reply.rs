//! The forms that an answer takes.

use serde::Serialize;
use underfoot::map::{Instance, Map, MapCell, Piece, Rect};

type Point = [f32; 3];

#[derive(Serialize)]
#[serde(untagged)]
pub enum Answer {
    Error {
        error: String,
    },
    Done {},
    Near {
        ids: Vec<String>,
    },
    Loaded {
        loaded: Vec<String>,
    },
    /// The usual fields, and `status`.
    NotLoaded(serde_json::Value),
    Walkable {
        walkable: bool,
    },
    NotWalkable {
        walkable: bool,
        reason: String,
        rule: &'static str,
    },
    Height {
        nearest: Option<f32>,
        below: Option<f32>,
    },
    Nearest {
        point: Option<Point>,
    },
    Straight {
        clear: bool,
    },
    Sight {
        visible: bool,
    },
    Ray {
        hit: Option<RayHit>,
    },
    Reachable {
        reachable: bool,
    },
    NotReachable {
        reachable: bool,
        status: &'static str,
    },
    Path {
        status: &'static str,
        points: Vec<Point>,
        length: f32,
        cost: f32,
        #[serde(skip_serializing_if = "Option::is_none")]
        segments: Option<serde_json::Value>,
    },
    Cells {
        status: &'static str,
        cells: Vec<[i32; 3]>,
        cost: f32,
    },
    NoPath {
        status: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        rule: Option<&'static str>,
    },
}

#[derive(Serialize)]
pub struct RayHit {
    pub point: Point,
    pub normal: Point,
    pub distance: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell: Option<[i32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instance: Option<Box<InstanceHit>>,
}

#[derive(Serialize)]
pub struct InstanceHit {
    layer: String,
    word: String,
    model: String,
    rect: [i32; 4],
}

impl InstanceHit {
    pub fn new(map: &Map<Piece>, instance: Instance<'_, Piece>) -> Box<Self> {
        let (piece, Rect { x, y, w, h }) = (instance.value(), instance.rect());
        let layer = map.layers()[instance.id().layer()].name().into();
        Box::new(Self {
            layer,
            word: piece.name().into(),
            model: piece.model().into(),
            rect: [x, y, w, h],
        })
    }
}
