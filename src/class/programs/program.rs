//! One program among a student's files, ready to be judged.

use super::assemble::{Assembly, Parts};
use super::code::clean_text;
use super::starts::{Start, StartKind};
use crate::build::{Builder, Role};
use crate::class::work::{Work, WorkFile};
use crate::files;
use crate::model::{Author, BuildSettings, ChosenFile, ChosenFiles, FileLayout, Source};
use blake3::Hash;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Program {
    pub source: Source,
    /// What tells it from the student's other programs, such as `src/Sum.java`.
    pub label: String,
    /// The names of its files as they were handed in, with the start first.
    pub files: Vec<String>,
    /// The name of its language's family.
    pub(super) language: String,
    pub(super) kind: StartKind,
    /// Like `files`, but the names within the work.
    pub(super) names: Vec<PathBuf>,
    /// The size of all its files.
    pub(super) bytes: usize,
    /// It is equal for two copies of one program.
    pub(super) content: Hash,
}

/// What is the same for all programs of one student and one problem.
#[derive(Clone, Copy)]
pub struct Maker<'a> {
    pub work: &'a Work,
    pub builder: &'a Builder,
    pub settings: &'a BuildSettings,
    /// The name of the student's folder in a plain download, which each source's name starts with.
    pub own_entry: Option<&'a str>,
}

impl Maker<'_> {
    /// `base` is the folder in which the compiler is to run.
    pub fn program(
        &self,
        start: &Start<'_>,
        parts: Parts<'_>,
        base: &Path,
        mut assembly: Assembly,
    ) -> Program {
        let start_file = self.work_file(&start.file.path);
        let mut label = start_file.map(WorkFile::shown_name).unwrap_or_default();
        if let Some(class) = &start.class {
            label += &format!(" (class {class})");
        }
        if assembly.lacks_own_run {
            label += " (without its own top-level code)";
        }
        assembly.chosen.extend(self.data_files(base));
        let mut source = Source {
            path: start.file.path.clone(),
            name: self.source_name(&label),
            entry: start.class.clone(),
            import_root: Some(self.work.root.clone()).filter(|_| self.work.has_root_to_itself),
            author: Author::Student,
            original: start_file
                .map(|file| file.origin.clone())
                .filter(|origin| *origin != start.file.path),
            ..Source::default()
        };
        if let Some(package) = cargo_package(start, parts) {
            source.path = package.to_owned();
        } else if !is_start_alone(&assembly.chosen) {
            source.language = Some(parts.language.name.clone());
            source.chosen = Some(ChosenFiles {
                is_whole_folder: self.is_whole_folder(&assembly.chosen, base),
                base: base.to_owned(),
                files: assembly.chosen,
            });
        }

        let mut paths = assembly.originals;
        if parts.language.mentions("{main}") {
            paths.extend(self.imported_paths(&source));
        }
        let work_files = self.distinct_work_files(&paths);
        let text_of = |file: &&WorkFile| clean_text(&self.work.root.join(&file.name));
        let mut texts: Vec<_> = work_files.iter().map(text_of).collect();
        // With a driver, it does not matter from which of the files the program was found.
        if parts.included.is_driver {
            texts.sort_unstable();
        }
        let variant = (&start.class, assembly.lacks_own_run, &parts.language.name);
        Program {
            content: files::hash_value(&(&texts, variant)),
            bytes: texts.iter().map(Vec::len).sum(),
            source,
            label,
            files: work_files.iter().map(|file| file.shown_name()).collect(),
            language: parts.language.family().into(),
            kind: start.kind,
            names: work_files.iter().map(|file| file.name.clone()).collect(),
        }
    }

    fn work_file(&self, path: &Path) -> Option<&WorkFile> {
        let mut files = self.work.files.iter();
        files.find(|file| path.strip_prefix(&self.work.root) == Ok(&file.name))
    }

    fn distinct_work_files(&self, paths: &[PathBuf]) -> Vec<&WorkFile> {
        let distinct = indexmap::IndexSet::<_>::from_iter(paths);
        let files = distinct.into_iter().map(|path| self.work_file(path));
        files.flatten().collect()
    }

    fn source_name(&self, label: &str) -> String {
        match self.own_entry {
            Some(entry) if self.work.has_root_to_itself => format!("{entry}/{label}"),
            _ => label.into(),
        }
    }

    /// An ICPC package gives a program the other files of its folder too. That is done only for a
    /// folder within the work, since a report may lie beside a program at the top.
    fn data_files(&self, base: &Path) -> Vec<ChosenFile> {
        if self.settings.file_layout != FileLayout::AllFiles || base == self.work.root {
            return Vec::new();
        }
        let languages = &self.builder.environment.languages;
        let mut data_files = Vec::new();
        for file in &self.work.files {
            let place = self.work.root.join(&file.name);
            let is_code = languages.iter().any(|language| language.is_code(&place));
            if place.starts_with(base) && !is_code && place.is_file() {
                data_files.push(ChosenFile {
                    place,
                    text: None,
                    is_compiled: false,
                });
            }
        }
        data_files
    }

    fn is_whole_folder(&self, chosen: &[ChosenFile], base: &Path) -> bool {
        let languages = &self.builder.environment.languages;
        let is_compiled = |path: &PathBuf| chosen.iter().any(|f| f.is_compiled && f.place == *path);
        let paths = self.work.files.iter().map(|f| self.work.root.join(&f.name));
        let mut sources =
            paths.filter(|path| path.starts_with(base) && languages.of_file(path).is_some());
        let is_plain = |file: &ChosenFile| file.text.is_none() && file.place.starts_with(base);
        chosen.iter().all(is_plain) && sources.all(|path| is_compiled(&path))
    }

    /// The student's files that a build finds by following imports.
    fn imported_paths(&self, source: &Source) -> Vec<PathBuf> {
        match self.builder.sources(source, Role::Solution, self.settings) {
            Ok(sources) => {
                let authored = sources.authored.into_iter();
                authored.map(|file| file.original_path).collect()
            }
            Err(error) => {
                // Judging the program reports this.
                tracing::debug!(source = ?source.path, ?error, "cannot list a program's files");
                Vec::new()
            }
        }
    }
}

fn is_start_alone(chosen: &[ChosenFile]) -> bool {
    matches!(chosen, [only] if only.is_compiled && only.text.is_none())
}

/// The folder of the Cargo package whose only program, or whose `src/main.rs`, this is.
fn cargo_package<'a>(start: &Start<'a>, parts: Parts<'_>) -> Option<&'a Path> {
    let path = &start.file.path;
    if parts.language.family() != "rust" || parts.included.is_driver {
        return None;
    }
    let mut folders = path
        .ancestors()
        .skip(1)
        .take(start.file.name.iter().count());
    let package = folders.find(|folder| folder.join("Cargo.toml").is_file())?;
    let programs = parts
        .files
        .iter()
        .filter(|file| file.outline().is_entry_point);
    let is_only_program = programs.map(|file| &file.path).eq([path]);
    (is_only_program || *path == package.join("src/main.rs")).then_some(package)
}
