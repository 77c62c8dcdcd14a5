//! JSON schemas for editors, generated from the types that read the files.

use schemars::generate::SchemaSettings;

use super::scenario::Scenario;
use super::settings::Settings;

#[derive(Debug, Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    /// A file under scenarios/
    #[default]
    Scenario,
    /// standstill.yaml
    Settings,
}

impl Format {
    pub fn schema(self) -> String {
        // Draft 7 is the newest that the YAML language server fully knows.
        let generator = SchemaSettings::draft07().into_generator();
        let schema = match self {
            Self::Scenario => generator.into_root_schema_for::<Scenario>(),
            Self::Settings => generator.into_root_schema_for::<Settings>(),
        };
        format!("{:#}\n", schema.as_value())
    }
}
