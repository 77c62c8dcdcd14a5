//! The kind backend: a real cluster in containers.

mod archive;
pub mod built;
pub mod config;
pub mod engine;
mod fault;
pub mod kit;
pub mod receipt;

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use duct::Expression;
use futures::future::{select_all, try_join_all};
use tokio::time::{Instant, sleep_until};

pub use self::kit::Kit;
use self::receipt::Receipt;
use super::deadline::{pace, within};
use super::host::NodeImage;
use super::process::{self, Child};
use super::scratch::Scratch;
use super::{Component, WORKLOAD_IMAGE};
use crate::error::{Error, Result};
use crate::suite::layout::{Layout, NodePlan};
use crate::suite::settings::Settings;
use crate::text::tail;

/// The seconds that a node may take to get each process going. kubeadm itself would wait four minutes.
const BOOT: [(&str, u64); 2] = [("kubelet", 50), ("kube-apiserver", 120)];

/// The containers of one kind cluster. Dropping it removes them.
pub struct Nodes {
    kit: Kit,
    name: String,
    /// Each node with its container's name. The control plane is the first.
    containers: Vec<(NodePlan, String)>,
    /// One for each node, which ends when the node or one of its components does.
    sentinels: Vec<Child>,
    /// `kind create`, for as long as it runs.
    creator: Option<Child>,
    receipt: PathBuf,
    scratch: Arc<Scratch>,
}

impl Nodes {
    pub async fn create(
        kit: &Kit,
        scratch: &Arc<Scratch>,
        folder: &Path,
        layout: Layout,
        settings: &Settings,
    ) -> Result<Self> {
        let name = format!("standstill-{:010x}", fastrand::u64(..1 << 40));
        let plans = if layout == Layout::Simulated { &Layout::Zones.nodes()[..1] } else { layout.nodes() };
        let roles = ["control-plane", "worker", "worker2"].map(|role| format!("{name}-{role}"));
        let containers: Vec<_> = plans.iter().copied().zip(roles).collect();
        let names = containers.iter().map(|(_, container)| container.clone()).collect();
        let receipt = Receipt { engine: kit.engine, cluster: name.clone(), containers: names }.file(scratch.path())?;
        let mut nodes = Self {
            kit: kit.clone(),
            name,
            containers,
            sentinels: Vec::new(),
            creator: None,
            receipt,
            scratch: scratch.clone(),
        };

        let turn = within(900, "another cluster's start", first_turn(kit)).await?;
        let config = config::cluster(kit, plans, settings, folder).to_string();
        let create = nodes.kind(&["create", "cluster", "--retain", "--config=-"], folder).stdin_bytes(config);
        nodes.creator = Some(Child::captured(&create)?);
        tokio::select! {
            created = within(600, "kind", try_join_all(nodes.creator.iter().map(|kind| kind.succeeded("`kind create cluster`")))) => created?,
            error = nodes.boot_failure() => return Err(error),
        };
        drop(turn);
        nodes.link_kubectl(folder)?;
        if layout == Layout::Simulated {
            within(60, "the kubelet to stop", nodes.shell(plans[0].name, "systemctl stop kubelet")).await?;
        } else {
            within(900, "images to load", nodes.load_images(&settings.images, folder)).await?;
        }
        nodes.post_sentinels()?;
        Ok(nodes)
    }

    pub fn is_published(&self) -> bool {
        self.kit.origin == NodeImage::Published
    }

    /// kind writes its kubeconfig into `folder`, and never looks at the user's.
    fn kind(&self, arguments: &[&str], folder: &Path) -> Expression {
        let command = duct::cmd(&self.kit.kind, arguments.iter().chain(&["--name", &self.name]))
            .env("KUBECONFIG", folder.join("kubeconfig"))
            .env("TMPDIR", folder)
            .env(engine::PROVIDER, self.kit.engine.name());
        // A published node pulls the workload image, for which it may need the user's proxy.
        if self.is_published() { command } else { super::access::without_proxies(command) }
    }

    /// Resolves only if the control plane has not come up in time.
    async fn boot_failure(&self) -> Error {
        let (node, began) = (self.containers[0].0.name, Instant::now());
        for (program, seconds) in BOOT {
            sleep_until(began + Duration::from_secs(seconds)).await;
            if self.shell(node, &format!("pidof {program}")).await.is_err() {
                let log = self.log(Component::Node(node)).await + &self.log(Component::Kubelet(node)).await;
                let (image, log) = (&self.kit.image, tail(&log));
                return Error::setup(format!(
                    "{image} has started no API server after {seconds} s. Its last lines:{log}"
                ));
            }
        }
        std::future::pending().await
    }

    /// Without a kubectl for this machine, a script runs the node's own. The node sees `folder` at the same path.
    fn link_kubectl(&self, folder: &Path) -> Result<()> {
        let link = folder.join("bin/kubectl");
        if let Some(kubectl) = &self.kit.kubectl {
            return Ok(fs_err::os::unix::fs::symlink(kubectl, link)?);
        }
        // kubectl gets a bare environment, and the engine's client needs the user's to find its daemon.
        let is_for_engine =
            |name: &str| ["HOME", "PATH", "XDG_", "DOCKER_", "CONTAINER"].iter().any(|prefix| name.starts_with(prefix));
        let variables =
            std::env::vars_os().filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
        let variables = shell_words::join(
            variables.filter(|(name, _)| is_for_engine(name)).map(|(name, value)| format!("{name}={value}")),
        );
        let (engine, container) = (self.kit.engine.name(), &self.containers[0].1);
        let folder = shell_words::quote(&folder.to_string_lossy()).into_owned();
        let script = format!(
            "#!/bin/sh\ncase $PWD in {folder}*) here=$PWD ;; *) here=/ ;; esac\n\
             exec /usr/bin/env {variables} {engine} exec -i -w \"$here\" -e KUBECONFIG=\"$KUBECONFIG\" {container} \
             kubectl --server=https://localhost:6443 \"$@\"\n"
        );
        fs_err::write(&link, script)?;
        Ok(fs_err::set_permissions(&link, PermissionsExt::from_mode(0o700))?)
    }

    async fn load_images(&self, images: &[String], folder: &Path) -> Result<()> {
        if self.is_published() {
            let pull = format!("crictl pull {WORKLOAD_IMAGE}");
            try_join_all(self.containers.iter().map(|(plan, _)| self.shell(plan.name, &pull))).await?;
        }
        // `kind load docker-image` works only with Docker, and an archive works with both.
        let archive = folder.join("image.tar").to_string_lossy().into_owned();
        for image in images {
            // Docker's containerd store would list platforms that it never pulled, and kind imports all that are listed.
            // Other stores have no such flag, and no such trouble.
            let platform =
                format!("--platform=linux/{}", if cfg!(target_arch = "aarch64") { "arm64" } else { "amd64" });
            if self.kit.engine.run(&["save", &platform, "--output", &archive, "--", image]).await.is_err() {
                self.kit.engine.run(&["save", "--output", &archive, "--", image]).await?;
            }
            process::run("`kind load`", &self.kind(&["load", "image-archive", &archive], folder)).await?;
            fs_err::remove_file(&archive)?;
        }
        Ok(())
    }

    /// The kubelet would restart a component that dies, so each sentinel holds on to the first process ids.
    fn post_sentinels(&mut self) -> Result<()> {
        let names = Component::CONTROL_PLANE.map(|component| component.to_string()).join(" ");
        let watch = format!(
            "for name in {names}; do all=\"$all $name:$(pidof -s $name)\"; done
             while sleep 0.5; do for one in $all; do [ -e /proc/${{one#*:}}/exe ] || {{ echo ${{one%:*}}; exit; }}; done; done"
        );
        for (plan, _) in &self.containers {
            let command = self.exec(plan.name, if plan.control_plane { &watch } else { "sleep infinity" });
            self.sentinels.push(Child::spawn(&command.stdout_capture().stderr_null())?);
        }
        Ok(())
    }

    pub async fn pause_scheduler(&self, is_paused: bool) -> Result<()> {
        let script = format!("kill -{} $(pidof {})", if is_paused { "STOP" } else { "CONT" }, Component::Scheduler);
        self.shell(self.containers[0].0.name, &script).await.map(drop)
    }

    /// Resolves when a node, or a component of the control plane, has died.
    pub async fn death(&self) -> Error {
        let (output, index, _) = select_all(self.sentinels.iter().map(|sentinel| Box::pin(sentinel.ended()))).await;
        let name = output.map_or_default(|output| String::from_utf8_lossy_owned(output.stdout));
        let named = Component::CONTROL_PLANE.into_iter().find(|component| component.to_string() == name.trim());
        let component = named.unwrap_or(Component::Node(self.containers[index].0.name));
        component.died(&self.log(component).await)
    }

    pub(super) async fn log(&self, component: Component) -> String {
        let command = match component {
            Component::Node(node) => self.kit.engine.command(["logs", "--tail=15", self.container(node)]),
            Component::Kubelet(node) => {
                self.exec(node, "journalctl --no-pager --quiet --output=cat --lines=15 --unit=kubelet")
            }
            // The oldest file is the one of the process that died.
            _ => self.exec(
                self.containers[0].0.name,
                &format!("tail -n 15 $(ls /var/log/pods/kube-system_{component}-*/*/*.log | head -n 1)"),
            ),
        };
        let printed = within(3, "the log", process::output(&command)).await;
        printed.map_or_else(|error| error.to_string(), |printed| printed.stdout + &printed.stderr)
    }

    fn container(&self, node: &str) -> &str {
        self.containers.iter().find(|(plan, _)| plan.name == node).map_or("", |(_, container)| container)
    }

    fn exec(&self, node: &str, script: &str) -> Expression {
        self.kit.engine.command(["exec", self.container(node), "sh", "-ec", script])
    }

    async fn shell(&self, node: &str, script: &str) -> Result<String> {
        process::run(&format!("a command on {node}"), &self.exec(node, script)).await
    }
}

/// kind makes its network along with the first cluster, and on podman fails if two of them try at once.
async fn first_turn(kit: &Kit) -> Result<Option<std::fs::File>> {
    let lock = std::fs::File::open(&kit.kind)?;
    while kit.engine == engine::Program::Podman && kit.engine.run(&["network", "exists", "kind"]).await.is_err() {
        if lock.try_lock().is_ok() {
            return Ok(Some(lock));
        }
        pace().await;
    }
    Ok(None)
}

impl Drop for Nodes {
    fn drop(&mut self) {
        let (receipt, sentinels, creator) =
            (self.receipt.clone(), std::mem::take(&mut self.sentinels), self.creator.take());
        self.scratch.in_background(move || {
            drop(sentinels);
            // Docker's daemon goes on making a container whose client was killed, and lists it only afterwards.
            // So kind's clients may finish. Those that run something in a node do when that node goes.
            if let Some(creator) = creator {
                creator.wind_down(|| drop(receipt::remove_cluster(&receipt)));
            }
            receipt::redeem(&receipt).ok();
        });
    }
}
