//! Tar files, and the image archives that `docker load` and `ctr import` read.

use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::Weak;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::cluster::packages::Cancellable;

pub struct Tar<'a, W: Write> {
    builder: tar::Builder<W>,
    wanted: &'a Weak<()>,
}

impl<'a, W: Write> Tar<'a, W> {
    pub fn new(output: W, wanted: &'a Weak<()>) -> Self {
        Self { builder: tar::Builder::new(output), wanted }
    }

    pub fn text(&mut self, path: &str, mode: u32, contents: impl AsRef<[u8]>) -> io::Result<()> {
        let contents = contents.as_ref();
        self.builder.append_data(&mut header(tar::EntryType::Regular, mode, contents.len() as u64), path, contents)
    }

    pub fn copy(&mut self, path: &str, source: &Path) -> io::Result<()> {
        let file = fs_err::File::open(source)?;
        let mut header = header(tar::EntryType::Regular, 0o755, file.metadata()?.len());
        self.builder.append_data(&mut header, path, Cancellable { inner: file, wanted: self.wanted })
    }

    pub fn link(&mut self, path: &str, target: &str) -> io::Result<()> {
        self.builder.append_link(&mut header(tar::EntryType::Symlink, 0o777, 0), path, target)
    }

    pub fn folder(&mut self, path: &str, mode: u32) -> io::Result<()> {
        self.builder.append_data(&mut header(tar::EntryType::Directory, mode, 0), path, io::empty())
    }

    /// Makes this an archive of images, by name and configuration, that all consist of `layers`.
    pub fn images(&mut self, layers: &[&Path], images: &[(&str, Value)]) -> io::Result<()> {
        let names: Vec<_> = (0..layers.len()).map(|index| format!("layer-{index}.tar")).collect();
        names.iter().zip(layers).try_for_each(|(name, layer)| self.copy(name, layer))?;
        let sums = layers.iter().map(|layer| self.sum(layer)).collect::<io::Result<Vec<_>>>()?;
        let mut manifest = Vec::new();
        for (index, (name, config)) in images.iter().enumerate() {
            let file = format!("image-{index}.json");
            let image = json!({"os": "linux", "architecture": "amd64", "config": config, "rootfs": {"type": "layers", "diff_ids": sums}});
            self.text(&file, 0o644, image.to_string())?;
            manifest.push(json!({"RepoTags": [name], "Config": file, "Layers": names}));
        }
        self.text("manifest.json", 0o644, json!(manifest).to_string())
    }

    pub fn finish(self) -> io::Result<()> {
        self.builder.into_inner()?.flush()
    }

    fn sum(&self, path: &Path) -> io::Result<String> {
        let mut file = Cancellable { inner: fs_err::File::open(path)?, wanted: self.wanted };
        let (mut sum, mut buffer) = (Sha256::new(), vec![0; 1 << 18]);
        while let length @ 1.. = file.read(&mut buffer)? {
            sum.update(&buffer[..length]);
        }
        Ok(format!("sha256:{}", hex::encode(sum.finalize())))
    }
}

fn header(kind: tar::EntryType, mode: u32, size: u64) -> tar::Header {
    let mut header = tar::Header::new_gnu();
    header.set_entry_type(kind);
    header.set_mode(mode);
    header.set_size(size);
    header.set_uid(0);
    header.set_gid(0);
    header
}
