//! The command line, tested as users meet it: the real binary against real clusters.

mod fixture;
mod verdicts;
