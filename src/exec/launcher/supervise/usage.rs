//! Adds up the time and memory that a program uses, and notices when it crosses a bound.
//!
//! There are two sources. A *sample* is a look at the processes that are still alive, which not
//! every platform can take. When a process is reaped, the kernel reports its exact CPU time and
//! its peak memory, which covers a spike that fell between two samples.

use crate::exec::command::Bounds;
use crate::exec::platform::{Sample, Spawner};
use crate::model::{MAX_THREADS, Stop};
use std::time::{Duration, Instant};

const MIN_CHECK_INTERVAL: Duration = Duration::from_millis(10);
const MAX_CHECK_INTERVAL: Duration = Duration::from_millis(40);

pub struct UsageTracker {
    bounds: Bounds,
    start: Instant,
    last_check: Instant,
    /// For how long some thread was running or was waiting for a core, as far as samples show.
    runnable_time: Duration,
    reaped_cpu: Duration,
    peak_memory: u64,
    last_sample_exceeded_memory: bool,
    was_sampled: bool,
}

impl UsageTracker {
    pub fn new(bounds: Bounds, start: Instant) -> Self {
        Self {
            bounds,
            start,
            last_check: start,
            runnable_time: Duration::ZERO,
            reaped_cpu: Duration::ZERO,
            peak_memory: 0,
            last_sample_exceeded_memory: false,
            was_sampled: false,
        }
    }

    /// The CPU time of the processes reaped so far. After the run, that is all of them.
    pub fn reaped_cpu(&self) -> Duration {
        self.reaped_cpu
    }

    pub fn peak_memory(&self) -> u64 {
        self.peak_memory
    }

    pub fn was_sampled(&self) -> bool {
        self.was_sampled
    }

    /// How often the usage is to be compared with the bounds. Each check takes time from the
    /// programs that are running, so a long run is checked less often.
    pub fn check_interval(&self) -> Duration {
        let share_of_run = (self.last_check - self.start) / 8;
        share_of_run.clamp(MIN_CHECK_INTERVAL, MAX_CHECK_INTERVAL)
    }

    pub fn time_since_last_check(&self) -> Duration {
        self.last_check.elapsed()
    }

    pub fn record_reaped_process(&mut self, cpu: Duration, peak_memory: u64) {
        self.reaped_cpu += cpu;
        self.peak_memory = self.peak_memory.max(peak_memory);
    }

    /// Takes a sample, and returns the bound that the program has crossed, if any.
    pub fn check(&mut self, spawner: &dyn Spawner) -> Option<Stop> {
        let now = Instant::now();
        let interval = now - self.last_check;
        self.last_check = now;

        let mut cpu = self.reaped_cpu;
        if let Some(sample) = spawner.sample(self.bounds.memory) {
            self.was_sampled = true;
            cpu += sample.cpu;
            if sample.runnable {
                self.runnable_time += interval;
            }
            self.record_sampled_memory(&sample);
            if sample.threads > MAX_THREADS {
                return Some(Stop::Threads);
            }
        }

        // A busy machine is not the program's fault, so waiting for a core does not count.
        let waiting_for_core = self.runnable_time.saturating_sub(cpu);
        let wall = (now - self.start).saturating_sub(waiting_for_core);
        if self.peak_memory > self.bounds.memory {
            Some(Stop::Memory)
        } else if cpu > self.bounds.cpu {
            Some(Stop::Cpu)
        } else if wall > self.bounds.wall {
            Some(Stop::Wall)
        } else {
            None
        }
    }

    /// Between vfork and exec, a parent and its child both show the same memory in full. So when
    /// several processes together exceed the bound, that is believed only the second time in a row.
    fn record_sampled_memory(&mut self, sample: &Sample) {
        let exceeds_bound = sample.memory > self.bounds.memory;
        let needs_confirming =
            exceeds_bound && sample.processes > 1 && !self.last_sample_exceeded_memory;
        self.last_sample_exceeded_memory = exceeds_bound;
        if !needs_confirming {
            self.peak_memory = self.peak_memory.max(sample.memory);
        }
    }
}
