//! What each command does. Nothing here prints, or reads the command line.

pub mod authoring;
pub mod cluster;
mod context;
mod fingerprint;
pub mod grading;
mod programs;
pub mod running;
pub mod searching;
mod timing;
pub mod verifying;

pub use context::Context;
