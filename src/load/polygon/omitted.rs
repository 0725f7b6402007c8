//! A *standard* package leaves out its generated inputs and all its answers. This gives each such
//! file a place in the cache, where it is made before anything is judged.

use super::programs::{Programs, source_of};
use super::testset::Test;
use super::xml::Element;
use crate::build::Cache;
use crate::files;
use crate::model::{Data, DataKind, OmittedFiles, OmittedInput};
use anyhow::{Result, bail};
use blake3::Hash;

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
    let mut solutions = root.below(&["assets", "solutions", "solution"]);
    solutions.retain(|solution| solution.attribute("tag") == Some("main"));
    let executables = root.below(&["files", "executables", "executable"]);
    let interactors = root.below(&["assets", "interactor"]);

    let mut paths = programs.resources.clone();
    for program in [solutions, executables, interactors].concat() {
        paths.push(source_of(program)?.path);
    }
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
