//! What only real containers can show. These need an engine and the built image: see `.ci/run`.

use rustix::process::Signal;

use crate::fixture::{Folder, Ran};
use crate::live::{Cache, LONG_HOLD, Live, signal};

/// In seconds. It only tells an end from a hang, since the engine's speed is not ours to test.
const PATIENCE: u64 = 120;

fn engine(arguments: &str) -> String {
    let program = std::env::var("KIND_EXPERIMENTAL_PROVIDER").expect("run these tests through .ci/with-engine");
    duct::cmd(program, shell_words::split(arguments).unwrap()).stderr_null().read().unwrap().trim().to_owned()
}

fn start(suite: &Folder, cache: &Cache, arguments: &str) -> Live {
    let (command, rest) = arguments.split_once(' ').unwrap_or((arguments, ""));
    Live::start(&cache.used_by(&suite.command(&format!("{command} --backend kind {rest}"))))
}

/// The name of the one cluster that the cache has a receipt for.
fn cluster(cache: &Cache) -> String {
    let files = cache.entries("runs").into_iter().flat_map(|run| cache.entries(&format!("runs/{run}")));
    files.into_iter().find_map(|file| Some(file.strip_suffix(".receipt")?.to_owned())).unwrap()
}

/// The cluster's containers, and on podman its volumes.
fn remains(cluster: &str) -> String {
    engine(&format!("ps --all --quiet --filter label=io.x-k8s.kind.cluster={cluster}"))
        + &engine(&format!("volume ls --quiet --filter label={cluster}-control-plane"))
}

/// An image that is the built one with one more instruction. It is removed when this is dropped.
struct Image(String);

impl Image {
    fn with(folder: &Folder, instructions: &str) -> Self {
        let images = engine("images --format {{.Repository}}:{{.Tag}} localhost/standstill-node");
        let node = images.lines().find(|image| image.contains(":v1.34.3-")).unwrap();
        let image = Self(format!("localhost/standstill-test:{}", fastrand::u32(..)));
        folder.write("image/Dockerfile", instructions.replace("NODE", node));
        engine(&format!("build --quiet --tag {} {}", image.0, folder.path("image").display()));
        image
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        engine(&format!("rmi --force {}", self.0));
    }
}

#[test]
#[ignore = "needs a container engine"]
fn the_death_of_a_component_or_a_node_ends_the_run() {
    let suite = Folder::suite(&[("long", LONG_HOLD)]);
    for (blow, message) in
        [("exec NODE pkill -KILL kube-scheduler", "kube-scheduler died"), ("kill NODE", "the kind node node-1 died")]
    {
        let cache = Cache::warm();
        let run = start(&suite, &cache, "run").until_it_says("is ready");
        let cluster = cluster(&cache);
        engine(&blow.replace("NODE", &format!("{cluster}-control-plane")));
        run.ends_within(PATIENCE).exits(3).says(message);
        assert_eq!(remains(&cluster), "");
        cache.assert_nothing_is_left();
    }
}

#[test]
#[ignore = "needs a container engine"]
fn clean_removes_only_a_dead_runs_containers_and_a_signal_removes_a_live_ones() {
    let (suite, cache) = (Folder::suite(&[("long", LONG_HOLD)]), Cache::warm());
    let image = Image::with(&suite, "FROM NODE\nLABEL io.x-k8s.kind.cluster=standstill-not-ours");
    let foreign = engine(&format!("create {}", image.0));
    let run = start(&suite, &cache, "run").until_it_says("is ready");
    let killed = cluster(&cache);
    let clean = || Ran::of(&cache.used_by(&suite.command("clean")));
    clean().exits(0).says("no run has left anything");
    signal(run.pid(), Signal::KILL);
    run.ends_within(PATIENCE);
    assert_ne!(remains(&killed), "");
    clean().exits(0).says("removed");
    assert_eq!(remains(&killed), "");
    engine(&format!("rm {foreign}"));

    let run = start(&suite, &cache, "run").until_it_says("is ready");
    let interrupted = cluster(&cache);
    signal(run.pid(), Signal::INT);
    run.ends_within(PATIENCE).exits(130);
    assert_eq!(remains(&interrupted), "");
    cache.assert_nothing_is_left();
}

#[test]
#[ignore = "needs a container engine"]
fn a_signal_at_any_moment_of_the_start_leaves_no_container() {
    let suite = Folder::suite(&[("long", LONG_HOLD)]);
    let everything = || [engine("ps --all --quiet"), engine("volume ls --quiet")];
    let before = everything();
    for milliseconds in [100, 300, 600, 1000, 1500, 4000] {
        let cache = Cache::warm();
        let run = start(&suite, &cache, "run").until_it_says("backend:");
        // Not a wait for state: the moment of the signal is what is being varied.
        std::thread::sleep(std::time::Duration::from_millis(milliseconds));
        signal(run.pid(), Signal::TERM);
        run.ends_within(PATIENCE).exits(130);
        cache.assert_nothing_is_left();
    }
    assert_eq!(everything(), before);
}

#[test]
#[ignore = "needs a container engine"]
fn an_image_that_cannot_boot_is_given_up_before_kubeadm_would() {
    let (suite, cache) = (Folder::suite(&[("long", LONG_HOLD)]), Cache::warm());
    suite.write("image/kubelet", "not a program");
    let image = Image::with(&suite, "FROM NODE\nCOPY kubelet /usr/local/bin/kubelet");
    suite.write("standstill.yaml", format!("versions: [{{version: 1.34.3, image: '{}'}}]", image.0));
    let run = start(&suite, &cache, "run --k8s 1.34.3 --node-image published");
    run.ends_within(PATIENCE)
        .exits(3)
        .says("has started no API server after 50 s")
        .says("kubelet")
        .never_says("pulling");
    cache.assert_nothing_is_left();
}

#[test]
#[ignore = "needs a container engine"]
fn a_suite_runs_its_own_image_from_its_setup() {
    let uses_driver = "
needs: [kubelet]
steps:
  - kubectl: -n default logs deployment/app
  - healed: {pods -n default: {fields: {status.phase: Running}}}
";
    let suite = Folder::suite(&[("driver", &format!("exclusive: true{uses_driver}"))]);
    let image = Image::with(&suite, "FROM NODE AS node\nFROM scratch\nCOPY --from=node /usr/bin/busybox /bin/sleep");
    suite.write("standstill.yaml", format!("images: ['{}']\nsetup: [driver.yaml]", image.0));
    suite.write("manifests/driver.yaml", suite.read("manifests/workloads/app.yaml").replace("busybox:1.37", &image.0));
    suite.run("run --bless --backend kind").exits(0);
}

#[test]
#[ignore = "needs a container engine"]
fn a_pod_ceiling_does_not_wait_for_the_kubelet_to_publish_the_control_plane() {
    let ceiling = "
exclusive: true
timeout: 45s
steps:
  - node: {fault: pod-ceiling}
  - apply: pods/app.yaml
  - stuck: {pod/app: {event: {reason: FailedScheduling, message: Too many pods}}}
";
    Folder::suite(&[("ceiling", ceiling)]).run("run --bless --backend kind").exits(0);
}

#[test]
#[ignore = "needs a container engine"]
fn no_container_starts_on_the_simulated_cluster() {
    let job = "
cluster: simulated
steps:
  - apply: [claims/data.yaml, workloads/job.yaml]
  - healed: {job/report: {conditions: {Complete: true}}}
";
    let (suite, cache) = (Folder::suite(&[("job", job)]), Cache::warm());
    let run = start(&suite, &cache, "exec job -- sh -c 'echo played; exec sleep 600'").until_it_says("played");
    let pods = engine(&format!("exec {}-control-plane ls /var/log/pods", cluster(&cache)));
    assert!(pods.contains("kube-apiserver") && !pods.contains("report"), "{pods}");
    drop(run);
    cache.assert_nothing_is_left();
}
