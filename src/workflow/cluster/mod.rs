//! Spreading one command over several machines: `--shard`, `--slurm` and `merge`.

pub mod merge;
pub mod shard;
pub mod slurm;
