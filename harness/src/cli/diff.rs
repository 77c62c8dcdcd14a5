//! `diff`

use crate::error::{Error, Exit, Result};

#[derive(Debug, clap::Args)]
pub struct Arguments {}

impl Arguments {
    pub fn execute(self) -> Result<Exit> {
        Err(Error::input("`diff` is not implemented yet"))
    }
}
