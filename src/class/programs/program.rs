//! One program among a student's files, ready to be judged.

use super::assemble::{Assembly, AssemblyInput};
use super::code::clean_text;
use super::side_files::{has_beginners_name, uses_test_framework};
use super::starts::{Start, StartKind};
use crate::build::{Builder, Role};
use crate::class::work::{Work, WorkFile};
use crate::files;
use crate::model::{Author, BuildSettings, ChosenFile, ChosenFiles, FileLayout, Source};
use crate::text::short_list;
use blake3::Hash;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Program {
    pub source: Source,
    /// What tells it from the student's other programs, such as `src/Sum.java`.
    pub label: String,
    /// The names of its files as they were handed in, with the start first.
    pub shown_names: Vec<String>,
    /// True if a file was changed or replaced for the driver's sake, in a way that could break it.
    pub is_adapted: bool,
    /// The name of its language's family.
    pub(super) language: String,
    pub(super) kind: StartKind,
    /// True if it has rivals in place of the files that its start prefers.
    pub(super) is_alternative: bool,
    /// Like `shown_names`, but the names within the work.
    pub(super) names: Vec<PathBuf>,
    /// The size of all its files.
    pub(super) bytes: usize,
    /// It is equal for two copies of one program.
    pub(super) content: Hash,
}

/// What is the same for all programs of one student and one problem.
#[derive(Clone, Copy)]
pub struct ProgramContext<'a> {
    pub work: &'a Work,
    pub builder: &'a Builder,
    pub settings: &'a BuildSettings,
    /// The name of the student's folder in a plain download, which each source's name starts with.
    pub own_entry: Option<&'a str>,
}

impl ProgramContext<'_> {
    /// `base` is the folder in which the compiler is to run.
    pub fn program(
        &self,
        start: &Start<'_>,
        input: AssemblyInput<'_>,
        base: &Path,
        mut assembly: Assembly,
    ) -> Program {
        let start_file = self.work_file(&start.file.path);
        let mut label = start_file.map(WorkFile::shown_name).unwrap_or_default();
        if let Some(class) = &start.class {
            label += &format!(" (class {class})");
        }
        if !assembly.alternatives.is_empty() {
            let names = assembly
                .alternatives
                .iter()
                .map(|name| name.display().to_string());
            label += &format!(" (with {})", short_list(&Vec::from_iter(names)));
        }
        let mut paths = vec![start.file.path.clone()];
        paths.extend(assembly.chosen.iter().map(|file| file.path.clone()));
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
        if let Some(package) = self.cargo_package(start, input) {
            source.path = package.to_owned();
        } else if !is_start_alone(&assembly.chosen) {
            source.language = Some(input.language.name.clone());
            source.chosen = Some(ChosenFiles {
                is_whole_folder: self.is_whole_folder(&assembly.chosen, base),
                base: base.to_owned(),
                files: assembly.chosen,
            });
        }

        if input.language.mentions("{main}") {
            paths.extend(self.imported_paths(&source));
        }
        let work_files = self.distinct_work_files(&paths);
        let (content, bytes) = self.hash_and_size(&work_files, input);
        Program {
            content: files::hash_value(&(content.as_bytes(), &start.class, &input.language.name)),
            bytes,
            source,
            label,
            shown_names: work_files.iter().map(|file| file.shown_name()).collect(),
            is_adapted: assembly.is_adapted,
            language: input.language.family().into(),
            is_alternative: !assembly.alternatives.is_empty(),
            kind: kind_of(start, work_files.len()),
            names: work_files.iter().map(|file| file.name.clone()).collect(),
        }
    }

    fn hash_and_size(&self, work_files: &[&WorkFile], input: AssemblyInput<'_>) -> (Hash, usize) {
        let mut hashes = Vec::new();
        let mut bytes = 0;
        for file in work_files {
            let text = clean_text(&self.work.root.join(&file.name));
            hashes.push(*blake3::hash(&text).as_bytes());
            bytes += text.len();
        }
        // With a driver, it does not matter from which of the files the program was found.
        if input.included.is_driver {
            hashes.sort_unstable();
        }
        (files::hash_value(&hashes), bytes)
    }

    fn work_file(&self, path: &Path) -> Option<&WorkFile> {
        let name = path.strip_prefix(&self.work.root);
        name.map_or(None, |name| self.work.file_named(name))
    }

    fn distinct_work_files(&self, paths: &[PathBuf]) -> Vec<&WorkFile> {
        let distinct = indexmap::IndexSet::<_>::from_iter(paths);
        let files = distinct.into_iter().map(|path| self.work_file(path));
        files.flatten().collect()
    }

    fn source_name(&self, label: &str) -> String {
        match self.own_entry {
            Some(entry) if self.work.has_root_to_itself && entry != label => {
                format!("{entry}/{label}")
            }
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
                    path: place.clone(),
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
        let compiled = chosen.iter().filter(|file| file.is_compiled);
        let compiled: HashSet<_> = compiled.map(|file| &file.place).collect();
        let paths = self.work.files.iter().map(|f| self.work.root.join(&f.name));
        let mut sources =
            paths.filter(|path| path.starts_with(base) && languages.of_file(path).is_some());
        let is_plain = |file: &ChosenFile| is_unchanged(file) && file.place.starts_with(base);
        chosen.iter().all(is_plain) && sources.all(|path| compiled.contains(&path))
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

    /// The folder of the Cargo package whose only program, or whose `src/main.rs`, this is.
    fn cargo_package<'a>(&self, start: &Start<'a>, input: AssemblyInput<'_>) -> Option<&'a Path> {
        let path = &start.file.path;
        if input.language.family() != "rust" || input.included.is_driver {
            return None;
        }
        let has_manifest = |folder: &&Path| self.work_file(&folder.join("Cargo.toml")).is_some();
        let package = path.ancestors().find(has_manifest)?;
        let programs = input.files.iter().filter(|f| f.outline().is_entry_point);
        let is_only_program = programs.map(|file| &file.path).eq([path]);
        (is_only_program || *path == package.join("src/main.rs")).then_some(package)
    }
}

fn is_start_alone(chosen: &[ChosenFile]) -> bool {
    matches!(chosen, [only] if only.is_compiled && is_unchanged(only))
}

fn is_unchanged(file: &ChosenFile) -> bool {
    file.text.is_none() && file.place == file.path
}

/// A `test.py` that needs no other file has nothing to test.
fn kind_of(start: &Start<'_>, file_count: usize) -> StartKind {
    let is_program = start.kind == StartKind::MayBeTest
        && file_count == 1
        && has_beginners_name(&start.file.name)
        && !uses_test_framework(start.file);
    if is_program {
        StartKind::EntryPoint
    } else {
        start.kind
    }
}
