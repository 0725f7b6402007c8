//! A package's `data/` folder: its cases, and the settings of each folder of them.

use super::Package;
use super::yaml::{self, text, words};
use crate::compare::parse_float;
use crate::files;
use crate::load::Unsupported;
use crate::load::cases::lacks_input;
use crate::model::{
    Case, CaseExpected, CaseInput, Comparison, DataKind, ExpectedResult, Layout, LetterCase,
    LoadNote, Source, Tolerance, ValidatorArgs, ValidatorTest,
};
use anyhow::{Context, Result, bail, ensure};
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::path::Path;

pub type Settings = Map<String, Value>;

pub struct TestData {
    pub cases: Vec<Case>,
    pub root: Folder,
    pub validator_tests: Vec<ValidatorTest>,
}

pub struct Folder {
    /// From `data/`.
    pub name: String,
    /// `None` when it has no settings file.
    pub own: Option<Settings>,
    /// Its own settings, over those of the folders above it.
    pub inherited: Settings,
    /// In lexicographic order.
    pub items: Vec<Item>,
}

pub enum Item {
    Case(usize),
    Folder(Folder),
}

impl Folder {
    pub fn folders(&self) -> impl Iterator<Item = &Self> {
        self.items.iter().filter_map(|item| {
            if let Item::Folder(folder) = item {
                Some(folder)
            } else {
                None
            }
        })
    }

    pub fn all_cases(&self) -> Vec<usize> {
        let within = |item: &Item| match item {
            Item::Case(case) => vec![*case],
            Item::Folder(folder) => folder.all_cases(),
        };
        self.items.iter().flat_map(within).collect()
    }

    /// Whether its own settings, or those of any folder below, have one of these keys.
    pub fn sets_any(&self, keys: &[&str]) -> bool {
        self.own
            .iter()
            .any(|own| keys.iter().any(|key| own.contains_key(*key)))
            || self.folders().any(|folder| folder.sets_any(keys))
    }
}

struct Reader<'a, 'p> {
    package: &'a mut Package<'p>,
    checkers: &'a [Source],
    errors: &'a mut Vec<String>,
    cases: Vec<Case>,
    needs_answers: bool,
}

impl Package<'_> {
    pub fn data(&mut self, checkers: &[Source], errors: &mut Vec<String>) -> Result<TestData> {
        let dir = self.dir.join("data");
        let needs_answers = !self.metadata.interactive;
        let mut reader = Reader {
            package: self,
            checkers,
            errors,
            cases: Vec::new(),
            needs_answers,
        };
        let mut root = reader.settings(&dir, &Settings::new())?;
        for part in ["sample", "secret"] {
            let folder = reader.folder(&dir.join(part), &root.inherited)?;
            root.items
                .extend((!folder.items.is_empty()).then_some(Item::Folder(folder)));
        }
        ensure!(
            !root.sets_any(&["static_validation_score"]),
            Unsupported("static validators (static_validation_score)".into())
        );
        ensure!(
            root.folders().any(|folder| folder.name == "secret"),
            "{} has no cases; add a pair such as 1.in and 1.ans",
            files::shown(&dir.join("secret"))
        );
        let cases = std::mem::take(&mut reader.cases);

        let mut validator_tests = Vec::new();
        for kind in [
            "invalid_input",
            "invalid_inputs",
            "invalid_output",
            "invalid_outputs",
            "valid_output",
            "valid_outputs",
        ] {
            reader.needs_answers = kind.contains("output");
            reader.folder(&dir.join(kind), &root.inherited)?;
            for case in std::mem::take(&mut reader.cases) {
                let output = dir.join(format!("{}.out", case.name));
                let claim = match kind.trim_end_matches('s') {
                    "invalid_input" => ExpectedResult::InvalidInput,
                    "invalid_output" => ExpectedResult::InvalidOutput(output),
                    _ => ExpectedResult::ValidOutput(output),
                };
                validator_tests.push(ValidatorTest {
                    case,
                    expected: claim,
                });
            }
        }
        let is_known =
            |name: String| name == "sample" || name == "secret" || name.contains("valid_");
        let unknown = self
            .children(&dir)?
            .into_iter()
            .filter(|path| path.is_dir() && !is_known(files::file_name(path)));
        self.notes.extend(unknown.map(LoadNote::UnknownDataFolder));
        Ok(TestData {
            cases,
            root,
            validator_tests,
        })
    }
}

impl Reader<'_, '_> {
    fn read(&self, path: &Path) -> Result<Settings> {
        let mut settings: Settings = yaml::read(path, &self.package.metadata.constants)?;
        settings.retain(|_, value| !value.is_null());
        Ok(settings)
    }

    fn settings(&mut self, dir: &Path, above: &Settings) -> Result<Folder> {
        let [modern, legacy] = ["test_group.yaml", "testdata.yaml"]
            .map(|name| Some(dir.join(name)).filter(|path| path.exists()));
        if let Some(path) = modern.as_ref().filter(|_| self.package.metadata.legacy) {
            bail!(
                "{} belongs to the 2025-09 format, but the package is legacy; set problem_format_version in problem.yaml",
                files::shown(path)
            );
        }
        let own = modern.or(legacy).map(|path| self.read(&path)).transpose()?;
        let mut inherited = above.clone();
        inherited.extend(own.clone().unwrap_or_default());
        Ok(Folder {
            name: files::name_within(&self.package.dir.join("data"), dir),
            own,
            inherited,
            items: Vec::new(),
        })
    }

    fn folder(&mut self, dir: &Path, above: &Settings) -> Result<Folder> {
        let mut folder = self.settings(dir, above)?;
        if folder.name.matches('/').count() >= files::MAX_DEPTH {
            bail!(
                "{}, or a symbolic link makes a loop there",
                files::too_deep(dir)
            );
        }
        let has =
            |path: &Path, extension: &str| path.extension().is_some_and(|own| own == extension);
        let mut paths = self.package.children(dir)?;
        // A case sorts by its name without `.in`, and a folder as if its cases stood in its place.
        let legacy = self.package.metadata.legacy;
        paths.sort_by_cached_key(|path| match path.is_dir() {
            true => files::file_name(path) + if legacy { "" } else { "/" },
            false => files::file_name(&path.with_extension("")),
        });
        for path in paths {
            if path.is_dir() && !has(&path, "files") {
                let inner = self.folder(&path, &folder.inherited)?;
                folder
                    .items
                    .extend((!inner.items.is_empty()).then_some(Item::Folder(inner)));
            } else if has(&path, "in") {
                folder.items.push(Item::Case(self.cases.len()));
                let case = self
                    .case(&path, &folder)
                    .with_context(|| files::shown(&path))?;
                self.cases.push(case);
            } else if has(&path, "ans") && path.with_extension("in").symlink_metadata().is_err() {
                self.errors.push(lacks_input(&path));
            } else if [".in", ".in.gz", ".in.txt"]
                .iter()
                .any(|end| files::file_name(&path).to_lowercase().ends_with(end))
            {
                self.package.notes.push(LoadNote::MisnamedInput(path));
            }
        }
        Ok(folder)
    }

    fn case(&mut self, input: &Path, folder: &Folder) -> Result<Case> {
        let beside = |extension: &str| {
            Some(input.with_extension(extension)).filter(|path| path.symlink_metadata().is_ok())
        };
        let answer = beside("ans");
        if answer.is_none() && self.needs_answers {
            self.errors.push(format!(
                "{} has no answer file; add {}",
                files::shown(input),
                files::file_name(&input.with_extension("ans"))
            ));
        }
        let unreadable = [Some(input), answer.as_deref()]
            .into_iter()
            .flatten()
            .filter_map(|path| files::open(path, files::MAX_DATA_BYTES).err());
        self.errors
            .extend(unreadable.map(|error| format!("{error:#}")));

        let mut settings = folder.inherited.clone();
        if let Some(own) = beside("yaml")
            .filter(|path| !self.package.metadata.legacy && !path.ends_with("testdata.yaml"))
        {
            settings.extend(self.read(&own)?);
        }
        let (mut expected, validator_args) = self.checker_and_validator_args(&settings)?;
        expected.stdout = answer.map(|path| DataKind::Binary.file(path));
        if self.checkers.is_empty() {
            expected.comparison =
                default_validator(&expected.checker_args, self.package.metadata.legacy)?;
        }
        let name = files::name_within(&self.package.dir.join("data"), &input.with_extension(""));
        Ok(Case {
            group: folder.name.clone(),
            public: settings
                .get("full_feedback")
                .and_then(Value::as_bool)
                .unwrap_or(name.starts_with("sample/")),
            name,
            input: CaseInput {
                stdin: DataKind::Binary.file(input),
                args: settings.get("args").map(words).unwrap_or_default(),
                files: beside("files"),
            },
            expected,
            validator_args,
            same_as: None,
        })
    }

    fn checker_and_validator_args(
        &self,
        settings: &Settings,
    ) -> Result<(CaseExpected, ValidatorArgs)> {
        let either = |keys: [&str; 2]| {
            keys.iter()
                .find_map(|key| settings.get(*key))
                .unwrap_or(&Value::Null)
        };
        let is_checker = |name: &str| self.checkers.iter().any(|checker| checker.stem() == name);
        let (checker_name, own_flags) =
            match either(["output_validator_args", "output_validator_flags"]) {
                Value::Object(map) => (
                    map.get("name").map(text),
                    map.get("flags").map(words).unwrap_or_default(),
                ),
                // The legacy text says that a string is a validator's name; packages use it for flags.
                Value::String(name) if is_checker(name) => (Some(name.clone()), Vec::new()),
                flags => (None, words(flags)),
            };
        if let Some(name) = checker_name
            .as_ref()
            .filter(|name| !self.checkers.is_empty() && !is_checker(name))
        {
            bail!(
                "its settings name the output validator \"{name}\", which the package does not have"
            );
        }
        let validator_args = match either(["input_validator_args", "input_validator_flags"]) {
            Value::Object(map) if map.contains_key("name") && map.contains_key("flags") => {
                ValidatorArgs::ByName(BTreeMap::from([(text(&map["name"]), words(&map["flags"]))]))
            }
            Value::Object(map) => ValidatorArgs::ByName(
                map.iter()
                    .map(|(name, args)| (name.clone(), words(args)))
                    .collect(),
            ),
            args => ValidatorArgs::ForAll(words(args)),
        };
        Ok((
            CaseExpected {
                checker_args: [self.package.metadata.validator_flags.clone(), own_flags].concat(),
                checker_name,
                ..CaseExpected::default()
            },
            validator_args,
        ))
    }
}

/// The format's default output validator, as a built-in comparison.
fn default_validator(flags: &[String], may_repeat: bool) -> Result<Comparison> {
    let mut comparison = Comparison {
        layout: Layout::Tokens,
        letter_case: LetterCase::IgnoreAscii,
        tolerance: None,
    };
    let (mut absolute, mut relative) = (None, None);
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let targets = match flag.as_str() {
            "case_sensitive" => {
                comparison.letter_case = LetterCase::Matters;
                continue;
            }
            "space_change_sensitive" => {
                comparison.layout = Layout::SpacedTokens;
                continue;
            }
            "float_absolute_tolerance" => vec![&mut absolute],
            "float_relative_tolerance" => vec![&mut relative],
            "float_tolerance" => vec![&mut absolute, &mut relative],
            _ => bail!(
                "the default output validator has no flag \"{flag}\"; correct it in the package's settings"
            ),
        };
        let tolerance = flags
            .next()
            .and_then(|word| parse_float(word.as_bytes()))
            .filter(|tolerance| *tolerance >= 0.0);
        let tolerance = tolerance
            .with_context(|| format!("{flag} must be followed by a number that is not negative"))?;
        for target in targets {
            ensure!(
                target.replace(tolerance).is_none() || may_repeat,
                "{flag} sets a tolerance that is already set; give each once"
            );
        }
    }
    comparison.tolerance = absolute.or(relative).map(|_| Tolerance {
        absolute: absolute.unwrap_or(0.0),
        relative: relative.unwrap_or(0.0),
        exact_integers: false,
    });
    Ok(comparison)
}
