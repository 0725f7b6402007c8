//! A *standard* package leaves out its generated inputs and all its answers. This gives each such
//! file a place in the cache, where it is made before anything is judged.

use super::programs::{Programs, source_of};
use super::testset::Test;
use super::xml::Element;
use crate::build::{Cache, MAX_SOURCE_BYTES};
use crate::files::{self, Links};
use crate::model::{Data, DataKind, OmittedFiles, OmittedInput};
use anyhow::{Result, bail};
use blake3::Hash;
use bstr::ByteSlice;
use std::collections::BTreeSet;
use std::path::PathBuf;

/// `None` if the package has all its files.
pub fn locate(
    tests: &mut [Test<'_>],
    root: Element<'_>,
    programs: &Programs<'_>,
) -> Result<Option<OmittedFiles>> {
    let exists = |data: &Data| data.path().is_some_and(|path| path.exists());
    let (mut inputs, mut answers) = (Vec::new(), Vec::new());
    for (index, test) in tests.iter().enumerate() {
        let has_input = exists(&test.case.input.stdin);
        if !has_input {
            inputs.push(omitted_input(index, test, programs)?);
        }
        // A generator may print another input here than it did on Polygon's machine.
        if !has_input || !test.case.expected.stdout.iter().all(exists) {
            answers.push(index);
        }
    }
    if answers.is_empty() {
        return Ok(None);
    }

    let cache_key = key_of_sources(tests, root, programs, &answers)?;
    let entry = Cache::place_of_entry(&cache_key)?;
    let in_cache = |test: &Test<'_>, extension| {
        DataKind::Text.file(entry.join(format!("{}.{extension}", test.number)))
    };
    for input in &inputs {
        tests[input.case].case.input.stdin = in_cache(&tests[input.case], "in");
    }
    for &case in &answers {
        tests[case].case.expected.stdout = Some(in_cache(&tests[case], "ans"));
    }
    Ok(Some(OmittedFiles {
        cache_key,
        inputs,
        answers,
    }))
}

fn omitted_input(case: usize, test: &Test<'_>, programs: &Programs<'_>) -> Result<OmittedInput> {
    let command = test.element.attribute("cmd").unwrap_or_default();
    let mut words = command.split_whitespace();
    let Some(name) = words.next() else {
        let path = files::shown(test.case.place());
        bail!("{path} is missing, and no generator makes it; download the package again");
    };
    Ok(OmittedInput {
        case,
        generator: programs.generator(name, test.element)?,
        args: words.map(String::from).collect(),
        from_file: test.element.attribute("from-file").map(String::from),
    })
}

/// A hash of all that the omitted files are made from.
fn key_of_sources(
    tests: &[Test<'_>],
    root: Element<'_>,
    programs: &Programs<'_>,
    answers: &[usize],
) -> Result<Hash> {
    let mut paths = programs.resources.clone();
    paths.extend(possible_sources(root)?);
    paths.extend(
        answers
            .iter()
            .map(|&case| tests[case].case.place().to_owned()),
    );
    let mut hashes = Vec::new();
    for path in paths {
        let hash = || files::hash_data(&DataKind::Binary.file(&path));
        hashes.push(path.exists().then(hash).transpose()?);
    }
    let version = env!("CARGO_PKG_VERSION");
    Ok(files::hash_value(&(
        version,
        root.document_text(),
        answers,
        hashes,
    )))
}

/// The programs that make the files may import anything beside them. The other solutions are left
/// out, unless the main one names them, so that editing one does not have everything made again.
fn possible_sources(root: Element<'_>) -> Result<BTreeSet<PathBuf>> {
    let solutions = root.below(&["assets", "solutions", "solution"]).into_iter();
    let (main, others): (Vec<_>, Vec<_>) =
        solutions.partition(|one| one.attribute("tag") == Some("main"));
    let executables = root.below(&["files", "executables", "executable"]);
    let interactors = root.below(&["assets", "interactor"]);

    let mut folders = BTreeSet::new();
    for &program in main.iter().chain(&executables).chain(&interactors) {
        folders.extend(
            source_of(program)?
                .import_root
                .filter(|folder| folder.is_dir()),
        );
    }
    let mut paths = BTreeSet::new();
    for folder in folders {
        for entry in files::walk(&folder, Links::Follow) {
            paths.insert(entry?.into_path());
        }
    }
    paths.retain(|path| path.is_file());
    if let Some(&main) = main.first() {
        let text = files::read(&source_of(main)?.path, MAX_SOURCE_BYTES)?;
        for other in others {
            let source = source_of(other)?;
            if !text.contains_str(&*source.stem()) {
                paths.remove(&source.path);
            }
        }
    }
    Ok(paths)
}
