//! Reads `problem.yaml`, and refuses a package that needs a feature which `judge` lacks.
//!
//! Two keys say what kind of problem it is. `type` lists its *types*, such as `scoring`, and
//! `validation` lists its *validation modes*, such as `custom`. Being interactive is a mode in the
//! legacy version and a type in 2025-09, and drafts have it either way.

use super::languages::{language_name, without_library};
use super::limits::LimitsTable;
use super::version::Version;
use super::yaml::{self, text, words};
use crate::files;
use crate::load::errors::Unsupported;
use crate::model::{Constant, ProblemLimits, TimeRules};
use anyhow::{Result, bail};
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::Path;

const SUPPORTED_TYPES: [&str; 4] = ["pass-fail", "scoring", "interactive", "multi-pass"];
const SUPPORTED_MODES: [&str; 7] = [
    "default",
    "custom",
    "score",
    "scoring",
    "interactive",
    "multi-pass",
    "multipass",
];

/// `problem.yaml` as it is written.
#[derive(Default, Deserialize)]
#[serde(default)]
struct ProblemFile {
    problem_format_version: Option<String>,
    #[serde(rename = "type")]
    types: Value,
    name: Value,
    limits: Option<LimitsTable>,
    validation: Value,
    #[serde(alias = "scoring")]
    grading: Value,
    languages: Value,
    allow_file_writing: Option<bool>,
    constants: Option<BTreeMap<String, Value>>,
}

/// What `problem.yaml` means, with its defaults filled in.
pub struct Metadata {
    pub version: Version,
    pub version_name: String,
    pub title: Option<String>,
    /// False for a pass-fail problem.
    pub is_scored: bool,
    pub lower_score_is_better: bool,
    pub is_interactive: bool,
    /// `None` unless the problem is multi-pass.
    pub max_passes: Option<u32>,
    /// The mode `custom`, without which a legacy package's output validators are not used.
    pub has_custom_validation: bool,
    /// True if an output validator is allowed to award points.
    pub validator_may_score: bool,
    /// The arguments that the output validator gets on every case.
    pub validator_flags: Vec<String>,
    pub limits: ProblemLimits,
    pub time_rules: TimeRules,
    /// The only languages that solutions may use. `None` allows all.
    pub languages: Option<Vec<String>>,
    pub max_source_bytes: Option<u64>,
    pub constants: Vec<Constant>,
}

impl Metadata {
    pub fn read(package_dir: &Path, package_file: &Path) -> Result<Self> {
        let file: ProblemFile = yaml::read(package_file)?;
        let as_written = Value::Object(yaml::read_settings(package_file, &[])?);
        let version_name = file.problem_format_version.unwrap_or("legacy".into());
        let version = Version::named(&version_name)?;
        let types = words(&file.types);
        let modes = validation_modes(&file.validation);
        refuse_unsupported(package_dir, &types, &modes)?;

        let has_type = |name: &str| types.iter().any(|word| word == name);
        let has_mode = |name: &str| modes.iter().any(|word| word == name);
        let is_multi_pass =
            has_type("multi-pass") || has_mode("multi-pass") || has_mode("multipass");
        let has_score_mode = has_mode("score") || has_mode("scoring");

        let limits_table = file.limits.unwrap_or_default();
        let mut limits = limits_table.problem_limits(version);
        if let Some(allowed) = file.allow_file_writing {
            limits.solution.allow_writing = allowed;
        }
        let mut constants = Vec::new();
        for name in file.constants.unwrap_or_default().keys() {
            constants.extend(constants_of(name, &as_written["constants"][name]));
        }
        Ok(Self {
            version,
            version_name,
            title: title(&file.name),
            is_scored: has_type("scoring"),
            lower_score_is_better: file.grading["objective"] == "min",
            is_interactive: has_type("interactive") || has_mode("interactive"),
            max_passes: is_multi_pass.then(|| limits_table.max_passes()),
            has_custom_validation: has_mode("custom"),
            validator_may_score: has_score_mode || version == Version::Modern,
            validator_flags: words(&as_written["validator_flags"]),
            limits,
            time_rules: limits_table.time_rules(version),
            languages: allowed_languages(&file.languages),
            max_source_bytes: limits_table.max_source_bytes(),
            constants,
        })
    }
}

/// The modes are given as words or, in some drafts, as a map such as `{interactive: true}`.
fn validation_modes(validation: &Value) -> Vec<String> {
    let Value::Object(switches) = validation else {
        return words(validation);
    };
    let mut modes = Vec::new();
    for (mode, switch) in switches {
        if switch.as_bool() == Some(true) {
            modes.push(mode.clone());
        }
    }
    modes
}

fn refuse_unsupported(package_dir: &Path, types: &[String], modes: &[String]) -> Result<()> {
    for mode in modes {
        if !SUPPORTED_MODES.contains(&mode.as_str()) {
            bail!(Unsupported(format!("the validation mode \"{mode}\"")));
        }
    }
    for name in types {
        if !SUPPORTED_TYPES.contains(&name.as_str()) {
            bail!(Unsupported(format!("problems of the type \"{name}\"")));
        }
    }
    if !files::children(&package_dir.join("static_validator"))?.is_empty() {
        bail!(Unsupported("static validators (static_validator/)".into()));
    }
    Ok(())
}

/// The name is a string, or a map that has one for each natural language.
fn title(name: &Value) -> Option<String> {
    name.as_str().or(name["en"].as_str()).map(String::from)
}

fn allowed_languages(languages: &Value) -> Option<Vec<String>> {
    let codes = words(languages);
    if codes.is_empty() || codes == ["all"] {
        return None;
    }
    let mut names = Vec::new();
    for code in &codes {
        names.push(language_name(code));
        if let Some(plain) = without_library(code) {
            names.push(plain.to_owned());
        }
    }
    Some(names)
}

/// A definition is a plain value, or a map with a `value` and variants of it. `{{name}}` and
/// `{{name.value}}` stand for the value, and `{{name.variant}}` for a variant.
fn constants_of(name: &str, definition: &Value) -> Vec<Constant> {
    let constant = |full_name: &str, value: &Value| Constant {
        placeholder: ["{{", full_name, "}}"].concat(),
        value: text(value),
    };
    let value = definition.get("value").unwrap_or(definition);
    let mut constants = vec![
        constant(name, value),
        constant(&format!("{name}.value"), value),
    ];
    if let Value::Object(variants) = definition {
        for (variant, value) in variants {
            constants.push(constant(&format!("{name}.{variant}"), value));
        }
    }
    constants
}
