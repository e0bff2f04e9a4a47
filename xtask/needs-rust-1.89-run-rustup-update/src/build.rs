//! Cargo tells a build script what it has made of all its configuration files and variables.
//! This one passes that on, and `xtask::toolchain` reads it from cargo's JSON messages.

fn main() {
    for name in ["RUSTC_LINKER", "CARGO_ENCODED_RUSTFLAGS", "HOST", "TARGET"] {
        if let Ok(value) = std::env::var(name) {
            println!("cargo::rustc-env=PROBED_{name}={value}");
        }
    }
}
