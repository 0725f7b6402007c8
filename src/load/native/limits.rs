//! The limits of a native problem. Each comes from `problem.toml`, or else from `judge.toml`, or
//! else has its default.

use super::case_settings::SettingsSources;
use crate::load::units::{Seconds, Size};
use crate::model::{Limits, ProblemLimits};

pub fn resolve(sources: &SettingsSources<'_>) -> ProblemLimits {
    let (problem, saved) = (sources.settings, sources.saved);
    let workspace = &sources.workspace.settings;
    let mut solution = Limits::SOLUTION;
    if let Some(Seconds(time)) = problem
        .time_limit
        .or(saved.time_limit)
        .or(workspace.time_limit)
    {
        solution.time = time;
    }
    if let Some(Size(memory)) = problem
        .memory_limit
        .or(saved.memory_limit)
        .or(workspace.memory_limit)
    {
        solution.memory = memory;
    }
    if let Some(Size(output)) = problem.output_limit.or(workspace.output_limit) {
        solution.output = output;
    }
    if let Some(allowed) = problem.allow_processes.or(workspace.allow_processes) {
        solution.allow_processes = allowed;
    }

    let mut helper = Limits::HELPER;
    if let Some(Seconds(time)) = problem.helper_time_limit.or(workspace.helper_time_limit) {
        helper.time = time;
    }

    let mut compiler = Limits::COMPILER;
    if let Some(Seconds(time)) = problem.compile_time_limit.or(workspace.compile_time_limit) {
        compiler.time = time;
    }
    let compiler_memory = problem
        .compile_memory_limit
        .or(workspace.compile_memory_limit);
    if let Some(Size(memory)) = compiler_memory {
        compiler.memory = memory;
    }
    ProblemLimits {
        solution,
        helper,
        compiler,
    }
}
