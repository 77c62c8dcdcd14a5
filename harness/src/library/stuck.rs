//! A cluster that is stuck in a known way.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::cli::flags::ClusterFlags;
use crate::cluster::Cluster;
use crate::cluster::access::Kubectl;
use crate::cluster::host::Host;
use crate::error::{Error, Result};
use crate::plan::{self, Job};
use crate::report::failure;
use crate::run::skip_reason;
use crate::run::stage::Stage;
use crate::suite::{Scrutiny, Source, Suite};

/// Which scenario to reproduce, on which version, and how far.
///
/// `STANDSTILL_K8S`, `STANDSTILL_BACKEND` and `STANDSTILL_NODE_IMAGE` apply as on the command line.
#[derive(Debug, Clone)]
#[must_use]
pub struct Reproduction {
    scenario: String,
    dir: Option<PathBuf>,
    k8s: Option<String>,
    at: Option<String>,
}

/// A cluster on which a scenario has been played up to a step. Dropping it tears the cluster down.
pub struct Stuck {
    client: kube::Client,
    kubeconfig: PathBuf,
    version: String,
    record: serde_json::Value,
    _kubectl: Kubectl,
    _cluster: Cluster,
}

impl Reproduction {
    /// A scenario of the built-in catalogue, by name.
    pub fn of(scenario: impl Into<String>) -> Self {
        Self { scenario: scenario.into(), dir: None, k8s: None, at: None }
    }

    /// Takes the scenario from the suite in `dir` instead.
    pub fn in_suite(self, dir: impl Into<PathBuf>) -> Self {
        Self { dir: Some(dir.into()), ..self }
    }

    /// A version such as `1.33`. The default is the newest that is recorded.
    pub fn k8s(self, version: impl Into<String>) -> Self {
        Self { k8s: Some(version.into()), ..self }
    }

    /// The last step to play, by id, kind or number. The default is the first `stuck`.
    pub fn at(self, step: impl Into<String>) -> Self {
        Self { at: Some(step.into()), ..self }
    }

    /// Starts a cluster and brings the scenario to its step. The simulated nodes live on the calling runtime.
    ///
    /// # Errors
    ///
    /// If there is no such scenario, version or step, if no cluster can be had, or if a step fails.
    pub async fn start(self) -> Result<Stuck> {
        let source = self.dir.as_deref().map_or(Ok(Source::BuiltIn), |dir| Source::find(Some(dir)))?;
        let (suite, flags) = (Suite::open(source, Scrutiny::Scenarios)?, ClusterFlags::from_environment()?);
        let scenario = suite.scenario(&self.scenario)?;
        let pins = plan::versions(&suite, &self.k8s.map_or(flags.versions.k8s, |version| vec![version]))?;
        let pin = *pins.last().ok_or_else(|| Error::input("no version is pinned"))?;
        let job = Job { scenario, version: pin.version, round: 0 };
        let step =
            self.at.as_ref().map_or(scenario.first_stop(job.version), |point| scenario.step_at(job.version, point));
        let step =
            step.ok_or_else(|| Error::input(format!("`{}` has no such step on {}", scenario.name, job.version)))?;

        let host = Host::for_jobs(flags.choice, &suite, &[job], Arc::new(drop)).await?;
        if let Some(reason) = skip_reason(job, host.has_kubelets()) {
            return Err(Error::setup(format!("`{}` {reason}", scenario.name)));
        }
        let cluster = Cluster::start(&host, &suite, job.version, scenario.cluster).await?;
        let playing = async {
            cluster.await_rest().await?;
            let mut stage = Stage::enter(&cluster, &suite, job, false).await?;
            if let Err(why) = stage.play_to(Some(step)).await? {
                return Err(Error::Failed(failure::plain(job, &why, "")));
            }
            Ok((
                stage.welcome().await?,
                cluster.access.client(&stage.namespace).await?,
                serde_json::json!(stage.record),
            ))
        };
        let (kubectl, client, record) = cluster.supervise(playing).await?;
        let (kubeconfig, version) = (kubectl.kubeconfig(), job.version.to_string());
        Ok(Stuck { client, kubeconfig, version, record, _kubectl: kubectl, _cluster: cluster })
    }
}

impl Stuck {
    /// An administrator's client, whose default namespace is the scenario's.
    #[must_use]
    pub fn client(&self) -> kube::Client {
        self.client.clone()
    }

    /// The same access as a file, for programs that the test starts.
    #[must_use]
    pub fn kubeconfig(&self) -> &Path {
        &self.kubeconfig
    }

    /// The full version of Kubernetes, such as `1.34.3`.
    #[must_use]
    pub fn version(&self) -> &str {
        &self.version
    }

    /// What Kubernetes has said so far, in the shape of a golden.
    #[must_use]
    pub fn record(&self) -> &serde_json::Value {
        &self.record
    }
}
