//! Ranks the facts of a run into a verdict. Pure: nothing here looks at an answer.

use crate::exec::{Exit, MAX_TASKS, Stop, Termination};
use crate::model::{Limits, Verdict};
use crate::text::{duration, size};
use bstr::ByteSlice;

/// The verdict and its reason, or `None` for a run that ended well. Limits come before signals,
/// because a program that is stopped, or starved of memory, also dies of one.
pub fn classify(
    run: &Termination,
    limits: &Limits,
    stderr: &[u8],
    out_of_memory: &[String],
) -> Option<(Verdict, String)> {
    let crashed = run.exit != Exit::Code(0);
    Some(if run.stop == Some(Stop::Output) {
        (
            Verdict::Ole,
            format!("printed more than the limit of {}", size(limits.output)),
        )
    } else if run.stop == Some(Stop::Files) || run.exit == Exit::Signal(libc::SIGXFSZ) {
        (
            Verdict::Ole,
            format!(
                "wrote more than the limit of {}, or too many files, into its folder",
                size(limits.output)
            ),
        )
    } else if run.stop == Some(Stop::Memory) || run.memory > limits.memory {
        (
            Verdict::Mle,
            format!("used more than the limit of {}", size(limits.memory)),
        )
    } else if run.stop == Some(Stop::Cpu)
        || run.cpu > limits.time
        || run.exit == Exit::Signal(libc::SIGXCPU)
    {
        let at_least = if run.stop.is_some() {
            "was stopped after"
        } else {
            "took"
        };
        (
            Verdict::Tle,
            format!(
                "{at_least} {} of CPU time; the limit is {}",
                duration(run.cpu),
                duration(limits.time)
            ),
        )
    } else if run.stop == Some(Stop::Wall) {
        (
            Verdict::Tle,
            format!(
                "was stopped after {} of wall-clock time, mostly asleep or waiting; the limit is {}",
                duration(run.wall),
                duration(limits.time)
            ),
        )
    } else if run.stop == Some(Stop::Tasks) {
        (
            Verdict::Re,
            format!("started more than {MAX_TASKS} threads or processes"),
        )
    } else if crashed && out_of_memory.iter().any(|sign| stderr.contains_str(sign)) {
        (
            Verdict::Mle,
            format!("ran out of memory; the limit is {}", size(limits.memory)),
        )
    } else if crashed {
        (Verdict::Re, describe_end(run.exit))
    } else {
        return None;
    })
}

pub fn describe_end(exit: Exit) -> String {
    let signal = match exit {
        Exit::Code(code) => return format!("exited with code {code}"),
        Exit::Signal(signal) => signal,
    };
    let meaning = match signal {
        libc::SIGSEGV => ": a segmentation fault, from a bad pointer or index, or a full stack",
        libc::SIGABRT => ": it aborted, as on a failed assertion or an uncaught exception",
        libc::SIGFPE => ": an arithmetic error, such as a division by zero",
        libc::SIGILL | libc::SIGTRAP => ": often undefined behaviour, such as a missing return",
        _ => "",
    };
    match signal_hook::low_level::signal_name(signal) {
        Some(name) => format!("was killed by {name} (signal {signal}){meaning}"),
        None => format!("was killed by signal {signal}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::MIB;
    use std::time::Duration;

    #[test]
    fn limits_rank_before_signals() {
        let (ok, killed, segv) = (
            Exit::Code(0),
            Exit::Signal(libc::SIGKILL),
            Exit::Signal(libc::SIGSEGV),
        );
        let table = [
            (ok, None, 2000, 256, "", None),
            (ok, None, 2001, 256, "", Some(Verdict::Tle)),
            (ok, None, 10, 257, "", Some(Verdict::Mle)),
            (ok, None, 10, 1, "bad_alloc", None),
            (ok, Some(Stop::Output), 10, 1, "", Some(Verdict::Ole)),
            (Exit::Code(3), None, 10, 1, "", Some(Verdict::Re)),
            (
                Exit::Code(1),
                None,
                10,
                1,
                "std::bad_alloc",
                Some(Verdict::Mle),
            ),
            (
                Exit::Signal(libc::SIGXFSZ),
                None,
                10,
                1,
                "",
                Some(Verdict::Ole),
            ),
            (
                Exit::Signal(libc::SIGXCPU),
                None,
                1900,
                1,
                "",
                Some(Verdict::Tle),
            ),
            (segv, None, 10, 1, "", Some(Verdict::Re)),
            (segv, None, 10, 300, "", Some(Verdict::Mle)),
            (segv, None, 2100, 1, "", Some(Verdict::Tle)),
            (killed, Some(Stop::Wall), 1, 1, "", Some(Verdict::Tle)),
            (killed, Some(Stop::Tasks), 1, 1, "", Some(Verdict::Re)),
        ];
        for (exit, stop, cpu_ms, memory_mib, stderr, verdict) in table {
            let cpu = Duration::from_millis(cpu_ms);
            let run = Termination {
                exit,
                stop,
                cpu,
                wall: cpu,
                memory: memory_mib * MIB,
                sampled: true,
            };
            let ranked = classify(
                &run,
                &Limits::SOLUTION,
                stderr.as_bytes(),
                &["bad_alloc".into()],
            );
            assert_eq!(ranked.map(|(verdict, _)| verdict), verdict, "{run:?}");
        }
    }
}
