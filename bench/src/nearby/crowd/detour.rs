//! DetourCrowd, through `shim.cpp`.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::ptr::NonNull;

use anyhow::{Context, Result};
use underfoot::Body;

use crate::levels::recast::{Navmesh, Point};

unsafe extern "C" {
    fn crowd_free(crowd: NonNull<c_void>);
    fn crowd_new(
        mesh: *mut c_void,
        ends: *const [Point; 2],
        count: i32,
        radius: f32,
        height: f32,
        speed: f32,
    ) -> Option<NonNull<c_void>>;
    fn crowd_step(crowd: NonNull<c_void>, seconds: f32, positions: *mut Point);
}

pub struct DetourCrowd<'a> {
    raw: NonNull<c_void>,
    pub positions: Vec<Point>,
    navmesh: PhantomData<&'a mut Navmesh>,
}

impl<'a> DetourCrowd<'a> {
    /// An agent for each start and goal.
    pub fn new(
        navmesh: &'a mut Navmesh,
        ends: &[[Point; 2]],
        body: &Body,
        speed: f32,
    ) -> Result<Self> {
        let (count, radius, height) = (ends.len() as i32, body.radius(), body.height());
        // SAFETY: the navmesh stays borrowed, and the shim reads `count` pairs.
        let raw =
            unsafe { crowd_new(navmesh.raw_mesh(), ends.as_ptr(), count, radius, height, speed) };
        let positions = vec![[0.0; 3]; ends.len()];
        Ok(Self { raw: raw.context("DetourCrowd cannot start")?, positions, navmesh: PhantomData })
    }

    pub fn step(&mut self, seconds: f32) {
        // SAFETY: the crowd is alive, and the shim writes a point for each agent.
        unsafe { crowd_step(self.raw, seconds, self.positions.as_mut_ptr()) }
    }
}

impl Drop for DetourCrowd<'_> {
    fn drop(&mut self) {
        // SAFETY: the shim made it, and nothing else holds it.
        unsafe { crowd_free(self.raw) }
    }
}
