//! Splits a run into shards, and joins their reports again.

use crate::engine::Task;
use crate::files;
use crate::model::{Command, REPORT_VERSION, Report, Shard};
use crate::workflow::{Context, fingerprint};
use anyhow::{Context as _, Result, bail, ensure};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::str::FromStr;

pub const MAX_SHARDS: usize = 1000;

/// Shard `index`, from 1, of `count`.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub index: usize,
    pub count: usize,
}

impl FromStr for Part {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let part = text.split_once('/').and_then(|(index, count)| {
            Some(Self {
                index: index.parse().ok()?,
                count: count.parse().ok()?,
            })
        });
        part.filter(|part| (1..=part.count).contains(&part.index) && part.count <= MAX_SHARDS)
            .ok_or(format!(
                "expected K/N, with K from 1 to N and N at most {MAX_SHARDS}"
            ))
    }
}

impl Part {
    pub fn owns(self, position: usize) -> bool {
        position % self.count + 1 == self.index
    }

    /// Deals the tasks out like cards, one problem after another, so that each shard gets as many
    /// of every problem as any other, give or take one.
    pub fn take<'a>(
        self,
        context: Context<'a>,
        command: Command,
        tasks: Vec<Task<'a>>,
    ) -> Result<(Vec<Task<'a>>, Shard)> {
        let engine = context.engine;
        let problems = engine.map(&context.loaded.problems, |_, problem| {
            fingerprint::of_problem(&engine.builder, problem)
        })?;
        let solutions = engine.map(&tasks, |_, task| {
            Ok(fingerprint::of_task(&engine.builder, task))
        })?;
        let plan = blake3::hash(format!("{:?}", (command, problems, solutions)).as_bytes());

        let mut deck: Vec<_> = (0..tasks.len()).collect();
        deck.sort_by_key(|&task| &tasks[task].problem.name);
        let mut positions: Vec<_> = deck
            .into_iter()
            .enumerate()
            .filter(|(dealt, _)| self.owns(*dealt))
            .map(|(_, task)| task)
            .collect();
        positions.sort_unstable();
        let own = positions.iter().map(|&task| tasks[task].clone()).collect();
        Ok((
            own,
            Shard {
                index: self.index,
                count: self.count,
                plan: plan.to_hex()[..32].into(),
                total: tasks.len(),
                positions,
            },
        ))
    }
}

pub fn read_report(path: &Path) -> Result<Report> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: u32,
    }
    let reader = || {
        Ok::<_, anyhow::Error>(BufReader::new(
            encoding_rs_io::DecodeReaderBytesBuilder::new()
                .strip_bom(true)
                .build(files::open(path, files::MAX_DATA_BYTES)?.0),
        ))
    };
    let not_a_report = || {
        format!(
            "{} is not a JSON report of judge's; write one with --report FILE.json",
            files::shown(path)
        )
    };
    let Versioned { version } = serde_json::from_reader(reader()?).with_context(not_a_report)?;
    ensure!(
        version == REPORT_VERSION,
        "{} is a version {version} report, and this judge reads version {REPORT_VERSION}; upgrade judge",
        files::shown(path)
    );
    serde_json::from_reader(reader()?).with_context(not_a_report)
}

/// One report as it is, or the shards of one run as that run.
pub fn merge(paths: &[PathBuf]) -> Result<Report> {
    let mut shards = Vec::new();
    for path in paths {
        let (mut report, name) = (read_report(path)?, files::shown(path));
        match report.shard.take() {
            None if paths.len() == 1 => return Ok(report.concluded()),
            None => bail!(
                "{name} is not a shard, so it cannot be joined to others; give it alone to render it"
            ),
            Some(_) if report.interrupted => bail!("{name} was interrupted; run that shard again"),
            Some(shard) => shards.push((shard, report, name)),
        }
    }
    shards.sort_by_key(|(shard, ..)| shard.index);
    for [(a, _, first), (b, _, second)] in shards.array_windows() {
        ensure!(
            (&a.plan, a.count) == (&b.plan, b.count),
            "{first} and {second} are from different plans: the problems, solutions, options or number of shards differ; run every shard alike"
        );
        ensure!(
            a.index != b.index,
            "{first} and {second} are both shard {}/{}; give each shard once",
            a.index,
            a.count
        );
    }
    let (first, report, _) = shards.first().context("there are no reports to merge")?;
    let missing = (1..=first.count.min(MAX_SHARDS))
        .filter(|index| !shards.iter().any(|(shard, ..)| shard.index == *index));
    let missing: Vec<_> = missing
        .map(|index| format!("{index}/{}", first.count))
        .collect();
    ensure!(
        missing.is_empty(),
        "missing: shard {}; give the report of every shard",
        missing.join(", ")
    );

    let (mut merged, total) = (
        Report::new(report.command, report.isolation.clone()),
        first.total,
    );
    let mut results = Vec::new();
    for (shard, report, _) in shards {
        results.extend(shard.positions.into_iter().zip(report.results));
        merged.findings.extend(report.findings);
        if !report.isolation.sandboxed {
            merged.isolation = report.isolation;
        }
    }
    results.sort_by_key(|(position, _)| *position);
    ensure!(
        results.iter().map(|(position, _)| *position).eq(0..total),
        "the shards do not hold every result once; run them again"
    );
    merged.results = results.into_iter().map(|(_, result)| result).collect();
    for (problem, results) in merged.by_problem() {
        ensure!(
            results
                .iter()
                .all(|result| result.time_limit_ms == results[0].time_limit_ms),
            "the shards derived different time limits for {problem}; run them with one --time-limit"
        );
    }
    Ok(merged.concluded())
}
