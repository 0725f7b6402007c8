#!/usr/bin/env bash
# Downloads a release's binary for this machine, checks its checksum, and puts it in FOLDER.
#
# usage: install.sh URL FOLDER
# URL is where the release's files are, such as https://github.com/OWNER/judge/releases/download/TAG.
set -euo pipefail
url=${1:?name the URL of a release}
folder=${2:?name a folder to install into}

case "$(uname -s) $(uname -m)" in
"Linux x86_64") target=x86_64-unknown-linux-gnu ;;
"Linux aarch64") target=aarch64-unknown-linux-gnu ;;
"Darwin x86_64") target=x86_64-apple-darwin ;;
"Darwin arm64") target=aarch64-apple-darwin ;;
*)
    echo "there is no binary of judge for $(uname -sm); use cargo install" >&2
    exit 1
    ;;
esac
archive=judge-$target.tar.gz

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
for name in "$archive" SHA256SUMS; do
    curl --fail --silent --show-error --location --retry 3 --output "$scratch/$name" "$url/$name"
done
checksum=(sha256sum)
command -v sha256sum >/dev/null || checksum=(shasum -a 256)
if ! grep -Fxq "$(cd "$scratch" && "${checksum[@]}" "$archive")" "$scratch/SHA256SUMS"; then
    echo "$archive does not have the checksum that SHA256SUMS gives, so it is not installed" >&2
    exit 1
fi
mkdir -p "$folder"
tar -xzf "$scratch/$archive" -C "$folder" judge
