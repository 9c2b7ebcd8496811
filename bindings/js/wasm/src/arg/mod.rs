//! Reading an argument, with errors that name it.

mod lists;

use std::fmt::{self, Display};

use js_sys::Array;
use underfoot::{Aabb, Area, Cell, ErrorKind, Layers, Vec3};
use wasm_bindgen::convert::TryFromJsValue;
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};

#[wasm_bindgen(raw_module = "../values.js")]
extern "C" {
    fn describe(value: &JsValue) -> String;
    fn coordinate(value: &JsValue, axis: u32) -> f64;
    #[wasm_bindgen(js_name = entriesOf)]
    fn entries_of(value: &JsValue) -> Option<Array>;
    #[wasm_bindgen(js_name = hasField)]
    fn has_field(value: &JsValue, key: &str) -> bool;
    #[wasm_bindgen(js_name = shareHandle)]
    fn share_handle(value: &JsValue) -> JsValue;
}

/// The parameter of that name, as an [`Arg`].
macro_rules! arg {
    ($name:ident) => {
        $crate::arg::Arg::new($name, stringify!($name))
    };
}
pub(crate) use arg;

const MAX_SAFE_INTEGER: f64 = ((1u64 << 53) - 1) as f64;

pub struct Arg<'a> {
    value: JsValue,
    place: Place<'a>,
}

enum Place<'a> {
    Parameter(&'static str),
    Field(&'a Place<'a>, &'a str),
    Item(&'a Place<'a>, usize),
}

impl Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Parameter(name) => name.split('_').enumerate().try_for_each(|(nth, word)| {
                let (initial, rest) = word.split_at(nth.min(1));
                write!(f, "{}{rest}", initial.to_uppercase())
            }),
            Self::Field(parent, key) => write!(f, "{parent}.{key}"),
            Self::Item(parent, index) => write!(f, "{parent}[{index}]"),
        }
    }
}

impl Arg<'_> {
    pub fn new(value: JsValue, name: &'static str) -> Self {
        Self { value, place: Place::Parameter(name) }
    }

    #[cold]
    pub fn must_be(&self, expected: impl Display) -> Failure {
        self.refuse(format_args!("must be {expected}, but is {}", describe(&self.value)))
    }

    #[cold]
    pub fn refuse(&self, why: impl Display) -> Failure {
        Failure::new(ErrorKind::InvalidInput, format!("{} {why}", self.place))
    }

    pub fn unknown(&self) -> Failure {
        self.refuse("is not a known option")
    }

    /// Lays the library's refusal at this argument's door.
    pub fn blame<T>(&self, result: underfoot::Result<T>) -> Result<T> {
        Ok(result.map_err(|error| error.at(&self.place))?)
    }

    /// Blames this id if it names nothing, and the other argument for anything else.
    pub fn blame_or<T>(&self, other: &Arg, result: underfoot::Result<T>) -> Result<T> {
        match &result {
            Err(error) if error.kind() == ErrorKind::NotFound => self.blame(result),
            _ => other.blame(result),
        }
    }

    /// A field that an options object must have.
    pub fn needs<T>(&self, key: &str, value: Option<T>) -> Result<T> {
        value.ok_or_else(|| self.refuse(format_args!("needs `{key}`")))
    }

    pub fn is_absent(&self) -> bool {
        self.value.is_undefined()
    }

    pub fn is_null(&self) -> bool {
        self.value.is_null()
    }

    pub fn is_text(&self) -> bool {
        self.value.is_string()
    }

    pub fn has(&self, key: &str) -> bool {
        has_field(&self.value, key)
    }

    pub fn or<T>(&self, default: T, read: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        if self.is_absent() { Ok(default) } else { read(self) }
    }

    /// Visits the fields of an options object, which may be left out. So may any field.
    pub fn fields(&self, visit: &mut dyn FnMut(&str, &Arg) -> Result<()>) -> Result<()> {
        if self.is_absent() {
            return Ok(());
        }
        let entries = entries_of(&self.value).ok_or_else(|| self.must_be("an object"))?;
        (0..entries.length()).step_by(2).try_for_each(|at| {
            let key = entries.get(at).as_string().unwrap_or_default();
            visit(&key, &Arg { value: entries.get(at + 1), place: Place::Field(&self.place, &key) })
        })
    }

    /// The object inside one of the package's classes.
    pub fn handle<T: TryFromJsValue>(&self, class: &str) -> Result<T> {
        let shared = share_handle(&self.value);
        if shared.is_null() {
            return Err(Failure::new(ErrorKind::NotFound, format!("{} was freed", self.place)));
        }
        T::try_from_js_value(shared).map_err(|_| self.must_be(format_args!("a {class}")))
    }

    pub fn flag(&self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.must_be("true or false"))
    }

    pub fn text(&self) -> Result<String> {
        self.value.as_string().ok_or_else(|| self.must_be("a string"))
    }

    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let text = self.value.as_string();
        let chosen = choices.iter().find(|(name, _)| Some(*name) == text.as_deref());
        chosen.map(|(_, choice)| *choice).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|(name, _)| format!("{name:?}")).collect();
            self.must_be(format_args!("one of {}", names.join(", ")))
        })
    }

    fn number_where(&self, expected: &str, holds: impl Fn(f32) -> bool) -> Result<f32> {
        let number = self.value.as_f64().map(|number| number as f32);
        number.filter(|&number| holds(number)).ok_or_else(|| self.must_be(expected))
    }

    pub fn number(&self) -> Result<f32> {
        self.number_where("a finite number", f32::is_finite)
    }

    pub fn positive(&self) -> Result<f32> {
        self.number_where("a finite number above 0", |it| it > 0.0 && it.is_finite())
    }

    pub fn size(&self) -> Result<f32> {
        self.number_where("a finite number, 0 or more", |it| it >= 0.0 && it.is_finite())
    }

    /// A size that may be infinite.
    pub fn reach(&self) -> Result<f32> {
        self.number_where("a number, 0 or more", |it| it >= 0.0)
    }

    pub fn whole<T: Whole>(&self) -> Result<T> {
        self.value.as_f64().and_then(T::exactly).ok_or_else(|| self.must_be(T::expected()))
    }

    /// A count that may be infinite.
    pub fn steps(&self) -> Result<u64> {
        if self.value.as_f64() == Some(f64::INFINITY) { Ok(u64::MAX) } else { self.whole() }
    }

    /// A mask as JavaScript's bit operators leave it, so that `~2` and `1 << 31` are taken.
    pub fn bits(&self) -> Result<u32> {
        self.value.as_f64().and_then(i32::exactly).map_or_else(|| self.whole(), |it| Ok(it as u32))
    }

    pub fn layers(&self) -> Result<Layers> {
        self.bits().map(Layers::from_bits)
    }

    pub fn area(&self) -> Result<Area> {
        self.whole().map(Area::new)
    }

    pub fn point(&self) -> Result<Vec3> {
        let point = [0, 1, 2].map(|axis| coordinate(&self.value, axis) as f32);
        match point.iter().all(|it| it.is_finite()) {
            true => Ok(point.into()),
            false => Err(self.must_be("a point of three finite numbers")),
        }
    }

    pub fn cell(&self) -> Result<Cell> {
        match [0, 1, 2].map(|axis| i32::exactly(coordinate(&self.value, axis))) {
            [Some(x), Some(y), Some(z)] => Ok(Cell::new(x, y, z)),
            _ => Err(self.must_be("a cell of three whole numbers")),
        }
    }

    pub fn aabb(&self) -> Result<Aabb> {
        let (mut min, mut max) = (None, None);
        self.fields(&mut |key, value| {
            match key {
                "min" => min = Some(value.point()?),
                "max" => max = Some(value.point()?),
                // Other libraries' boxes have more fields.
                _ => {}
            }
            Ok(())
        })?;
        let (min, max) = min.zip(max).ok_or_else(|| self.must_be("a box: { min, max }"))?;
        match min.x <= max.x && min.y <= max.y && min.z <= max.z {
            true => Ok(Aabb::new(min, max)),
            false => Err(self.refuse(format_args!("is inside out: min {min} is past max {max}"))),
        }
    }
}

/// An integer type that a JavaScript number may hold exactly.
pub trait Whole: Copy {
    const RANGE: [f64; 2];

    fn cast(number: f64) -> Self;

    fn exactly(number: f64) -> Option<Self> {
        let [low, high] = Self::RANGE;
        (number >= low && number <= high && number.trunc() == number).then(|| Self::cast(number))
    }

    fn expected() -> String {
        format!("a whole number from {} to {}", Self::RANGE[0], Self::RANGE[1])
    }
}

macro_rules! wholes {
    ($($type:ty),*) => {$(
        impl Whole for $type {
            const RANGE: [f64; 2] = [Self::MIN as f64, (Self::MAX as f64).min(MAX_SAFE_INTEGER)];

            fn cast(number: f64) -> Self {
                number as Self
            }
        }
    )*};
}
wholes!(u8, u16, u32, u64, usize, i32);
