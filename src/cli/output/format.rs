//! The values of `--format`, which chooses between text and JSON on standard output.

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Human,
    Json,
}
