//! ICPC problem packages.
//!
//! The format has two versions. *Legacy* is what a package gets if it names none, and *modern*
//! here means version 2025-09.

mod as_written;
mod expectations;
mod fixtures;
mod loading;
mod scoring;
mod validators;
mod working_folders;
