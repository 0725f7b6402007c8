//! Finds a native problem's reference solution and helpers, and the files in its `include/`.
//!
//! Each program is known by its name. The checker, for example, is a file `checker.EXT` in a known
//! language, or a folder `checker`.

use crate::files;
use crate::load::discover::{ProblemFolder, is_program_named};
use crate::load::settings::{ProblemSettings, SettingsFile};
use crate::load::workspace::Workspace;
use crate::model::{
    Author, Deciders, Expectation, Includes, MissingReference, Protocol, References, Source,
    Submission, Validation, Validator,
};
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

/// The extensions of notes, headers, compilers' outputs and case files.
const NON_PROGRAM_EXTENSIONS: [&str; 11] = [
    "md", "txt", "h", "hpp", "o", "exe", "class", "pdb", "log", "in", "out",
];

/// For a valid input, a testlib validator exits with 0, and an ICPC validator with 42.
const VALID_INPUT_CODES: &[i32] = &[0, 42];

pub struct Programs<'a> {
    pub folder: &'a ProblemFolder,
    /// What lies directly in the folder.
    pub children: &'a [PathBuf],
    pub workspace: &'a Workspace,
}

impl Programs<'_> {
    pub fn references(&self) -> References {
        let sources = match &self.folder.program {
            Some(program) => vec![self.source(&program.path)],
            None => self.named("solution"),
        };
        match &sources[..] {
            [source] => References::Found(vec![Submission {
                source: source.clone(),
                expectation: Expectation::accepted(),
            }]),
            [] => References::Missing(MissingReference::NoSolution {
                dir: files::shown(&self.folder.dir),
                extensions: self.workspace.languages.known_extensions(),
            }),
            [first, second, ..] => References::Missing(MissingReference::TwoSolutions {
                first: files::shown(&first.path),
                second: files::shown(&second.path),
            }),
        }
    }

    pub fn deciders(&self, protocol: Protocol) -> Result<Deciders> {
        let checker = self.helper("checker")?;
        let interactor = self.helper("interactor")?;
        if checker.is_some() && interactor.is_some() && protocol == Protocol::Icpc {
            bail!(
                "{} has a checker and an interactor, but under the ICPC protocol the interactor \
                 decides alone; remove the checker",
                files::shown(&self.folder.dir)
            );
        }
        Ok(Deciders {
            protocol,
            checkers: checker.into_iter().collect(),
            interactor,
            max_passes: None,
        })
    }

    pub fn validation(&self) -> Result<Validation> {
        let mut validation = Validation::default();
        if let Some(source) = self.helper("validator")? {
            validation.validators.push(Validator {
                source,
                valid_exit_codes: VALID_INPUT_CODES,
            });
        }
        Ok(validation)
    }

    pub fn helper(&self, name: &str) -> Result<Option<Source>> {
        match &self.named(name)[..] {
            [source] => Ok(Some(Source {
                may_use_scripts: true,
                ..source.clone()
            })),
            [] => {
                self.refuse_unknown_language(name)?;
                Ok(None)
            }
            [first, second, ..] => bail!(
                "{} and {} are both the {name}; keep one",
                files::shown(&first.path),
                files::shown(&second.path)
            ),
        }
    }

    /// `name` may have the program's extension too.
    pub fn named_generator(&self, name: &str) -> Result<Option<Source>> {
        let mut children = files::children(&self.folder.dir.join("generators"))?;
        let mut stem = name;
        if let Some(position) = children
            .iter()
            .position(|path| path.is_file() && path.ends_with(name))
        {
            children = vec![children.swap_remove(position)];
            stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        }
        let in_folder = Programs {
            children: &children,
            ..*self
        };
        in_folder.helper(stem)
    }

    /// Each folder in `include/` is named for the language whose solutions are built with it.
    pub fn includes(&self) -> Result<Includes> {
        let languages = self
            .workspace
            .languages
            .iter()
            .filter(|language| language.variant_of.is_none());
        let known_names: Vec<_> = languages.map(|language| language.name.as_str()).collect();
        let mut includes = Includes::default();
        for dir in files::children(&self.folder.dir.join("include"))? {
            if !dir.is_dir() {
                continue;
            }
            let name = files::file_name(&dir);
            ensure!(
                known_names.contains(&name.as_str()),
                "{} is not named for a language; use one of {}",
                files::shown(&dir),
                known_names.join(", ")
            );
            includes.by_language.insert(name, dir);
        }
        Ok(includes)
    }

    /// The `languages` setting. A variant such as `pypy` stands for its language.
    pub fn allowed_languages(
        &self,
        settings: &ProblemSettings,
        file: &SettingsFile,
    ) -> Result<Option<Vec<String>>> {
        let Some(names) = &settings.languages else {
            return Ok(None);
        };
        let languages = &self.workspace.languages;
        let mut allowed = Vec::new();
        for name in names {
            let Some(language) = languages.named(&name.get_ref().to_lowercase()) else {
                let known: Vec<_> = languages
                    .iter()
                    .map(|language| language.name.as_str())
                    .collect();
                let message = format!("this is not a language; use one of {}", known.join(", "));
                return Err(file.error(name.span(), &message));
            };
            allowed.push(language.family().to_owned());
        }
        Ok(Some(allowed))
    }

    fn named(&self, name: &str) -> Vec<Source> {
        let paths = self.children.iter();
        let named = paths.filter(|path| is_program_named(path, name, &self.workspace.languages));
        named.map(|path| self.source(path)).collect()
    }

    fn source(&self, path: &Path) -> Source {
        let name = match path.strip_prefix(&self.folder.dir) {
            Ok(name) => name.to_string_lossy().into(),
            Err(_lies_beside_the_folder) => files::file_name(path),
        };
        Source {
            path: path.to_owned(),
            name,
            import_root: Source::anywhere(),
            // Only the user can name a file that is in no language, such as an executable.
            author: if self.workspace.languages.of_file(path).is_none() && path.is_file() {
                Author::User
            } else {
                Author::Problem
            },
            ..Source::default()
        }
    }

    /// Fails on a file such as `checker.hs`, because to pass over it could change verdicts.
    fn refuse_unknown_language(&self, helper_name: &str) -> Result<()> {
        for path in self.children {
            let has_name = path
                .file_stem()
                .is_some_and(|stem| stem.eq_ignore_ascii_case(helper_name));
            let extension = path.extension().unwrap_or_default();
            let is_other_file = NON_PROGRAM_EXTENSIONS
                .iter()
                .any(|other| extension == *other);
            if has_name && !is_other_file {
                bail!(
                    "{} is in no known language ({}); add its language to judge.toml, or rename it",
                    files::shown(path),
                    self.workspace.languages.known_extensions()
                );
            }
        }
        Ok(())
    }
}
