//! `lint`

use super::flags::SuiteFlag;
use crate::error::{Error, Exit, Result};
use crate::report::terminal::print;
use crate::suite::Scrutiny;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    suite: SuiteFlag,
}

impl Arguments {
    pub fn execute(self) -> Result<Exit> {
        let suite = self.suite.open(Scrutiny::Everything)?;
        if suite.scenarios.is_empty() {
            return Err(Error::input("the suite has no scenarios"));
        }
        print(format_args!(
            "no faults in {} scenarios and {} goldens\n",
            suite.scenarios.len(),
            suite.goldens.all().count()
        ));
        Ok(Exit::Held)
    }
}
