//! Tests that run the real `judge` binary on real files and processes.
//!
//! They are one crate so that they link once. `support` has what they share, and a test that
//! needs more than Rust and a C compiler is `#[ignore]`d with the reason.

mod authoring;
mod broken_problems;
mod build_faults;
mod building;
mod check_command;
mod checkers;
mod comparing;
mod completions;
mod crashes;
mod diffs;
mod discovery;
mod docs;
mod fault_injection;
mod feedback;
mod gate;
mod generating;
mod grading;
mod habits;
mod help;
mod included_code;
mod interaction;
mod languages;
mod lifetime;
mod limits;
mod logging;
mod machine_faults;
mod messages;
mod mutating;
mod namespaces;
mod ordinary_programs;
mod packages;
mod partial_credit;
mod reports;
mod reports_of_stopped_runs;
mod sandbox;
mod saved_reports;
mod second_chances;
mod settings;
mod sharding;
mod shipped;
mod slurm_failures;
mod slurm_waiting;
mod strays;
mod streams;
mod stress_folders;
mod stressing;
mod support;
mod unearned_passes;
mod watching;
mod writing_safely;
