//! Rules out the machine's part in a failed build, or in a runtime that cannot start.

use super::{Builder, NewBuild};
use crate::build::compile::Attempts;
use crate::build::error::BuildError;
use crate::build::language::Language;
use crate::build::program::built_program;
use crate::build::recipe::Recipe;
use crate::build::sources::Sources;
use crate::build::toolchain_check;
use crate::exec::{Executor, Invocation};
use crate::files;
use crate::model::{CompileError, CompileFailure, Limits, RunFailure};
use bstr::ByteSlice;
use std::sync::Arc;
use tracing::debug;

impl Builder {
    /// Compiles into a new draft. Every compile error comes from here, and only after the machine's
    /// part in it has been ruled out.
    pub(super) fn compile(
        &self,
        executor: &mut Executor<'_>,
        recipe: &Recipe,
        limits: &Limits,
        attempts: Attempts,
    ) -> Result<NewBuild, BuildError> {
        let mut result = self.compile_unchecked(executor, recipe, limits, attempts)?;
        if let Err(error) = &result
            && may_be_passing_fault(error, &recipe.sources)
        {
            debug!("compiling again, because the error is not clearly about the source");
            result = self.compile_unchecked(executor, recipe, limits, attempts)?;
        }
        if result.is_err() {
            self.check_toolchain(executor, recipe)?;
        }
        Ok(result?)
    }

    /// A compiler that rejects everything must not cost an author the marks. So before a compile
    /// error counts, the language's hello program must compile. It is compiled anew each time,
    /// because an earlier success says nothing about the machine's present state.
    fn check_toolchain(
        &self,
        executor: &mut Executor<'_>,
        failed: &Recipe,
    ) -> Result<(), BuildError> {
        let language = &failed.sources.language;
        let hello = self.smallest_recipe(language)?;
        if !language.is_real() || hello.sources.files == failed.sources.files {
            return Ok(());
        }
        match self.compile_unchecked(executor, &hello, &Limits::COMPILER, Attempts::WithRetry)? {
            Ok(_build) => Ok(()),
            Err(error) => Ok(toolchain_check::of_failed_build(language, error)?),
        }
    }

    /// A runtime that the workspace names may need files which the sandbox hides. Every program
    /// would then crash, so the smallest one is tried before any build of the language is kept.
    pub(super) fn check_runtime(
        &self,
        executor: &mut Executor<'_>,
        language: &Arc<Language>,
    ) -> Result<(), BuildError> {
        let result = &self.lazy_toolchain(language).runs;
        let has_runtime = !language.run.words[0].contains('{');
        if result.get().is_none() && language.has_own_commands && has_runtime {
            let recipe = self.smallest_recipe(language)?;
            let mut checked = Ok(());
            // An empty program need not be a valid one, and then there is nothing to try.
            if let Ok(build) =
                self.compile_unchecked(executor, &recipe, &Limits::COMPILER, Attempts::WithRetry)?
                && let Some(program) = built_program(&recipe, build.draft.path(), &build.manifest)?
            {
                let observation = executor.execute(&program, &Invocation::new(Limits::HELPER))?;
                checked = toolchain_check::of_run(language, &observation);
            }
            result.get_or_init(|| checked);
        }
        Ok(result.get().cloned().unwrap_or(Ok(()))?)
    }
}

/// A shortage of memory or processes may be over by the time that the toolchain is checked. It
/// kills the compiler or gives a message that names no source, as an author's mistake seldom does.
fn may_be_passing_fault(error: &CompileError, sources: &Sources) -> bool {
    match error.cause {
        CompileFailure::Rejected => {
            let mut names = sources.files.keys().map(|place| files::file_name(place));
            !names.any(|name| error.message.contains_str(name))
        }
        CompileFailure::Aborted(failure) => matches!(failure, RunFailure::BadExit(_)),
        CompileFailure::IsLibrary
        | CompileFailure::NoMainClass
        | CompileFailure::NoSingleBinary => false,
    }
}
