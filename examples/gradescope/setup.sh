#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. Add the package of any other language that you allow.
set -euo pipefail
cd "$(dirname "$0")"
apt-get update
apt-get install -y g++ python3
mkdir -p installed
tar -xzf grader-*.tar.gz -C installed --strip-components=1
