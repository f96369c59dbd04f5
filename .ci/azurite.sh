# Sourced by .ci/run. Starts Azurite, Microsoft's emulator of Azure Blob Storage, on loopback:
#
#   HOOKGEN_TEST_AZURE   the connection string of its one account
#
# shellcheck shell=bash

azurite_version=3.37.0
azurite=$CI_TOOLS/azurite-$azurite_version

if [[ ! -x $CI_TOOLS/node/bin/node ]]; then
	micromamba create -q -y -p "$CI_TOOLS/node" -c conda-forge nodejs=22
fi

# npm writes this file last, so an interrupted install is repeated.
if [[ ! -f $azurite/node_modules/.package-lock.json ]]; then
	PATH=$CI_TOOLS/node/bin:$PATH npm install --prefix "$azurite" --ignore-scripts --no-audit --no-fund --loglevel=error \
		"azurite@$azurite_version"
fi

mkdir -p "$CI_TMP/azurite"
env -C "$CI_TMP/azurite" AZURITE_ACCOUNTS=dummy:ZHVtbXk= "$CI_TOOLS/node/bin/node" "$azurite/node_modules/.bin/azurite-blob" \
	--blobHost 127.0.0.1 --blobPort 20000 --inMemoryPersistence --disableTelemetry --skipApiVersionCheck --silent \
	>"$CI_TMP/azurite/log" 2>&1 &
CI_PIDS+=($!)

azurite_wait=120
until (: <>/dev/tcp/127.0.0.1/20000) 2>/dev/null; do
	if ((--azurite_wait == 0)); then
		tail "$CI_TMP/azurite/log" >&2
		echo "Azurite did not open port 20000" >&2
		return 1
	fi
	sleep 1
done

export HOOKGEN_TEST_AZURE='DefaultEndpointsProtocol=http;AccountName=dummy;AccountKey=ZHVtbXk=;BlobEndpoint=http://127.0.0.1:20000/dummy;'
