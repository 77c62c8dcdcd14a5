//! `cargo xtask bench`: the product and a kind + kubectl script, timed in turns.

mod measure;
mod work;

use clap::ValueEnum;

use self::measure::Samples;
use self::work::{Bench, Work};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Times the release build against a baseline. The kind rows need an engine and use the built image.
#[derive(clap::Parser)]
#[command(bin_name = "cargo xtask bench")]
pub struct Arguments {
    /// What to time [default: everything]. Whatever it is compared with is added
    work: Vec<Work>,
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
}

impl Arguments {
    pub fn execute(self) -> Result<()> {
        let is_wanted = |work: &Work| {
            self.work.is_empty() || self.work.iter().any(|asked| asked == work || asked.yardstick() == Some(*work))
        };
        let wanted = Work::value_variants().iter().copied().filter(is_wanted);
        let mut rows: Vec<_> = wanted.map(|work| (work, Samples::default())).collect();
        let bench = Bench::prepare(rows.iter().map(|(work, _)| *work))?;
        // In turns, so that whatever else happens on the machine meets every row alike.
        for round in 1..=self.rounds {
            for (work, samples) in &mut rows {
                let sample = bench.time(*work)?;
                eprintln!("round {round}: {work} took {:.3} s", sample.time.as_secs_f64());
                samples.push(sample);
            }
        }
        println!(
            "| Work | Median | Range | Ratio | Harness memory | All memory |\n| --- | --- | --- | --- | --- | --- |"
        );
        for (work, samples) in &rows {
            let yardstick = rows.iter().find(|(other, _)| Some(*other) == work.yardstick());
            let ratio = yardstick.map(|(other, theirs)| match samples.median() / theirs.median() {
                _ if *other == Work::BareStart => format!("{other} + {:.2} s", samples.median() - theirs.median()),
                ratio @ ..1.0 => format!("{:.1}x faster than {other}", ratio.recip()),
                ratio => format!("{ratio:.1}x the time of {other}"),
            });
            println!("| {work} | {} | {} | {} |", samples.times(), ratio.unwrap_or_default(), samples.memory());
        }
        Ok(())
    }
}
