#!/usr/bin/env bash
# Proves that judge installs from its package and from git, and then works in an empty folder.
# The git install takes what is committed.
set -euo pipefail
cd "$(dirname "$0")/.."
repository=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Sharing the build folder spares building the dependencies again.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$repository/target}

install_and_try() {
    local name=$1
    shift
    cargo install --quiet --locked --root "$scratch/$name" "$@"
    mkdir "$scratch/$name/empty"
    (
        cd "$scratch/$name/empty"
        export PATH=$scratch/$name/bin:$PATH JUDGE_CACHE_DIR=$scratch/$name/cache
        judge init
        judge run
    )
    echo "installed from $name: works"
}

cargo package --quiet --locked --no-verify --allow-dirty
version=$(cargo pkgid | sed 's/.*[#@]//')
tar -xzf "$CARGO_TARGET_DIR/package/judge-$version.crate" -C "$scratch"
install_and_try package --path "$scratch/judge-$version"

# A copy, because a CI checkout may be shallow, and cargo cannot fetch from such a one.
mkdir "$scratch/origin"
git archive HEAD | tar -x -C "$scratch/origin"
git -C "$scratch/origin" init --quiet
git -C "$scratch/origin" add --all
git -C "$scratch/origin" -c user.name=judge -c user.email=judge@example.invalid commit --quiet --message snapshot
install_and_try git --git "file://$scratch/origin"
