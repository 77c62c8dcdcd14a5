//! `diff`

use super::flags::SuiteFlag;
use crate::diff::Diff;
use crate::error::{Exit, Fault, Result};
use crate::report::terminal::print;
use crate::report::{self, json};
use crate::suite::{Scrutiny, Suite};
use crate::version::Version;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  standstill diff 1.33 1.34
  standstill diff 1.25 1.34 claims --markdown > upgrade.md")]
pub struct Arguments {
    /// The version that you run, such as 1.33
    #[arg(value_name = "V1")]
    from: String,
    /// The version that you move to
    #[arg(value_name = "V2")]
    to: String,
    /// Scenario names, groups or globs [default: all]
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Print Markdown
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Print JSON, with the whole message of every occurrence
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    suite: SuiteFlag,
}

impl Arguments {
    pub fn execute(self) -> Result<Exit> {
        let suite = self.suite.open(Scrutiny::Scenarios)?;
        let recorded: Vec<_> = suite.goldens.versions().collect();
        let [from, to] = [&self.from, &self.to].map(|text| recorded_version(&suite, text, &recorded));
        let diff = Diff::between(&suite, &crate::plan::scenarios(&suite, &self.filters)?, from?, to?)?;
        print(if self.json {
            json::to_string(&diff)
        } else if self.markdown {
            report::diff::markdown(&diff)
        } else {
            report::diff::text(&diff)
        });
        Ok(Exit::Held)
    }
}

/// The version that `text` means, which must be one of `recorded`.
pub fn recorded_version(suite: &Suite, text: &str, recorded: &[Version]) -> Result<Version, Fault> {
    let version = suite.resolve(text)?.version;
    if recorded.contains(&version) {
        return Ok(version);
    }
    let help = match recorded.iter().map(Version::to_string).collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => format!("`standstill run --k8s {version} --bless` records it"),
        some => format!("the recorded versions are {some}"),
    };
    Err(Fault::new(format!("Kubernetes {version} has no goldens")).help(help))
}
