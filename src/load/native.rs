//! Loads a folder in `judge`'s own layout.

use super::discover::{ProblemFolder, is_program_named};
use super::settings::{ProblemSettings, SettingsFile};
use super::workspace::Workspace;
use super::{Purpose, cases, groups, is_case_name};
use crate::files;
use crate::model::*;
use anyhow::{Result, bail, ensure};
use std::collections::BTreeMap;
use std::ops::Bound;
use std::path::{Path, PathBuf};

/// Faults that need not stop the loading go to `errors`, so that all can be listed at once.
pub fn load(
    workspace: &Workspace,
    found: &ProblemFolder,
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
    let data_kind = if setting!(binary).unwrap_or(false) {
        DataKind::Binary
    } else {
        DataKind::Text
    };

    let mut comparisons = Comparisons {
        by_group: BTreeMap::new(),
        default: own.comparison(workspace.comparison, &file)?,
    };
    for (name, group) in &own.groups {
        let comparison = group.comparison(comparisons.default, &file)?;
        comparisons
            .by_group
            .insert(name.get_ref().clone(), comparison);
    }
    let mut pairing = cases::pair(dir, data_kind)?;
    errors.append(&mut pairing.errors);
    for case in &mut pairing.cases {
        case.expected.comparison = comparisons.for_group(&case.group);
        case.public = own
            .public
            .as_ref()
            .map_or(case.group == "sample", |public| {
                public.iter().any(|name| *name.get_ref() == case.group)
            });
    }
    let mut notes = Vec::new();
    if !pairing.unpaired.is_empty() {
        notes.push(LoadNote::UnpairedFiles(pairing.unpaired.clone()));
    }
    let generated = generated(&own, &file)?;
    if matches!(purpose, Purpose::JudgeReference | Purpose::JudgeOthers) {
        let unanswered = pairing
            .cases
            .iter()
            .filter(|case| case.expected.stdout.is_none() && judging.is_built_in())
            .filter_map(|case| case.input_path());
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
                if pairing.unpaired.is_empty() {
                    String::new()
                } else {
                    format!(
                        " (not part of any case: {})",
                        files::shown_list(&pairing.unpaired)
                    )
                }
            ));
        }
        errors.extend(groups::unknown(&pairing.cases, &own, &file));
        let missing = generated
            .iter()
            .filter(|entry| !pairing.cases.iter().any(|case| case.name == entry.name));
        errors.extend(missing.map(|entry| {
            format!(
                "{} lacks its generated case {}; run `judge gen`",
                files::shown(dir),
                entry.name
            )
        }));
    }

    let scoring = groups::tree(&pairing.cases, &own, &file)?;
    let references = folder.references();
    let submissions = folder.submissions(scoring.max.unwrap_or_default(), &mut notes)?;
    let (validator, generator) = (folder.helper("validator")?, folder.helper("generator")?);
    let solutions = references
        .candidates()
        .iter()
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
        format_name: None,
        limits: ProblemLimits {
            solution: Limits {
                time: setting!(time_limit).map_or(Limits::SOLUTION.time, |limit| limit.0),
                memory: setting!(memory_limit).map_or(Limits::SOLUTION.memory, |limit| limit.0),
                output: setting!(output_limit).map_or(Limits::SOLUTION.output, |limit| limit.0),
                allow_processes: setting!(allow_processes).unwrap_or(false),
                ..Limits::SOLUTION
            },
            helper: Limits {
                time: setting!(helper_time_limit).map_or(Limits::HELPER.time, |limit| limit.0),
                ..Limits::HELPER
            },
            compiler: Limits {
                time: setting!(compile_time_limit).map_or(Limits::COMPILER.time, |limit| limit.0),
                memory: setting!(compile_memory_limit)
                    .map_or(Limits::COMPILER.memory, |limit| limit.0),
                ..Limits::COMPILER
            },
        },
        time_rules: TimeRules::NATIVE,
        suite: Suite {
            cases: pairing.cases,
            scoring,
            is_pass_fail: false,
        },
        references,
        submissions,
        validation: Validation {
            validators: validator
                .into_iter()
                .map(|source| Validator {
                    source,
                    valid_exit_codes: &[0, 42],
                })
                .collect(),
            tests: Vec::new(),
        },
        policies: Policies {
            reference_must: ReferenceMust::EarnFullMarks,
            unavailable_language: UnavailableLanguage::IsError,
        },
        authoring: Some(Authoring {
            data_kind,
            comparisons,
            point_sharing: groups::with_points(&own)
                .map_or(PointSharing::AllCases, PointSharing::Groups),
            generator,
            generated,
            equivalents: own.equivalent,
        }),
        build_settings: BuildSettings {
            includes: Includes {
                by_language: folder.includes()?,
                default: None,
            },
            private_sources: private,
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

    fn programs_named(&self, stem: &str) -> Vec<Source> {
        let root = &self.workspace.root;
        let import_root = if self.dir.starts_with(root) {
            root
        } else {
            self.dir
        };
        self.children
            .iter()
            .filter(|path| is_program_named(path, stem, &self.workspace.languages))
            .map(|path| self.source(path, import_root))
            .collect()
    }

    fn references(&self) -> References {
        match &self.programs_named("solution")[..] {
            [source] => References::Found(vec![Submission {
                source: source.clone(),
                expectation: Expectation::accepted(),
            }]),
            [] => References::Missing(MissingReference::NoSolution {
                dir: files::shown(self.dir),
                extensions: self.workspace.languages.known_extensions(),
            }),
            [first, second, ..] => References::Missing(MissingReference::TwoSolutions {
                first: files::shown(&first.path),
                second: files::shown(&second.path),
            }),
        }
    }

    fn program(&self, stem: &str) -> Result<Option<Source>> {
        let mut found = self.programs_named(stem);
        if let [first, second, ..] = &found[..] {
            bail!(
                "{} and {} are both the {stem}; keep one",
                files::shown(&first.path),
                files::shown(&second.path)
            );
        }
        Ok(found.pop())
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
            may_use_scripts: true,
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
            max_passes: None,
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

    fn submissions(&self, max_score: f64, notes: &mut Vec<LoadNote>) -> Result<Vec<Submission>> {
        let languages = &self.workspace.languages;
        let mut submissions = Vec::new();
        for dir in files::children(&self.dir.join("submissions"))? {
            let label = files::file_name(&dir);
            if !dir.is_dir() {
                if languages.of_file(&dir).is_some() {
                    notes.push(LoadNote::SubmissionWithoutFolder(dir));
                }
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
            must_be_too_slow: true,
            ..Rule::failing_with(&[Verdict::Tle], &[])
        },
        "memory_limit_exceeded" => Rule::failing_with(&[Verdict::Mle], &[]),
        "run_time_error" => Rule::failing_with(&[Verdict::Re], &[]),
        _ => return Vec::new(),
    }]
}

fn generated(settings: &ProblemSettings, file: &SettingsFile) -> Result<Vec<GeneratedCase>> {
    let mut generated: Vec<GeneratedCase> = Vec::new();
    for entry in &settings.generate {
        let case = entry.case.get_ref();
        if !is_case_name(case) {
            return Err(file.error(
                entry.case.span(),
                "a case is named like \"large/max\", and lies within tests/",
            ));
        } else if generated.iter().any(|earlier| earlier.name == *case) {
            return Err(file.error(
                entry.case.span(),
                "this case is generated twice; rename one",
            ));
        }
        generated.push(GeneratedCase {
            name: case.clone(),
            args: entry.args.iter().map(|word| word.0.clone()).collect(),
        });
    }
    Ok(generated)
}
