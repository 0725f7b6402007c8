//! What the tests share. Most tests make a [`Workspace`], write a problem into it, run `judge`
//! there, and then check the exit code and the output.

mod build_cache;
mod commands;
mod fixtures;
mod output;
mod pages;
mod processes;
mod programs;
mod report;
mod workspace;
mod zips;

pub use fixtures::{course, problem_with_validator};
pub use output::{CommandOutput, FinishedCommand};
pub use pages::assert_in_order;
pub use processes::{count_processes_with, send_signal, wait_until};
pub use programs::{c_main, c_program, echo_program, hex, sum_program, unhex_program};
pub use report::{grade_rows, join_field, result_of, review_of, without_measurements};
pub use workspace::{REPOSITORY, Workspace};
pub use zips::{names_in_zip, zip_of};
