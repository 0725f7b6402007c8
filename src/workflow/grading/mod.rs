//! Marking a class: `grade`.

pub mod class;
pub mod grade;
