//! The time and the memory that a command takes.

use std::time::{Duration, Instant};

use duct::Expression;

use super::Result;

#[derive(Default)]
pub struct Sample {
    pub time: Duration,
    /// Peaks in KiB: of the process itself, and of it and its children together.
    pub memory: Option<(u64, u64)>,
}

pub fn run(command: &Expression) -> Result<Sample> {
    let began = Instant::now();
    let handle = command.stdin_null().stderr_to_stdout().stdout_capture().unchecked().start()?;
    let (pid, mut memory) = (handle.pids()[0], None);
    let output = loop {
        if let Some(output) = handle.wait_timeout(Duration::from_millis(250))? {
            break output;
        }
        let (own, all) = memory.get_or_insert((0, 0));
        *own = kibibytes(pid, "VmHWM:").max(*own);
        *all = children(pid).into_iter().chain([pid]).map(|pid| kibibytes(pid, "RssAnon:")).sum::<u64>().max(*all);
    };
    let time = began.elapsed();
    if !output.status.success() {
        return Err(format!("a timed command failed:\n{}", String::from_utf8_lossy(&output.stdout)).into());
    }
    Ok(Sample { time, memory })
}

fn kibibytes(pid: u32, key: &str) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).unwrap_or_default();
    status.lines().find_map(|line| line.strip_prefix(key)?.split_whitespace().next()?.parse().ok()).unwrap_or(0)
}

fn children(pid: u32) -> Vec<u32> {
    let threads = std::fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let lists: String =
        threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok()).collect();
    lists.split_whitespace().filter_map(|pid| pid.parse().ok()).collect()
}

/// Sorted by time.
#[derive(Default)]
pub struct Samples(Vec<Sample>);

impl Samples {
    pub fn push(&mut self, sample: Sample) {
        self.0.push(sample);
        self.0.sort_by_key(|sample| sample.time);
    }

    pub fn median(&self) -> f64 {
        (self.0[(self.0.len() - 1) / 2].time + self.0[self.0.len() / 2].time).as_secs_f64() / 2.0
    }

    /// Two cells: the median and the range.
    pub fn times(&self) -> String {
        let (scale, unit) = if self.median() < 1.0 { (1000.0, "ms") } else { (1.0, "s") };
        let [least, most] = [0, self.0.len() - 1].map(|index| self.0[index].time.as_secs_f64() * scale);
        format!("{:.1} {unit} | {least:.1}–{most:.1}", self.median() * scale)
    }

    /// Two cells: the highest peaks.
    pub fn memory(&self) -> String {
        let peaks = self.0.iter().filter_map(|sample| sample.memory).reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)));
        peaks.map_or(" | ".into(), |(own, all)| format!("{} MiB | {} MiB", own >> 10, all >> 10))
    }
}
