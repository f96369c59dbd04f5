# Sourced by .ci/run. Starts PostgreSQL on loopback for the tests of sqltools:
#
#   HOOKGEN_TEST_POSTGRES          the DSN of a server that all tests share
#   HOOKGEN_TEST_POSTGRES_SPARE    the DSN of one that a test may stop and start
#   HOOKGEN_TEST_POSTGRES_SPARE_CTL  a program that does so: pg_ctl with its options
#
# shellcheck shell=bash

if [[ ! -x $CI_TOOLS/postgres/bin/pg_ctl ]]; then
	micromamba create -q -y -p "$CI_TOOLS/postgres" -c conda-forge postgresql
fi

# start_postgres NAME PORT leaves the server's pg_ctl in $CI_TMP/NAME/ctl.
start_postgres() {
	local home=$CI_TMP/$1 bin=$CI_TOOLS/postgres/bin
	local -a unprivileged=(env -C "$home")

	mkdir -p "$home"
	echo dummy-password >"$home/password"
	if ((EUID == 0)); then # PostgreSQL will not run as root
		chown -R nobody "$home"
		unprivileged+=(runuser -u nobody --)
	fi

	"${unprivileged[@]}" "$bin/initdb" --pgdata="$home/data" --no-sync --no-locale --encoding=UTF8 \
		--username=tester --pwfile="$home/password" --auth=scram-sha-256 >/dev/null
	cat >>"$home/data/postgresql.conf" <<-END
		listen_addresses = '127.0.0.1'
		port = $2
		unix_socket_directories = ''
		timezone = 'UTC'
		fsync = off
	END

	cat >"$home/ctl" <<-END
		#!/usr/bin/env bash
		exec ${unprivileged[*]@Q} ${bin@Q}/pg_ctl --silent --pgdata=data --log=log "\$@"
	END
	chmod +x "$home/ctl"
	CI_CLEANUP+=("${home@Q}/ctl stop --mode=immediate")
	"$home/ctl" start
}

start_postgres postgres 25432
start_postgres postgres-spare 25433

export HOOKGEN_TEST_POSTGRES='postgres://tester:dummy-password@127.0.0.1:25432/postgres?sslmode=disable'
export HOOKGEN_TEST_POSTGRES_SPARE='postgres://tester:dummy-password@127.0.0.1:25433/postgres?sslmode=disable'
export HOOKGEN_TEST_POSTGRES_SPARE_CTL=$CI_TMP/postgres-spare/ctl
