//! Answers as plain JavaScript values.

use js_sys::{Array, Float32Array, Float64Array, Int32Array, Uint8Array, Uint16Array, Uint32Array};
use underfoot::cell::CellPath;
use underfoot::crowd::AgentId;
use underfoot::nearby::BoxId;
use underfoot::prop::PropId;
use underfoot::{Aabb, Body, Cell, LinkId, Refusal, Segment, SegmentKind, Status, Vec3};
use wasm_bindgen::JsValue;

use crate::failure::Result;

pub type Answer = Result<JsValue>;

pub trait Reply {
    fn js(self) -> JsValue;
}

pub fn reply(value: impl Reply) -> Answer {
    Ok(value.js())
}

/// An ordinary array.
pub fn list(items: impl IntoIterator<Item = impl Reply>) -> JsValue {
    items.into_iter().map(Reply::js).collect::<Array>().into()
}

/// A plain object. Each key is made into a JavaScript string only once.
macro_rules! object {
    ($($key:ident: $value:expr),* $(,)?) => {{
        let object = wasm_bindgen::JsValue::from(js_sys::Object::new());
        $({
            thread_local!(static KEY: wasm_bindgen::JsValue = stringify!($key).into());
            let value = $crate::reply::Reply::js($value);
            let _ = KEY.with(|key| js_sys::Reflect::set(&object, key, &value));
        })*
        object
    }};
}
pub(crate) use object;

macro_rules! replies {
    ($($($type:ty),+ => |$value:ident| $js:expr;)*) => {$($(
        impl Reply for $type {
            fn js(self) -> JsValue {
                let $value = self;
                $js.into()
            }
        }
    )+)*};
}

replies! {
    bool, u8, u16, u32, usize, i32, f32, f64, &str, String => |value| value;
    u64 => |count| count as f64;
    PropId, LinkId, BoxId, AgentId => |id| id.to_bits() as f64;
    Status => |status| status.name();
    Vec3 => |at| Array::of3(&at.x.into(), &at.y.into(), &at.z.into());
    Cell => |at| Array::of3(&at.x.into(), &at.y.into(), &at.z.into());
    &[u8] => |flat| Uint8Array::from(flat);
    &[u16] => |flat| Uint16Array::from(flat);
    &[u32] => |flat| Uint32Array::from(flat);
    &[i32] => |flat| Int32Array::from(flat);
    &[f32] => |flat| Float32Array::from(flat);
    &[f64] => |flat| Float64Array::from(flat);
}

impl Reply for JsValue {
    fn js(self) -> JsValue {
        self
    }
}

impl<T: Reply> Reply for Option<T> {
    fn js(self) -> JsValue {
        self.map_or(JsValue::NULL, Reply::js)
    }
}

impl<T> Reply for Vec<T>
where
    for<'a> &'a [T]: Reply,
{
    fn js(self) -> JsValue {
        self[..].js()
    }
}

impl Reply for &[Vec3] {
    fn js(self) -> JsValue {
        self.iter().map(|at| at.to_array()).collect::<Vec<_>>().as_flattened().js()
    }
}

impl Reply for &[Cell] {
    fn js(self) -> JsValue {
        self.iter().map(|at| at.to_array()).collect::<Vec<_>>().as_flattened().js()
    }
}

impl Reply for &[BoxId] {
    fn js(self) -> JsValue {
        self.iter().map(|id| id.to_bits() as f64).collect::<Vec<_>>()[..].js()
    }
}

impl Reply for Aabb {
    fn js(self) -> JsValue {
        object! { min: self.min, max: self.max }
    }
}

impl Reply for Body {
    fn js(self) -> JsValue {
        object! {
            radius: self.radius(), height: self.height(), step: self.max_step(),
            slope: self.max_slope(), drop: self.max_drop(), jump: self.max_jump(),
            climb: self.can_climb(), flags: self.link_flags(),
        }
    }
}

impl Reply for Refusal {
    fn js(self) -> JsValue {
        object! { reason: self.name(), message: self.to_string() }
    }
}

impl Reply for Segment {
    fn js(self) -> JsValue {
        let link = match self.kind() {
            SegmentKind::Link { id, tag, number, .. } => {
                Some(object! { id: id, tag: tag.name(), number: number })
            }
            _ => None,
        };
        object! {
            kind: self.kind().name(), from: self.from(), to: self.to(),
            course: &self.course()[..], link: link,
        }
    }
}

impl Reply for &CellPath {
    fn js(self) -> JsValue {
        object! {
            status: self.status(), cells: self.cells(), cost: self.cost(), steps: self.steps(),
            goalIndex: self.goal_index(),
        }
    }
}
