//! The releases that standstill can run, from `versions.yaml`.

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::text::Text;
use crate::version::Version;
use crate::yaml;

pub static PINS: LazyLock<Pins> = LazyLock::new(|| {
    let text = Text { name: "versions.yaml".into(), body: include_str!("../../versions.yaml").into() };
    yaml::parse(&text).expect("the compiled-in pins are valid")
});

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pins {
    pub etcd: Tool,
    pub kind: Tool,
    pub kubernetes: Vec<Pin>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tool {
    pub version: Version,
    pub package: Package,
}

/// One release of Kubernetes.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pin {
    pub version: Version,
    /// The published node image, by digest.
    pub image: Option<String>,
    /// The oldest kind that boots that image.
    pub kind: Option<Version>,
    /// What the embedded backend runs, and what a built node image is made of.
    pub packages: Option<Packages>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Packages {
    pub server: Package,
    pub node: Package,
    pub client: Package,
}

/// A conda-forge package for linux-64.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Package {
    pub file: String,
    pub sha256: String,
}

impl Pin {
    /// The packages, if they exist and this machine can run them.
    pub fn native_packages(&self) -> Option<&Packages> {
        self.packages.as_ref().filter(|_| PACKAGES_RUN_HERE)
    }
}

pub const PACKAGES_RUN_HERE: bool = cfg!(all(target_os = "linux", target_arch = "x86_64"));
