//! Gives each case of a package its fields.
//!
//! The case `1` is the input `1.in` and the files beside it: the answer file `1.ans`, the settings
//! `1.yaml`, and the folder `1.files`. Its own settings override those of its folder.

use super::default_validator;
use super::folder::Folder;
use super::package::Package;
use super::yaml::{self, Settings, text, words};
use crate::files;
use crate::load::case_log;
use crate::load::errors::Mistakes;
use crate::model::{Case, CaseExpected, CaseInput, Comparison, DataKind, Source, ValidatorArgs};
use anyhow::{Result, bail};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq)]
pub enum AnswerFile {
    Required,
    Optional,
}

/// Reads the cases directly in one folder.
pub struct CaseReader<'a> {
    pub package: &'a Package<'a>,
    pub output_validators: &'a [Source],
    pub folder: &'a Folder,
    pub answer_file: AnswerFile,
}

/// Which output validator decides a case, and with what arguments.
struct CheckerCall {
    /// `None` means all of them.
    name: Option<String>,
    args: Vec<String>,
}

impl CaseReader<'_> {
    pub fn read(&self, input: &Path, mistakes: &mut Mistakes) -> Result<Case> {
        let name = files::name_within(&self.package.data_dir(), &input.with_extension(""));
        let answer = beside(input, "ans");
        self.check_files(input, answer.as_deref(), mistakes);
        let settings = self.settings(input, &name)?;
        let checker = self.checker_call(&settings)?;
        let comparison = if self.output_validators.is_empty() {
            default_validator::comparison(&checker.args, self.package.metadata.version)?
        } else {
            Comparison::default()
        };
        let full_feedback = settings.get("full_feedback").and_then(yaml::boolean);

        // Every field is named, so that the compiler points here when one is added.
        let case = Case {
            input: CaseInput {
                stdin: DataKind::Binary.file(input),
                args: settings.get("args").map(words).unwrap_or_default(),
                files: match beside(input, "files") {
                    Some(folder) => files::named_files(&folder, &folder, DataKind::Binary)?,
                    None => Vec::new(),
                },
                input_file: None,
                is_only_in_file: false,
            },
            expected: CaseExpected {
                stdout: answer.map(|path| DataKind::Binary.file(path)),
                output_file: None,
                files: Vec::new(),
                exit_code: 0,
                comparison,
                checker_name: checker.name,
                checker_args: checker.args,
            },
            public: full_feedback.unwrap_or(name.starts_with("sample/")),
            name,
            // `scoring::assign_groups` may change this to a folder further up.
            group: self.folder.name.clone(),
            validator_args: input_validator_args(&settings),
            parts_path: None,
            // `links` sets this, once all the cases are known.
            same_as: None,
        };
        case_log::taken(&case);
        if let Some(dir) = &beside(input, "files") {
            case_log::taken_as(dir, "the working files", &case.name);
        }
        Ok(case)
    }

    fn check_files(&self, input: &Path, answer: Option<&Path>, mistakes: &mut Mistakes) {
        if answer.is_none() && self.answer_file == AnswerFile::Required {
            mistakes.add(format!(
                "{} has no answer file; add {}",
                files::shown(input),
                files::file_name(&input.with_extension("ans"))
            ));
        }
        for path in [input].into_iter().chain(answer) {
            if let Err(error) = files::open(path, files::MAX_DATA_BYTES) {
                mistakes.add_error(&error);
            }
        }
    }

    fn settings(&self, input: &Path, case_name: &str) -> Result<Settings> {
        let mut settings = self.folder.all_settings.clone();
        // `testdata.yaml` has the folder's settings, even if there is a case `testdata.in`.
        if !self.package.is_legacy()
            && let Some(path) = beside(input, "yaml")
            && !path.ends_with("testdata.yaml")
        {
            case_log::taken_as(&path, "the settings", case_name);
            let constants = &self.package.metadata.constants;
            settings.extend(yaml::read_settings(&path, constants)?);
        }
        Ok(settings)
    }

    fn checker_call(&self, settings: &Settings) -> Result<CheckerCall> {
        let mut call = CheckerCall {
            name: None,
            args: self.package.metadata.validator_flags.clone(),
        };
        match either_key(settings, "output_validator_args", "output_validator_flags") {
            Value::Object(map) => {
                call.name = map.get("name").map(text);
                call.args
                    .extend(map.get("flags").map(words).unwrap_or_default());
            }
            // By the legacy specification a string names a validator, but packages put flags there.
            Value::String(name) if self.has_output_validator(name) => {
                call.name = Some(name.clone());
            }
            flags => call.args.extend(words(flags)),
        }
        if let Some(name) = &call.name
            && !self.output_validators.is_empty()
            && !self.has_output_validator(name)
        {
            bail!(
                "its settings name the output validator \"{name}\", which the package does not have"
            );
        }
        Ok(call)
    }

    fn has_output_validator(&self, name: &str) -> bool {
        self.output_validators
            .iter()
            .any(|validator| validator.stem() == name)
    }
}

/// The setting has three forms: `{name: NAME, flags: ARGS}`, `{NAME: ARGS, ...}`, or just `ARGS`.
fn input_validator_args(settings: &Settings) -> ValidatorArgs {
    let value = either_key(settings, "input_validator_args", "input_validator_flags");
    let Value::Object(map) = value else {
        return ValidatorArgs::ForAll(words(value));
    };
    let mut by_name = BTreeMap::new();
    if let (Some(name), Some(flags)) = (map.get("name"), map.get("flags")) {
        by_name.insert(text(name), words(flags));
    } else {
        for (name, args) in map {
            by_name.insert(name.clone(), words(args));
        }
    }
    ValidatorArgs::ByName(by_name)
}

/// Null if neither key is set.
fn either_key<'a>(settings: &'a Settings, modern_key: &str, legacy_key: &str) -> &'a Value {
    let value = settings.get(modern_key).or(settings.get(legacy_key));
    value.unwrap_or(&Value::Null)
}

/// The input's path with another extension, if something is there. A link that leads nowhere
/// counts, so that it is reported when it is read.
fn beside(input: &Path, extension: &str) -> Option<PathBuf> {
    let path = input.with_extension(extension);
    path.symlink_metadata().is_ok().then_some(path)
}
