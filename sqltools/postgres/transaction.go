package postgres

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/hookgen/hookgen/sqltools/internal/access"
)

// The first two settings make the server read a statement as the parser did.
// All end with the transaction, so the pool gets its connection back unchanged.
const beginSQL = `BEGIN %s;
	SET LOCAL standard_conforming_strings = on;
	SET LOCAL client_encoding = 'UTF8';
	SET LOCAL bytea_output = hex;
	SET LOCAL intervalstyle = iso_8601;
	SET LOCAL extra_float_digits = 3`

// transact calls work in a transaction, which it commits only if it may write.
func (e *Engine) transact(ctx context.Context, mode pgx.TxAccessMode, work func(pgx.Tx) error) error {
	conn, tx, err := e.begin(ctx, mode)
	if err != nil {
		return access.Unreachable("postgres", err)
	}
	defer conn.Release()

	frontend := conn.Conn().PgConn().Frontend()
	frontend.SetMaxBodyLen(access.MaxRowBytes)
	defer frontend.SetMaxBodyLen(conn.Conn().Config().MaxProtocolMessageBodyLen)

	defer tx.Rollback(ctx) //nolint:errcheck // pgx closes a connection that it cannot roll back
	if err := work(tx); err != nil || mode == pgx.ReadOnly {
		return classify(err)
	}
	return classify(tx.Commit(ctx))
}

// begin starts a transaction on a live connection. After a restart of the
// server every pooled one is dead, which shows only when it is used.
func (e *Engine) begin(ctx context.Context, mode pgx.TxAccessMode) (*pgxpool.Conn, pgx.Tx, error) {
	for pooled := e.pool.Stat().TotalConns(); ; pooled-- {
		conn, err := e.pool.Acquire(ctx)
		if err != nil {
			return nil, nil, err
		}
		tx, err := conn.BeginTx(ctx, pgx.TxOptions{BeginQuery: fmt.Sprintf(beginSQL, mode) + timeoutSQL(ctx)})
		if err == nil {
			return conn, tx, nil
		}
		dead := conn.Conn().IsClosed()
		conn.Release()
		if !dead || pooled == 0 {
			return nil, nil, err
		}
	}
}

// timeoutSQL has the server stop at the deadline even if this process is gone
// by then. A shorter limit that the role already has is kept.
func timeoutSQL(ctx context.Context) string {
	deadline, ok := ctx.Deadline()
	if !ok {
		return ""
	}
	const grace = 100 * time.Millisecond // the context ends first, and names the cause
	limit := min(max(time.Until(deadline), 0).Milliseconds()+grace.Milliseconds(), math.MaxInt32)
	return fmt.Sprintf(`; SELECT pg_catalog.set_config('statement_timeout', '%[1]d', true)
		WHERE pg_catalog.current_setting('statement_timeout')::interval NOT BETWEEN '1 ms' AND '%[1]d ms'`, limit)
}
