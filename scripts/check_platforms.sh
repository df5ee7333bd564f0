#!/usr/bin/env bash
# Checks that harld's dependencies resolve to wheels on each platform. It needs uv on the PATH.
set -euo pipefail
cd "$(dirname "$0")/.."
for platform in x86_64-manylinux_2_28 aarch64-manylinux_2_28 aarch64-apple-darwin \
                x86_64-apple-darwin x86_64-pc-windows-msvc; do
    chosen=$(uv pip compile pyproject.toml --quiet --no-annotate --only-binary :all: \
             --python-version 3.11 --python-platform "$platform")
    echo "$platform:" $(grep -E '^(numba|onnxruntime|shacl|spacy)==' <<< "$chosen")
done
