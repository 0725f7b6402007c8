//! The loop of `judge run --watch`, and what it prints. `workflow::running::watch` decides what is
//! judged in each round, and defines the terms.

use crate::cli::console;
use crate::cli::interrupt::{catch_interrupts, is_interrupted};
use crate::cli::options::SharedOptions;
use crate::cli::output::{Format, RequestedReports};
use crate::cli::session::Session;
use crate::files;
use crate::load::Purpose;
use crate::report::document::{Report, Status};
use crate::report::style::{DIM, paint};
use crate::report::terminal::{self, Verbosity};
use crate::report::unfinished::Cause;
use crate::workflow::running::run::RunRequest;
use crate::workflow::running::watch::{Round, ShowFailure, Watch};
use anyhow::Result;
use std::sync::Arc;

pub struct WatchLoop<'a> {
    pub shared: &'a SharedOptions,
    pub reports: RequestedReports<'a>,
    pub selectors: &'a [String],
    pub purpose: Purpose,
    pub debug: bool,
    pub request: RunRequest<'a>,
}

impl WatchLoop<'_> {
    pub fn run_until_interrupted(&self) -> Result<Status> {
        catch_interrupts()?;
        let report_paths = self
            .reports
            .output
            .paths()
            .map(|path| files::normalized(path));
        // An error here ends the command, since nothing is watched yet. A later error is only
        // printed, because the next save may put it right.
        let mut watch = Watch::start(self.selectors, self.request, report_paths.collect())?;
        while !is_interrupted() {
            if watch.has_stale_problems() {
                let result = self.judge_round(&mut watch);
                self.finish_round(&mut watch, result);
            }
            if let Err(error) = watch.wait_for_saves(is_interrupted) {
                console::error(&format!("{error:#}"));
            }
        }
        Ok(Status::Interrupted)
    }

    fn judge_round(&self, watch: &mut Watch<'_>) -> Result<()> {
        let mut session = Session::load(self.shared, &watch.stale_selectors(), self.purpose)?;
        session.debug = self.debug;
        let has_new_save = watch.new_save_check();
        let engine = session
            .engine_setup(self.request.solutions)
            .start_with_cancel_check(Arc::new(move || is_interrupted() || has_new_save()))?;

        let verbosity = self.shared.verbosity();
        let print_failure = |report: &Report| {
            console::print(&terminal::failures(report, verbosity, console::width()))
        };
        let mut show_failure: Option<ShowFailure<'_>> = None;
        if self.reports.output.format == Format::Human && verbosity != Verbosity::Quiet {
            show_failure = Some(&print_failure);
        }

        match watch.judge_round(session.context(&engine)?, show_failure)? {
            Round::Cancelled => {}
            Round::Finished(report) => {
                self.reports.output.deliver(&report, verbosity)?;
            }
            Round::FailureAlreadyShown(report) => {
                let summary = || terminal::conclusion(&report, verbosity);
                self.reports.output.deliver_with_text(&report, summary)?;
            }
        }
        Ok(())
    }

    fn finish_round(&self, watch: &mut Watch<'_>, result: Result<()>) {
        let has_new_save = watch.new_save_check();
        // The problems stay stale, and an error may be due only to the cancelling itself.
        if has_new_save() || is_interrupted() {
            return;
        }
        if let Err(error) = result {
            let message = format!("{error:#}");
            console::error(&message);
            self.reports.deliver_unfinished(&Cause::Error(message));
        }
        watch.mark_all_judged();
        console::print_to_stderr(&(paint(DIM, "watching for changes; Ctrl-C ends") + "\n\n"));
    }
}
