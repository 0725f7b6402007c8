//! `judge merge`: reads saved reports, and joins the reports of shards into that of the whole run.

use super::shard::MAX_SHARDS;
use crate::files;
use crate::report::document::{REPORT_VERSION, Report, Shard};
use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::io::BufReader;
use std::path::{Path, PathBuf};

struct ShardReport {
    shard: Shard,
    report: Report,
    file_name: String,
}

/// The one field that a report of any version has.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

pub fn read_report(path: &Path) -> Result<Report> {
    let Versioned { version } = read_json(path)?;
    ensure!(
        version == REPORT_VERSION,
        "{} is a version {version} report, and this judge reads version {REPORT_VERSION}; \
         upgrade judge",
        files::shown(path)
    );
    read_json(path)
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let (file, _) = files::open(path, files::MAX_DATA_BYTES)?;
    let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(file);
    serde_json::from_reader(BufReader::new(decoded)).with_context(|| {
        format!(
            "{} is not a JSON report of judge's; write one with --report FILE.json",
            files::shown(path)
        )
    })
}

/// A single report that is not a shard is returned as it is.
pub fn merge(paths: &[PathBuf]) -> Result<Report> {
    let mut shards = Vec::new();
    for path in paths {
        let mut report = read_report(path)?;
        let file_name = files::shown(path);
        match report.shard.take() {
            None if paths.len() == 1 => return Ok(report.finished()),
            None if !report.has_results() && !report.findings.is_empty() => bail!(
                "{file_name} is from a run that did not finish; run that shard again. It says: {}",
                report.findings[0].text()
            ),
            None => bail!(
                "{file_name} is not a shard, so it cannot be joined to others; give it alone to \
                 render it"
            ),
            Some(_) if report.interrupted => {
                bail!("{file_name} was interrupted; run that shard again")
            }
            Some(shard) => shards.push(ShardReport {
                shard,
                report,
                file_name,
            }),
        }
    }
    shards.sort_by_key(|part| part.shard.index);
    check_shards_make_one_run(&shards)?;
    let merged = join(shards)?;
    check_time_limits_agree(&merged)?;
    Ok(merged.finished())
}

fn check_shards_make_one_run(sorted: &[ShardReport]) -> Result<()> {
    for [a, b] in sorted.array_windows() {
        let (first, second) = (&a.file_name, &b.file_name);
        ensure!(
            a.shard.plan == b.shard.plan && a.shard.count == b.shard.count,
            "{first} and {second} are from different plans: the problems, solutions, options or \
             number of shards differ; run every shard alike"
        );
        ensure!(
            a.shard.index != b.shard.index,
            "{first} and {second} are both shard {}/{}; give each shard once",
            a.shard.index,
            a.shard.count
        );
    }
    let first = sorted.first().context("there are no reports to merge")?;
    let count = first.shard.count;
    let mut missing = Vec::new();
    // The count comes from a file, and so could be anything.
    for index in 1..=count.min(MAX_SHARDS) {
        if !sorted.iter().any(|part| part.shard.index == index) {
            missing.push(format!("{index}/{count}"));
        }
    }
    ensure!(
        missing.is_empty(),
        "missing: shard {}; give the report of every shard",
        missing.join(", ")
    );
    Ok(())
}

fn join(shards: Vec<ShardReport>) -> Result<Report> {
    let first = &shards[0];
    let total = first.shard.total;
    let mut merged = Report::new(first.report.command, first.report.isolation.clone());
    let mut positioned = Vec::new();
    for ShardReport { shard, report, .. } in shards {
        positioned.extend(shard.positions.into_iter().zip(report.results));
        merged.findings.extend(report.findings);
        if let Some(reused) = report.reused_runs {
            *merged.reused_runs.get_or_insert(0) += reused;
        }
        if !report.isolation.sandboxed {
            merged.isolation = report.isolation;
        }
    }
    positioned.sort_by_key(|(position, _)| *position);
    let (positions, results): (Vec<_>, Vec<_>) = positioned.into_iter().unzip();
    ensure!(
        positions.into_iter().eq(0..total),
        "the shards do not hold every result once; run them again"
    );
    merged.results = results;
    Ok(merged)
}

fn check_time_limits_agree(merged: &Report) -> Result<()> {
    for (problem, results) in merged.by_problem() {
        let first_limit = results[0].time_limit_ms;
        ensure!(
            results
                .iter()
                .all(|result| result.time_limit_ms == first_limit),
            "the shards derived different time limits for {problem}; run them with one --time-limit"
        );
    }
    Ok(())
}
