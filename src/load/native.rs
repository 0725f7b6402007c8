//! Loads a folder in `judge`'s own layout.

use super::discover::{Found, is_program_named};
use super::settings::{ProblemSettings, SettingsFile};
use super::workspace::Workspace;
use super::{Purpose, cases, groups, is_case_name};
use crate::files;
use crate::model::*;
use anyhow::{Result, bail, ensure};
use std::collections::BTreeMap;
use std::ops::Bound;
use std::path::{Path, PathBuf};

const NAMED_STRAYS: usize = 10;

/// Faults that need not stop the loading go to `errors`, so that all can be listed at once.
pub fn load(
    workspace: &Workspace,
    found: &Found,
    purpose: Purpose,
    errors: &mut Vec<String>,
) -> Result<Problem> {
    let dir = &found.dir;
    let (own, file): (ProblemSettings, _) = SettingsFile::read(&dir.join("problem.toml"))?;
    let shared = &workspace.settings;
    macro_rules! setting {
        ($key:ident) => {
            own.$key.or(shared.$key)
        };
    }
    let folder = Folder {
        dir,
        children: files::children(dir)?,
        workspace,
    };
    let judging = folder.judging(own.protocol.unwrap_or_default())?;
    let binary = setting!(binary).unwrap_or(false);

    let mut comparisons =
        BTreeMap::from([(String::new(), own.comparison(workspace.comparison, &file)?)]);
    for (name, group) in &own.groups {
        comparisons.insert(
            name.get_ref().clone(),
            group.comparison(comparisons[""], &file)?,
        );
    }
    let mut pairing = cases::pair(dir, binary)?;
    errors.append(&mut pairing.errors);
    for case in &mut pairing.cases {
        case.comparison = *comparisons.get(&case.group).unwrap_or(&comparisons[""]);
        case.public = own
            .public
            .as_ref()
            .map_or(case.group == "sample", |public| {
                public.iter().any(|name| *name.get_ref() == case.group)
            });
    }
    let mut notes = Vec::from_iter(unpaired_note(&pairing.unpaired));
    let generated = generated(&own, &file)?;
    if matches!(purpose, Purpose::JudgeReference | Purpose::JudgeOthers) {
        let unanswered = pairing
            .cases
            .iter()
            .filter(|case| case.expected.is_none() && judging.is_built_in())
            .filter_map(|case| case.input.path());
        errors.extend(unanswered.map(|input| {
            format!(
                "{} has no expected file; add {}, or run `judge bless` to write it from the reference",
                files::shown(input),
                files::file_name(&cases::expected_path(dir, input))
            )
        }));
        if pairing.cases.is_empty() {
            let remedy = if generated.is_empty() {
                "add a pair such as tests/1.in and tests/1.out"
            } else {
                "run `judge gen`"
            };
            errors.push(format!(
                "{} has no cases; {remedy}{}",
                files::shown(dir),
                notes
                    .iter()
                    .map(|note| format!(" ({note})"))
                    .collect::<String>()
            ));
        }
        errors.extend(groups::unknown(&pairing.cases, &own, &file));
        let missing = generated
            .iter()
            .filter(|entry| !pairing.cases.iter().any(|case| case.name == entry.case));
        errors.extend(missing.map(|entry| {
            format!(
                "{} lacks its generated case {}; run `judge gen`",
                files::shown(dir),
                entry.case
            )
        }));
    }

    let scoring = groups::tree(&pairing.cases, &own, &file)?;
    let references = folder.program("solution").map_err(|why| why.to_string()).and_then(|source| {
        let source = source.ok_or_else(|| {
            format!(
                "{} has no reference solution; add solution.EXT there ({}), or pass --solution FILE",
                files::shown(dir),
                workspace.languages.known_extensions()
            )
        })?;
        Ok(vec![Submission { source, expectation: Expectation::accepted() }])
    });
    let submissions = folder.submissions(scoring.max.unwrap_or_default(), &mut notes)?;
    let (validator, generator) = (folder.helper("validator")?, folder.helper("generator")?);
    let solutions = references
        .iter()
        .flatten()
        .chain(&submissions)
        .map(|submission| &submission.source);
    let private = solutions
        .chain(judging.programs())
        .map(|source| source.path.clone())
        .collect();
    Ok(Problem {
        name: found.name.clone(),
        title: own.title.clone(),
        dir: dir.clone(),
        package_format: None,
        limits: Limits {
            time: setting!(time_limit).map_or(Limits::SOLUTION.time, |limit| limit.0),
            memory: setting!(memory_limit).map_or(Limits::SOLUTION.memory, |limit| limit.0),
            output: setting!(output_limit).map_or(Limits::SOLUTION.output, |limit| limit.0),
            allow_processes: setting!(allow_processes).unwrap_or(false),
            ..Limits::SOLUTION
        },
        helper_limits: Limits {
            time: setting!(helper_time_limit).map_or(Limits::HELPER.time, |limit| limit.0),
            ..Limits::HELPER
        },
        compiler_limits: Limits {
            time: setting!(compile_time_limit).map_or(Limits::COMPILER.time, |limit| limit.0),
            memory: setting!(compile_memory_limit).map_or(Limits::COMPILER.memory, |limit| limit.0),
            ..Limits::COMPILER
        },
        timing: Timing::NATIVE,
        binary,
        cases: pairing.cases,
        scoring,
        scored: true,
        scoring_groups: groups::with_points(&own),
        comparisons,
        references,
        submissions,
        validators: validator
            .into_iter()
            .map(|source| Validator {
                source,
                valid: &[0, 42],
            })
            .collect(),
        validator_tests: Vec::new(),
        generator,
        generated,
        equivalents: own.equivalent,
        build_settings: BuildSettings {
            includes: folder.includes()?,
            private,
            ..BuildSettings::default()
        },
        judging,
        notes,
    })
}

struct Folder<'a> {
    dir: &'a Path,
    children: Vec<PathBuf>,
    workspace: &'a Workspace,
}

impl Folder<'_> {
    fn source(&self, path: &Path, import_root: &Path) -> Source {
        Source {
            path: path.to_owned(),
            name: files::name_within(self.dir, path),
            import_root: Some(import_root.to_owned()),
            ..Source::default()
        }
    }

    fn program(&self, stem: &str) -> Result<Option<Source>> {
        let root = &self.workspace.root;
        let found: Vec<_> = self
            .children
            .iter()
            .filter(|path| is_program_named(path, stem, &self.workspace.languages))
            .collect();
        match found[..] {
            [] => Ok(None),
            [path] => Ok(Some(self.source(
                path,
                if self.dir.starts_with(root) {
                    root
                } else {
                    self.dir
                },
            ))),
            [a, b, ..] => bail!(
                "{} and {} are both the {stem}; keep one{}",
                files::shown(a),
                files::shown(b),
                if stem == "solution" {
                    ", and move the other to submissions/accepted/"
                } else {
                    ""
                }
            ),
        }
    }

    /// Passing over a checker would change verdicts, so one in an unknown language is an error.
    fn helper(&self, stem: &str) -> Result<Option<Source>> {
        const NOT_PROGRAMS: [&str; 11] = [
            "md", "txt", "h", "hpp", "o", "exe", "class", "pdb", "log", "in", "out",
        ];
        let found = self.program(stem)?;
        let looks_like_one = |path: &&PathBuf| {
            path.file_stem()
                .is_some_and(|own| own.eq_ignore_ascii_case(stem))
                && !path
                    .extension()
                    .is_some_and(|own| NOT_PROGRAMS.iter().any(|other| own == *other))
        };
        if let Some(path) = self
            .children
            .iter()
            .find(looks_like_one)
            .filter(|_| found.is_none())
        {
            bail!(
                "{} is in no known language ({}); add its language to judge.toml, or rename it",
                files::shown(path),
                self.workspace.languages.known_extensions()
            );
        }
        Ok(found.map(|source| Source {
            scripted: true,
            ..source
        }))
    }

    fn judging(&self, protocol: Protocol) -> Result<Judging> {
        let (checker, interactor) = (self.helper("checker")?, self.helper("interactor")?);
        let both = checker.is_some() && interactor.is_some();
        ensure!(
            !both || protocol == Protocol::Testlib,
            "{} has a checker and an interactor, but under the ICPC protocol the interactor decides alone; remove the checker",
            files::shown(self.dir)
        );
        Ok(Judging {
            protocol,
            checkers: checker.into_iter().collect(),
            interactor,
            passes: None,
        })
    }

    fn includes(&self) -> Result<BTreeMap<String, PathBuf>> {
        let mut includes = BTreeMap::new();
        for dir in files::children(&self.dir.join("include"))?
            .into_iter()
            .filter(|path| path.is_dir())
        {
            let (name, languages) = (files::file_name(&dir), &self.workspace.languages);
            let known: Vec<_> = languages
                .iter()
                .map(|language| language.name.as_str())
                .collect();
            ensure!(
                known.contains(&name.as_str()),
                "{} is not named for a language; use one of {}",
                files::shown(&dir),
                known.join(", ")
            );
            includes.insert(name, dir);
        }
        Ok(includes)
    }

    fn submissions(&self, max_score: f64, notes: &mut Vec<String>) -> Result<Vec<Submission>> {
        let languages = &self.workspace.languages;
        let mut submissions = Vec::new();
        for dir in files::children(&self.dir.join("submissions"))? {
            let label = files::file_name(&dir);
            if !dir.is_dir() {
                notes.extend(languages.of_file(&dir).map(|_| {
                    format!(
                        "{} is not checked; move it into a folder such as accepted/",
                        files::shown(&dir)
                    )
                }));
                continue;
            }
            let rules = rules_of(&label, max_score);
            for path in files::children(&dir)? {
                let is_aside = languages.of_file(&path).is_none()
                    && (languages.iter().any(|language| language.is_code(&path))
                        || path
                            .extension()
                            .is_none_or(|own| own == "md" || own == "txt"));
                if path.is_dir() || !is_aside {
                    submissions.push(Submission {
                        source: self.source(&path, &self.workspace.root),
                        expectation: Expectation {
                            label: label.clone(),
                            rules: rules.clone(),
                        },
                    });
                }
            }
        }
        submissions.sort_by_key(|submission| {
            SUBMISSION_FOLDERS
                .iter()
                .position(|name| *name == submission.expectation.label)
        });
        Ok(submissions)
    }
}

/// None for a folder that has no meaning, which `check` refuses.
fn rules_of(folder: &str, max_score: f64) -> Vec<Rule> {
    vec![match folder {
        "accepted" => return Expectation::accepted().rules,
        "partially_accepted" => Rule {
            score: Some((Bound::Excluded(0.0), Bound::Excluded(max_score))),
            ..Rule::default()
        },
        "wrong_answer" => Rule::failing_with(&[Verdict::Wa], &[Verdict::Pc]),
        "time_limit_exceeded" => Rule {
            bounds_time_above: true,
            ..Rule::failing_with(&[Verdict::Tle], &[])
        },
        "memory_limit_exceeded" => Rule::failing_with(&[Verdict::Mle], &[]),
        "run_time_error" => Rule::failing_with(&[Verdict::Re], &[]),
        _ => return Vec::new(),
    }]
}

fn generated(settings: &ProblemSettings, file: &SettingsFile) -> Result<Vec<Generated>> {
    let mut generated: Vec<Generated> = Vec::new();
    for entry in &settings.generate {
        let case = entry.case.get_ref();
        if !is_case_name(case) {
            return Err(file.error(
                entry.case.span(),
                "a case is named like \"large/max\", and lies within tests/",
            ));
        } else if generated.iter().any(|earlier| earlier.case == *case) {
            return Err(file.error(
                entry.case.span(),
                "this case is generated twice; rename one",
            ));
        }
        generated.push(Generated {
            case: case.clone(),
            args: entry.args.iter().map(|word| word.0.clone()).collect(),
        });
    }
    Ok(generated)
}

fn unpaired_note(paths: &[PathBuf]) -> Option<String> {
    let mut names: Vec<_> = paths
        .iter()
        .take(NAMED_STRAYS)
        .map(|path| files::shown(path))
        .collect();
    names.extend(
        (paths.len() > NAMED_STRAYS).then(|| format!("and {} more", paths.len() - NAMED_STRAYS)),
    );
    (!names.is_empty()).then(|| format!("not part of any case: {}", names.join(", ")))
}
