//! Downloads, against a mirror on loopback that misbehaves on request.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, mpsc};

use duct::Expression;
use rustix::process::Signal;
use sha2::{Digest, Sha256};

use crate::fixture::{Folder, Ran};
use crate::live::{Cache, Live, WARM, signal};
use crate::verdicts::WAITING_CLAIM;

#[derive(Clone, Copy)]
enum Answer {
    Whole,
    Cut,
    Corrupt,
    Status(u16),
    Stall,
}

/// Serves one small package, whose programs hand over to the real ones, as all of a version's.
struct Mirror {
    suite: Folder,
    url: String,
    requests: Mutex<mpsc::Receiver<TcpStream>>,
}

impl Mirror {
    /// The last answer is repeated for ever.
    fn answering(answers: &[Answer]) -> Self {
        let package = Arc::new(package());
        let pinned =
            |name| format!("{{file: {name}-1-0.tar.bz2, sha256: '{}'}}", hex::encode(Sha256::digest(&*package)));
        let suite = Folder::suite(&[("waiting", WAITING_CLAIM)]);
        let packages =
            format!("{{server: {}, node: {}, client: {}}}", pinned("server"), pinned("node"), pinned("client"));
        suite.write("standstill.yaml", format!("versions: [{{version: 1.34.3, packages: {packages}}}]"));

        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let answers: Vec<_> =
            answers.iter().copied().chain(std::iter::repeat_n(*answers.last().unwrap(), 100)).collect();
        let (served, requests) = mpsc::channel();
        std::thread::spawn(move || {
            for (stream, answer) in listener.incoming().flatten().zip(answers) {
                served.send(stream.try_clone().unwrap()).ok();
                serve(&stream, answer, &package).ok();
            }
        });
        Self { suite, url, requests: requests.into() }
    }

    fn command(&self, cache: &Cache, arguments: &str) -> Expression {
        cache.used_by(&self.suite.command(arguments)).env("STANDSTILL_MIRROR", &self.url).env("NO_PROXY", "127.0.0.1")
    }

    fn requests(&self) -> usize {
        self.requests.lock().unwrap().try_iter().count()
    }
}

fn serve(mut stream: &TcpStream, answer: Answer, package: &[u8]) -> std::io::Result<()> {
    BufReader::new(stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).for_each(drop);
    let (status, body) = match answer {
        Answer::Whole => (200, package.to_vec()),
        Answer::Cut | Answer::Stall => (200, package[..package.len() / 2].to_vec()),
        Answer::Corrupt => (200, package.iter().rev().copied().collect()),
        Answer::Status(status) => (status, package.to_vec()),
    };
    write!(stream, "HTTP/1.1 {status} -\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", package.len())?;
    stream.write_all(&body)?;
    if matches!(answer, Answer::Stall) { Ok(()) } else { stream.shutdown(std::net::Shutdown::Write) }
}

fn real(package: &str) -> std::path::PathBuf {
    let entries = std::fs::read_dir(WARM.join("packages")).unwrap().flatten();
    entries.into_iter().find(|entry| entry.file_name().to_string_lossy().starts_with(package)).unwrap().path()
}

fn package() -> Vec<u8> {
    let mut tar = tar::Builder::new(bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast()));
    for program in ["kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubectl"] {
        let real = real(if program == "kubectl" { "kubernetes-client-1.34.3" } else { "kubernetes-server-1.34.3" });
        let script = format!("#!/bin/sh\nexec '{}/bin/{program}' \"$@\"\n", real.display());
        let mut header = tar::Header::new_gnu();
        header.set_mode(0o755);
        header.set_size(script.len() as u64);
        tar.append_data(&mut header, format!("bin/{program}"), script.as_bytes()).unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap()
}

/// Has only etcd, whose pin a suite cannot change.
fn cold_cache() -> Cache {
    let (cache, etcd) = (Cache::cold(), real("etcd-"));
    std::fs::create_dir(cache.path().join("packages")).unwrap();
    std::os::unix::fs::symlink(&etcd, cache.path().join("packages").join(etcd.file_name().unwrap())).unwrap();
    cache
}

#[test]
fn a_bad_download_is_never_used_or_kept() {
    for (answer, cause) in
        [(Answer::Cut, "cannot download"), (Answer::Corrupt, "its SHA-256 is"), (Answer::Status(404), "404")]
    {
        let (mirror, cache) = (Mirror::answering(&[answer]), cold_cache());
        Ran::of(&mirror.command(&cache, "prepare")).exits(3).says(cause);
        assert_eq!(cache.entries("packages").len(), 1, "{cause}");
        cache.assert_nothing_is_left();
    }
}

#[test]
fn passing_faults_are_retried_and_a_warm_cache_asks_for_nothing() {
    let (mirror, cache) =
        (Mirror::answering(&[Answer::Status(503), Answer::Cut, Answer::Corrupt, Answer::Whole]), cold_cache());
    Ran::of(&mirror.command(&cache, "prepare")).exits(0);
    assert_eq!(mirror.requests(), 5);
    Ran::of(&mirror.command(&cache, "run --bless")).exits(0).never_says("downloading");
    assert_eq!(mirror.requests(), 0);
}

#[test]
fn with_no_network_the_error_says_what_is_needed() {
    let (folder, cache) = (Folder::empty(), Cache::cold());
    let unreachable = cache.used_by(&folder.command("run")).env("STANDSTILL_MIRROR", "http://127.0.0.1:1");
    Ran::of(&unreachable).exits(3).says("cannot download").says("set STANDSTILL_MIRROR").says("standstill prepare");
}

#[test]
fn a_signal_ends_a_stalled_download() {
    let (mirror, cache) = (Mirror::answering(&[Answer::Stall]), cold_cache());
    let run = Live::start(&mirror.command(&cache, "run --json report.json")).until_it_says("downloading");
    signal(run.pid(), Signal::INT);
    run.ends_within(5).exits(130);
    assert!(mirror.suite.read("report.json").contains("interrupted"));
    assert_eq!(cache.entries("packages").len(), 1);
    cache.assert_nothing_is_left();
}

#[test]
fn four_runs_share_one_cold_cache() {
    let (mirror, cache) = (Mirror::answering(&[Answer::Whole]), cold_cache());
    let runs = [(); 4].map(|()| Live::start(&mirror.command(&cache, "run --bless")));
    for run in runs {
        run.ends_within(180).exits(0).says("1 passed");
    }
    assert_eq!(cache.entries("packages").len(), 3);
    cache.assert_nothing_is_left();
}
