//! `judge add` and `judge bless`: the commands that write cases. Nothing is written until every
//! file of the job is ready.

use super::hunt::Find;
use super::validate::Validators;
use crate::build::{Program, Role};
use crate::check;
use crate::engine::{Engine, Referee, Worker};
use crate::files::{self, Draft, Existing};
use crate::load::{TEST_DIRS, expected_path, is_case_name};
use crate::model::{Case, Comparison, Data, Diff, Layout, Limits, Problem, Source};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A reference, built, with all that is needed to get an expected file from it.
pub struct Oracle<'p> {
    pub referee: Referee<'p>,
    pub program: Program,
    path: String,
    limits: Limits,
}

/// One file that a command wrote, or would have.
pub struct Change {
    pub path: PathBuf,
    /// Against the file that is there already, if there is one.
    pub diff: Option<Diff>,
    draft: Draft,
}

/// What a command did to the workspace.
#[derive(Default)]
pub struct Written {
    pub files: Vec<(PathBuf, Option<Diff>)>,
    /// Files that differ from what would be written, and were left as they are.
    pub kept: Vec<(PathBuf, Option<Diff>)>,
    pub notes: Vec<String>,
}

impl<'p> Oracle<'p> {
    pub fn new(worker: &mut Worker<'_>, problem: &'p Problem, source: Option<&Source>) -> Result<Self> {
        // One that stands in for the problem's own may well be a brute force.
        let time =
            if source.is_some() { problem.limits.time.max(problem.helper_limits.time) } else { problem.limits.time };
        let source = match source {
            Some(source) => source,
            None => &problem.references.as_ref().map_err(|why| anyhow!("{why}"))?[0].source,
        };
        Ok(Self {
            referee: Referee::new(worker, problem)?,
            program: worker.require(problem, source, Role::Solution)?,
            path: files::shown(&source.path),
            limits: Limits { time, ..problem.limits },
        })
    }

    /// The expected file for a case's input; an interactive problem needs none.
    pub fn answer(&self, worker: &mut Worker<'_>, case: &Case) -> Result<Option<Arc<[u8]>>> {
        let problem = self.referee.problem;
        let who = || format!("on {}, the reference {}", case.name, self.path);
        let (run, output) = if problem.judging.interactor.is_some() {
            (worker.judge(&self.referee, &self.program, case, &self.limits)?, None)
        } else {
            let output: Arc<[u8]> =
                worker.capture(&self.program, &self.limits, &[], case, problem.binary)?.output(who)?.into();
            let answered = Case { expected: Some(Data::Bytes(output.clone())), ..case.clone() };
            (worker.judge_output(&self.referee, &answered, &output)?, Some(output))
        };
        if run.is_right() {
            Ok(output)
        } else if problem.judging.is_built_in() {
            bail!(
                "{} prints what no text file can match, such as CRLF or no final newline under compare = \"exact\"; change that, or set binary = true",
                who()
            )
        } else {
            bail!("{} is not accepted in full: {}\n{}", who(), run.reason.unwrap_or_default(), run.message)
        }
    }
}

impl Change {
    /// `None` when the file already says this.
    pub fn new(path: PathBuf, content: Arc<[u8]>, binary: bool) -> Result<Option<Self>> {
        let content = files::read_data(&Data::Bytes(content), binary)?;
        let mut diff = None;
        if path.symlink_metadata().is_ok() {
            let old = files::read_data(&Data::File(path.clone()), binary)?;
            let exact = Comparison { layout: Layout::Exact, ..Comparison::default() };
            let Some(mismatch) = check::first_mismatch(&exact, &old, &content) else { return Ok(None) };
            diff = Some(check::diff(&exact, &old, &content, mismatch));
        }
        Ok(Some(Self { draft: Draft::of(&path, &content)?, path, diff }))
    }
}

impl Written {
    /// The files of one case are written together or not at all: a new expected file beside an
    /// old input would be a wrong one.
    pub fn apply(cases: impl IntoIterator<Item = Vec<Change>>, existing: Existing) -> Result<Self> {
        let mut written = Self::default();
        for changes in cases {
            let blocked = existing == Existing::Keep && changes.iter().any(|change| change.diff.is_some());
            for Change { path, diff, draft } in changes {
                if !blocked {
                    draft.publish(existing)?;
                    written.files.push((path, diff));
                } else if diff.is_some() {
                    written.kept.push((path, diff));
                }
            }
        }
        Ok(written)
    }
}

pub fn require_native(problem: &Problem, command: &str) -> Result<()> {
    ensure!(
        problem.package_format.is_none(),
        "{} is an ICPC package, and `judge {command}` works only on native problems",
        problem.name
    );
    Ok(())
}

/// Where the case of this name has its input and expected file, or would have.
pub fn case_paths(problem: &Problem, name: &str) -> (PathBuf, PathBuf) {
    let existing = problem.cases.iter().find(|case| case.name == name);
    let input = existing.and_then(|case| case.input.path()).map(Path::to_owned).unwrap_or_else(|| {
        let tests = TEST_DIRS.map(|dir| problem.dir.join(dir));
        tests.iter().find(|dir| dir.is_dir()).unwrap_or(&tests[0]).join(format!("{name}.in"))
    });
    let expected =
        existing.and_then(|case| case.expected.as_ref()?.path()).map_or_else(|| expected_path(&input), Path::to_owned);
    (input, expected)
}

/// A case of this name that is not yet on disk.
pub fn new_case(problem: &Problem, name: &str, input: Arc<[u8]>) -> Case {
    let group = name.split_once('/').map_or("", |(group, _)| group);
    Case { name: name.into(), ..problem.trial_case(group, input, None) }
}

/// The files of a case that is in memory, the expected one first.
pub fn changes(problem: &Problem, case: &Case, expected: Option<Arc<[u8]>>) -> Result<Vec<Change>> {
    let (input_path, expected_path) = case_paths(problem, &case.name);
    let input = files::read_data(&case.input, problem.binary)?.into();
    let contents = expected.map(|expected| (expected_path, expected)).into_iter().chain([(input_path, input)]);
    contents.filter_map(|(path, content)| Change::new(path, content, problem.binary).transpose()).collect()
}

pub fn require_valid(validators: &Validators<'_>, worker: &mut Worker<'_>, case: &Case) -> Result<()> {
    match validators.objection(worker, case)? {
        Some(why) => bail!("the input of {} is not valid: {why}", case.name),
        None => Ok(()),
    }
}

/// Checks what can be checked before the input is typed, and returns the case's proper name.
pub fn name_to_add<'a>(problem: &Problem, name: &'a str, existing: Existing) -> Result<&'a str> {
    require_native(problem, "add")?;
    let name = name.strip_prefix("tests/").unwrap_or(name);
    let name = name.strip_suffix(".in").unwrap_or(name);
    ensure!(is_case_name(name), "\"{name}\" cannot name a case; use a name such as 7 or edge/empty-queue");
    let (input, _) = case_paths(problem, name);
    ensure!(
        existing == Existing::Replace || input.symlink_metadata().is_err(),
        "{} already exists; choose another name, or pass --overwrite",
        files::shown(&input)
    );
    Ok(name)
}

pub fn add(
    engine: &Engine,
    problem: &Problem,
    name: &str,
    input: Vec<u8>,
    expected: Option<Vec<u8>>,
    existing: Existing,
) -> Result<Written> {
    let case = new_case(problem, name, input.into());
    let expected = engine.once(|worker| {
        require_valid(&Validators::new(worker, problem)?, worker, &case)?;
        match &expected {
            Some(given) => Ok(Some(given.as_slice().into())),
            None => Oracle::new(worker, problem, None)?.answer(worker, &case),
        }
    });
    let mut written = Written::apply([changes(problem, &case, expected.context(NOTHING_WRITTEN)?)?], existing)?;
    if let Some((path, _)) = written.kept.first() {
        bail!("{} already exists; choose another name, or pass --overwrite", files::shown(path));
    }
    if case.group != "sample" && problem.scoring_groups.as_ref().is_some_and(|groups| !groups.contains(&case.group)) {
        written.notes.push(effect_on_scoring(problem, &case.group));
    }
    Ok(written)
}

pub const NOTHING_WRITTEN: &str = "nothing was written";

pub fn bless(engine: &Engine, problems: &[Problem], existing: Existing) -> Result<Written> {
    let problems: Vec<_> = problems.iter().filter(|problem| problem.judging.interactor.is_none()).collect();
    let oracles =
        engine.map(&problems, |worker, problem| Oracle::new(worker, problem, None)).context(NOTHING_WRITTEN)?;
    let cases = oracles.iter().flat_map(|oracle| oracle.referee.problem.cases.iter().map(move |case| (oracle, case)));
    let cases: Vec<_> = cases.filter(|(_, case)| case.same_as.is_none() || case.expected.is_none()).collect();
    let changes = engine.map_shown("blessing", &cases, |worker, (oracle, case)| {
        let problem = oracle.referee.problem;
        let path =
            case.expected.as_ref().and_then(Data::path).map(Path::to_owned).or(case.input.path().map(expected_path));
        match path.zip(oracle.answer(worker, case)?) {
            Some((path, answer)) => Change::new(path, answer, problem.binary),
            None => Ok(None),
        }
    });
    Written::apply(changes.context(NOTHING_WRITTEN)?.into_iter().map(Vec::from_iter), existing)
}

/// `GROUP/1`, `GROUP/2` and so on, less those that are taken.
pub fn free_names(problem: &Problem, group: &str) -> impl Iterator<Item = String> {
    let is_free = |name: &String| {
        <[PathBuf; 2]>::from(case_paths(problem, name)).iter().all(|path| path.symlink_metadata().is_err())
    };
    (1..).map(move |number| format!("{group}/{number}")).filter(is_free)
}

/// Returns each find's input file, and what became of the scoring. An input that the group
/// already has is not added again.
pub fn save_finds(problem: &Problem, group: &str, finds: &[&Find]) -> Result<(Vec<PathBuf>, String)> {
    let (mut names, mut paths, mut cases) = (free_names(problem, group), Vec::new(), Vec::new());
    for find in finds {
        let is_same = |case: &&Case| {
            case.group == group && files::read_data(&case.input, problem.binary).is_ok_and(|input| input == *find.input)
        };
        if let Some(path) = problem.cases.iter().find(is_same).and_then(|case| case.input.path()) {
            paths.push(path.to_owned());
            continue;
        }
        let case = Case { name: names.next().unwrap_or_default(), ..find.case.clone() };
        paths.push(case_paths(problem, &case.name).0);
        cases.push(changes(problem, &case, find.expected())?);
    }
    let scoring = if cases.is_empty() { "it was there already".into() } else { effect_on_scoring(problem, group) };
    Written::apply(cases, Existing::Keep)?;
    Ok((paths, scoring))
}

fn effect_on_scoring(problem: &Problem, group: &str) -> String {
    match &problem.scoring_groups {
        None => "the scoring changed: the points are now shared among more cases".into(),
        Some(groups) if groups.iter().any(|name| name == group) => {
            format!("the scoring changed: the points of \"{group}\" now depend on more cases")
        }
        Some(_) => {
            format!("the scoring is unchanged: problem.toml gives \"{group}\" no points, so it is judged but worth 0")
        }
    }
}
