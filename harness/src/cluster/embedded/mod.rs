//! The embedded backend: a version's real control plane, as child processes on loopback.

mod credentials;

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};

use futures::future::select_all;
use kube::Client;
use rustix::process::Signal;

use super::access::Access;
use super::deadline::pace;
use super::host::Store;
use super::process::Child;
use super::{Component, ask};
use crate::error::{Error, Result};
use crate::pins::{PACKAGES_RUN_HERE, PINS, Pin};
use crate::suite::settings::Settings;
use crate::version::Version;

/// A folder with the user's own builds of the servers and kubectl, and perhaps of etcd.
fn own_binaries() -> Option<PathBuf> {
    std::path::absolute(std::env::var_os("STANDSTILL_BINARIES")?).ok()
}

/// Why `pin` cannot run on this backend.
pub fn obstacle(pin: &Pin) -> Option<String> {
    if own_binaries().is_some() {
        None
    } else if !PACKAGES_RUN_HERE {
        Some("the embedded backend needs Linux on x86-64; use `--backend kind`".into())
    } else {
        let remedy = "use `--backend kind`, or point STANDSTILL_BINARIES at its servers";
        pin.packages.is_none().then(|| format!("Kubernetes {} has no pinned packages; {remedy}", pin.version))
    }
}

pub async fn etcd(store: &Store) -> Result<PathBuf> {
    match own_binaries().map(|folder| folder.join("etcd")).filter(|etcd| etcd.exists()) {
        Some(etcd) => Ok(etcd),
        None => Ok(store.fetch(&PINS.etcd.package).await?.join("etcd")),
    }
}

pub struct Kit {
    etcd: PathBuf,
    servers: PathBuf,
    kubectl: PathBuf,
}

impl Kit {
    pub async fn prepare(store: &Store, pin: &Pin, etcd: &Path) -> Result<Self> {
        let own = |program| own_binaries().filter(|folder| folder.join(program).exists());
        let find = async |program, package: Option<_>| match (own(program), package) {
            (Some(folder), _) => Ok(folder),
            (None, Some(package)) if program == "kubectl" || own_binaries().is_none() => store.fetch(package).await,
            _ => Err(Error::setup(format!("STANDSTILL_BINARIES has no {program}"))),
        };
        let packages = pin.native_packages();
        let (servers, client) = tokio::try_join!(
            find("kube-apiserver", packages.map(|packages| &packages.server)),
            find("kubectl", packages.map(|packages| &packages.client)),
        )?;
        Ok(Self { etcd: etcd.to_owned(), servers, kubectl: client.join("kubectl") })
    }
}

pub struct ControlPlane {
    children: Vec<(Component, Child)>,
    folder: PathBuf,
}

impl ControlPlane {
    pub async fn start(kit: &Kit, folder: &Path, version: Version, settings: &Settings) -> Result<Self> {
        let address = free_address()?;
        credentials::write(folder, address)?;
        fs_err::os::unix::fs::symlink(&kit.kubectl, folder.join("bin/kubectl"))?;
        let client = Access::open(folder)?.client("default").await?;
        let mut plane = Self { children: Vec::new(), folder: folder.to_owned() };

        let gates: Vec<_> = settings.feature_gates.iter().map(|(gate, on)| format!("{gate}={on}")).collect();
        let gates = format!("--feature-gates={}", gates.join(","));
        let server = |component: Component| kit.servers.join(component.to_string());
        plane.spawn(Component::Etcd, &kit.etcd, ETCD)?;
        let listen =
            format!("--bind-address={0} --advertise-address={0} --secure-port={1}", address.ip(), address.port());
        plane.spawn(Component::ApiServer, &server(Component::ApiServer), &format!("{API_SERVER} {listen} {gates}"))?;

        plane.await_answer(&client, "/livez/ping").await?;
        plane.spawn(Component::Scheduler, &server(Component::Scheduler), &format!("{CONTROLLER} {gates}"))?;
        // The controller manager asks this too, but only once a second.
        plane.await_answer(&client, "/readyz").await?;
        let manager = Component::ControllerManager;
        plane.spawn(manager, &server(manager), &format!("{CONTROLLER} --root-ca-file=ca.crt {gates}"))?;

        let served = client.apiserver_version().await?.git_version;
        if served.trim_start_matches('v').split(['-', '+']).next() != Some(&version.to_string()) {
            return Err(Error::setup(format!("the API server is {served}, so it cannot speak for {version}")));
        }
        Ok(plane)
    }

    fn spawn(&mut self, component: Component, program: &Path, flags: &str) -> Result<()> {
        // Go sends nothing for loopback through a proxy, so this one cuts off everything else.
        let nowhere = "http://127.0.0.1:1";
        let command = duct::cmd(program, flags.split_whitespace())
            .dir(&self.folder)
            .full_env([("GOGC", "400"), ("GOMEMLIMIT", "700MiB"), ("HTTP_PROXY", nowhere), ("HTTPS_PROXY", nowhere)])
            .stderr_to_stdout()
            .stdout_path(self.log_file(component));
        self.children.push((
            component,
            Child::spawn(&command).map_err(|error| Error::setup(format!("{}: {error}", program.display())))?,
        ));
        Ok(())
    }

    async fn await_answer(&self, client: &Client, path: &str) -> Result<()> {
        let answer = async {
            while ask(client, path).await.is_err() {
                pace().await;
            }
        };
        tokio::select! {
            () = answer => Ok(()),
            death = self.death() => Err(death),
        }
    }

    pub fn pause_scheduler(&self, is_paused: bool) {
        let scheduler = self.children.iter().filter(|(component, _)| *component == Component::Scheduler);
        scheduler.for_each(|(_, child)| child.signal(if is_paused { Signal::STOP } else { Signal::CONT }));
    }

    /// Resolves when a component has ended.
    pub async fn death(&self) -> Error {
        let (_, index, _) = select_all(self.children.iter().map(|(_, child)| Box::pin(child.ended()))).await;
        let component = self.children[index].0;
        component.died(&self.log(component))
    }

    pub(super) fn log(&self, component: Component) -> String {
        String::from_utf8_lossy_owned(std::fs::read(self.log_file(component)).unwrap_or_default())
    }

    fn log_file(&self, component: Component) -> PathBuf {
        self.folder.join(format!("{component}.log"))
    }
}

impl Drop for ControlPlane {
    fn drop(&mut self) {
        // They die at once, and are then waited for in turn.
        self.children.iter().for_each(|(_, child)| child.signal(Signal::KILL));
    }
}

/// The port is free only until it is let go here. On an address of its own, nobody else will ask for it.
fn free_address() -> Result<SocketAddr> {
    let own = Ipv4Addr::new(127, fastrand::u8(128..), fastrand::u8(..), fastrand::u8(1..255));
    let address = if cfg!(target_os = "linux") { own } else { Ipv4Addr::LOCALHOST };
    Ok(TcpListener::bind((address, 0))?.local_addr()?)
}

/// etcd has no port. It takes `unix://client:0` for a socket of that name in its private working folder.
const ETCD: &str = "
    --data-dir=etcd --unsafe-no-fsync --logger=zap
    --listen-client-urls=unix://client:0 --advertise-client-urls=unix://client:0
    --listen-peer-urls=unix://peer:0 --initial-advertise-peer-urls=unix://peer:0 --initial-cluster=default=unix://peer:0
    --heartbeat-interval=50 --election-timeout=250";

/// Service addresses are on loopback, so that calls to them stay on this machine.
const API_SERVER: &str = "
    --etcd-servers=unix://client:0
    --tls-cert-file=server.crt --tls-private-key-file=server.key
    --anonymous-auth=false --token-auth-file=tokens.csv --authorization-mode=RBAC --allow-privileged
    --service-account-issuer=https://kubernetes.default.svc.cluster.local
    --service-account-key-file=accounts.pub --service-account-signing-key-file=accounts.key
    --service-cluster-ip-range=127.96.0.0/16 --endpoint-reconciler-type=none
    --enable-priority-and-fairness=false --profiling=false";

const CONTROLLER: &str =
    "--kubeconfig=kubeconfig --leader-elect=false --secure-port=0 --kube-api-qps=1000 --kube-api-burst=1000";
