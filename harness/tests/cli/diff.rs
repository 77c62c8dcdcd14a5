//! `diff` states each change once, and tells wording from behaviour.

use serde_json::{Value, json};

use crate::fixture::Folder;
use crate::reports::{HOSTILE, as_golden, assert_inert_markdown, warning};
use crate::verdicts::WAITING_CLAIM;

/// A suite with one scenario for each name, and its records on 1.33 and 1.34.
fn upgrade(records: &[(&str, Value, Value)]) -> Folder {
    let suite = Folder::suite(&Vec::from_iter(records.iter().map(|(name, ..)| (*name, WAITING_CLAIM))));
    for (name, before, after) in records {
        for (version, record) in [("1.33.4", before), ("1.34.3", after)].iter().filter(|(_, record)| !record.is_null())
        {
            suite.write(format!("expected/{version}/{name}.yaml"), as_golden(record));
        }
    }
    suite
}

#[test]
fn a_shared_edit_is_stated_once_and_apart_from_behaviour() {
    let phase = |phase| json!({"stuck": {"pvc/data": {"phase": phase}}});
    let suite = upgrade(&[
        ("red", warning("2 shelves had label {red}. Sorry."), warning("2 shelves had label(s). Sorry.")),
        ("blue", warning("9 shelves had label {blue}. Go away."), warning("9 shelves had label(s). Go home.")),
        ("binds", phase("Pending"), phase("Bound")),
        ("steady", phase("Lost"), phase("Lost")),
        ("new", Value::Null, phase("Lost")),
    ]);
    let ran = suite.run("diff 1.33 1.34");
    ran.exits(0).says("1 change of behaviour and 2 of wording, in 3 of 4 scenarios").says("in blue, red");
    ran.says("Recorded only on 1.34.3: new").never_says("steady");
    assert_eq!(ran.stdout.matches("label(s)").count(), 1);

    let diff: Value = serde_json::from_str(&suite.run("diff 1.33 1.34 --json").stdout).unwrap();
    assert_eq!(diff["behaviour"][0]["scenarios"], json!(["binds"]));
    assert_eq!(diff["wording"][0]["occurrences"][1]["after"], "2 shelves had label(s). Sorry.");
    assert_eq!(diff["wording"][1]["after"], "Go home");

    suite.run("diff 1.33 1.34 --markdown").exits(0).says("| 1.34.3 | Go <ins>home</ins> |");
    suite.run("diff 1.33 1.34 steady").exits(0).says("nothing changes in 1 scenario");
}

#[test]
fn hostile_text_stays_text() {
    let silent = json!({"stuck": {"pvc/data": {}}});
    let suite = upgrade(&[("reworded", warning("calm"), warning(HOSTILE)), ("new", silent, warning(HOSTILE))]);
    for format in ["", "--json", "--markdown"] {
        suite
            .run(&format!("diff 1.33 1.34 {format}"))
            .exits(0)
            .says("alert(1)")
            .never_says("\x1b")
            .never_says("\u{9b}");
    }
    assert_inert_markdown(&suite.run("diff 1.33 1.34 --markdown").stdout);
}

#[test]
fn a_version_without_goldens_is_bad_input() {
    let folder = Folder::empty();
    folder.run("diff 1.27 1.34").exits(2).says("1.27.16 has no goldens").says("the recorded versions are 1.25.3");
    folder.run("diff 1.34 banana").exits(2).says("`banana` is not a version");
}

#[test]
fn the_catalogue_shows_the_known_rewordings() {
    let folder = Folder::empty();
    folder.run("diff 1.25 1.29").exits(0).says("ExternalProvisioning").says("+ Waiting for a volume to be created");

    let latest = folder.run("diff 1.33 1.34");
    latest.exits(0).says("+ 1 node(s) had untolerated taint(s)");
    assert!(latest.stdout.lines().count() <= 80, "more than two screens:\n{}", latest.stdout);
}
