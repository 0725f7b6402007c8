//! The examples in the README and the manual.
//!
//! The `sh` blocks of a page run in order as one script. Every command must succeed, unless its
//! line ends in `# exits N`. A block is skipped if the line before it starts with `<!-- not run`.
//! The script starts beside a copy of `problems/`, unless it begins with `judge init` or
//! `judge new`. Every `toml` block must be a valid settings file.

use crate::support::*;
use std::fs;
use std::path::{Path, PathBuf};

/// The path and text of each page.
fn pages() -> Vec<(PathBuf, String)> {
    let mut paths = vec![Path::new(REPOSITORY).join("README.md")];
    for entry in fs::read_dir(format!("{REPOSITORY}/docs")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "md") {
            paths.push(path);
        }
    }
    paths
        .into_iter()
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

/// The fenced blocks in this language, apart from those marked as not run.
fn code_blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let parts: Vec<_> = page.split("```").collect();
    let mut blocks = Vec::new();
    for pair in parts.chunks_exact(2) {
        let (text_before, block) = (pair[0], pair[1]);
        let line_before = text_before.trim_end().lines().last().unwrap_or("");
        if line_before.starts_with("<!-- not run") {
            continue;
        }
        if let Some(code) = block.strip_prefix(&format!("{language}\n")) {
            blocks.push(code);
        }
    }
    blocks
}

/// One script, for `sh -e`, of all the commands on a page.
fn script_of(page: &str) -> String {
    let mut script = String::new();
    for line in code_blocks(page, "sh").concat().lines() {
        script += &match line.split_once(" # exits ") {
            Some((command, code)) => format!("{command} && exit 99 || test $? = {code}\n"),
            None => format!("{line}\n"),
        };
    }
    script
}

#[test]
#[ignore = "needs a C++ compiler and Python"]
fn every_command_shown_works() {
    let mut commands = 0;
    for (path, page) in pages() {
        let script = script_of(&page);
        let workspace = Workspace::new().with_private_cache();
        let makes_own_files = ["judge init", "judge new", "echo "]
            .iter()
            .any(|start| script.starts_with(start));
        if !makes_own_files {
            workspace.copy_from_repository("problems");
        }
        // The script is named after its page, so that a failure shows which page it was.
        let script_path = format!("../{}.sh", path.file_name().unwrap().display());
        workspace
            .write(&script_path, &script)
            .shell(&format!("sh -ex '{script_path}'"))
            .exits(0);
        commands += script.matches("judge ").count();
    }
    assert!(commands > 25, "only {commands} commands were found");
}

#[test]
fn every_setting_shown_is_valid() {
    let all = pages();
    let examples: Vec<_> = all
        .iter()
        .flat_map(|(_, page)| code_blocks(page, "toml"))
        .collect();
    assert!(examples.len() >= 3);
    for example in examples {
        let workspace = Workspace::with_problem(&echo_program(), "", "");
        let file = if example.contains("[languages") {
            "judge.toml"
        } else {
            "problems/p/problem.toml"
        };
        workspace
            .write_case("small/1", "", "")
            .write_case("large/1", "", "")
            .write("problems/p/words.txt", "")
            .write(file, example)
            .judge("list")
            .exits(0);
    }
}

#[test]
fn every_link_names_a_file_that_exists() {
    for (path, page) in pages() {
        for link in page
            .split("](")
            .skip(1)
            .map(|rest| rest.split([')', '#']).next().unwrap())
        {
            assert!(path.with_file_name(link).exists(), "{link} in {path:?}");
        }
    }
}
