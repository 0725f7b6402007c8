//! Finds all programs in a student's work, language by language.

use super::assemble::{AssemblyInput, assemble, whole_folder};
use super::code::CodeFile;
use super::driver::Included;
use super::program::{Program, ProgramContext};
use super::shortlist::shortlist;
use super::starts::{Start, StartKind, find_starts};
use crate::build::{Grammar, Language};
use crate::class::ProblemNames;
use std::collections::HashSet;
use std::path::Path;

/// A student's files in one language.
pub struct LanguageFiles<'a> {
    pub language: &'a Language,
    files: Vec<CodeFile>,
}

#[derive(Default)]
pub struct Found {
    pub programs: Vec<Program>,
    /// The names of the entry points that were too many to be looked at.
    pub unexamined: Vec<String>,
}

impl<'a> LanguageFiles<'a> {
    /// `None` if the work has no source in this language. Headers alone count only if they are all
    /// the code that it has, since C and C++ share their extension.
    pub fn of(context: ProgramContext<'a>, language: &'a Language) -> Option<Self> {
        let languages = &context.builder.environment.languages;
        let names = context.work.files.iter().map(|file| &file.name);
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
        let files = CodeFile::all_in(context.work, language, is_wanted);
        (!files.is_empty()).then_some(Self { language, files })
    }

    pub fn find_programs(
        &self,
        context: ProgramContext<'_>,
        included: &Included,
        problem_names: &ProblemNames,
    ) -> Found {
        let language = self.language;
        let starts = find_starts(&self.files, language, included);
        let (starts, unexamined) = shortlist(starts, &self.files, problem_names);
        let files = Vec::from_iter(&self.files);
        let mut programs = Vec::new();
        for start in &starts {
            let input = AssemblyInput {
                start: start.file,
                files: &files,
                included,
                language,
            };
            if let Some(folder) = self.folder_that_starts_with(start, &starts) {
                programs.push(context.program(start, input, folder, whole_folder(input, folder)));
            }
            // Without a grammar, only its name can show that a file is a program by itself.
            let has_name_of_program =
                || language.grammar.is_none() && problem_names.any_matches(&start.file.name);
            if !self.takes_whole_folders() || has_name_of_program() {
                for assembly in assemble(input) {
                    programs.push(context.program(start, input, start.file.folder(), assembly));
                }
            }
        }
        if language.grammar.is_none() && language.mentions("{main}") {
            demote_imported(&mut programs);
        }
        Found {
            programs,
            unexamined,
        }
    }

    /// If a program is a whole folder, the likeliest start in that folder stands for it.
    fn folder_that_starts_with<'f>(
        &'f self,
        start: &Start<'f>,
        starts: &[Start<'_>],
    ) -> Option<&'f Path> {
        if !self.takes_whole_folders() {
            return None;
        }
        let folder = self.outermost_folder(start.file);
        let within = starts.iter().filter(|s| s.file.path.starts_with(folder));
        let likeliest = within.min_by_key(|other| other.kind)?;
        std::ptr::eq(likeliest, start).then_some(folder)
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

/// In a language without a grammar, a file is an entry point unless another imports it.
fn demote_imported(programs: &mut [Program]) {
    let mut imported = HashSet::new();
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
