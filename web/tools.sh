# What the scripts in web/ and js/ need. They read it with web/ as the current folder.

wasm=wasm32-unknown-unknown
conda_rust=1.95.0
PATH="$PWD/node_modules/.bin:$PATH"
case "${CARGO_TARGET_DIR:=target}" in
    /*) target_dir="$CARGO_TARGET_DIR" ;;
    *) target_dir="$PWD/../$CARGO_TARGET_DIR" ;;
esac
export CARGO_TARGET_DIR="$target_dir"
# A folder of its own, since the compiler may not be the one that builds the command.
modules="$target_dir/web"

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

# module NAME ""|--quick|--no-rust [--lightly]: builds one of crates/ninefold-web/modules as "$modules/NAME.wasm".
module() {
    case "$2" in
        "") profile=web folder=web ;;
        --quick) profile=dev folder=debug ;;
        --no-rust) return ;;
        *) fail "the only options are --quick and --no-rust" ;;
    esac
    need_wasm_compiler
    # Copies that are not unrolled, and jumps that are not threaded, save 2%. Rust 1.94 has no flag for the first.
    flags="-C strip=debuginfo -C llvm-args=--jump-threading-threshold=0"
    ! rustc -C llvm-args=--help-hidden | grep -q max-store-memcpy || flags="$flags -C llvm-args=--max-store-memcpy=2"
    NINEFOLD_LETTERS_ONLY=1 \
        RUSTFLAGS="-C target-feature=+simd128 --remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" \
        cargo rustc --locked -p ninefold-web --features modules --example "$1_module" --profile "$profile" \
        --target "$wasm" --target-dir "$modules" -- $flags
    linked="$modules/$wasm/$folder/examples/$1_module.wasm"
    source=$(cat "$linked" ../js/shrink.js | cksum)
    [ "$source" != "$(cat "$modules/$1.source" 2>/dev/null)" ] || return 0
    rm -f "$modules/$1.source"
    if [ "$profile" = web ]; then
        node ../js/shrink.js "$linked" "$modules/$1.wasm" ${3:-}
    else
        cp "$linked" "$modules/$1.wasm"
    fi
    echo "$source" >"$modules/$1.source"
}

gzipped() {
    echo "$(($(for file; do gzip -c "$file"; done | wc -c) / 1024)) KiB gzipped"
}

bundle() {
    esbuild "$@" --bundle --minify --target=chrome111,firefox121,safari16.4 --loader:.png=binary --loader:.html=text \
        --log-level=warning
}
