//! Shortens start-up, which is nearly all the time that a contest-sized input takes.

use std::env::var;
use std::path::Path;
use std::process::{Command, Output};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=start.ld");
    let is = |key: &str, value: &str| var(key).is_ok_and(|found| found == value);
    if !(is("CARGO_CFG_TARGET_OS", "linux") && is("CARGO_CFG_TARGET_ENV", "gnu") && is("PROFILE", "release"))
    {
        return;
    }
    if let Some(script) = usable_script() {
        println!("cargo::rustc-link-arg-bins={script}");
    }
    if !var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|features| features.contains("crt-static")) {
        // At a fixed address, there are no thousands of pointers to relocate on every start.
        println!("cargo::rustc-link-arg-bins=-no-pie");
        if has_static_unwinder() {
            // What `cc -static-libgcc` does: one shared library fewer to load, and the slowest to start.
            println!("cargo::rustc-link-lib=static:+whole-archive,-bundle=gcc_eh");
        }
    }
}

/// Runs the C compiler that does the linking. `None` if that fails.
fn link(arguments: &[&str]) -> Option<Output> {
    let linker = var("RUSTC_LINKER").unwrap_or("cc".into());
    Command::new(linker).args(arguments).output().ok().filter(|output| output.status.success())
}

fn has_static_unwinder() -> bool {
    link(&["-print-file-name=libgcc_eh.a"])
        .is_some_and(|found| Path::new(String::from_utf8_lossy(&found.stdout).trim()).is_absolute())
}

/// The argument for `start.ld`, which LLD and GNU ld take, and gold and mold refuse.
fn usable_script() -> Option<String> {
    // These flags may choose another linker than the one that is tried.
    var("CARGO_ENCODED_RUSTFLAGS").ok().filter(|flags| !flags.contains("link"))?;
    let script = format!("-T{}/start.ld", var("CARGO_MANIFEST_DIR").ok()?);
    link(&[&script, "-shared", "-lc", "-o", &(var("OUT_DIR").ok()? + "/probe")]).map(|_| script)
}
