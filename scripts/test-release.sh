#!/usr/bin/env bash
# Proves that the archive of a release installs, needs no library, and judges in its sandbox on a
# system that has a C compiler but no Rust. Run it as root, on Linux.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
release=$scratch/release root=$scratch/root

mkdir "$release"
cp "$(scripts/package.sh)" "$release"
printf '%064d  %s\n' 0 "$(ls "$release")" >"$scratch/wrong-sums"
(cd "$release" && sha256sum judge-* >../right-sums)

cp "$scratch/wrong-sums" "$release/SHA256SUMS"
if scripts/install.sh "file://$release" "$root/opt" 2>/dev/null; then
    echo "an archive with the wrong checksum was installed" >&2
    exit 1
fi
cp "$scratch/right-sums" "$release/SHA256SUMS"
scripts/install.sh "file://$release" "$root/opt"

# So far the root holds nothing but the binary.
chroot "$root" /opt/judge --version

# The solution prints the expected file if it can read that, and is right only if it cannot.
mkdir -p "$root/work/problems/p/tests"
: >"$root/work/problems/p/tests/1.in"
echo hidden >"$root/work/problems/p/tests/1.out"
cat >"$root/work/problems/p/solution.c" <<'END'
#include <stdio.h>
int main(void) { puts(fopen("/work/problems/p/tests/1.out", "r") ? "readable" : "hidden"); }
END

unshare --mount bash -euo pipefail -s "$root" <<'END'
mount --bind "$1" "$1"
cd "$1"
mkdir -p usr etc/alternatives dev proc tmp old
mount --rbind -o ro /usr usr
mount --bind -o ro /etc/alternatives etc/alternatives
mount --rbind /dev dev
mount --rbind /proc proc
# Rust lies here in its container images, and otherwise in a home folder.
mount -t tmpfs empty usr/local
for folder in bin sbin lib lib64; do ln -s "usr/$folder" "$folder"; done
# Unlike chroot, this leaves the sandbox free to make its namespaces.
pivot_root . old
umount --lazy /old
cd /work

run() { env -i PATH=/opt:/usr/bin HOME=/tmp "$@"; }
if run sh -c 'command -v rustc || command -v cargo'; then
    echo "the root has Rust, so this would prove nothing" >&2
    exit 1
fi
run judge run
if run judge run --no-sandbox >/dev/null; then
    echo "the solution passes without the sandbox too, so this would prove nothing" >&2
    exit 1
fi
END
echo "the release judges in its sandbox, without Rust"
