# Sourced by .ci/run. Starts SeaweedFS, a real S3 server, on loopback. Its key is dummy, its secret dummysecret.
#
#   HOOKGEN_TEST_S3_ENDPOINT        the S3 API
#   HOOKGEN_TEST_ICEBERG_ENDPOINT   the Iceberg REST catalog
#
# shellcheck shell=bash

if [[ ! -x $CI_TOOLS/seaweedfs/bin/weed ]]; then
	micromamba create -q -y -p "$CI_TOOLS/seaweedfs" -c conda-forge seaweedfs
fi

mkdir -p "$CI_TMP/seaweedfs"
cat >"$CI_TMP/seaweedfs/s3.json" <<'END'
{"identities": [{"name": "tester", "credentials": [{"accessKey": "dummy", "secretKey": "dummysecret"}],
                 "actions": ["Admin", "Read", "Write", "List", "Tagging"]}]}
END
"$CI_TOOLS/seaweedfs/bin/weed" server -dir="$CI_TMP/seaweedfs" -ip=127.0.0.1 -ip.bind=127.0.0.1 \
	-master.telemetry=false -master.port=19333 -volume.port=18080 -filer.port=18888 \
	-master.volumeSizeLimitMB=64 -volume.max=1000 \
	-s3 -s3.port=18333 -s3.port.iceberg=18181 -s3.config="$CI_TMP/seaweedfs/s3.json" >"$CI_TMP/seaweedfs/log" 2>&1 &
CI_PIDS+=($!)

await_port() {
	for _ in {1..120}; do
		(: <>"/dev/tcp/127.0.0.1/$1") 2>/dev/null && return
		sleep 1
	done
	tail "$CI_TMP/seaweedfs/log" >&2
	echo "SeaweedFS did not open port $1" >&2
	return 1
}
await_port 18333
await_port 18181

export HOOKGEN_TEST_S3_ENDPOINT=http://127.0.0.1:18333
export HOOKGEN_TEST_ICEBERG_ENDPOINT=http://127.0.0.1:18181
