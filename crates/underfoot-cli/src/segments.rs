//! How a path's segments are reported.

use serde_json::{Value, json};
use underfoot::{LinkId, Path, SegmentKind};

use crate::report::{json_number, number};

/// An object for each segment, if any of them is not a walk.
pub fn json(path: &Path, name: impl Fn(LinkId) -> String) -> Option<Value> {
    let object = |kind: SegmentKind| {
        let mut json = json!({ "kind": kind.name() });
        match kind {
            SegmentKind::Drop { height, .. } => json["height"] = json_number(height),
            SegmentKind::Jump { rise, .. } | SegmentKind::Climb { rise, .. } => {
                json["rise"] = json_number(rise + 0.0);
            }
            SegmentKind::Link { id, tag, number, .. } => {
                (json["id"], json["tag"]) = (json!(name(id)), json!(tag.name()));
                json["number"] = json!(number);
            }
            _ => {}
        }
        json
    };
    path.takes_links().then(|| path.segments().map(|segment| object(segment.kind())).collect())
}

/// What follows the point that a segment leads to. Nothing for a walk.
pub fn remark(kind: SegmentKind) -> String {
    match kind {
        SegmentKind::Walk => String::new(),
        SegmentKind::Drop { height, .. } => format!("  by a drop of {}", number(height)),
        SegmentKind::Link { id, tag, .. } => format!("  by link {id} ({})", tag.name()),
        _ => format!("  by a {}", kind.name()),
    }
}
