//! JUnit XML: a test suite for each version, and a test case for each outcome.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{Run, failure};
use crate::text::printable;
use crate::verdict::{Outcome, Verdict};

/// `flags` are those that a rerun needs again.
pub fn render(run: &Run, flags: &str) -> String {
    let mut report = Report::new("standstill");
    for outcomes in run.in_order().chunk_by(|a, b| a.job.version == b.job.version) {
        let mut suite = TestSuite::new(outcomes[0].job.version.to_string());
        suite.add_properties(run.backend.iter().map(|backend| ("backend".to_owned(), xml(backend))));
        suite.add_test_cases(outcomes.iter().map(|outcome| case(outcome, flags)));
        report.add_test_suite(suite);
    }
    // Without a case of its own, a run that ended early would look green.
    if let Some(trouble) = run.trouble() {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message(xml(trouble.lines().next().unwrap_or_default())).set_description(xml(&trouble));
        let mut case = TestCase::new("run", status);
        case.set_classname("standstill");
        let mut suite = TestSuite::new("standstill");
        suite.add_test_case(case);
        report.add_test_suite(suite);
    }
    report.set_time(run.elapsed).to_string().expect("writing to memory cannot fail")
}

fn case(Outcome { job, verdict, elapsed, .. }: &Outcome, flags: &str) -> TestCase {
    let status = match verdict {
        Verdict::Passed | Verdict::Blessed => TestCaseStatus::success(),
        Verdict::Skipped(reason) => {
            let mut status = TestCaseStatus::skipped();
            status.set_message(xml(reason));
            status
        }
        Verdict::Failed(why) => {
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            status.set_message(xml(&failure::headline(*job, why)));
            status.set_description(xml(&failure::plain_details(*job, why, flags)));
            status
        }
    };
    // Viewers merge cases that have the same class and name.
    let round = if job.round == 0 { String::new() } else { format!(" (round {})", job.round + 1) };
    let class = format!("{}.{}", job.version, job.scenario.group);
    let mut case = TestCase::new(xml(&(job.scenario.name.clone() + &round)), status);
    case.set_classname(xml(class.trim_end_matches('.'))).set_time(*elapsed);
    case
}

/// XML has no way to write most control characters, nor these two.
fn xml(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
