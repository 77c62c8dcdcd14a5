//! `explain`

use std::io::IsTerminal;

use regex::Regex;

use super::flags::SuiteFlag;
use crate::error::{Exit, Fault, Result};
use crate::explain::Index;
use crate::report::terminal::{note, print};
use crate::report::{explanation, json};
use crate::suite::{Scrutiny, Suite};
use crate::text::Text;
use crate::version::Version;

#[derive(Debug, clap::Args)]
#[command(after_help = r"Examples:
  standstill explain '0/6 nodes are available: 6 Insufficient memory.'
  kubectl describe pvc data | standstill explain
  standstill explain --regex 'untolerated taint \{' --k8s 1.33,1.34")]
pub struct Arguments {
    /// A message, or any output that holds one [default: standard input]
    #[arg(value_name = "TEXT")]
    text: Vec<String>,
    /// Show on which versions this pattern matches a message
    #[arg(long, value_name = "RE", conflicts_with = "text")]
    regex: Option<String>,
    /// With --regex: exit 1 unless it matches on each of these versions, or on `all`
    #[arg(long, env = "STANDSTILL_K8S", value_name = "V[,V…]", value_delimiter = ',')]
    k8s: Vec<String>,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    suite: SuiteFlag,
}

impl Arguments {
    pub fn execute(self) -> Result<Exit> {
        let suite = self.suite.open(Scrutiny::Scenarios)?;
        let index = Index::with_catalogue(&suite)?;
        let complaint = match &self.regex {
            Some(pattern) => self.try_pattern(pattern, &index, &suite)?,
            None => self.look_up(&index)?,
        };
        Ok(complaint.inspect(|complaint| note(complaint)).map_or(Exit::Held, |_| Exit::Failed))
    }

    /// Returns what is wrong, if the text is not known.
    fn look_up(&self, index: &Index) -> Result<Option<String>> {
        let answer = index.examine(&self.text()?);
        print(if self.json { json::to_string(&answer) } else { explanation::findings(&answer, &index.versions()) });
        Ok(answer.findings.is_empty().then(|| "no scenario says anything like this".into()))
    }

    fn text(&self) -> Result<String, Fault> {
        let text = match self.text.join(" ") {
            text if text == "-" || (self.text.is_empty() && !std::io::stdin().is_terminal()) => {
                Text::read("standard input".into(), std::io::stdin())?.body
            }
            text => text,
        };
        if text.trim().is_empty() {
            return Err(Fault::new("there is nothing to explain").help("give a message as an argument, or pipe one in"));
        }
        Ok(text)
    }

    /// Returns what is wrong, if the pattern misses a named version or every version.
    fn try_pattern(&self, pattern: &str, index: &Index, suite: &Suite) -> Result<Option<String>> {
        let pattern = Regex::new(pattern).map_err(|error| Fault::new(error.to_string()))?;
        let required = self.required(index, suite)?;
        let trials = index.try_pattern(&pattern);
        print(if self.json { json::to_string(&trials) } else { explanation::trials(&trials) });
        let missed = trials.iter().filter(|trial| trial.scenarios.is_empty() && required.contains(&trial.version));
        let missed: Vec<_> = missed.map(|trial| trial.version.to_string()).collect();
        Ok(if missed.is_empty() {
            trials.iter().all(|trial| trial.scenarios.is_empty()).then(|| "the pattern matches on no version".into())
        } else {
            Some(format!("the pattern matches nothing on {}", missed.join(", ")))
        })
    }

    fn required(&self, index: &Index, suite: &Suite) -> Result<Vec<Version>, Fault> {
        let recorded = index.versions();
        let mut required = Vec::new();
        for text in &self.k8s {
            match text.trim() {
                "all" => required.extend(&recorded),
                text => required.push(super::diff::recorded_version(suite, text, &recorded)?),
            }
        }
        Ok(required)
    }
}
