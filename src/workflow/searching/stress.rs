//! `judge stress`.

use crate::build::{Keep, Role};
use crate::engine::{BuildStatus, Judgement, Task, conclude};
use crate::files;
use crate::model::{
    Award, Case, CasePoints, Command, Group, Member, Problem, Report, Severity, Stress, Verdict,
};
use crate::text::excerpt;
use crate::workflow::Context;
use crate::workflow::authoring::author::require_native;
use crate::workflow::authoring::case_writer::{free_names, save_finds};
use crate::workflow::context::path_word;
use crate::workflow::running::run::outside_source;
use crate::workflow::searching::search::{Budget, Hunter};
use anyhow::{Context as _, Result};
use std::path::Path;
use std::time::Instant;

const GROUP: &str = "stress";
const SHOWN_LINES: usize = 40;

pub struct Request<'a> {
    pub solution: &'a Path,
    pub generator: Option<&'a Path>,
    pub reference: Option<&'a Path>,
    pub budget: Budget,
    pub save: bool,
}

pub fn stress(context: Context<'_>, problem: &Problem, request: &Request<'_>) -> Result<Report> {
    require_native(problem, "stress")?;
    let (engine, budget) = (context.engine, request.budget);
    let [generator, reference] = [request.generator, request.reference]
        .map(|path| path.map(|path| outside_source(path, problem)).transpose());
    let source = outside_source(request.solution, problem)?;
    let hunter = Hunter::new(
        engine,
        problem,
        free_names(problem, GROUP).next().unwrap_or_default(),
        generator?.as_ref(),
        reference?.as_ref(),
    )?;
    let recipe = engine
        .builder
        .recipe(&source, Role::Solution, &problem.build_settings)
        .with_context(|| format!("cannot build {}", source.name))?;
    let built =
        engine.once(|worker| worker.build(&recipe, Keep::InCache, &problem.limits.compiler))?;

    let mut report = Report::new(Command::Stress, engine.isolation.clone());
    let result = |case: Option<Case>, points, judgement| {
        conclude(
            &Task::new(
                &with_only(problem, case, points),
                source.clone(),
                String::new(),
            ),
            &judgement,
        )
    };
    let program = match built {
        Ok(program) => program,
        Err(error) => {
            report.results.push(result(
                None,
                1.0,
                Judgement {
                    standing: BuildStatus::CompileError(error),
                    runs: Vec::new(),
                },
            ));
            return Ok(context.conclude(report));
        }
    };
    let start = Instant::now();
    let (inputs, find) = hunter.search(&program, budget)?;
    let mut stress = Stress {
        seed: budget.seed,
        inputs,
        search_ms: start.elapsed().as_secs_f64() * 1000.0,
        repeat: repeat(context, problem, request),
        ..Stress::default()
    };
    let standing = BuildStatus::Built(program.language.time_factor.0);
    if let Some(find) = find {
        stress.found_bytes = Some(find.input.len());
        let mut find = hunter.shrink(&program, find, budget)?;
        if !hunter.can_edit() {
            report.findings.push(Severity::Note.of(
                &problem.name,
                "there is no validator, so only the generator's own inputs were tried; add one to shrink further",
            ));
        }
        if request.save {
            let (paths, note) = save_finds(problem, GROUP, &[&find])?;
            find.case.input.stdin = crate::model::DataKind::Binary.file(&paths[0]);
            report.findings.push(Severity::Note.of(
                &problem.name,
                format!("saved as {}; {note}", files::shown(&paths[0])),
            ));
        }
        find.run.failure.get_or_insert_default().input =
            excerpt::data_lines(&find.input, SHOWN_LINES);
        (stress.shrunk_bytes, stress.input) = (
            Some(find.input.len()),
            Some(String::from_utf8_lossy(&find.input).into()),
        );
        let points = if matches!(find.run.award, Some(Award::Points(_))) {
            find.points
        } else {
            1.0
        };
        report.results.push(result(
            Some(find.case),
            points,
            Judgement {
                standing,
                runs: vec![Some(find.run)],
            },
        ));
    } else {
        let mut passed = result(
            None,
            1.0,
            Judgement {
                standing,
                runs: Vec::new(),
            },
        );
        (passed.verdict, passed.passed, passed.score) = (Verdict::Ac, true, 1.0);
        report.results.push(passed);
    }
    report.stress = Some(stress);
    Ok(context.conclude(report))
}

/// The problem as if this case were its whole suite.
fn with_only(problem: &Problem, case: Option<Case>, points: f64) -> Problem {
    let members = case.iter().map(|_| Member::Case(0)).collect();
    Problem {
        suite: crate::model::Suite {
            is_pass_fail: false,
            scoring: Group {
                name: GROUP.into(),
                members,
                case_points: CasePoints::UpTo(points),
                max: Some(points),
                ..Group::default()
            },
            cases: case.into_iter().collect(),
        },
        ..problem.clone()
    }
}

fn repeat(context: Context<'_>, problem: &Problem, request: &Request<'_>) -> String {
    let Budget {
        seed,
        count,
        max_size,
        ..
    } = request.budget;
    let programs = [
        ("solution", Some(request.solution)),
        ("generator", request.generator),
        ("reference", request.reference),
    ];
    let programs = programs.into_iter().filter_map(|(flag, path)| {
        Some(format!(
            " --{flag} {}",
            path_word(&files::normalized(path?))
        ))
    });
    let budget = [
        count.map(|count| format!(" --count {count}")),
        (max_size < 100).then(|| format!(" --max-size {max_size}")),
    ];
    let flags: String = programs.chain(budget.into_iter().flatten()).collect();
    format!(
        "judge stress {}{flags}{} --seed {seed}",
        context.problem_word(problem),
        context.flags
    )
}
