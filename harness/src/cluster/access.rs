//! The way into a cluster: its address, its credentials and its own kubectl. The user's kubeconfig is never opened.

use std::path::{Path, PathBuf};
use std::time::Duration;

use duct::Expression;
use hyper_util::rt::TokioExecutor;
use kube::client::ConfigExt;
use kube::client::retry::RetryPolicy;
use kube::config::{KubeConfigOptions, Kubeconfig};
use kube::{Client, Config};
use tower::ServiceBuilder;

use crate::error::{Error, Result};

#[derive(Debug, Clone)]
pub struct Access {
    kubeconfig: Kubeconfig,
    /// The cluster's scratch folder.
    folder: PathBuf,
}

/// The API server hangs up after 32 s on a connection that has had no request, and after 90 s on any idle one.
/// kube's own client keeps both for 90 s, and a request that meets the hang-up is lost.
const MOST_IDLE: Duration = Duration::from_secs(10);
const PROXY_VARIABLES: [&str; 3] = ["HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY"];

impl Access {
    /// `folder` holds `kubeconfig`, and `bin/kubectl`.
    pub fn open(folder: &Path) -> Result<Self> {
        let kubeconfig = Kubeconfig::read_from(folder.join("kubeconfig")).map_err(unusable)?;
        Ok(Self { kubeconfig, folder: folder.to_owned() })
    }

    pub async fn client(&self, namespace: &str) -> Result<Client> {
        let mut kubeconfig = self.kubeconfig.clone();
        // No proxy is used. But kube parses the environment's unless the kubeconfig names one, and may fail on it.
        for cluster in kubeconfig.clusters.iter_mut().filter_map(|named| named.cluster.as_mut()) {
            cluster.proxy_url = Some("http://127.0.0.1:1".into());
        }
        let config =
            Config::from_custom_kubeconfig(kubeconfig, &KubeConfigOptions::default()).await.map_err(unusable)?;
        let connections = hyper_util::client::legacy::Builder::new(TokioExecutor::new())
            .pool_idle_timeout(MOST_IDLE)
            .build(config.rustls_https_connector()?);
        let service = ServiceBuilder::new()
            .layer(config.base_uri_layer())
            .retry(RetryPolicy::server_retry())
            .option_layer(config.auth_layer()?)
            .map_err(tower::BoxError::from)
            .service(connections);
        Ok(Client::new(service, namespace))
    }

    /// Writes a kubeconfig for `namespace` into a folder of its own. With `user`, kubectl has only that one's rights.
    pub fn kubectl(&self, namespace: &str, user: Option<&str>) -> Result<Kubectl> {
        let mut kubeconfig = self.kubeconfig.clone();
        for context in kubeconfig.contexts.iter_mut().filter_map(|named| named.context.as_mut()) {
            context.namespace = Some(namespace.into());
        }
        for identity in kubeconfig.auth_infos.iter_mut().filter_map(|named| named.auth_info.as_mut()) {
            identity.impersonate = user.map(str::to_owned);
        }
        let folder = tempfile::tempdir_in(&self.folder)?;
        fs_err::write(folder.path().join("kubeconfig"), serde_json::to_string(&kubeconfig).map_err(unusable)?)?;
        Ok(Kubectl { folder, cluster: self.folder.clone() })
    }
}

fn unusable(error: impl std::fmt::Display) -> Error {
    Error::setup(format!("the cluster's kubeconfig is unusable: {error}"))
}

/// The cluster's own version of kubectl, aimed at one namespace.
pub struct Kubectl {
    folder: tempfile::TempDir,
    cluster: PathBuf,
}

impl Kubectl {
    /// Where kubectl runs.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn kubeconfig(&self) -> PathBuf {
        self.folder().join("kubeconfig")
    }

    /// The folder that holds only kubectl.
    pub fn bin(&self) -> PathBuf {
        self.cluster.join("bin")
    }

    /// Where kubectl keeps what it has discovered about the cluster.
    pub fn cache(&self) -> PathBuf {
        self.cluster.join("home/.kube/cache")
    }

    /// kubectl with nothing of the user's: no home, proxy, plugin or preference.
    pub fn command(&self, arguments: &[impl AsRef<std::ffi::OsStr>]) -> Expression {
        let environment = [
            ("KUBECONFIG", self.kubeconfig()),
            ("HOME", self.cluster.join("home")),
            ("PATH", self.bin()),
            // At the defaults, a quarter of kubectl's short life goes to its garbage collector and idle threads.
            ("GOGC", "1000".into()),
            ("GOMAXPROCS", "1".into()),
        ];
        duct::cmd(self.bin().join("kubectl"), arguments.iter().map(AsRef::as_ref))
            .dir(self.folder())
            .full_env(environment)
    }
}

/// kind hands its proxy variables on to the nodes, whose traffic must stay on the machine.
pub fn without_proxies(command: Expression) -> Expression {
    let names = PROXY_VARIABLES.into_iter().flat_map(|name| [name.to_owned(), name.to_lowercase()]);
    names.fold(command, |command, name| command.env_remove(name))
}
