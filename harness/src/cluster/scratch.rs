//! One run's folder in the cache. It is locked while the run lives, so a dead run's leftovers can be told apart.

use std::fs::{File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread::JoinHandle;

use tempfile::TempDir;

use super::kind::receipt;
use crate::error::{Error, Result};

/// `STANDSTILL_CACHE`, else the user's cache folder.
pub fn cache() -> Result<PathBuf> {
    let chosen = std::env::var_os("STANDSTILL_CACHE").filter(|path| !path.is_empty()).map(PathBuf::from);
    let cache = chosen.or_else(|| Some(dirs::cache_dir()?.join("standstill")));
    Ok(std::path::absolute(cache.ok_or_else(|| Error::setup("there is no cache folder: set STANDSTILL_CACHE"))?)?)
}

pub struct Scratch {
    path: PathBuf,
    _lock: File,
    teardowns: Mutex<Vec<JoinHandle<()>>>,
}

const PREFIX: &str = "standstill-run-";

impl Scratch {
    pub fn create(cache: &Path) -> Result<Self> {
        let runs = cache.join("runs");
        fs_err::create_dir_all(&runs)?;
        // Between being made and being locked, the folder would look dead to a sweep.
        let turn = File::open(&runs)?;
        turn.lock()?;
        // Mounts and working folders are compared with this path, and they have no links in them.
        let path = private_folder(&runs.canonicalize()?, PREFIX)?.keep();
        let lock = File::open(&path)?;
        lock.lock()?;
        Ok(Self { path, _lock: lock, teardowns: Mutex::default() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn folder(&self, prefix: &str) -> Result<TempDir> {
        private_folder(&self.path, prefix)
    }

    /// Tears something down beside whatever comes next. The run does not end before it has.
    pub fn in_background(&self, teardown: impl FnOnce() + Send + 'static) {
        self.teardowns.lock().expect("never poisoned").push(std::thread::spawn(teardown));
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        for teardown in self.teardowns.get_mut().expect("never poisoned").drain(..) {
            teardown.join().ok();
        }
        // What cannot be removed now keeps its receipt, and the next sweep tries again.
        remove(&self.path).ok();
    }
}

fn private_folder(parent: &Path, prefix: &str) -> Result<TempDir> {
    Ok(tempfile::Builder::new().prefix(prefix).permissions(Permissions::from_mode(0o700)).tempdir_in(parent)?)
}

/// Removes what runs that were killed have left, and says how it went for each.
pub fn sweep(cache: &Path) -> Result<Vec<Result<PathBuf>>> {
    let runs = cache.join("runs");
    let Ok(turn) = File::open(&runs) else { return Ok(Vec::new()) };
    turn.lock()?;
    let paths =
        fs_err::read_dir(&runs)?.flatten().filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX));
    let claim = |path: PathBuf| Some((File::open(&path).ok().filter(|folder| folder.try_lock().is_ok())?, path));
    let dead: Vec<_> = paths.filter_map(|entry| claim(entry.path())).collect();
    drop(turn);
    Ok(dead.into_iter().map(|(_lock, path)| remove(&path).map(|()| path)).collect())
}

fn remove(run: &Path) -> Result<()> {
    receipt::redeem_all(run)?;
    Ok(fs_err::remove_dir_all(run)?)
}
