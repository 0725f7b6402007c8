//! `judge grade`, which marks a class.

pub mod class;
pub mod grade;
mod saved_results;
