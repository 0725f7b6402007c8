#!/usr/bin/env bash
# Formatting and lints, with warnings denied. The argument is a folder that has ruff, mypy and
# actionlint, if they are not on PATH.
set -euo pipefail
cd "$(dirname "$0")/.."
tools=${1:+$1/}

cargo fmt --check
cargo clippy --locked --all-targets -- -D warnings

# The problems' own programs are outside the crate. Submissions are data, and often wrong on purpose.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git ls-files -z 'problems/*.rs' 'examples/*.rs' 'src/workflow/authoring/templates/*.rs' ':!*/submissions/*' |
    while IFS= read -r -d '' source; do
        rustfmt --edition 2024 --check "$source"
        if grep -q '^fn main' "$source"; then kind=bin; else kind=lib; fi
        # The crate's clippy.toml is not for them.
        CLIPPY_CONF_DIR=$scratch clippy-driver --edition 2024 --crate-type "$kind" --emit metadata \
            --out-dir "$scratch" -D warnings "$source"
    done

"${tools}ruff" check
"${tools}ruff" format --check
"${tools}mypy" --strict --cache-dir "$scratch" scripts src/workflow/authoring/templates
shellcheck .ci/run scripts/*.sh
# This checks action.yml too, since a workflow uses it.
"${tools}actionlint"
