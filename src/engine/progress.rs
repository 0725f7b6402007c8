//! How the engine tells a progress bar what it is doing.

pub trait Progress: Send + Sync {
    /// `steps` is 0 if their number is not known.
    fn begin(&self, label: &str, steps: usize);
    fn step(&self);
    fn end(&self);
}
