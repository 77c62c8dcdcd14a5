//! However a run ends, it leaves nothing and loses nothing.

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{PidfdFlags, Resource, Rlimit, Signal, pidfd_open};

use crate::fixture::{Folder, Ran};
use crate::live::{Cache, LONG_HOLD, Live, processes_in, signal};
use crate::verdicts::WAITING_CLAIM;

#[test]
fn a_signal_in_any_phase_ends_the_run_with_its_report_written() {
    let suite = Folder::suite(&[("a-quick", &format!("exclusive: true{WAITING_CLAIM}")), ("b-long", LONG_HOLD)]);
    for (phase, sent) in [("backend:", Signal::INT), ("is ready", Signal::TERM), ("golden written", Signal::INT)] {
        let cache = Cache::warm();
        let run =
            Live::start(&cache.used_by(&suite.command("run --bless -j1 --junit report.xml"))).until_it_says(phase);
        signal(run.pid(), sent);
        run.ends_within(5).exits(130).says("interrupted");
        assert!(suite.read("report.xml").contains("interrupted"), "{phase}");
        std::fs::remove_file(suite.path("report.xml")).unwrap();
        cache.assert_nothing_is_left();
    }
}

#[test]
fn after_sigkill_no_process_survives_and_clean_spares_a_live_run() {
    let (suite, cache) = (Folder::suite(&[("long", LONG_HOLD)]), Cache::warm());
    let start = || Live::start(&cache.used_by(&suite.command("run"))).until_it_says("is ready");
    let victim = start();
    let children = processes_in(&cache.path());
    assert_eq!(children.len(), 4);
    let children: Vec<_> = children.iter().map(|(pid, _)| pidfd_open(*pid, PidfdFlags::empty()).unwrap()).collect();
    let survivor = start();

    signal(victim.pid(), Signal::KILL);
    for child in &children {
        let ended = retry_on_intr(|| {
            poll(&mut [PollFd::new(child, PollFlags::IN)], Some(&Timespec { tv_sec: 10, tv_nsec: 0 }))
        })
        .unwrap();
        assert_eq!(ended, 1, "a component outlived its run");
    }
    assert_eq!(cache.entries("runs").len(), 2);
    Ran::of(&cache.used_by(&suite.command("clean"))).exits(0).says("removed");
    assert_eq!((cache.entries("runs").len(), processes_in(&cache.path()).len()), (1, 4));

    signal(survivor.pid(), Signal::KILL);
    survivor.ends_within(5);
    Ran::of(&cache.used_by(&suite.command("prepare"))).exits(0);
    assert_eq!(cache.entries("runs"), [""; 0], "the next run sweeps by itself");
}

#[test]
fn a_bless_that_dies_in_mid_write_leaves_the_old_golden() {
    let (suite, cache) = (Folder::suite(&[("waiting", &format!("{WAITING_CLAIM}    hold: 3s"))]), Cache::warm());
    let (golden, old) = ("expected/1.34.3/waiting.yaml", "stuck: {pvc/data: {phase: Lost}}\n");
    suite.write(golden, old);
    let run = Live::start(&cache.used_by(&suite.command("run --bless"))).until_it_says("is ready");
    // To the writer this is a disk that fills up after ten bytes.
    rustix::process::prlimit(Some(run.pid()), Resource::Fsize, Rlimit { current: Some(10), maximum: Some(10) })
        .unwrap();
    assert_ne!(run.ends_within(60).code, Some(0));
    assert_eq!(suite.read(golden), old);
    suite.run("lint").exits(0);
}

#[test]
fn a_filtered_or_skipping_bless_keeps_the_other_goldens() {
    let with_kubelet = format!("needs: [kubelet]{WAITING_CLAIM}");
    let suite = Folder::suite(&[("chosen", WAITING_CLAIM), ("skipped", &with_kubelet), ("other", WAITING_CLAIM)]);
    let untouched = ["expected/1.34.3/skipped.yaml", "expected/1.34.3/other.yaml", "expected/1.33.4/chosen.yaml"];
    untouched.iter().for_each(|golden| suite.write(golden, "stuck: {}\n"));
    suite.run("run chosen skipped --bless").exits(0).says("1 passed, 0 failed, 1 skipped");
    untouched.iter().for_each(|golden| assert_eq!(suite.read(golden), "stuck: {}\n"));
}
