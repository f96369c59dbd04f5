# Sourced by .ci/run. Installs the official MCP clients for the tests of adapters:
#
#   HOOKGEN_TEST_NODE           the node program that runs them
#   HOOKGEN_TEST_NODE_MODULES   the folder that holds the Inspector and the conformance suite
#
# shellcheck shell=bash

inspector_version=2.12.0
conformance_version=0.2.0-alpha.11
mcp_clients=$CI_TOOLS/mcp-clients-$inspector_version-$conformance_version

if [[ ! -x $CI_TOOLS/node/bin/node ]]; then
	micromamba create -q -y -p "$CI_TOOLS/node" -c conda-forge nodejs=22
fi

# npm writes this file last, so an interrupted install is repeated.
if [[ ! -f $mcp_clients/node_modules/.package-lock.json ]]; then
	PATH=$CI_TOOLS/node/bin:$PATH npm install --prefix "$mcp_clients" --ignore-scripts --no-audit --no-fund --loglevel=error \
		"@modelcontextprotocol/inspector@$inspector_version" "@modelcontextprotocol/conformance@$conformance_version"
fi

export HOOKGEN_TEST_NODE=$CI_TOOLS/node/bin/node
export HOOKGEN_TEST_NODE_MODULES=$mcp_clients/node_modules
