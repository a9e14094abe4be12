#!/usr/bin/env bash
# Gradescope runs this once, to build its image. docs/teaching.md says how to make the zip.
set -euo pipefail

apt-get update
# Leave out the languages that your class does not use.
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
    python3-venv gcc g++ default-jdk-headless nodejs

python3 -m venv /autograder/venv
# kit/ is this project's source, in the zip. Add whatever your students import, such as numpy.
/autograder/venv/bin/pip install /autograder/source/kit
