#!/usr/bin/env bash
# Builds the demo from an installed harld, outside the checkout. Run it after `make test`.
# Usage: scripts/check_install.sh [REQUIREMENT]   (a fresh wheel, or such as git+file:///path)
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset PYTHONPATH
cd "$scratch"

requirement=${1:-}
if [ -z "$requirement" ]; then
    "$root/.venv/bin/python" -m build --outdir dist "$root" > build.log 2>&1 || { cat build.log; exit 1; }
    requirement=$(echo dist/*.whl)
fi
"$root/.venv/bin/python" -m venv venv
venv/bin/pip install --quiet --no-compile --constraint "$root/constraints.txt" "$requirement"
venv/bin/harld demo --no-serve --out demo
venv/bin/harld query demo senses | grep mouse
