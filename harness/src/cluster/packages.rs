//! Pinned packages: fetched once, checked against their SHA-256, and unpacked into the cache.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::Duration;

use rattler_conda_types::{Channel, ChannelConfig};
use sha2::{Digest, Sha256};
use ureq::tls::{RootCerts, TlsConfig};

use super::scratch::Scratch;
use crate::error::{Error, Result};
use crate::pins::Package;
use crate::progress::{Activity, Progress};

const ATTEMPTS: u32 = 4;
const MIRROR: &str = "STANDSTILL_MIRROR";

/// Where the package's programs are, or will be.
pub fn bin(cache: &Path, package: &Package) -> PathBuf {
    let plain = |text: &str| text.replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "-");
    let name = package.file.rsplit_once('-').map_or(package.file.as_str(), |(name, _build)| name);
    cache.join("packages").join(format!("{}-{:.16}", plain(name), plain(&package.sha256))).join("bin")
}

/// Makes the package available, and returns the folder of its programs.
pub async fn fetch(cache: &Path, scratch: &Scratch, package: &Package, progress: &Progress) -> Result<PathBuf> {
    let bin = bin(cache, package);
    if bin.exists() {
        return Ok(bin);
    }
    // Dropping this future drops `wanted`, which stops the worker at its next read.
    let wanted = Arc::new(());
    let download = Download {
        package: package.clone(),
        scratch: scratch.path().to_owned(),
        progress: progress.clone(),
        wanted: Arc::downgrade(&wanted),
    };
    let folder = bin.with_file_name("");
    let worker = tokio::task::spawn_blocking(move || download.install(&folder));
    worker.await.map_err(|error| Error::setup(error.to_string()))??;
    Ok(bin)
}

struct Download {
    package: Package,
    scratch: PathBuf,
    progress: Progress,
    wanted: Weak<()>,
}

impl Download {
    fn install(&self, folder: &Path) -> Result<()> {
        let archive = self.download()?;
        let unpacked = tempfile::tempdir_in(&self.scratch)?;
        self.unpack(archive, unpacked.path())
            .map_err(|error| Error::setup(format!("cannot unpack {}: {error}", self.package.file)))?;
        fs_err::create_dir_all(folder.parent().unwrap_or(folder))?;
        match fs_err::rename(unpacked.path(), folder) {
            // Another run may have got there first, with the same bytes.
            Err(error) if !folder.join("bin").exists() => return Err(error.into()),
            _ => (self.progress)(Activity::Downloaded { file: self.package.file.clone() }),
        }
        Ok(())
    }

    fn unpack(&self, archive: File, folder: &Path) -> io::Result<()> {
        let untar =
            |inner: &mut dyn Read| tar::Archive::new(Cancellable { inner, wanted: &self.wanted }).unpack(folder);
        match self.package.file.strip_suffix(".conda") {
            Some(stem) => {
                let mut parts = zip::ZipArchive::new(archive)?;
                untar(&mut zstd::Decoder::new(parts.by_name(&format!("pkg-{stem}.tar.zst"))?)?)
            }
            None => untar(&mut bzip2::read::MultiBzDecoder::new(archive)),
        }
    }

    fn download(&self) -> Result<File> {
        let url = format!("{}/linux-64/{}", channel().trim_end_matches('/'), self.package.file);
        let mut attempt = 1;
        loop {
            let error = match self.attempt(&url) {
                Ok(file) => return Ok(file),
                Err(error) => error,
            };
            let is_final = matches!(error, ureq::Error::StatusCode(code) if code < 500 && code != 408 && code != 429);
            if is_final || attempt == ATTEMPTS || self.wanted.strong_count() == 0 {
                return Err(Error::setup(format!(
                    "cannot download {}: {error}\n  = the first run of a version needs the conda-forge channel. \
                     Behind a firewall, set {MIRROR} to a mirror of it, or copy a cache that `standstill prepare` filled",
                    self.package.file
                )));
            }
            std::thread::sleep(Duration::from_millis(125 << attempt));
            attempt += 1;
        }
    }

    /// The file has no name, so no end of the process can leave it behind.
    fn attempt(&self, url: &str) -> Result<File, ureq::Error> {
        let agent = ureq::Agent::config_builder()
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .timeout_connect(Some(Duration::from_secs(15)))
            .timeout_recv_response(Some(Duration::from_secs(120)))
            .timeout_recv_body(Some(Duration::from_secs(1800)))
            .build()
            .new_agent();
        let body = agent.get(url).call()?.into_body();
        let total = body.content_length();
        let mut body = Cancellable { inner: body.into_reader(), wanted: &self.wanted };
        let (mut file, mut sum, mut bytes) = (tempfile::tempfile_in(&self.scratch)?, Sha256::new(), 0);
        let mut buffer = vec![0; 1 << 18];
        while let length @ 1.. = body.read(&mut buffer)? {
            file.write_all(&buffer[..length])?;
            sum.update(&buffer[..length]);
            bytes += length as u64;
            (self.progress)(Activity::Downloading { file: self.package.file.clone(), bytes, total });
        }
        let sum = hex::encode(sum.finalize());
        if !sum.eq_ignore_ascii_case(&self.package.sha256) {
            return Err(
                io::Error::other(format!("its SHA-256 is {sum}, and the pin says {}", self.package.sha256)).into()
            );
        }
        file.rewind()?;
        Ok(file)
    }
}

fn channel() -> String {
    let conda_forge = || Channel::from_name("conda-forge", &ChannelConfig::default_with_root_dir(PathBuf::new()));
    std::env::var(MIRROR).ok().filter(|url| !url.is_empty()).unwrap_or_else(|| conda_forge().base_url.to_string())
}

/// Fails once nobody waits for the result any more.
pub struct Cancellable<'a, R> {
    pub inner: R,
    pub wanted: &'a Weak<()>,
}

impl<R: Read> Read for Cancellable<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.wanted.strong_count() == 0 {
            return Err(io::Error::other("cancelled"));
        }
        self.inner.read(buffer)
    }
}
