//! `problem.yaml`.

use super::programs::language_name;
use super::yaml::{self, text, words};
use crate::files;
use crate::load::Unsupported;
use crate::model::{Constant, Limits, MIB, TimeRules};
use anyhow::{Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

#[derive(Default, Deserialize)]
#[serde(default)]
struct ProblemFile {
    problem_format_version: Option<String>,
    #[serde(rename = "type")]
    kind: Value,
    name: Value,
    limits: Option<LimitsTable>,
    validation: Value,
    validator_flags: Value,
    #[serde(alias = "scoring")]
    grading: Value,
    languages: Value,
    allow_file_writing: Option<bool>,
    constants: Option<BTreeMap<String, Value>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct LimitsTable {
    time_limit: Option<Positive>,
    time_resolution: Option<Positive>,
    time_multiplier: Option<Positive>,
    time_safety_margin: Option<Positive>,
    time_multipliers: Option<Multipliers>,
    memory: Option<Positive>,
    output: Option<Positive>,
    code: Option<Positive>,
    compilation_time: Option<Positive>,
    compilation_memory: Option<Positive>,
    validation_time: Option<Positive>,
    validation_memory: Option<Positive>,
    validation_output: Option<Positive>,
    validation_passes: Option<Positive>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Multipliers {
    ac_to_time_limit: Option<Positive>,
    time_limit_to_tle: Option<Positive>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Positive(f64);

impl TryFrom<f64> for Positive {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        if (0.001..=1e6).contains(&number) {
            Ok(Self(number))
        } else {
            Err("a limit must be between 0.001 and 1000000")
        }
    }
}

pub struct Metadata {
    pub version: String,
    pub legacy: bool,
    pub title: Option<String>,
    pub scored: bool,
    pub minimize: bool,
    pub interactive: bool,
    pub passes: Option<u32>,
    /// Legacy's `validation: custom`.
    pub custom_validation: bool,
    pub validator_scores: bool,
    pub validator_flags: Vec<String>,
    pub limits: Limits,
    pub helper_limits: Limits,
    pub compiler_limits: Limits,
    pub timing: TimeRules,
    pub languages: Option<Vec<String>>,
    pub max_source_bytes: Option<u64>,
    pub constants: Vec<Constant>,
    kinds: Vec<String>,
}

impl Metadata {
    pub fn read(path: &Path) -> Result<Self> {
        let file: ProblemFile = yaml::read(path, &[])?;
        let version = file.problem_format_version.unwrap_or("legacy".into());
        let legacy = match version.as_str() {
            "legacy" | "legacy-icpc" => true,
            "2023-07-draft" | "2023-07" | "2025-09-draft" | "2025-09" => false,
            _ => bail!(Unsupported(format!(
                "version \"{version}\" of the package format"
            ))),
        };
        // Drafts said in `validation`, as words or as a map of flags, what is now in `type`.
        let validation = match &file.validation {
            Value::Object(flags) => flags
                .iter()
                .filter(|(_, set)| **set == true)
                .map(|(flag, _)| flag.clone())
                .collect(),
            other => words(other),
        };
        let kinds = words(&file.kind);
        let says = |options: &[&str]| {
            kinds
                .iter()
                .chain(&validation)
                .any(|word| options.contains(&word.as_str()))
        };
        let known = [
            "default",
            "custom",
            "score",
            "scoring",
            "interactive",
            "multi-pass",
            "multipass",
        ];
        if let Some(word) = validation
            .iter()
            .find(|word| !known.contains(&word.as_str()))
        {
            bail!(Unsupported(format!("the validation mode \"{word}\"")));
        }

        let table = file.limits.unwrap_or_default();
        let multipliers = table.time_multipliers.unwrap_or_default();
        let number = |given: Option<Positive>, default: f64| given.map_or(default, |given| given.0);
        let seconds = |given, default| Duration::from_secs_f64(number(given, default));
        let mib = |given, default| (number(given, default) * MIB as f64) as u64;
        let languages = words(&file.languages);
        Ok(Self {
            title: file
                .name
                .as_str()
                .or(file.name["en"].as_str())
                .map(String::from),
            scored: kinds.iter().any(|kind| kind == "scoring"),
            minimize: file.grading["objective"] == "min",
            interactive: says(&["interactive"]),
            passes: says(&["multi-pass", "multipass"])
                .then(|| number(table.validation_passes, 2.0).max(1.0) as u32),
            custom_validation: says(&["custom"]),
            validator_scores: validation.iter().any(|word| word.starts_with("scor")) || !legacy,
            validator_flags: words(&file.validator_flags),
            limits: Limits {
                time: seconds(table.time_limit, 1.0),
                memory: mib(table.memory, 2048.0),
                output: mib(table.output, 64.0),
                stderr_is_output: !legacy,
                allow_processes: false,
                allow_writing: file.allow_file_writing.unwrap_or(legacy),
            },
            helper_limits: Limits {
                time: seconds(table.validation_time, 60.0),
                memory: mib(table.validation_memory, 2048.0),
                output: mib(table.validation_output, 0.0).max(Limits::HELPER.output),
                ..Limits::HELPER
            },
            compiler_limits: Limits {
                time: seconds(table.compilation_time, 60.0),
                memory: mib(table.compilation_memory, 2048.0),
                ..Limits::COMPILER
            },
            timing: TimeRules {
                derived: table.time_limit.is_none(),
                accepted_margin: number(
                    multipliers.ac_to_time_limit.or(table.time_multiplier),
                    if legacy { 5.0 } else { 2.0 },
                ),
                too_slow_margin: number(
                    multipliers.time_limit_to_tle.or(table.time_safety_margin),
                    if legacy { 2.0 } else { 1.5 },
                ),
                resolution: number(table.time_resolution, 1.0),
                strict: !legacy,
            },
            languages: (!languages.is_empty() && languages != ["all"])
                .then(|| languages.iter().map(|code| language_name(code)).collect()),
            max_source_bytes: table.code.map(|kib| (kib.0 * 1024.0) as u64),
            constants: file
                .constants
                .iter()
                .flatten()
                .flat_map(|(name, value)| sequences(name, value))
                .collect(),
            version,
            legacy,
            kinds,
        })
    }

    pub fn refuse_unsupported(&self, dir: &Path) -> Result<()> {
        if let Some(kind) = self.kinds.iter().find(|kind| {
            !["pass-fail", "scoring", "interactive", "multi-pass"].contains(&kind.as_str())
        }) {
            bail!(Unsupported(format!("problems of the type \"{kind}\"")));
        }
        let has_static_validator = !files::children(&dir.join("static_validator"))?.is_empty();
        ensure!(
            !has_static_validator,
            Unsupported("static validators (static_validator/)".into())
        );
        Ok(())
    }
}

/// Each `{{name}}` or `{{name.variant}}` of a constant, with its text.
fn sequences(name: &str, constant: &Value) -> Vec<Constant> {
    let value = constant.get("value").unwrap_or(constant);
    let variants = constant
        .as_object()
        .into_iter()
        .flatten()
        .map(|(variant, value)| (format!("{name}.{variant}"), value));
    let all = [(name.to_owned(), value), (format!("{name}.value"), value)]
        .into_iter()
        .chain(variants);
    all.map(|(sequence, value)| Constant {
        placeholder: format!("{{{{{sequence}}}}}"),
        value: text(value),
    })
    .collect()
}
