#!/usr/bin/env bash
# Builds the archive of a release, target/dist/judge-TARGET.tar.gz. The argument is a Rust target,
# and defaults to this machine's. On Linux the binary is static, so it runs on any distribution.
set -euo pipefail
cd "$(dirname "$0")/.."
target=${1:-$(rustc --print host-tuple)}
build_dir=${CARGO_TARGET_DIR:-target}

if [[ $target == *-linux-* ]]; then
    export RUSTFLAGS="-C target-feature=+crt-static"
fi
# With --target, the flags leave build scripts and macros alone, which cannot be static.
cargo build --locked --release --target "$target"

mkdir -p "$build_dir/dist"
archive=$build_dir/dist/judge-$target.tar.gz
tar -czf "$archive" -C "$build_dir/$target/release" judge
echo "$archive"
