//! Reads `submissions.yaml`, which says what is expected of a package's submissions.
//!
//! The file is a map of *entries*. Each key is a pattern that matches submissions, and its value
//! has the rules for them. A map within that value has further rules for a part of the test data:
//!
//! ```yaml
//! rejected/slow*:
//!   required: [TLE]
//!   secret/small:
//!     permitted: [AC]
//! ```
//!
//! The meanings of the standard folders, such as `accepted`, are default entries of the same form.

use super::languages::language_name;
use super::rules::{TimeLimitUse, read_rule};
use super::version::Version;
use super::yaml::{self, Settings};
use crate::files;
use crate::model::{Case, Group, Rule, Scope};
use anyhow::{Context, Result, bail};
use globset::{GlobBuilder, GlobMatcher};
use serde_json::{Value, json};
use std::path::Path;

pub struct Entry {
    pub pattern: Pattern,
    pub rules: Vec<Rule>,
    pub language: Option<String>,
    pub entry_point: Option<String>,
}

/// A glob that matches submissions, cases or groups by their paths.
pub struct Pattern(GlobMatcher);

impl Pattern {
    fn new(text: &str) -> Result<Self> {
        let glob = GlobBuilder::new(text.trim_end_matches('/'))
            .literal_separator(true)
            .empty_alternates(true)
            .build()?;
        Ok(Self(glob.compile_matcher()))
    }

    fn matches(&self, name: &str) -> bool {
        self.0.is_match(name)
    }

    /// Whether it matches `name`, or any folder above it.
    pub fn covers(&self, name: &str) -> bool {
        Path::new(name)
            .ancestors()
            .any(|path| !path.as_os_str().is_empty() && self.0.is_match(path))
    }
}

pub fn read(
    submissions_dir: &Path,
    version: Version,
    cases: &[Case],
    tree: &Group,
) -> Result<Vec<Entry>> {
    let path = submissions_dir.join("submissions.yaml");
    let mut table = default_entries(version);
    if version == Version::Modern {
        merge_entries(&mut table, yaml::read_settings(&path, &[])?);
    }
    let mut entries = Vec::new();
    for (pattern, value) in &table {
        let entry = read_entry(pattern, value, cases, tree);
        let mut entry = entry.with_context(|| files::shown(&path))?;
        // The legacy format's own tools look only at the final verdict, and contests rely on that.
        for rule in &mut entry.rules {
            rule.final_verdict_suffices = version == Version::Legacy;
        }
        entries.push(entry);
    }
    Ok(entries)
}

fn default_entries(version: Version) -> Settings {
    let entries = match version {
        Version::Legacy => json!({
            "accepted": {"permitted": ["AC"]},
            "partially_accepted": {},
            "wrong_answer": {
                "permitted": ["AC", "WA"],
                "required": ["WA"],
                "use_for_time_limit": false,
            },
            "time_limit_exceeded": {"permitted": ["AC", "WA", "TLE"], "required": ["TLE"]},
            "run_time_error": {"required": ["RTE"]},
        }),
        Version::Modern => json!({
            "accepted": {"permitted": ["AC"]},
            "rejected": {"required": ["RTE", "TLE", "WA"]},
            "wrong_answer": {"permitted": ["AC", "WA"], "required": ["WA"]},
            "time_limit_exceeded": {"permitted": ["AC", "TLE"], "required": ["TLE"]},
            "run_time_error": {"permitted": ["AC", "RTE"], "required": ["RTE"]},
            "brute_force": {"permitted": ["AC", "RTE", "TLE"], "required": ["RTE", "TLE"]},
        }),
    };
    serde_json::from_value(entries).expect("the default entries are a map")
}

/// An entry for a standard folder changes only the keys that it sets. Any other entry is added.
fn merge_entries(table: &mut Settings, given: Settings) {
    for (pattern, value) in given {
        match (table.get_mut(&pattern), value) {
            (Some(Value::Object(defaults)), Value::Object(changes)) => defaults.extend(changes),
            (_, value) => {
                table.insert(pattern, value);
            }
        }
    }
}

fn read_entry(pattern: &str, value: &Value, cases: &[Case], tree: &Group) -> Result<Entry> {
    Ok(Entry {
        pattern: Pattern::new(pattern)?,
        rules: read_rules(value, cases, tree).with_context(|| pattern.to_owned())?,
        language: value["language"].as_str().map(language_name),
        entry_point: value["entrypoint"].as_str().map(String::from),
    })
}

/// The rule for the whole problem, and one for each part of the test data that the entry names.
fn read_rules(entry: &Value, cases: &[Case], tree: &Group) -> Result<Vec<Rule>> {
    let Value::Object(keys) = entry else {
        bail!("expected a map of settings")
    };
    let mut rules = vec![read_rule(keys, TimeLimitUse::of(keys))?];
    for (key, value) in keys {
        let Value::Object(part) = value else {
            continue;
        };
        // This is the format's only key whose value can be a map without being a pattern.
        if key == "authors" {
            continue;
        }
        let scope = scope_of(key, cases, tree)?;
        // A rule about nothing would always hold. A package need not have samples, however.
        let lacks_cases = scope.cases.is_empty() && key != "sample";
        let lacks_group_to_score = scope.groups.is_empty() && part.contains_key("score");
        if lacks_cases || lacks_group_to_score {
            bail!("\"{key}\" matches no test data; correct it");
        }
        rules.push(Rule {
            scope: Some(scope),
            ..read_rule(part, TimeLimitUse::of_part(part, keys))?
        });
    }
    Ok(rules)
}

fn scope_of(pattern_text: &str, cases: &[Case], tree: &Group) -> Result<Scope> {
    let pattern = Pattern::new(pattern_text)?;
    let mut scope = Scope {
        pattern: pattern_text.to_owned(),
        cases: Vec::new(),
        groups: Vec::new(),
    };
    for (index, case) in cases.iter().enumerate() {
        if pattern.covers(&case.name) {
            scope.cases.push(index);
        }
    }
    add_matching_groups(tree, &pattern, &mut scope.groups);
    Ok(scope)
}

fn add_matching_groups(parent: &Group, pattern: &Pattern, names: &mut Vec<String>) {
    for group in parent.subgroups() {
        add_matching_groups(group, pattern, names);
        if pattern.matches(&group.name) {
            names.push(group.name.clone());
        }
    }
}
