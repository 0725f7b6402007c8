//! Showing that a problem is sound: `check`.

mod audit;
pub mod check;
