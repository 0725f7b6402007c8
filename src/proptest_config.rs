//! The settings that all property tests share.

use proptest::test_runner::{Config, RngSeed};

/// Every run tries the same `cases` inputs, so a failure can be repeated without being saved.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..Config::default()
    }
}
