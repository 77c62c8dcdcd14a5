//! Reports tell the truth about any run, and shards add up to the whole.

use std::io::{BufRead, BufReader};

use pulldown_cmark::{Event, Options, Parser};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::fixture::{Folder, Ran};
use crate::verdicts::WAITING_CLAIM;

pub const HOSTILE: &str =
    "<script>alert(1)</script> ]]> a|b `c` \x1b[31m \u{9b}2J 100%\n```\n::error::forged\n<img src=x>";
const REPORTS: &str = "--junit out/junit.xml --json out/run.json --html out/run.html";

/// A made-up record in which a claim is told `message`.
pub fn warning(message: &str) -> Value {
    let event = json!({"type": "Warning", "reason": "MadeUp", "component": "test", "message": message});
    json!({"stuck": {"pvc/data": {"events": [event]}}})
}

/// JSON is YAML, once the control character that only JSON allows bare is escaped.
pub fn as_golden(record: &Value) -> String {
    record.to_string().replace('\u{9b}', "\\u009b")
}

/// A Markdown parser finds the parts of `HOSTILE` as text, and no markup but the report's own.
#[track_caller]
pub fn assert_inert_markdown(markdown: &str) {
    let mut text = String::new();
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Text(piece) => text += &piece,
            Event::Html(tag) | Event::InlineHtml(tag) | Event::Code(tag) => {
                assert!(["br", "ins", "del"].contains(&tag.trim_matches(['<', '/', '>'])), "{tag} in:\n{markdown}");
            }
            _ => {}
        }
    }
    for part in ["<script>alert(1)</script> ]]> a|b `c`", "```", "<img src=x>"] {
        assert!(text.contains(part), "{part} is lost in:\n{markdown}");
    }
}

fn on_github(folder: &Folder, arguments: &str) -> duct::Expression {
    let command = duct::cmd(crate::fixture::BINARY, shell_words::split(&format!("{arguments} {REPORTS}")).unwrap());
    folder.inside(&command.env("GITHUB_ACTIONS", "true").env("GITHUB_STEP_SUMMARY", folder.path("summary.md")))
}

fn json_report(folder: &Folder) -> Value {
    serde_json::from_str(&folder.read("out/run.json")).unwrap()
}

#[track_caller]
fn assert_every_report_says(folder: &Folder, text: &str) {
    for file in ["out/junit.xml", "out/run.json", "out/run.html", "summary.md"] {
        assert!(folder.read(file).contains(text), "`{text}` is not in {file}:\n{}", folder.read(file));
    }
}

#[test]
fn hostile_text_stays_text_in_every_report() {
    let suite = Folder::suite(&[("waiting", WAITING_CLAIM), ("future", &format!("versions: '>=1.99'{WAITING_CLAIM}"))]);
    for version in ["1.33.4", "1.34.3"] {
        suite.write(format!("expected/{version}/waiting.yaml"), as_golden(&warning(HOSTILE)));
    }
    suite.write("summary.md", "An earlier command's words.\n\n");
    let ran = Ran::of(&on_github(&suite, "run"));
    ran.exits(1).never_says("\x1b");
    assert_every_report_says(&suite, "alert(1)");

    let [junit, html, summary] = ["out/junit.xml", "out/run.html", "summary.md"].map(|file| suite.read(file));
    for report in [&junit, &html, &summary, &suite.read("out/run.json")] {
        assert!(!report.contains(['\x1b', '\u{9b}']), "{report}");
    }
    for markup in ["<script", "<img", "]]>"] {
        assert!(!junit.contains(markup) && !html.contains(markup), "{markup}");
    }
    assert!(junit.contains("<failure") && junit.contains("<skipped") && !junit.contains("<error"), "{junit}");
    assert!(summary.starts_with("An earlier command's words."));
    assert_inert_markdown(&summary);

    let report = json_report(&suite);
    assert_eq!(report["outcomes"][0]["status"], "skipped");
    let changes = report["outcomes"][1]["failure"]["changes"].as_array().unwrap();
    assert!(changes.iter().any(|change| change["before"] == HOSTILE), "{report}");

    let token = ran.stdout.lines().next().unwrap().strip_prefix("::stop-commands::").unwrap();
    let (_, obeyed) = ran.stdout.split_once(&format!("\n::{token}::\n")).unwrap();
    let [annotation, "0 passed, 1 failed, 1 skipped"] = obeyed.lines().collect::<Vec<_>>()[..] else {
        panic!("{obeyed}")
    };
    assert!(annotation.starts_with("::error title=waiting on 1.34.3,file=expected/1.34.3/waiting.yaml::"));
    assert!(annotation.contains("100%25%0A"), "{annotation}");
}

#[test]
fn bad_input_is_reported() {
    let suite = Folder::suite(&[("typo", "stepz: []")]);
    Ran::of(&on_github(&suite, "run")).exits(2).says("::error title=standstill,file=scenarios/typo.yaml,line=3::");
    assert_every_report_says(&suite, "unknown key");
    assert!(suite.read("out/junit.xml").contains("<error"));
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_failed_set_up_is_reported() {
    let suite = Folder::suite(&[("waiting", WAITING_CLAIM)]);
    for program in ["etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubectl"] {
        let path = format!("broken/{program}");
        suite.write(&path, "#!/bin/sh\necho out of cheese >&2\nexit 1\n");
        std::fs::set_permissions(suite.path(path), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    }
    Ran::of(&on_github(&suite, "run").env("STANDSTILL_BINARIES", suite.path("broken"))).exits(3);
    assert_every_report_says(&suite, "out of cheese");
}

#[test]
fn an_interrupted_run_reports_what_had_finished() {
    let suite = Folder::suite(&[("quick", WAITING_CLAIM), ("slow", &format!("{WAITING_CLAIM}    hold: 10m"))]);
    let running = on_github(&suite, "run --bless").stderr_null().unchecked().reader().unwrap();
    let mut lines = BufReader::new(&running).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("PASS")));
    kill_process(Pid::from_raw(running.pids()[0].cast_signed()).unwrap(), Signal::INT).unwrap();
    assert_eq!(lines.last().unwrap(), "1 passed, 0 failed, 0 skipped");
    assert_eq!(running.try_wait().unwrap().unwrap().status.code(), Some(130));
    assert_every_report_says(&suite, "interrupted");
    assert_every_report_says(&suite, "quick");
}

#[test]
fn a_report_that_cannot_be_written_does_not_stop_the_others() {
    let folder = Folder::empty();
    folder.write("taken", "");
    folder.run("run nonesuch --junit taken/junit.xml --json out/run.json").exits(2).says("cannot write the file");
    assert!(json_report(&folder)["error"].as_str().unwrap().contains("nonesuch"));
}

#[test]
fn shards_are_disjoint_and_complete() {
    let names = ["a/one", "a/two", "b/five", "b/four", "b/three"];
    // Skipped scenarios are dealt out like any others, and need no cluster.
    let future = format!("versions: '>=1.99'{WAITING_CLAIM}");
    let suite = Folder::suite(&names.map(|name| (name, future.as_str())));
    for count in 1..=names.len() + 1 {
        let mut ran = Vec::new();
        for index in 1..=count {
            suite.run(&format!("run --shuffle --shard {index}/{count} --json out/run.json"));
            let report = json_report(&suite);
            let outcomes = report["outcomes"].as_array().unwrap();
            assert!(outcomes.len() <= names.len().div_ceil(count));
            ran.extend(
                outcomes.iter().map(|one| ["group", "scenario"].map(|key| one[key].as_str().unwrap()).join("/")),
            );
        }
        ran.sort();
        assert_eq!(ran, names, "in {count} shards");
    }
    suite.run("run --shard 6/6").exits(1).says("this shard is empty");
    suite.run("run --shard 0/2").exits(2);
}
