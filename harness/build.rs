//! The catalogue is compiled in, and Cargo cannot see new files in those folders by itself.

fn main() {
    for folder in ["scenarios", "manifests", "expected"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
