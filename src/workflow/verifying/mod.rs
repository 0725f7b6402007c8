//! `judge check`, which shows that a problem is sound.

mod audit;
pub mod check;
mod checker_trials;
mod margins;
