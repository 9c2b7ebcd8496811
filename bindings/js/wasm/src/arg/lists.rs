//! Reading arrays and typed arrays.

use js_sys::{Array, Float32Array, Float64Array, Uint8Array};
use underfoot::{Aabb, Cell, ErrorKind, Vec3};
use wasm_bindgen::prelude::*;

use super::{Arg, Place, Whole};
use crate::failure::{Failure, Result};

#[wasm_bindgen(raw_module = "../values.js")]
extern "C" {
    #[wasm_bindgen(js_name = countNumbers)]
    fn count_numbers(value: &JsValue) -> Option<u32>;
    #[wasm_bindgen(js_name = copyNumbers)]
    fn copy_numbers(value: &JsValue, start: usize, end: usize) -> Float64Array;
    #[wasm_bindgen(js_name = asBytes)]
    fn as_bytes(value: &JsValue) -> Option<Uint8Array>;
}

/// Running out of memory cannot be caught, so a list is refused well before that.
const MAX_NUMBERS: usize = 1 << 26;
const MAX_ITEMS: usize = 1 << 22;
const MAX_PARTS: usize = 1 << 10;
const MAX_BYTES: usize = 1 << 30;
/// How many numbers are widened to doubles at a time.
const BATCH: usize = 1 << 14;

impl Arg<'_> {
    fn check_length(&self, length: usize, most: usize) -> Result<()> {
        if length > most {
            let message = format!("{} has {length} items, but the most is {most}", self.place);
            return Err(Failure::new(ErrorKind::TooLarge, message));
        }
        Ok(())
    }

    fn each(&self, most: usize) -> Result<impl Iterator<Item = Arg<'_>>> {
        let array = self.value.dyn_ref::<Array>().ok_or_else(|| self.must_be("an array"))?;
        self.check_length(array.length() as usize, most)?;
        let item = |(index, value)| Arg { value, place: Place::Item(&self.place, index) };
        Ok(array.iter().enumerate().map(item))
    }

    pub fn items<T>(&self, mut read: impl FnMut(&Arg) -> Result<T>) -> Result<Vec<T>> {
        self.each(MAX_ITEMS)?.map(|item| read(&item)).collect()
    }

    /// The items of a short array, all at once.
    pub fn parts(&self) -> Result<Vec<Arg<'_>>> {
        Ok(self.each(MAX_PARTS)?.collect())
    }

    fn numbers<T>(&self, expected: &str, convert: impl Fn(f64) -> Option<T>) -> Result<Vec<T>> {
        let length =
            count_numbers(&self.value).ok_or_else(|| self.must_be("an array of numbers"))?;
        let length = length as usize;
        self.check_length(length, MAX_NUMBERS)?;
        let mut numbers = Vec::with_capacity(length);
        for start in (0..length).step_by(BATCH) {
            for number in copy_numbers(&self.value, start, length.min(start + BATCH)).to_vec() {
                let Some(converted) = convert(number) else {
                    let place = Place::Item(&self.place, numbers.len());
                    return Err(Arg { value: number.into(), place }.must_be(expected));
                };
                numbers.push(converted);
            }
        }
        Ok(numbers)
    }

    pub fn doubles(&self) -> Result<Vec<f64>> {
        self.numbers("a finite number", |number| Some(number).filter(|it| it.is_finite()))
    }

    pub fn floats(&self) -> Result<Vec<f32>> {
        let direct = self.value.dyn_ref::<Float32Array>();
        // One whose buffer has gone to a worker has no length, and copying it would throw.
        let direct = direct.filter(|it| (1..=MAX_NUMBERS).contains(&(it.length() as usize)));
        let direct = direct.map(Float32Array::to_vec);
        match direct.filter(|floats| floats.iter().all(|it| it.is_finite())) {
            Some(floats) => Ok(floats),
            None => {
                self.numbers("a finite number", |it| Some(it as f32).filter(|it| it.is_finite()))
            }
        }
    }

    pub fn wholes<T: Whole>(&self) -> Result<Vec<T>> {
        self.numbers(&T::expected(), T::exactly)
    }

    /// A flat list as groups of `N`.
    pub fn grouped<T: Copy, const N: usize>(&self, flat: Vec<T>) -> Result<Vec<[T; N]>> {
        match flat.as_chunks() {
            (groups, []) => Ok(groups.to_vec()),
            _ => {
                Err(self.refuse(format_args!("has {} numbers, not a multiple of {N}", flat.len())))
            }
        }
    }

    pub fn exactly<T, const N: usize>(&self, flat: Vec<T>) -> Result<[T; N]> {
        flat.try_into().map_err(|_| self.must_be(format_args!("a list of {N}")))
    }

    /// A place in plan, as `[x, z]`.
    pub fn plan(&self) -> Result<[f32; 2]> {
        self.exactly(self.floats()?)
    }

    pub fn column(&self) -> Result<[i32; 2]> {
        self.exactly(self.wholes()?)
    }

    /// Whether this is an array of points or the like, and not their numbers in a row.
    fn is_nested(&self) -> bool {
        self.value.dyn_ref::<Array>().is_some_and(|array| array.get(0).is_object())
    }

    pub fn points(&self) -> Result<Vec<Vec3>> {
        match self.is_nested() {
            true => self.items(|it| it.point()),
            false => Ok(self.grouped(self.floats()?)?.into_iter().map(Vec3::from).collect()),
        }
    }

    pub fn cells(&self) -> Result<Vec<Cell>> {
        match self.is_nested() {
            true => self.items(|it| it.cell()),
            false => Ok(self.grouped(self.wholes()?)?.into_iter().map(Cell::from).collect()),
        }
    }

    pub fn pairs(&self) -> Result<Vec<(Vec3, Vec3)>> {
        let pair = |[a, b, c, d, e, f]: [f32; 6]| (Vec3::new(a, b, c), Vec3::new(d, e, f));
        Ok(self.grouped(self.floats()?)?.into_iter().map(pair).collect())
    }

    pub fn boxes(&self) -> Result<Vec<Aabb>> {
        match self.is_nested() {
            true => self.items(|it| it.aabb()),
            false => Ok(self.pairs()?.into_iter().map(|(min, max)| Aabb { min, max }).collect()),
        }
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        let bytes = as_bytes(&self.value).ok_or_else(|| self.must_be("bytes or a string"))?;
        self.check_length(bytes.length() as usize, MAX_BYTES)?;
        Ok(bytes.to_vec())
    }
}
