//! Finds each student's submission for each problem.
//!
//! The *class folder* holds one *hand-in* for each student, which is a file or a folder. Within a
//! hand-in, the *candidates* for a problem are the files and folders that are named after it. Every
//! student gets a submission for every problem, or else the reason why there is none.

use crate::build::Languages;
use crate::files;
use crate::load::ProblemFolder;
use crate::model::{Author, MIB, NoHandIn, Problem, Source};
use crate::text::{parse_number, visible};
use anyhow::{Result, ensure};
use bstr::ByteSlice;
use std::path::{Path, PathBuf};

/// How deep below a hand-in a folder may lie and still be taken for an archive's wrapper.
const MAX_WRAPPER_DEPTH: usize = 2;
/// What comes before a module's name where Python, Rust or JavaScript imports it.
const IMPORT_PREFIXES: [&str; 4] = ["import ", "from ", "mod ", "./"];

pub struct Student {
    pub name: String,
    /// One for each problem: the submission, or why there is none.
    pub submissions: Vec<Result<Source, NoHandIn>>,
}

pub struct Class<'a> {
    /// The class folder.
    pub dir: &'a Path,
    /// The problems that are being graded.
    pub problems: &'a [Problem],
    /// How many were selected, including those that cannot be judged.
    pub selected_count: usize,
    /// All problems of the workspace. A file that is named after one is not taken for another.
    pub workspace_problems: &'a [ProblemFolder],
    pub languages: &'a Languages,
}

impl Class<'_> {
    /// `outputs` are the paths that this command writes. They may lie in the class folder, and are
    /// not hand-ins.
    pub fn students(&self, outputs: &[PathBuf]) -> Result<Vec<Student>> {
        let hand_ins = self.hand_ins(outputs)?;
        let mut students = Vec::new();
        for (hand_in, name) in hand_ins.iter().zip(student_names(&hand_ins)) {
            let mut submissions = Vec::new();
            for problem in self.problems {
                submissions.push(self.submission(hand_in, problem));
            }
            students.push(Student { name, submissions });
        }
        Ok(students)
    }

    fn hand_ins(&self, outputs: &[PathBuf]) -> Result<Vec<PathBuf>> {
        ensure!(
            self.dir.is_dir(),
            "{} is not a folder; name the folder that holds the submissions",
            files::shown(self.dir)
        );
        let mut hand_ins = files::children_where(self.dir, may_be_hand_in)?;
        hand_ins.retain(|path| !outputs.contains(path));
        ensure!(
            !hand_ins.is_empty(),
            "{} holds no submissions; put each student's file or folder in it",
            files::shown(self.dir)
        );
        Ok(hand_ins)
    }

    fn submission(&self, hand_in: &Path, problem: &Problem) -> Result<Source, NoHandIn> {
        // A link could lead to another student's work, or to the reference solution.
        if hand_in.is_symlink() {
            return Err(NoHandIn::SymbolicLink(files::file_name(hand_in)));
        }
        if hand_in.is_dir() {
            return self.submission_in_folder(hand_in, problem);
        }
        // A single file is named after its student, so nothing says which problem it is for.
        if !self.grades_one_problem() {
            return Err(NoHandIn::NotAFolder(files::file_name(hand_in)));
        }
        self.source(hand_in, None)
    }

    fn submission_in_folder(&self, hand_in: &Path, problem: &Problem) -> Result<Source, NoHandIn> {
        let mut candidates = self.candidates(hand_in, &problem.name)?;
        self.prefer_code(&mut candidates);
        // A student may hand in the same file twice, as `sum.c` and `sum (1).c`.
        candidates.dedup_by(|later, earlier| are_copies(later, earlier));

        let program = match &candidates[..] {
            [file] if self.grades_one_problem() && self.is_module_of_main(file, problem) => {
                file.parent().unwrap_or(hand_in)
            }
            [only] => only,
            // With one problem to grade, the whole hand-in is the program, whatever its files are
            // called, unless it shows signs of being meant for another problem.
            [] if self.grades_one_problem() && self.names_no_problem(hand_in) => hand_in,
            [] => {
                let problem = problem.name.clone();
                return Err(NoHandIn::NothingNamed { problem });
            }
            several => {
                let names = several.iter().map(|path| files::name_within(hand_in, path));
                return Err(NoHandIn::SeveralCandidates(names.collect()));
            }
        };
        self.source(program, Some(hand_in))
    }

    fn grades_one_problem(&self) -> bool {
        self.selected_count == 1
    }

    /// If any candidate may be code, this drops those that cannot be, such as the executable or the
    /// write-up beside a source file.
    fn prefer_code(&self, candidates: &mut Vec<PathBuf>) {
        let may_be_code = |path: &PathBuf| path.is_dir() || self.languages.of_file(path).is_some();
        if candidates.iter().any(may_be_code) {
            candidates.retain(may_be_code);
        }
    }

    /// Whether the hand-in certainly has no candidate for any problem of the workspace.
    fn names_no_problem(&self, hand_in: &Path) -> bool {
        for problem in self.workspace_problems {
            match self.candidates(hand_in, &problem.name) {
                Ok(candidates) if candidates.is_empty() => {}
                // A folder that cannot be listed may hold a candidate.
                Ok(_) | Err(_) => return false,
            }
        }
        true
    }

    /// Whether `file` is only a part of a program that starts from the `main` file beside it, as
    /// `sum.py` is if `main.py` imports it. The submission is then the folder that holds both.
    fn is_module_of_main(&self, file: &Path, problem: &Problem) -> bool {
        // If the problem adds files of its own, a module is just what it asks for.
        if !problem.build_settings.includes.is_empty() {
            return false;
        }
        let Some(language) = self.languages.of_file(file) else {
            return false;
        };
        let main = file
            .with_file_name("main")
            .with_extension(&language.extensions[0]);
        if main == file || !main.is_file() {
            return false;
        }
        if language.mentions("{main}") {
            imports_module(&main, file)
        } else {
            // In a language such as C, the files are linked together and do not import each other.
            !mentions_main_function(file)
        }
    }

    /// The files and folders in `dir` that are named after `problem`. For the problem `week1/sum`,
    /// these include `week1-sum.c`, `sum.c` and `week1/sum.c`.
    fn candidates(&self, dir: &Path, problem: &str) -> Result<Vec<PathBuf>, NoHandIn> {
        let children =
            files::children(dir).map_err(|error| NoHandIn::Unlistable(format!("{error:#}")))?;

        let mut candidates = self.directly_named(&children, problem);
        if let Some((folder_name, rest)) = problem.split_once('/') {
            for child in &children {
                if is_real_folder(child) && self.is_named(child, folder_name) {
                    candidates.extend(self.candidates(child, rest)?);
                }
            }
        }
        if candidates.is_empty()
            && let [only_child] = &children[..]
            && self.is_wrapper(only_child)
        {
            return self.candidates(only_child, problem);
        }
        Ok(candidates)
    }

    /// The paths that have the problem's whole name. The last part of the name is enough if no
    /// other problem's name ends in the same part.
    fn directly_named(&self, paths: &[PathBuf], problem: &str) -> Vec<PathBuf> {
        let short_name = last_part(problem);
        let has_short_name = |known: &&ProblemFolder| last_part(&known.name) == short_name;
        let short_name_is_enough = self
            .workspace_problems
            .iter()
            .filter(has_short_name)
            .count()
            <= 1;

        let mut named = Vec::new();
        for path in paths {
            if self.is_named(path, problem)
                || (short_name_is_enough && self.is_named(path, short_name))
            {
                named.push(path.clone());
            }
        }
        named
    }

    /// An archive often unpacks to one folder, the *wrapper*, that holds everything. A folder that
    /// is named after a problem, or after a folder of problems, is not a wrapper.
    fn is_wrapper(&self, only_child: &Path) -> bool {
        let depth = files::name_within(self.dir, only_child)
            .matches('/')
            .count();
        let is_named_after =
            |problem: &ProblemFolder| self.is_named(only_child, first_part(&problem.name));
        is_real_folder(only_child)
            && depth <= MAX_WRAPPER_DEPTH
            && !self.workspace_problems.iter().any(is_named_after)
    }

    /// Case and punctuation are ignored, unless the path has exactly the name of another problem.
    fn is_named(&self, path: &Path, name: &str) -> bool {
        let actual = files::file_name(&without_file_extension(path));
        if actual == name {
            return true;
        }
        let names_another_problem = self
            .workspace_problems
            .iter()
            .any(|problem| problem.name == actual);
        !names_another_problem && simplified(&actual) == simplified(name)
    }

    fn source(&self, path: &Path, import_root: Option<&Path>) -> Result<Source, NoHandIn> {
        let name = files::name_within(self.dir, path);
        if path.is_symlink() {
            return Err(NoHandIn::SymbolicLink(name));
        }
        if !path.is_file() && !path.is_dir() {
            return Err(NoHandIn::NotARegularFile(name));
        }
        Ok(Source {
            path: path.to_owned(),
            name,
            import_root: import_root.map(Path::to_owned),
            author: Author::Student,
            ..Source::default()
        })
    }
}

/// Clutter is not a hand-in. But the folder `anna.bak` may belong to a student called Bak, so a
/// folder counts as clutter only if its name also starts with `.` or `_`.
fn may_be_hand_in(path: &Path) -> bool {
    if !path.file_name().is_some_and(files::is_clutter) {
        return true;
    }
    path.is_dir() && !files::file_name(path).starts_with(['.', '_'])
}

/// A student's name is the name of the hand-in, without its extension if it is a file. The
/// extension stays where two students would be confused without it, as with `ann.c` and `ann.py`.
fn student_names(hand_ins: &[PathBuf]) -> Vec<String> {
    let mut short_names = Vec::new();
    for hand_in in hand_ins {
        short_names.push(printable_name(&without_file_extension(hand_in)));
    }
    let mut names = Vec::new();
    for (hand_in, short_name) in hand_ins.iter().zip(&short_names) {
        let mut all = hand_ins.iter().zip(&short_names);
        let is_ambiguous = all.any(|(other, others_short_name)| {
            let is_others_full_name = other.file_name() == Some(short_name.as_ref());
            other != hand_in && (others_short_name == short_name || is_others_full_name)
        });
        if is_ambiguous {
            names.push(printable_name(hand_in));
        } else {
            names.push(short_name.clone());
        }
    }
    names
}

fn printable_name(path: &Path) -> String {
    visible(path.file_name().unwrap_or_default().as_encoded_bytes())
}

/// A dot in the name of a folder does not start an extension.
fn without_file_extension(path: &Path) -> PathBuf {
    if path.is_dir() {
        path.to_owned()
    } else {
        path.with_extension("")
    }
}

fn is_real_folder(path: &Path) -> bool {
    path.is_dir() && !path.is_symlink()
}

fn first_part(problem: &str) -> &str {
    problem.split_once('/').map_or(problem, |(first, _)| first)
}

fn last_part(problem: &str) -> &str {
    problem.rsplit_once('/').map_or(problem, |(_, last)| last)
}

fn are_copies(left: &Path, right: &Path) -> bool {
    if left.extension() != right.extension() {
        return false;
    }
    let left_text = read_small_file(left);
    left_text.is_some() && left_text == read_small_file(right)
}

fn imports_module(main: &Path, module: &Path) -> bool {
    let Some(text) = read_small_file(main) else {
        return false;
    };
    let stem = module.file_stem().unwrap_or_default().as_encoded_bytes();
    IMPORT_PREFIXES
        .iter()
        .any(|prefix| text.contains_str([prefix.as_bytes(), stem].concat()))
}

fn mentions_main_function(file: &Path) -> bool {
    read_small_file(file)
        .is_some_and(|text| text.contains_str("main(") || text.contains_str("main ("))
}

/// `None` for a link, a folder, or a file that is large or cannot be read.
fn read_small_file(path: &Path) -> Option<Vec<u8>> {
    if path.is_symlink() {
        return None;
    }
    match files::read(path, MIB) {
        Ok(text) => Some(text),
        Err(error) => {
            // The content is only a clue. If the file is chosen, building it reports any error.
            tracing::debug!(?path, %error, "choosing a submission without this file's content");
            None
        }
    }
}

/// A name in lower case and without punctuation, so that `Two_Sum (1)` matches `two-sum`.
fn simplified(name: &str) -> String {
    let is_separator = |character: char| !character.is_alphanumeric();
    let mut simplified = String::new();
    for word in without_copy_number(name).split(is_separator) {
        // Two numbers are kept apart, so that `q1-1` does not match `q11`.
        if simplified.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            simplified.push('-');
        }
        simplified += &word.to_lowercase();
    }
    simplified
}

/// Removes the `(1)` that a browser adds to the name of a second download.
fn without_copy_number(name: &str) -> &str {
    if let Some(rest) = name.strip_suffix(')')
        && let Some((original, number)) = rest.rsplit_once('(')
        && parse_number::<u8>(number).is_some()
    {
        return original;
    }
    name
}
