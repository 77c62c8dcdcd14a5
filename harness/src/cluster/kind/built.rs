//! Node images made from Debian and the pinned packages, for machines that reach no container registry.
//!
//! Everything that is particular to them is here and in `assets/node`.

use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::archive::Tar;
use super::engine::Engine;
use crate::cluster::deadline::within;
use crate::cluster::host::Store;
use crate::cluster::{Component, WORKLOAD_IMAGE, process};
use crate::error::{Error, Result};
use crate::pins::{PINS, Pin};
use crate::progress::Activity;
use crate::version::Version;

const DEBIAN: &str = "trixie";
const DEBIAN_PACKAGES: &str = "systemd,systemd-sysv,dbus,containerd,runc,containernetworking-plugins,iptables,iproute2,conntrack,kmod,procps,busybox-static";

/// A node is privileged, so these units would act on the host's kernel, devices or terminals.
const MASKED: &str = "
    systemd-sysctl.service systemd-binfmt.service systemd-modules-load.service systemd-random-seed.service
    systemd-pstore.service systemd-udevd.service systemd-udev-trigger.service systemd-logind.service
    getty@.service getty-static.service console-getty.service modprobe@.service getty.target timers.target
    proc-sys-fs-binfmt_misc.mount proc-sys-fs-binfmt_misc.automount
    sys-kernel-config.mount sys-kernel-debug.mount sys-kernel-tracing.mount";

/// For kubeadm and kubectl. At Go's default, much of a short life goes to collecting garbage.
const GO_HEAP: &str = "GOGC=400";
const PKI: &str = "/etc/kubernetes/pki";

const FILES: [(&str, &str); 5] = [
    ("usr/local/bin/node-init", include_str!("../../../assets/node/node-init")),
    ("etc/containerd/config.toml", include_str!("../../../assets/node/containerd.toml")),
    ("etc/systemd/system/containerd.service.d/node.conf", include_str!("../../../assets/node/containerd.conf")),
    ("etc/systemd/system/kubelet.service", include_str!("../../../assets/node/kubelet.service")),
    ("kind/manifests/default-storage.yaml", crate::cluster::start::STORAGE),
];

/// The tag ends in a sum of the recipe, so that an image from another release of standstill is not mistaken for it.
pub fn name(pin: &Pin) -> String {
    let recipe =
        format!("{DEBIAN}{DEBIAN_PACKAGES}{MASKED}{GO_HEAP}{FILES:?}{:?}{:?}", static_pod_patches(), pin.packages);
    format!("localhost/standstill-node:v{}-{:.8}", pin.version, hex::encode(Sha256::digest(recipe)))
}

/// What kubeadm must be told about this image. It has no CNI add-on, kube-proxy or DNS, and nothing can be pulled.
pub fn kubeadm_patches(version: Version, nodes: usize) -> [Value; 4] {
    // Each server that has no certificate makes two RSA keys for one. Nobody checks the names in theirs.
    let [certificate, key] = ["crt", "key"].map(|ending| format!("{PKI}/apiserver.{ending}"));
    let quick = json!({"extraArgs": {
        "leader-elect": "false",
        "kube-api-qps": "500",
        "kube-api-burst": "500",
        "tls-cert-file": certificate,
        "tls-private-key-file": key,
    }});
    // The scheduler starts before its role exists, and each refusal makes it wait longer. These credentials need none.
    let admin = format!("/etc/kubernetes/{}admin.conf", if version.minor >= 29 { "super-" } else { "" });
    let mut scheduler = quick.clone();
    scheduler["extraArgs"]["kubeconfig"] = admin.as_str().into();
    let mount = |name, path| json!({"name": name, "hostPath": path, "mountPath": path, "readOnly": true});
    scheduler["extraVolumes"] = json!([mount("admin", &*admin), mount("pki", PKI)]);
    // The defaults need CAP_SYS_RESOURCE, which the host may withhold.
    let mut kubelet = json!({"kind": "KubeletConfiguration", "oomScoreAdj": 0, "maxOpenFiles": 20000});
    if nodes == 1 {
        (kubelet["tlsCertFile"], kubelet["tlsPrivateKeyFile"]) = (certificate.into(), key.into());
    }
    // `kubelet-finalize` restarts the kubelet, only so that it can renew its certificate in a year.
    let mut skipped = vec!["preflight", "addon", "kubelet-finalize"];
    if nodes == 1 && version.minor >= 26 {
        skipped.extend(["bootstrap-token", "show-join-command"]);
    }
    [
        json!({"kind": "InitConfiguration", "skipPhases": skipped, "patches": {"directory": "/kind/patches"}}),
        json!({"kind": "JoinConfiguration", "skipPhases": ["preflight"]}),
        json!({
            "kind": "ClusterConfiguration",
            // A dozen RSA keys take a second to make.
            "featureGates": {"PublicKeysECDSA": true},
            // kubeadm picks etcd's flags by the tag.
            "etcd": {"local": {"imageTag": format!("{}-0", PINS.etcd.version), "extraArgs": {"unsafe-no-fsync": "true", "election-timeout": "250", "heartbeat-interval": "50"}}},
            "apiServer": {"extraArgs": {"enable-priority-and-fairness": "false"}},
            "controllerManager": quick,
            "scheduler": scheduler,
        }),
        kubelet,
    ]
}

/// The control plane runs the node's own binaries in busybox, which spares each boot from importing four large images.
fn static_pod_patches() -> [(Component, Value); 4] {
    Component::CONTROL_PLANE.map(|component| {
        let container = json!({
            "name": component.to_string(),
            "image": WORKLOAD_IMAGE,
            "env": [{"name": "GOGC", "value": "400"}],
            "volumeMounts": [{"name": "programs", "mountPath": "/usr/local/bin", "readOnly": true}],
            // With no requests, a node's free room does not depend on when its kubelet publishes these pods.
            "resources": null,
            // This etcd lacks the paths that are probed. And a component that hangs is to be reported, not restarted.
            "startupProbe": null,
            "livenessProbe": null,
            "readinessProbe": null,
        });
        let volume = json!({"name": "programs", "hostPath": {"path": "/usr/local/bin"}});
        (component, json!({"spec": {"containers": [container], "volumes": [volume]}}))
    })
}

/// What this machine lacks for building images, and the remedy.
pub fn obstacle(cache: &Path, pin: &Pin) -> Option<String> {
    if pin.native_packages().is_none() {
        Some(format!(
            "{} has no pinned packages for this machine to build from\n  = use `--node-image published`",
            pin.version
        ))
    } else if base(cache).exists() {
        None
    } else if which::which("mmdebstrap").is_err() {
        Some("building a node image needs mmdebstrap\n  = on Debian or Ubuntu: apt-get install mmdebstrap debian-archive-keyring".into())
    } else {
        (!rustix::process::geteuid().is_root())
            .then(|| "building the first node image needs root, to install Debian into it\n  = run `standstill prepare` once as root".into())
    }
}

pub async fn build(store: &Store, engine: Engine, pin: &Pin) -> Result<()> {
    let packages = match (obstacle(&store.cache, pin), pin.native_packages()) {
        (None, Some(packages)) => packages,
        (obstacle, _) => return Err(Error::setup(obstacle.unwrap_or_default())),
    };
    let (base, etcd, server, node, client) = tokio::try_join!(
        debian(store),
        store.fetch(&PINS.etcd.package),
        store.fetch(&packages.server),
        store.fetch(&packages.node),
        store.fetch(&packages.client),
    )?;
    (store.progress)(Activity::Preparing(format!("building the node image for {}", pin.version)));
    let mut programs = vec![etcd.join("etcd"), node.join("kubelet"), node.join("kubeadm"), client.join("kubectl")];
    programs.extend(Component::CONTROL_PLANE[1..].iter().map(|component| server.join(component.to_string())));

    let (folder, wanted) = (store.scratch.folder("image-")?, Arc::new(()));
    let recipe = Recipe { name: name(pin), version: pin.version, base, programs, wanted: Arc::downgrade(&wanted) };
    let writer = tokio::task::spawn_blocking(move || recipe.write(folder.path()).map(|archive| (archive, folder)));
    let (archive, _folder) = writer.await.map_err(io::Error::other)??;
    within(
        900,
        "the node image to load",
        engine.program.run(&["load", "--quiet", "--input", &archive.to_string_lossy()]),
    )
    .await?;
    Ok(())
}

fn base(cache: &Path) -> PathBuf {
    cache.join(format!("debian-{DEBIAN}-{:.8}.tar", hex::encode(Sha256::digest(DEBIAN_PACKAGES))))
}

/// The base system, which all versions share.
async fn debian(store: &Store) -> Result<PathBuf> {
    let base = base(&store.cache);
    if !base.exists() {
        (store.progress)(Activity::Preparing("installing Debian for the node images".into()));
        let folder = store.scratch.folder("debian-")?;
        let draft = folder.path().join("base.tar");
        let include = format!("--include={DEBIAN_PACKAGES}");
        // With nothing mounted inside the folder, it is safe to remove however the build ends.
        let flags = [
            "--mode=root",
            "--variant=essential",
            "--skip=chroot/mount",
            "--dpkgopt=path-exclude=/usr/share/doc/*",
            &include,
            DEBIAN,
        ];
        let command =
            duct::cmd("mmdebstrap", flags.iter().map(Path::new).chain([draft.as_path()])).env("TMPDIR", folder.path());
        within(1800, "mmdebstrap", process::run("mmdebstrap", &command)).await?;
        fs_err::rename(draft, &base)?;
    }
    Ok(base)
}

struct Recipe {
    name: String,
    version: Version,
    base: PathBuf,
    programs: Vec<PathBuf>,
    wanted: Weak<()>,
}

impl Recipe {
    /// Writes the node image as an archive in `folder`.
    fn write(&self, folder: &Path) -> io::Result<PathBuf> {
        let path = "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/bin";
        let busybox = self.tar(folder, "busybox.tar", |tar| self.busybox(tar, folder))?;
        let preloaded = self.tar(folder, "images.tar", |tar| {
            let pause = ("localhost/pause:1", json!({"Env": [path], "Cmd": ["sleep", "infinity"]}));
            tar.images(&[&busybox], &[pause, (WORKLOAD_IMAGE, json!({"Env": [path], "Cmd": ["sh"]}))])
        })?;
        let layer = self.tar(folder, "layer.tar", |tar| {
            for (path, contents) in FILES {
                tar.text(path, if path.contains("/bin/") { 0o755 } else { 0o644 }, contents)?;
            }
            for unit in MASKED.split_whitespace() {
                tar.link(&format!("etc/systemd/system/{unit}"), "/dev/null")?;
            }
            for (component, patch) in static_pod_patches() {
                tar.text(&format!("kind/patches/{component}.json"), 0o644, patch.to_string())?;
            }
            for program in &self.programs {
                tar.copy(&format!("usr/local/bin/{}", program.file_name().unwrap_or_default().display()), program)?;
            }
            tar.text("kind/version", 0o644, format!("v{}", self.version))?;
            tar.copy("kind/images.tar", &preloaded)
        })?;
        let config =
            json!({"Env": [path, GO_HEAP], "Entrypoint": ["/usr/local/bin/node-init"], "StopSignal": "SIGRTMIN+3"});
        self.tar(folder, "node.tar", |tar| tar.images(&[&self.base, &layer], &[(&self.name, config)]))
    }

    /// The one layer of the workload image, from the base system's static busybox.
    fn busybox(&self, tar: &mut Tar<impl io::Write>, folder: &Path) -> io::Result<()> {
        // Servers from 1.33 on need no libraries, yet name the loader as their interpreter.
        let wanted = [
            ("./usr/bin/busybox", "bin/busybox"),
            ("./usr/lib/x86_64-linux-gnu/ld-linux-x86-64.so.2", "lib64/ld-linux-x86-64.so.2"),
        ];
        for entry in tar::Archive::new(std::fs::File::open(&self.base)?).entries_with_seek()? {
            let mut entry = entry?;
            if let Some((_, path)) = wanted.iter().find(|(source, _)| *entry.path_bytes() == *source.as_bytes()) {
                let copy = folder.join(Path::new(path).file_name().unwrap_or_default());
                entry.unpack(&copy)?;
                tar.copy(path, &copy)?;
            }
        }
        for applet in duct::cmd!(folder.join("busybox"), "--list").read()?.lines().filter(|applet| *applet != "busybox")
        {
            tar.link(&format!("bin/{applet}"), "busybox")?;
        }
        tar.folder("tmp", 0o1777)
    }

    fn tar(
        &self,
        folder: &Path,
        name: &str,
        fill: impl FnOnce(&mut Tar<BufWriter<fs_err::File>>) -> io::Result<()>,
    ) -> io::Result<PathBuf> {
        let mut tar =
            Tar::new(BufWriter::with_capacity(1 << 20, fs_err::File::create(folder.join(name))?), &self.wanted);
        fill(&mut tar)?;
        tar.finish().map(|()| folder.join(name))
    }
}
