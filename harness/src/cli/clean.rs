//! `clean`

use crate::cluster::scratch;
use crate::error::{Exit, Result};
use crate::report::terminal::print;

pub fn execute() -> Result<Exit> {
    let swept = scratch::sweep(&scratch::cache()?)?;
    if swept.is_empty() {
        print("no run has left anything\n");
    }
    swept.iter().flatten().for_each(|run| print(format_args!("removed {} and its containers\n", run.display())));
    swept.into_iter().try_for_each(|run| run.map(drop)).map(|()| Exit::Held)
}
