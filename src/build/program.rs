//! Makes the `Program` that runs a finished build, and the one that runs its compiler.

use super::language::CARGO;
use super::main_class::main_class;
use super::manifest::Manifest;
use super::recipe::Recipe;
use super::sources::WorkingFolder;
use crate::exec::{Allowances, Placeholders, Program};
use crate::files;
use crate::model::{MIB, RuntimeMessages};
use anyhow::Result;
use bstr::ByteSlice;
use std::path::Path;
use std::sync::Arc;

/// The name of the file that `{exe}` stands for.
pub const EXECUTABLE: &str = "judge-program";
/// The file in which a debug build keeps what its compiler said.
pub const WARNINGS: &str = ".judge-warnings";

/// The program of the build in `root`, or `None` if the build lacks what its run command needs.
pub fn built_program(recipe: &Recipe, root: &Path, manifest: &Manifest) -> Result<Option<Program>> {
    let sources = &recipe.sources;
    let language = &sources.language;
    let dir = sources.dir_in(root);
    let executable = dir.join(EXECUTABLE);
    let main = dir.join(&sources.main);
    if (language.run.mentions("{exe}") && !executable.is_file())
        || (language.run.mentions("{main}") && !main.is_file())
    {
        return Ok(None);
    }

    let main_to_run = match sources.working_folder {
        WorkingFolder::RunsCopyOfBuild => Path::new(".").join(&sources.main),
        WorkingFolder::Empty | WorkingFolder::HoldsCopyOfBuild => main,
    };
    let source_paths = sources.compiled.iter().map(|name| dir.join(name));
    let mut placeholders = Placeholders::default()
        .with("{exe}", executable)
        .with("{dir}", &dir)
        .with("{main}", main_to_run)
        .with_list("{sources}", source_paths);
    if language.run.mentions("{class}") {
        let Some(class) = main_class(&dir, recipe)? else {
            return Ok(None);
        };
        placeholders = placeholders.with("{class}", class);
    }

    let mut program = toolchain_program(recipe, &language.run.words, placeholders, &dir);
    program.readable.push(root.to_owned());
    program.names_input_file = language.is_real() && names_input_file(sources.text(&sources.main));
    if language.is_debug {
        let names = sources
            .authored
            .iter()
            .map(|file| file.name.to_string_lossy().into());
        program.debugged_files = names.collect();
        program.warnings =
            files::if_exists(std::fs::read(root.join(WARNINGS)))?.unwrap_or_default();
    } else {
        program.has_debug_build = language.debug.mentions("-fsanitize");
    }
    program.build_files = manifest.files_in(root);
    program.build_hash = Some(files::hash_value(manifest));
    if sources.working_folder != WorkingFolder::Empty {
        for file in &program.build_files {
            // The executable is large, and is started where it lies.
            if let Ok(name) = file.path.strip_prefix(&dir)
                && name != EXECUTABLE
            {
                program.data_files.push(name.to_owned());
            }
        }
    }
    program.allowances = Allowances {
        time_factor: language.time_factor.value,
        memory_factor: language.memory_factor(),
        extra_memory: u64::from(language.memory_overhead) * MIB,
        allow_processes: language.allow_processes,
    };
    Ok(Some(program))
}

fn names_input_file(source: &[u8]) -> bool {
    let source = source.to_ascii_lowercase();
    let mut endings = [".in\"", ".in'", ".inp\"", ".inp'", "input.txt", "in.txt"].into_iter();
    endings.any(|ending| source.contains_str(ending))
}

/// One of the language's commands, with the environment and the files of its toolchain.
pub fn toolchain_program(
    recipe: &Recipe,
    words: &[String],
    placeholders: Placeholders,
    dir: &Path,
) -> Program {
    let language = &recipe.sources.language;
    let toolchain = &recipe.toolchain;
    let mut env = toolchain.variables.clone();
    env.extend(language.env.clone());
    Program {
        words: words.to_vec(),
        tool: toolchain.programs.get(&words[0]).cloned(),
        placeholders,
        env,
        search_path: toolchain.search_path.clone(),
        readable: toolchain.readable.clone(),
        named_paths: toolchain.named_paths.clone(),
        dir: dir.to_owned(),
        data_files: Vec::new(),
        build_files: Vec::new(),
        build_hash: None,
        names_input_file: false,
        has_debug_build: false,
        debugged_files: Vec::new(),
        warnings: Vec::new(),
        variant: language
            .variant_of
            .as_ref()
            .map(|_| language.name.clone())
            .filter(|name| name != CARGO),
        allowances: Allowances::NONE,
        runtime_messages: Arc::new(RuntimeMessages {
            out_of_memory: language.out_of_memory.clone(),
            crashed: language.crashed.clone(),
        }),
    }
}
