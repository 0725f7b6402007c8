//! The examples in the README and the manual.

use crate::support::*;
use std::path::{Path, PathBuf};

fn pages() -> Vec<(PathBuf, String)> {
    let manual = std::fs::read_dir(format!("{REPOSITORY}/docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let paths = manual
        .filter(|path| path.extension().is_some_and(|own| own == "md"))
        .chain([Path::new(REPOSITORY).join("README.md")]);
    paths
        .map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
        .collect()
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let parts: Vec<_> = page.split("```").collect();
    let excused = |before: &str| {
        before
            .trim_end()
            .lines()
            .last()
            .is_some_and(|line| line.starts_with("<!-- not run"))
    };
    parts
        .chunks_exact(2)
        .filter(|pair| !excused(pair[0]))
        .filter_map(|pair| pair[1].strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

#[test]
#[ignore = "needs a C++ compiler and Python"]
fn every_command_shown_works() {
    let mut commands = 0;
    for (path, page) in pages() {
        let line = |line: &str| match line.split_once(" # exits ") {
            Some((command, code)) => format!("{command} && exit 99 || test $? = {code}\n"),
            None => format!("{line}\n"),
        };
        let script: String = blocks(&page, "sh").concat().lines().map(line).collect();
        let space = Space::new().own_cache();
        if !script.starts_with("judge init") && !script.starts_with("judge new") {
            space.copy("problems", "problems");
        }
        // The script is named after its page, so that a failure shows which page it was.
        let script_path = format!("../{}.sh", path.file_name().unwrap().display());
        space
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
        .flat_map(|(_, page)| blocks(page, "toml"))
        .collect();
    assert!(examples.len() >= 3);
    for example in examples {
        let space = Space::with(&echo(), "", "");
        let file = if example.contains("[languages") {
            "judge.toml"
        } else {
            "problems/p/problem.toml"
        };
        space
            .case("small/1", "", "")
            .case("large/1", "", "")
            .write(file, example)
            .judge("list")
            .exits(0);
    }
}

#[test]
fn every_link_leads_somewhere() {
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
