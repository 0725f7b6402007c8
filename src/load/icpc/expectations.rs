//! A package's submissions, and what its version of the format expects of each.

use super::Package;
use super::data::Settings;
use super::programs::language_name;
use super::scoring::Grading;
use super::yaml::{self, text, words};
use crate::files;
use crate::model::{Case, Expectation, Group, LoadNote, Rule, Scope, Submission, Verdict};
use anyhow::{Context, Result, bail};
use globset::{GlobBuilder, GlobMatcher};
use serde_json::{Value, json};
use std::ops::Bound;
use std::path::Path;

const FOLDER_ORDER: [&str; 5] = [
    "accepted",
    "partially_accepted",
    "wrong_answer",
    "time_limit_exceeded",
    "run_time_error",
];
const SCORE_SLACK: f64 = 1e-6;

/// Each version's own folders, said as `submissions.yaml` would say it.
fn defaults(legacy: bool) -> Settings {
    let table = if legacy {
        json!({
            "accepted": {"permitted": ["AC"]},
            "partially_accepted": {},
            "wrong_answer": {"permitted": ["AC", "WA"], "required": ["WA"], "use_for_time_limit": false},
            "time_limit_exceeded": {"permitted": ["AC", "WA", "TLE"], "required": ["TLE"]},
            "run_time_error": {"required": ["RTE"]},
        })
    } else {
        json!({
            "accepted": {"permitted": ["AC"]},
            "rejected": {"required": ["RTE", "TLE", "WA"]},
            "wrong_answer": {"permitted": ["AC", "WA"], "required": ["WA"]},
            "time_limit_exceeded": {"permitted": ["AC", "TLE"], "required": ["TLE"]},
            "run_time_error": {"permitted": ["AC", "RTE"], "required": ["RTE"]},
            "brute_force": {"permitted": ["AC", "RTE", "TLE"], "required": ["RTE", "TLE"]},
        })
    };
    table.as_object().cloned().unwrap_or_default()
}

impl Package<'_> {
    pub fn submissions(
        &mut self,
        cases: &[Case],
        tree: &Group,
        grading: Grading,
    ) -> Result<Vec<Submission>> {
        let (dir, legacy) = (self.dir.join("submissions"), self.metadata.legacy);
        let file = dir.join("submissions.yaml");
        let mut table = defaults(legacy);
        for (pattern, entry) in if legacy {
            Settings::new()
        } else {
            yaml::read(&file, &[])?
        } {
            // A folder's own name changes its defaults; any other pattern adds to them.
            match (table.get_mut(&pattern), entry) {
                (Some(Value::Object(default)), Value::Object(changes)) => default.extend(changes),
                (_, Value::Null) => {}
                (_, entry) => drop(table.insert(pattern, entry)),
            }
        }
        let read = |(pattern, entry): (&String, &Value)| {
            Ok((
                glob(pattern)?,
                entry.clone(),
                rules(entry, cases, tree).with_context(|| pattern.clone())?,
            ))
        };
        let entries = table
            .iter()
            .map(read)
            .collect::<Result<Vec<_>>>()
            .with_context(|| files::shown(&file))?;

        let mut submissions = Vec::new();
        for folder in self
            .children(&dir)?
            .into_iter()
            .filter(|path| path.is_dir())
        {
            let label = files::file_name(&folder);
            if legacy && !table.contains_key(&label) {
                self.notes.push(LoadNote::UnknownSubmissionFolder(label));
                continue;
            }
            for path in self.programs(&folder)? {
                let mut source = self.source(&path);
                let partial = label == "partially_accepted" && grading == Grading::Legacy;
                let mut rules = vec![if partial {
                    partial_rule(tree, self.metadata.minimize)
                } else {
                    Rule::default()
                }];
                for (_, entry, own) in entries
                    .iter()
                    .filter(|(glob, ..)| matches(glob, &files::name_within(&dir, &path)))
                {
                    rules.extend(own.iter().cloned());
                    source.language = entry["language"]
                        .as_str()
                        .map(language_name)
                        .or(source.language);
                    source.entry = entry["entrypoint"]
                        .as_str()
                        .map(String::from)
                        .or(source.entry);
                }
                submissions.push(Submission {
                    source,
                    expectation: Expectation {
                        label: label.clone(),
                        rules,
                    },
                });
            }
        }
        submissions.sort_by_key(|submission| {
            FOLDER_ORDER
                .iter()
                .position(|name| *name == submission.expectation.label)
                .unwrap_or(usize::MAX)
        });
        Ok(submissions)
    }
}

/// Accepted, but short of the best end of the range.
fn partial_rule(tree: &Group, minimize: bool) -> Rule {
    let best = if minimize {
        tree.range.map(|range| range.low + SCORE_SLACK)
    } else {
        tree.max.map(|max| max - SCORE_SLACK)
    };
    let short = best.map_or(Bound::Unbounded, Bound::Excluded);
    Rule {
        accepted_overall: true,
        score: Some(if minimize {
            (short, Bound::Unbounded)
        } else {
            (Bound::Unbounded, short)
        }),
        ..Rule::default()
    }
}

fn glob(pattern: &str) -> Result<GlobMatcher> {
    Ok(GlobBuilder::new(pattern.trim_end_matches('/'))
        .literal_separator(true)
        .empty_alternates(true)
        .build()?
        .compile_matcher())
}

/// A name matches if it does itself, or any folder above it.
fn matches(glob: &GlobMatcher, name: &str) -> bool {
    Path::new(name)
        .ancestors()
        .any(|part| !part.as_os_str().is_empty() && glob.is_match(part))
}

fn group_names(group: &Group) -> Vec<String> {
    group
        .subgroups()
        .flat_map(|inner| group_names(inner).into_iter().chain([inner.name.clone()]))
        .collect()
}

/// The rule of an entry, and one for each part of the test data that it names.
fn rules(entry: &Value, cases: &[Case], tree: &Group) -> Result<Vec<Rule>> {
    let Some(keys) = entry.as_object() else {
        bail!("expected a map of settings")
    };
    let mut rules = vec![rule(entry, None)?];
    for (pattern, inner) in keys
        .iter()
        .filter(|(key, value)| value.is_object() && *key != "authors")
    {
        let glob = glob(pattern)?;
        let scope = Scope {
            pattern: pattern.clone(),
            cases: (0..cases.len())
                .filter(|&case| matches(&glob, &cases[case].name))
                .collect(),
            groups: group_names(tree)
                .into_iter()
                .filter(|name| glob.is_match(name))
                .collect(),
        };
        // A rule about nothing would always hold.
        if (scope.cases.is_empty() && pattern != "sample")
            || (scope.groups.is_empty() && inner.get("score").is_some())
        {
            bail!("\"{pattern}\" matches no test data; correct it");
        }
        rules.push(Rule {
            scope: Some(scope),
            ..rule(inner, entry.get("use_for_time_limit"))?
        });
    }
    Ok(rules)
}

fn rule(entry: &Value, inherited_use: Option<&Value>) -> Result<Rule> {
    let (mut permitted, mut required) = (
        entry.get("permitted").map(words),
        entry.get("required").map(words),
    );
    let usage = entry
        .get("use_for_time_limit")
        .or(inherited_use.filter(|usage| **usage == false))
        .map(text);
    match usage.as_deref() {
        Some("lower") => permitted
            .get_or_insert(["AC", "WA", "RTE"].map(String::from).into())
            .retain(|verdict| verdict != "TLE"),
        Some("upper") => required = Some(vec!["TLE".into()]),
        _ => {}
    }
    let counts = usage.as_deref() != Some("false");
    let score = |value: &Value| {
        let ends = words(value)
            .iter()
            .map(|word| word.parse::<f64>())
            .collect::<Result<Vec<_>, _>>();
        let (&[low @ high] | &[low, high]) = &ends.unwrap_or_default()[..] else {
            bail!("score must be a number, or a list of two")
        };
        Ok((
            Bound::Included(low - SCORE_SLACK),
            Bound::Included(high + SCORE_SLACK),
        ))
    };
    Ok(Rule {
        must_be_fast: counts
            && permitted
                .as_ref()
                .is_some_and(|permitted| !permitted.iter().any(|verdict| verdict == "TLE")),
        must_be_too_slow: counts
            && required
                .as_ref()
                .is_some_and(|required| *required == ["TLE"]),
        permitted: permitted.as_deref().map(verdicts).transpose()?,
        required: required.as_deref().map(verdicts).transpose()?,
        score: entry.get("score").map(score).transpose()?,
        message: entry
            .get("message")
            .map(text)
            .filter(|message| !message.is_empty()),
        ..Rule::default()
    })
}

/// The format has four verdicts, and does not say which of them too much output is.
fn verdicts(codes: &[String]) -> Result<Vec<Verdict>> {
    let mut verdicts = Vec::new();
    for code in codes {
        verdicts.extend_from_slice(match code.as_str() {
            "AC" => &[Verdict::Ac, Verdict::Pc],
            "WA" => &[Verdict::Wa, Verdict::Ole],
            "TLE" => &[Verdict::Tle],
            "RTE" => &[Verdict::Re, Verdict::Mle, Verdict::Ole],
            _ => bail!("\"{code}\" is not a verdict; use AC, WA, TLE or RTE"),
        });
    }
    Ok(verdicts)
}
