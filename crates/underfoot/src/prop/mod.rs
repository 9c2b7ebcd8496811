//! Placed triangle meshes and boxes.
