package postgres_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/internal/sqltest"
	"github.com/hookgen/hookgen/sqltools/postgres"
)

func wantOutage(t *testing.T, err error) {
	t.Helper()
	if err == nil || sqltest.IsMistake(err) || errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want an error that stops the run", err)
	}
	if message := fmt.Sprintf("%v %+[1]v", err); strings.Contains(message, "dummy-") {
		t.Errorf("the password is in %q", message)
	}
}

func TestWrongPassword(t *testing.T) {
	_, connect := dial(t, sqltest.Postgres(t, server)+"&password=dummy-wrong")
	_, err := sqltest.NewModel(t, connect.Client(t, all), sqltools.Options{}).Call(t, "query", sqltest.SQL(`SELECT 1`))
	wantOutage(t, err)
}

func TestSilentServer(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	_, connect := dial(t, "postgres://tester:dummy-password@"+listener.Addr().String()+"/shop?sslmode=disable")
	model := sqltest.NewModel(t, connect.Client(t, all), sqltools.Options{Timeout: 50 * time.Millisecond})
	_, err = model.Call(t, "list_tables", `{}`)
	wantOutage(t, err)
}

func TestRestart(t *testing.T) {
	dsn := sqltest.Postgres(t, "HOOKGEN_TEST_POSTGRES_SPARE")
	control := func(command string) {
		t.Helper()
		if output, err := exec.Command(os.Getenv("HOOKGEN_TEST_POSTGRES_SPARE_CTL"), command).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", command, err, output)
		}
	}
	config, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		t.Fatal(err)
	}
	// However long the restart takes, the pool must hand out its dead connections.
	config.ShouldPing = func(context.Context, pgxpool.ShouldPingParams) bool { return false }
	config.MinConns = 3
	pool, err := pgxpool.NewWithConfig(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	defer pool.Close()
	engine, err := postgres.New(pool, sqltest.Shop())
	if err != nil {
		t.Fatal(err)
	}
	model := sqltest.NewModel(t, engine, sqltools.Options{})

	const count, three = `SELECT count(*) FROM orders`, `{"columns":["count"],"rows":[[3]],"row_count":1}`
	model.Want(t, "query", sqltest.SQL(count), three)
	control("restart")
	model.Want(t, "query", sqltest.SQL(count), three)

	control("stop")
	_, err = model.Call(t, "query", sqltest.SQL(count))
	control("start")
	wantOutage(t, err)
	model.Want(t, "query", sqltest.SQL(count), three)
}

func TestConnectionLostDuringAStatement(t *testing.T) {
	access := sqltest.Shop()
	access.AllowedFunctions = []string{"pg_terminate_backend", "pg_backend_pid"}
	writer := open(t, "").Writer(t, access)
	_, err := writer.Send(t, `DELETE FROM orders WHERE id < 3 OR pg_terminate_backend(pg_backend_pid())`)
	wantOutage(t, err)
	writer.Want(t, `SELECT count(*) FROM orders`, `[[3]]`)
}
