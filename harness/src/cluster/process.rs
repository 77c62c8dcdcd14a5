//! Child processes that end with their owner: when it is dropped, and on Linux also when it is killed.

use std::io::{self, IsTerminal};
use std::os::unix::process::CommandExt;
use std::process::Output;
use std::sync::mpsc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use duct::Expression;
use rustix::process::{Pid, Signal};
use tokio::sync::watch;

use crate::error::{Error, Result};
use crate::text::tail;

/// A running command and everything that it starts.
pub struct Child {
    pid: Option<Pid>,
    leads_group: bool,
    ended: watch::Receiver<Option<Result<Output>>>,
    waiter: Option<JoinHandle<()>>,
}

impl Child {
    /// In a group of its own, Ctrl-C reaches only us, and we decide the order of teardown.
    pub fn spawn(command: &Expression) -> Result<Self> {
        Self::start(&command.stdin_null(), true)
    }

    /// With our own input. Only a member of our group may read a terminal.
    pub fn attached(command: &Expression) -> Result<Self> {
        Self::start(command, !(io::stdin().is_terminal() || io::stdout().is_terminal()))
    }

    fn start(command: &Expression, leads_group: bool) -> Result<Self> {
        let expression = command.unchecked().before_spawn(move |command| {
            if leads_group {
                command.process_group(0);
            }
            #[cfg(target_os = "linux")]
            // SAFETY: the hook makes one system call, and neither allocates nor takes a lock.
            unsafe {
                command.pre_exec(|| Ok(rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?));
            }
            Ok(())
        });
        let (started, pid) = mpsc::channel();
        let (end, ended) = watch::channel(None);
        // The death signal fires when the spawning *thread* ends, so that thread is the one that waits.
        let waiter = std::thread::spawn(move || match expression.start() {
            Ok(handle) => {
                started.send(Ok(handle.pids()[0])).ok();
                end.send_replace(Some(handle.into_output().map_err(Error::from)));
            }
            Err(error) => drop(started.send(Err(error))),
        });
        let pid = pid.recv().unwrap_or_else(|error| Err(io::Error::other(error)));
        let pid = pid.map_err(|error| Error::setup(format!("cannot start a program: {error}")))?;
        Ok(Self { pid: Pid::from_raw(pid.cast_signed()), leads_group, ended, waiter: Some(waiter) })
    }

    pub async fn ended(&self) -> Result<Output> {
        let mut ended = self.ended.clone();
        let output = ended.wait_for(Option::is_some).await.ok().and_then(|output| output.clone());
        output.unwrap_or_else(|| Err(Error::setup("lost track of a child process")))
    }

    /// The same as `spawn`, with the output kept for `printed` or `succeeded`.
    pub fn captured(command: &Expression) -> Result<Self> {
        Self::spawn(&command.stdout_capture().stderr_capture())
    }

    pub async fn printed(&self) -> Result<Printed> {
        let output = self.ended().await?;
        let [stdout, stderr] = [output.stdout, output.stderr].map(String::from_utf8_lossy_owned);
        Ok(Printed { success: output.status.success(), stdout, stderr })
    }

    /// The standard output. If the command fails, the error says `what` failed and shows its last lines.
    pub async fn succeeded(&self, what: &str) -> Result<String> {
        match self.printed().await? {
            Printed { success: true, stdout, .. } => Ok(stdout),
            Printed { stdout, stderr, .. } => Err(Error::setup(format!("{what} failed:{}", tail(&(stdout + &stderr))))),
        }
    }

    /// Kills the command, does `meanwhile`, and gives what the command has started three seconds to finish.
    pub fn wind_down(self, meanwhile: impl FnOnce()) {
        let Some(pid) = self.pid.filter(|_| self.ended.borrow().is_none()) else { return };
        let deadline = Instant::now() + Duration::from_secs(3);
        rustix::process::kill_process(pid, Signal::KILL).ok();
        meanwhile();
        // They are not our children, so they cannot be waited for.
        while rustix::process::test_kill_process_group(pid).is_ok() {
            if Instant::now() > deadline {
                rustix::process::kill_process_group(pid, Signal::KILL).ok();
                break;
            }
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// Does not wait for the effect.
    pub fn signal(&self, signal: Signal) {
        if let Some(pid) = self.pid.filter(|_| self.ended.borrow().is_none()) {
            let kill =
                if self.leads_group { rustix::process::kill_process_group } else { rustix::process::kill_process };
            kill(pid, signal).ok();
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.signal(Signal::KILL);
        self.waiter.take().map(JoinHandle::join);
    }
}

/// How a command ended, and what it printed.
pub struct Printed {
    pub success: bool,
    pub stdout: String,
    pub stderr: String,
}

pub async fn output(command: &Expression) -> Result<Printed> {
    Child::captured(command)?.printed().await
}

pub async fn run(what: &str, command: &Expression) -> Result<String> {
    Child::captured(command)?.succeeded(what).await
}
