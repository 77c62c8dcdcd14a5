//! A marker's keys, checked against the suite and turned into a request.

use serde::{Deserialize, Deserializer};

use super::excerpt::Excerpt;
use super::markdown::Block;
use super::query::Query;
use super::visit::{Look, Visit};
use super::{Answer, quote, wording};
use crate::error::{Fault, Place};
use crate::suite::Suite;
use crate::suite::scenario::Scenario;
use crate::suite::step::Step;
use crate::text::Text;
use crate::version::Version;
use crate::yaml;

pub enum Request<'a> {
    /// The suite's files were enough.
    Answered(Answer),
    Visit(Box<Visit<'a>>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    scenario: String,
    show: Option<Show>,
    #[serde(default, deserialize_with = "one_or_many")]
    kubectl: Vec<String>,
    at: Option<String>,
    after: Option<String>,
    k8s: Option<String>,
    #[serde(default, deserialize_with = "one_or_many")]
    section: Vec<String>,
    pattern: Option<String>,
    refused: Option<String>,
    #[serde(default)]
    secrets: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Show {
    Cause,
    Manifests,
    Commands,
    Refusal,
    Wording,
}

fn one_or_many<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    serde_untagged::UntaggedEnumVisitor::new()
        .expecting("text, or a list of texts")
        .string(|one| Ok(vec![one.to_owned()]))
        .seq(|many| many.deserialize())
        .deserialize(input)
}

impl<'a> Request<'a> {
    pub fn parse(block: &Block, suite: &'a Suite, version: Version) -> Result<Self, Fault> {
        let request = Keys::parse(&block.keys, &block.place)?.request(suite, version);
        request.map_err(|fault| if fault.place.is_none() { fault.at(block.place.clone()) } else { fault })
    }
}

impl Keys {
    /// Keys that start on the marker's first line are a flow mapping, whose braces may be left out.
    fn parse(source: &str, place: &Place) -> Result<Self, Fault> {
        let first = source.lines().next().unwrap_or_default().trim();
        let is_bare = !first.is_empty() && !first.starts_with('{');
        let body = if is_bare { format!("{{{source}}}") } else { source.to_owned() };
        yaml::parse(&Text { name: place.file.clone(), body }).map_err(|mut fault| {
            let below = fault.place.as_ref().and_then(|inner| inner.line).unwrap_or_default().saturating_sub(1);
            if is_bare && fault.help.is_none() {
                fault = fault.help("write `key: value, key: value`, and quote a value that has any of `,[]{}`");
            }
            fault.at(Place { line: place.line.map(|line| line + below), ..place.clone() })
        })
    }

    fn request(self, suite: &Suite, default: Version) -> Result<Request<'_>, Fault> {
        self.check_company()?;
        let scenario = suite.scenario(&self.scenario)?;
        for point in self.at.iter().chain(&self.after) {
            check_point(scenario, point)?;
        }
        let pin = self.k8s.as_deref().map(|text| suite.resolve(text)).transpose()?;
        let version = pin.map_or(default, |pin| pin.version);
        let fresh = |body| Ok(Request::Answered(Answer::Fresh { body, caption: None }));
        let steps = match self.show {
            Some(Show::Cause) => return fresh(quote::cause(scenario)),
            Some(Show::Wording) => return fresh(wording::table(&suite.goldens, scenario, self.at.as_deref())?),
            _ => self.steps(scenario, version)?,
        };
        let Some(&step) = steps.last() else {
            return Ok(Request::Answered(Answer::Left(format!("it has no such step on {version}"))));
        };
        let look = match self.show {
            Some(Show::Manifests) => return fresh(quote::manifests(suite, scenario, &steps, self.secrets)?),
            Some(Show::Commands) => return fresh(quote::commands(&steps, self.secrets)?),
            Some(Show::Refusal) if step.refused.is_some() => Look::Refusal,
            Some(_) => return Err(Fault::new(format!("step `{}` is not refused", step.label))),
            None if step.records() || step.expectations().is_some() => {
                let queries = self.kubectl.iter().map(|line| Query::parse(line, self.secrets));
                Look::Queries { queries: queries.collect::<Result<_, _>>()?, refused: self.refused }
            }
            None => {
                let fault = Fault::new(format!("step `{}` is an action, so nothing has settled after it", step.label));
                return Err(fault.help("name a `wait`, `stuck` or `healed` step"));
            }
        };
        let excerpt = Excerpt::new(self.section, self.pattern.as_deref())?;
        Ok(Request::Visit(Box::new(Visit { scenario, version, pinned: pin.is_some(), step, look, excerpt })))
    }

    /// A key that would have no effect is a mistake.
    fn check_company(&self) -> Result<(), Fault> {
        use Show::{Cause, Commands, Manifests, Refusal, Wording};
        if self.show.is_some() != self.kubectl.is_empty() {
            return Err(Fault::new("a marker has exactly one of `show` and `kubectl`"));
        }
        let keys = [
            ("at", self.at.is_some(), self.show != Some(Cause)),
            ("after", self.after.is_some(), matches!(self.show, Some(Manifests | Commands))),
            ("k8s", self.k8s.is_some(), !matches!(self.show, Some(Cause | Wording))),
            ("section", !self.section.is_empty(), self.show.is_none()),
            ("pattern", self.pattern.is_some(), matches!(self.show, None | Some(Refusal))),
            ("refused", self.refused.is_some(), self.show.is_none()),
            ("secrets", self.secrets, matches!(self.show, None | Some(Manifests | Commands))),
        ];
        match keys.into_iter().find(|(_, is_set, is_used)| *is_set && !is_used) {
            Some((key, ..)) => Err(Fault::new(format!("`{key}` has no effect on this kind of block"))),
            None => Ok(()),
        }
    }

    /// The steps that follow `after` and lead to `at`. None if `version` lacks either.
    fn steps<'a>(&self, scenario: &'a Scenario, version: Version) -> Result<Vec<&'a Step>, Fault> {
        let find = |point: &str| scenario.step_at(version, point);
        let last = match &self.at {
            Some(point) => find(point),
            None if self.after.is_some() => scenario.steps_on(version).last(),
            None if self.show == Some(Show::Refusal) => check_point(scenario, "refused").map(|()| find("refused"))?,
            None => scenario.first_stop(version),
        };
        let before = self.after.as_deref().map_or(Some(0), |point| find(point).map(|step| step.number));
        let (Some(before), Some(last)) = (before, last) else { return Ok(Vec::new()) };
        if before >= last.number {
            return Err(Fault::new(format!("`after` must name a step before `{}`", last.label)));
        }
        Ok(scenario.steps_on(version).filter(|step| (before + 1..=last.number).contains(&step.number)).collect())
    }
}

/// A step that only other versions have is no fault, but one that none has is.
fn check_point(scenario: &Scenario, point: &str) -> Result<(), Fault> {
    if scenario.steps.iter().any(|step| [&step.label, step.word(), &step.number.to_string()].contains(&point)) {
        return Ok(());
    }
    let labels: Vec<_> = scenario.steps.iter().map(|step| step.label.as_str()).collect();
    Err(Fault::new(format!("{} has no step `{point}`", scenario.name))
        .suggest(point, &labels)
        .help(format!("its steps are {}", labels.join(", "))))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn parse(source: &str) -> Result<Keys, Fault> {
        Keys::parse(source, &Place::line("page.md", 10))
    }

    #[test]
    fn keys_are_flow_or_block_yaml_and_numbers_keep_their_spelling() {
        for source in [
            " scenario: a, kubectl: get pods -o wide, at: 3, k8s: 1.30 ",
            " {scenario: a, kubectl: [get pods -o wide], at: 3, k8s: '1.30'} ",
            " scenario: a,\nkubectl: get pods -o wide,\n  at: 3, k8s: 1.30\n",
            "\r\nscenario: a\r\nkubectl: get pods -o wide\r\nat: 3\r\nk8s: 1.30\r\n",
        ] {
            let keys = parse(source).unwrap();
            assert_eq!(keys.kubectl, ["get pods -o wide"]);
            assert_eq!((keys.at.as_deref(), keys.k8s.as_deref()), (Some("3"), Some("1.30")));
        }
    }

    #[test]
    fn a_fault_has_the_line_of_its_key() {
        let fault = parse("\nscenario: a\nsectoin: Events\n").err().unwrap();
        assert_eq!(fault.message, "unknown key `sectoin`, did you mean `section`?");
        assert_eq!(fault.place, Some(Place::line("page.md", 12)));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_keys_are_read_or_refused_with_a_place(source in "(scenario: |show: |kubectl: |cause|[\\[\\]{},&*'\n ]|.){0,16}") {
            if let Err(fault) = parse(&source) {
                prop_assert!(fault.place.unwrap().line >= Some(10));
            }
        }
    }
}
