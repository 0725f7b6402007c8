//! Decides from `squeue`'s answers when a job has ended, or can no longer be watched.

use super::job::{Job, QueueAnswer};
use anyhow::{Result, ensure};
use std::time::{Duration, Instant};

/// Every `squeue` is work for a controller that the whole cluster shares.
const POLL_INTERVAL: Duration = Duration::from_secs(3);
/// How long a job must stay ended. A shared file system may show a report some time after its task
/// has ended, and a task that was preempted may come back into the queue.
const SETTLING_TIME: Duration = Duration::from_secs(5);
/// How long `squeue` may keep failing once it has worked. A controller can take minutes to restart.
const MAX_OUTAGE: Duration = Duration::from_secs(10 * 60);
/// How often it may fail if it has never worked, although the controller has just taken the job.
const MAX_FAILURES_AT_START: usize = 3;

pub struct QueueWatch<'a> {
    job: &'a Job,
    next_poll: Instant,
    last_answer: Option<Instant>,
    failures: usize,
    ended_since: Option<Instant>,
}

impl<'a> QueueWatch<'a> {
    pub fn new(job: &'a Job) -> Self {
        Self {
            job,
            next_poll: Instant::now(),
            last_answer: None,
            failures: 0,
            ended_since: None,
        }
    }

    /// This may be called often, since it asks Slurm only when that is due.
    pub fn job_has_ended(&mut self) -> Result<bool> {
        if Instant::now() < self.next_poll {
            return Ok(false);
        }
        let answer = self.job.ask_queue()?;
        let now = Instant::now();
        self.next_poll = now + POLL_INTERVAL;
        match answer {
            QueueAnswer::Active => self.ended_since = None,
            QueueAnswer::Ended => self.ended_since = self.ended_since.or(Some(now)),
            QueueAnswer::Failed(message) => {
                self.failures += 1;
                ensure!(self.may_recover(), "squeue keeps failing: {message}");
                return Ok(false);
            }
        }
        self.last_answer = Some(now);
        self.failures = 0;
        Ok(self
            .ended_since
            .is_some_and(|since| now - since > SETTLING_TIME))
    }

    fn may_recover(&self) -> bool {
        // Failures are counted too, since time also passes while this process is suspended.
        self.failures < MAX_FAILURES_AT_START
            || self
                .last_answer
                .is_some_and(|time| time.elapsed() < MAX_OUTAGE)
    }
}
