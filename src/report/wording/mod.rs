//! The English for every typed result: each type's `Display` is implemented here.

mod loading;
mod scoring;
