//! Tests through the real binary and real processes. One crate, so that it links once.

mod authoring;
mod building;
mod comparing;
mod diffs;
mod discovery;
mod gate;
mod languages;
mod lifetime;
mod limits;
mod sandbox;
mod settings;
mod shipped;
mod support;
