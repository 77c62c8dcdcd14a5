//! A new certificate authority, keys and token for each cluster.

use std::net::SocketAddr;
use std::path::Path;

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use serde_json::json;

use crate::error::{Error, Result};

/// Writes the files that the components' flags name into `folder`, which only this user can enter.
pub fn write(folder: &Path, server: SocketAddr) -> Result<()> {
    let mut token = [0; 32];
    getrandom::fill(&mut token).map_err(|error| Error::setup(format!("cannot make a token: {error}")))?;
    let token = hex::encode(token);
    let kubeconfig = json!({
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": "standstill",
        "contexts": [{"name": "standstill", "context": {"cluster": "standstill", "user": "admin"}}],
        "clusters": [{"name": "standstill", "cluster": {"server": format!("https://{server}"), "certificate-authority": "ca.crt"}}],
        "users": [{"name": "admin", "user": {"token": token}}],
    });
    let keys = keys(server).map_err(|error| Error::setup(format!("cannot make certificates: {error}")))?;
    let others =
        [("tokens.csv", format!("{token},admin,admin,system:masters\n")), ("kubeconfig", kubeconfig.to_string())];
    keys.into_iter().chain(others).try_for_each(|(name, contents)| Ok(fs_err::write(folder.join(name), contents)?))
}

fn keys(server: SocketAddr) -> Result<[(&'static str, String); 5], rcgen::Error> {
    let mut authority = CertificateParams::default();
    authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    authority.distinguished_name.push(DnType::CommonName, "standstill");
    // Each watch and each kubectl has a handshake of its own, and the default curve is many times slower.
    let key = || KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256);
    let authority = CertifiedIssuer::self_signed(authority, key()?)?;
    let (serving, accounts) = (key()?, key()?);
    let certificate = CertificateParams::new([server.ip().to_string()])?.signed_by(&serving, &authority)?;
    Ok([
        ("ca.crt", authority.pem()),
        ("server.crt", certificate.pem()),
        ("server.key", serving.serialize_pem()),
        ("accounts.key", accounts.serialize_pem()),
        ("accounts.pub", accounts.public_key_pem()),
    ])
}
