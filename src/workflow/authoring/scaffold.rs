//! `judge init` and `judge new`, which write a small example problem that already passes.

use crate::files::{self, Draft, Existing};
use crate::load::{PROBLEMS_DIR, SETTINGS_FILE, Workspace, is_case_name};
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

/// The example problem's programs in one language. Each has its file's name, and then its text.
struct Template {
    language: &'static str,
    solution: (&'static str, &'static str),
    helpers: [(&'static str, &'static str); 3],
}

macro_rules! template {
    ($language:literal, $extension:literal) => {
        Template {
            language: $language,
            solution: template!(@file "solution.", $extension),
            helpers: [
                template!(@file "validator.", $extension),
                template!(@file "generator.", $extension),
                template!(@file "checker.", $extension),
            ],
        }
    };
    (@file $stem:literal, $extension:literal) => {
        (concat!($stem, $extension), include_str!(concat!("templates/", $stem, $extension)))
    };
}

const TEMPLATES: [Template; 4] = [
    template!("rust", "rs"),
    template!("c", "c"),
    template!("cpp", "cpp"),
    template!("python", "py"),
];

struct NewFile {
    path: PathBuf,
    text: &'static str,
}

/// The languages that the example solution can be written in.
pub fn languages() -> [&'static str; 4] {
    TEMPLATES.map(|template| template.language)
}

/// Makes `root` a workspace with one problem, and returns the paths of the files written.
pub fn init(root: &Path, language: &str) -> Result<Vec<PathBuf>> {
    let settings = root.join(SETTINGS_FILE);
    ensure!(
        !settings.exists(),
        "{} already exists; `judge new NAME` adds a problem to this workspace",
        files::shown(&settings)
    );
    let mut new_files = vec![NewFile {
        path: settings,
        text: include_str!("templates/judge.toml"),
    }];
    let problem_dir = root.join(PROBLEMS_DIR).join("sum");
    new_files.extend(problem_files(&problem_dir, language, false)?);
    write_files(new_files)
}

/// Adds a problem to the workspace, and returns the paths of the files written.
pub fn new(
    workspace: &Workspace,
    name: &str,
    language: &str,
    with_helpers: bool,
) -> Result<Vec<PathBuf>> {
    let name = name.trim_end_matches('/');
    ensure!(
        is_case_name(name),
        "\"{name}\" cannot name a problem; use a name such as two-sum or week1/a"
    );
    let problem_dir = folder_for_new_problems(workspace)?.join(name);
    write_files(problem_files(&problem_dir, language, with_helpers)?)
}

fn folder_for_new_problems(workspace: &Workspace) -> Result<PathBuf> {
    let Some(folder) = workspace.problem_dirs.first() else {
        bail!("`problems` in {SETTINGS_FILE} is empty; list a folder there")
    };
    // A workspace without a `problems` folder looks for problems in its root. Creating that folder
    // would hide any that are there already, so it is created only if there can be none.
    let is_root_by_default = *folder == workspace.root && workspace.settings.problems.is_none();
    let has_subfolders = files::children(folder)?.iter().any(|path| path.is_dir());
    if is_root_by_default && !has_subfolders {
        Ok(folder.join(PROBLEMS_DIR))
    } else {
        Ok(folder.clone())
    }
}

fn problem_files(dir: &Path, language: &str, with_helpers: bool) -> Result<Vec<NewFile>> {
    ensure!(
        files::children(dir)?.is_empty() && !dir.is_file(),
        "{} already exists; choose another name",
        files::shown(dir)
    );
    let mut templates = TEMPLATES.iter();
    let Some(template) = templates.find(|template| template.language == language) else {
        bail!("there is no template for {language}")
    };
    let file = |name, text| NewFile {
        path: dir.join(name),
        text,
    };
    let mut new_files = vec![
        file(template.solution.0, template.solution.1),
        file("statement.md", include_str!("templates/statement.md")),
        file("problem.toml", include_str!("templates/problem.toml")),
        file("tests/sample/1.in", "1 2\n"),
        file("tests/sample/1.out", "3\n"),
    ];
    if with_helpers {
        new_files.extend(template.helpers.map(|(name, text)| file(name, text)));
    }
    Ok(new_files)
}

/// All files are drafted before any is published, so that a full disk leaves no half of a problem.
fn write_files(new_files: Vec<NewFile>) -> Result<Vec<PathBuf>> {
    let mut drafts = Vec::new();
    for file in &new_files {
        drafts.push(Draft::of(&file.path, file.text.as_bytes())?);
    }
    for draft in drafts {
        draft.publish(Existing::Keep)?;
    }
    Ok(new_files.into_iter().map(|file| file.path).collect())
}
