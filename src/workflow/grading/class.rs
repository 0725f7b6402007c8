//! Finds each student's submission for each problem. Everyone gets an entry, if only a reason.

use crate::build::Languages;
use crate::files;
use crate::load::ProblemFolder;
use crate::model::{MIB, NoSubmission, Problem, Source};
use crate::text::visible;
use anyhow::{Result, ensure};
use bstr::ByteSlice;
use std::path::{Path, PathBuf};

pub struct Student {
    pub name: String,
    /// One for each problem: the submission, or why there is none.
    pub submissions: Vec<Result<Source, NoSubmission>>,
}

pub struct Class<'a> {
    pub dir: &'a Path,
    pub problems: &'a [Problem],
    /// All of the workspace's, whose submissions are not for the ones being graded.
    pub known: &'a [ProblemFolder],
    pub languages: &'a Languages,
}

impl Class<'_> {
    /// `outputs` are what this command writes, and so are no students.
    pub fn students(&self, outputs: &[PathBuf]) -> Result<Vec<Student>> {
        ensure!(
            self.dir.is_dir(),
            "{} is not a folder; name the folder that holds the submissions",
            files::shown(self.dir)
        );
        // A student may be called Bak, so only a file can be a backup.
        let is_student = |entry: &Path| {
            !entry.file_name().is_some_and(files::is_clutter)
                || (entry.is_dir() && !files::file_name(entry).starts_with(['.', '_']))
        };
        let mut entries = files::children_where(self.dir, is_student)?;
        entries.retain(|entry| !outputs.contains(entry));
        ensure!(
            !entries.is_empty(),
            "{} holds no submissions; put each student's file or folder in it",
            files::shown(self.dir)
        );
        let whole =
            |entry: &Path| visible(entry.file_name().unwrap_or_default().as_encoded_bytes());
        let short: Vec<_> = entries
            .iter()
            .map(|entry| {
                if entry.is_dir() {
                    whole(entry)
                } else {
                    whole(&entry.with_extension(""))
                }
            })
            .collect();
        let student = |(entry, name): (&PathBuf, &String)| {
            // Two files that differ only in their extension are still two rows.
            let clashes = entries.iter().zip(&short).any(|(other, its)| {
                other != entry
                    && (its == name || other.file_name().is_some_and(|full| full == name.as_str()))
            });
            Student {
                name: if clashes { whole(entry) } else { name.clone() },
                submissions: self
                    .problems
                    .iter()
                    .map(|problem| self.submission(entry, problem))
                    .collect(),
            }
        };
        Ok(entries.iter().zip(&short).map(student).collect())
    }

    fn submission(&self, entry: &Path, problem: &Problem) -> Result<Source, NoSubmission> {
        let (name, alone) = (files::file_name(entry), self.problems.len() == 1);
        if entry.is_symlink() {
            return Err(NoSubmission::SymbolicLink(name));
        } else if !entry.is_dir() {
            return if alone {
                self.source(entry, None)
            } else {
                Err(NoSubmission::NotAFolder(name))
            };
        }
        let mut candidates = self.named(entry, &problem.name)?;
        if candidates.len() > 1 && candidates.iter().any(|path| self.could_be_code(path)) {
            // Such as the executable or the write-up beside the source.
            candidates.retain(|path| self.could_be_code(path));
        }
        let content = |path: &PathBuf| files::read(path, MIB).ok().filter(|_| !path.is_symlink());
        candidates.dedup_by(|a, b| {
            a.extension() == b.extension()
                && content(a).is_some_and(|text| Some(text) == content(b))
        });
        match &candidates[..] {
            [path] if alone && self.is_part_of_program(path) => {
                self.source(path.parent().unwrap_or(entry), Some(entry))
            }
            [path] => self.source(path, Some(entry)),
            [] if alone
                && self.known.iter().all(|other| {
                    self.named(entry, &other.name)
                        .is_ok_and(|found| found.is_empty())
                }) =>
            {
                self.source(entry, Some(entry))
            }
            [] => Err(NoSubmission::NothingNamed {
                problem: problem.name.clone(),
            }),
            several => {
                let names: Vec<_> = several
                    .iter()
                    .map(|path| files::name_within(entry, path))
                    .collect();
                Err(NoSubmission::SeveralCandidates(names))
            }
        }
    }

    /// Whether this file is only a module of the `main` file beside it.
    fn is_part_of_program(&self, path: &Path) -> bool {
        let Some(language) = self
            .languages
            .of_file(path)
            .filter(|_| self.problems[0].build_settings.includes.is_empty())
        else {
            return false;
        };
        let mentions = |file: &Path, word: &[u8]| {
            !file.is_symlink() && files::read(file, MIB).is_ok_and(|text| text.contains_str(word))
        };
        let (main, stem) = (
            path.with_file_name("main")
                .with_extension(&language.extensions[0]),
            path.file_stem().unwrap_or_default().as_encoded_bytes(),
        );
        let is_imported = ["import ", "from ", "mod ", "./"]
            .iter()
            .any(|before| mentions(&main, &[before.as_bytes(), stem].concat()));
        main != path
            && main.is_file()
            && if language.mentions("{main}") {
                is_imported
            } else {
                !mentions(path, b"main(") && !mentions(path, b"main (")
            }
    }

    fn could_be_code(&self, path: &Path) -> bool {
        path.is_dir() || self.languages.of_file(path).is_some()
    }

    /// What in a student's folder is named for a problem, whatever the case and punctuation.
    fn named(&self, dir: &Path, problem: &str) -> Result<Vec<PathBuf>, NoSubmission> {
        let children =
            files::children(dir).map_err(|why| NoSubmission::Unlistable(format!("{why:#}")))?;
        let is_folder = |path: &&PathBuf| path.is_dir() && !path.is_symlink();
        let called = |path: &Path, name: &str| {
            let own = files::file_name(&if path.is_dir() {
                path.to_owned()
            } else {
                path.with_extension("")
            });
            // Loosely, unless it is exactly another problem's name.
            own == name
                || (letters(&own) == letters(name)
                    && !self.known.iter().any(|other| other.name == own))
        };
        let last = |name: &str| name.rsplit('/').next().unwrap_or_default().to_owned();
        let last_is_unique = self
            .known
            .iter()
            .filter(|other| last(&other.name) == last(problem))
            .count()
            <= 1;
        let mut found: Vec<_> = children
            .iter()
            .filter(|path| {
                called(path, problem) || (last_is_unique && called(path, &last(problem)))
            })
            .cloned()
            .collect();
        if let Some((first, rest)) = problem.split_once('/') {
            for inner in children
                .iter()
                .filter(is_folder)
                .filter(|path| called(path, first))
            {
                found.extend(self.named(inner, rest)?);
            }
        }
        match &children[..] {
            // An archive often unpacks to one folder that holds everything.
            [only]
                if found.is_empty()
                    && is_folder(&only)
                    && !self.known.iter().any(|other| {
                        called(only, other.name.split('/').next().unwrap_or_default())
                    })
                    && files::name_within(self.dir, only).matches('/').count() < 3 =>
            {
                self.named(only, problem)
            }
            _ => Ok(found),
        }
    }

    fn source(&self, path: &Path, import_root: Option<&Path>) -> Result<Source, NoSubmission> {
        let name = files::name_within(self.dir, path);
        if path.is_symlink() {
            Err(NoSubmission::SymbolicLink(name))
        } else if !path.is_file() && !path.is_dir() {
            Err(NoSubmission::NotARegularFile(name))
        } else {
            Ok(Source {
                path: path.to_owned(),
                name,
                import_root: import_root.map(Path::to_owned),
                untrusted: true,
                ..Source::default()
            })
        }
    }
}

/// A name without case, punctuation, or the ` (1)` that a browser gives to a second download.
fn letters(name: &str) -> String {
    let copy_of = name
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once('('))
        .filter(|(_, number)| number.parse::<u8>().is_ok());
    let mut letters = String::new();
    for word in copy_of
        .map_or(name, |(original, _)| original)
        .split(|c: char| !c.is_alphanumeric())
    {
        // `q1-1` is not `q11`.
        if letters.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            letters.push('-');
        }
        letters += &word.to_lowercase();
    }
    letters
}
