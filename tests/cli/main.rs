//! Tests through the real binary and real processes. One crate, so that it links once.

mod authoring;
mod building;
mod checkers;
mod comparing;
mod diffs;
mod discovery;
mod docs;
mod gate;
mod grading;
mod interaction;
mod languages;
mod lifetime;
mod limits;
mod mutating;
mod packages;
mod reports;
mod sandbox;
mod setting;
mod settings;
mod sharding;
mod shipped;
mod stressing;
mod support;
mod watching;
