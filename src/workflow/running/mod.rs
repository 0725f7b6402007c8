//! Running solutions: `run`, `run --watch` and `doctor`.

pub mod doctor;
pub mod run;
pub mod try_once;
pub mod watch;
