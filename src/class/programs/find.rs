//! Finds all programs in a student's work, language by language.

use super::assemble::{Parts, assemble, whole_folder};
use super::code::CodeFile;
use super::driver::Included;
use super::program::{Maker, Program};
use super::starts::{Start, StartKind, find_starts};
use crate::build::{Grammar, Language};
use crate::class::ProblemNames;
use crate::class::problem_names::{Likeness, PathParts};
use std::path::Path;

/// A student's files in one language.
pub struct LanguageFiles<'a> {
    pub language: &'a Language,
    files: Vec<CodeFile>,
}

impl<'a> LanguageFiles<'a> {
    /// `None` if the work has no source in this language. Headers alone count only if they are all
    /// the code that it has, since C and C++ share their extension.
    pub fn of(maker: Maker<'a>, language: &'a Language) -> Option<Self> {
        let languages = &maker.builder.environment.languages;
        let names = maker.work.files.iter().map(|file| &file.name);
        let mut used = names.filter_map(|name| languages.of_file(name)).peekable();
        if used.peek().is_some() && used.all(|other| other.name != language.name) {
            return None;
        }
        let is_wanted = |name: &Path| match languages.of_file(name) {
            Some(other) if other.name == language.name => true,
            Some(other) => {
                (language.grammar, other.grammar) == (Some(Grammar::Cpp), Some(Grammar::C))
            }
            None => language.is_code(name),
        };
        let files = CodeFile::all_in(maker.work, language, is_wanted);
        (!files.is_empty()).then_some(Self { language, files })
    }

    pub fn programs(
        &self,
        maker: Maker<'_>,
        included: &Included,
        problem_names: &ProblemNames,
    ) -> Vec<Program> {
        let language = self.language;
        let mut starts = find_starts(&self.files, language, included);
        // A large project has many files that are no entry point, and few of them can be chosen.
        if starts
            .iter()
            .any(|start| start.kind < StartKind::OtherSource)
        {
            starts.retain(|start| {
                start.kind < StartKind::OtherSource || is_named(start, problem_names)
            });
        }

        let mut programs = Vec::new();
        for start in &starts {
            let parts = Parts {
                start: start.file,
                files: &self.files,
                included,
                language,
            };
            if self.takes_whole_folders() {
                let folder = self.outermost_folder(start.file);
                let is_first = |other: &&Start<'_>| other.file.path.starts_with(folder);
                let first = starts
                    .iter()
                    .filter(is_first)
                    .min_by_key(|other| other.kind);
                if first.is_some_and(|first| std::ptr::eq(first, start)) {
                    programs.push(maker.program(start, parts, folder, whole_folder(parts, folder)));
                }
                // Without a grammar, only its name can show that a file is a program by itself.
                if language.grammar.is_some() || !problem_names.any_matches(&start.file.name) {
                    continue;
                }
            }
            for assembly in assemble(parts) {
                programs.push(maker.program(start, parts, start.file.folder(), assembly));
            }
        }
        if language.grammar.is_none() && language.mentions("{main}") {
            demote_imported(&mut programs);
        }
        programs
    }

    /// True if nothing tells which files a program needs, or if the command, such as `make`, picks
    /// them itself.
    fn takes_whole_folders(&self) -> bool {
        let language = self.language;
        let names_sources = language.mentions("{sources}") || language.mentions("{top_sources}");
        !language.mentions("{main}") && (language.grammar.is_none() || !names_sources)
    }

    /// The outermost folder around `file` that directly holds a file of this language.
    fn outermost_folder<'f>(&'f self, file: &'f CodeFile) -> &'f Path {
        let folders = self.files.iter().map(CodeFile::folder);
        let around = folders.filter(|folder| file.path.starts_with(folder));
        around.min().unwrap_or(file.folder())
    }
}

fn is_named(start: &Start<'_>, problem_names: &ProblemNames) -> bool {
    let parts = PathParts::of(&start.file.name);
    let mut problems = problem_names.all.iter();
    problems.any(|problem| problem.likeness(&parts) >= Likeness::LastPart)
}

/// In a language without a grammar, a file is an entry point unless another imports it.
fn demote_imported(programs: &mut [Program]) {
    let mut imported = Vec::new();
    for program in programs.iter().filter(|p| p.kind == StartKind::EntryPoint) {
        imported.extend(program.names.iter().skip(1).cloned());
    }
    for program in programs {
        if program
            .names
            .first()
            .is_some_and(|name| imported.contains(name))
        {
            program.kind = StartKind::OtherSource;
        }
    }
}
