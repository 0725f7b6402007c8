//! Reads the cases that a tool keeps together in one file for each program.
//!
//! | Tool | File |
//! |---|---|
//! | cph | `.cph/.a.cpp_HASH.prob` |
//! | cargo-compete | `testcases/a.yml` |

use crate::files;
use crate::load::errors::Unsupported;
use crate::load::units::{Seconds, Size};
use crate::model::{CaseParts, Comparison, Data, DataKind, Layout, Tolerance};
use anyhow::{Context, Result, anyhow, bail};
use serde::Deserialize;
use std::path::{Path, PathBuf};

const MAX_BYTES: u64 = 256 << 20;

#[derive(Default)]
pub struct SavedCases {
    pub cases: Vec<CaseParts>,
    pub time_limit: Option<Seconds>,
    pub memory_limit: Option<Size>,
    pub comparison: Option<Comparison>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    /// The input and the answer of each case so far.
    texts: Vec<(String, String)>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CphProblem {
    tests: Vec<CphTest>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In MiB.
    memory_limit: Option<f64>,
    #[serde(default)]
    interactive: bool,
    custom_checker_path: Option<String>,
    input: Option<CphStream>,
    output: Option<CphStream>,
}

#[derive(Deserialize)]
struct CphTest {
    input: String,
    output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CphStream {
    file_name: Option<String>,
}

#[derive(Deserialize)]
struct CompeteSuite {
    #[serde(rename = "type")]
    kind: String,
    /// Such as `2s` or `2s 500ms`.
    timelimit: Option<String>,
    #[serde(rename = "match")]
    matching: Option<serde_json::Value>,
    #[serde(default)]
    cases: Vec<CompeteCase>,
    #[serde(default)]
    extend: Vec<CompeteFolder>,
}

/// A folder of more cases.
#[derive(Deserialize)]
struct CompeteFolder {
    path: Option<PathBuf>,
}

#[derive(Deserialize)]
struct CompeteCase {
    #[serde(rename = "in")]
    input: String,
    out: Option<String>,
}

/// cph makes a new file whenever the program's folder moves, so a program can have several.
pub fn read(paths: &[PathBuf]) -> Result<SavedCases> {
    let mut saved = SavedCases::default();
    for path in paths {
        let text = crate::text::clean(&files::read(path, MAX_BYTES)?);
        let added = if path
            .extension()
            .is_some_and(|extension| extension == "prob")
        {
            saved.add_cph(&text)
        } else {
            saved.add_compete(&text, path)
        };
        added.with_context(|| files::shown(path))?;
    }
    Ok(saved)
}

impl SavedCases {
    fn add_cph(&mut self, text: &[u8]) -> Result<()> {
        let problem: CphProblem = serde_json::from_slice(text)?;
        if problem.interactive {
            bail!(Unsupported(
                "interactive problems from cph; use `judge try`".into()
            ));
        }
        if problem
            .custom_checker_path
            .is_some_and(|path| !path.is_empty())
        {
            bail!(Unsupported("cph's custom checkers".into()));
        }
        // cph writes 0 where it knows no limit.
        if let Some(milliseconds) = problem.time_limit.filter(|limit| *limit > 0.0) {
            self.time_limit = Some(parse(&format!("{milliseconds}ms"))?);
        }
        if let Some(mebibytes) = problem.memory_limit.filter(|limit| *limit > 0.0) {
            self.memory_limit = Some(parse(&mebibytes.to_string())?);
        }
        self.input_file = problem.input.and_then(|stream| stream.file_name);
        self.output_file = problem.output.and_then(|stream| stream.file_name);
        for test in problem.tests {
            self.add_case(test.input, test.output);
        }
        Ok(())
    }

    fn add_compete(&mut self, text: &[u8], path: &Path) -> Result<()> {
        let suite: CompeteSuite =
            serde_saphyr::from_slice(text).map_err(|error| anyhow!("{error}"))?;
        if suite.kind != "Batch" {
            bail!(Unsupported(format!("cargo-compete's type {}", suite.kind)));
        }
        // The usual folder, `testcases/a/`, is named after the program, so its cases are found anyway.
        for CompeteFolder { path: folder } in suite.extend {
            let folder =
                folder.map(|folder| files::normalized(&path.with_file_name("").join(folder)));
            if folder != Some(path.with_extension("")) {
                bail!(Unsupported(
                    "cargo-compete's `extend` with a folder of another name".into()
                ));
            }
        }
        if let Some(limit) = suite.timelimit {
            let parts = limit
                .split_whitespace()
                .map(|part| Ok(parse::<Seconds>(part)?.0));
            self.time_limit = Some(Seconds(parts.sum::<Result<_>>()?));
        }
        self.comparison = suite
            .matching
            .as_ref()
            .map(comparison_of_compete)
            .transpose()?;
        for case in suite.cases {
            let Some(answer) = case.out else {
                bail!("a case has no `out`; add its expected output, or remove it");
            };
            self.add_case(case.input, answer);
        }
        Ok(())
    }

    fn add_case(&mut self, input: String, answer: String) {
        let is_blank = input.trim().is_empty() && answer.trim().is_empty();
        let texts = (input, answer);
        if is_blank || self.texts.contains(&texts) {
            return;
        }
        let data = |text: &str| Data::Bytes(files::as_if_read(text.as_bytes(), DataKind::Text));
        let name = format!("saved-{}", self.cases.len() + 1);
        self.cases.push(CaseParts {
            expected_stdout: Some(data(&texts.1)),
            ..CaseParts::new(name, data(&texts.0))
        });
        self.texts.push(texts);
    }
}

fn comparison_of_compete(matching: &serde_json::Value) -> Result<Comparison> {
    let mut comparison = Comparison::default();
    match (matching.as_str(), matching.get("Float")) {
        (Some("Lines"), _) => {}
        (Some("Exact"), _) => comparison.layout = Layout::Exact,
        (Some("SplitWhitespace"), _) => comparison.layout = Layout::Tokens,
        (_, Some(errors)) => {
            comparison.layout = Layout::Tokens;
            comparison.tolerance = Some(Tolerance {
                absolute: errors["absolute_error"].as_f64().unwrap_or(0.0),
                relative: errors["relative_error"].as_f64().unwrap_or(0.0),
                exact_integers: false,
            });
        }
        _ => bail!(Unsupported(format!("cargo-compete's match {matching}"))),
    }
    Ok(comparison)
}

fn parse<T: std::str::FromStr<Err: std::fmt::Display>>(text: &str) -> Result<T> {
    text.parse()
        .map_err(|error| anyhow!("the limit {text}: {error}"))
}
