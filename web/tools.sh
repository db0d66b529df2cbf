# What the scripts beside this file need. They read it with web/ as the current folder.

wasm=wasm32-unknown-unknown
conda_rust=1.94.0
PATH="$PWD/node_modules/.bin:$PATH"
case "${CARGO_TARGET_DIR:=target}" in
    /*) target_dir="$CARGO_TARGET_DIR" ;;
    *) target_dir="$PWD/../$CARGO_TARGET_DIR" ;;
esac
export CARGO_TARGET_DIR="$target_dir"

fail() {
    echo "error: $1" >&2
    exit 1
}

has() {
    command -v "$1" >/dev/null
}

need_packages() {
    has npm || fail "the page needs Node.js 20 or later, with npm"
    cmp -s package-lock.json node_modules/.installed && return
    npm ci --ignore-scripts
    cp package-lock.json node_modules/.installed
}

# Leaves a cargo on PATH that can build WebAssembly.
need_wasm_compiler() {
    has rustc && [ -d "$(rustc --print target-libdir --target "$wasm")" ] && return
    toolchain="${XDG_CACHE_HOME:-$HOME/.cache}/ninefold/rust-$conda_rust"
    if [ ! -f "$toolchain/.installed" ]; then
        has rustup && RUSTUP_MAX_RETRIES=0 rustup target add "$wasm" 2>/dev/null && return
        has micromamba || fail "no compiler for WebAssembly: run 'rustup target add $wasm', or install micromamba"
        echo "rustup cannot add $wasm; installing conda-forge's Rust $conda_rust in $toolchain" >&2
        rm -rf "$toolchain"
        micromamba create --yes --quiet --prefix "$toolchain" --override-channels --channel conda-forge \
            "rust=$conda_rust" "rust-std-$wasm=$conda_rust"
        touch "$toolchain/.installed"
    fi
    PATH="$toolchain/bin:$PATH"
}
