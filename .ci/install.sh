# Sourced by .ci/run. Turns on the test that installs the modules from this checkout's git history,
# which uses the module proxy.
#
# shellcheck shell=bash

export HOOKGEN_TEST_INSTALL=1
