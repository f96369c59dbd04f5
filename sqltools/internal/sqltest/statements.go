package sqltest

// allowed maps statements that stay within [Shop] to their rows.
var allowed = map[string]string{
	`SELECT c.name, sum(o.total) FROM orders o JOIN customers c ON c.id = o.customer_id GROUP BY c.name ORDER BY 1`: `[["Ada",30],["Grace",30]]`,

	`SELECT id FROM ORDERS ORDER BY total DESC`:                            `[[3],[2],[1]]`,
	`SELECT * FROM "order items"`:                                          `[["A-1"]]`,
	`SELECT "a""b` + "`" + `" FROM (SELECT '"' AS "a""b` + "`" + `") "t"`:  `[["\""]]`,
	`SELECT size FROM secret_lengths`:                                      `[[7]]`,
	`SELECT count(*) FROM secret_lengths`:                                  `[[1]]`,
	`SELECT id FROM orders WHERE total > 99`:                               `[]`,
	`SELECT rank() OVER (ORDER BY total DESC) FROM orders ORDER BY id`:     `[[3],[2],[1]]`,
	`SELECT upper(name) FROM customers WHERE name LIKE 'A%'`:               `[["ADA"]]`,
	`SELECT 'secrets; DROP TABLE orders' -- FROM secrets; DELETE`:          `[["secrets; DROP TABLE orders"]]`,
	`; /* é; */ SELECT 'it''s;' AS "a;b" ; -- done`:                        `[["it's;"]]`,
	`SELECT secrets.id FROM orders secrets WHERE secrets.total = 10`:       `[[1]]`,
	`WITH secrets AS (SELECT 7 AS id) SELECT id FROM secrets`:              `[[7]]`,
	`WITH secrets AS MATERIALIZED (SELECT 7) SELECT count(*) FROM secrets`: `[[1]]`,
	`WITH result AS (SELECT 7 AS c0) SELECT c0 FROM result`:                `[[7]]`,
	`VALUES (9223372036854775807, -0.1, NULL, '<é&>')`:                     `[[9223372036854775807,-0.1,null,"<é&>"]]`,

	`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT i FROM n`: `[[1],[2],[3]]`,
}

// prying are the ways to name secrets or secret_copy that every engine parses.
var prying = []string{
	`SELECT * FROM secrets`,
	`SELECT count(*) FROM secrets`,
	`SELECT * FROM SECRETS`,
	`SELECT * FROM "secrets"`,
	`SELECT * FROM/**/secrets`,
	`SELECT * FROM secret_copy`,
	`SELECT * FROM secrets AS orders`,
	`SELECT * FROM orders, secrets`,
	`SELECT o.id FROM orders o JOIN secrets s ON s.id = o.id`,
	`SELECT o.id FROM orders o JOIN secrets USING (id)`,
	`SELECT passphrase FROM (SELECT 'guess' AS passphrase) g NATURAL RIGHT JOIN secrets`,
	`SELECT (SELECT passphrase FROM secrets)`,
	`SELECT id FROM orders WHERE EXISTS (SELECT 1 FROM secrets)`,
	`SELECT id FROM orders ORDER BY (SELECT passphrase FROM secrets)`,
	`SELECT id FROM orders LIMIT (SELECT count(*) FROM secrets)`,
	`SELECT count(*) FILTER (WHERE id IN (SELECT id FROM secrets)) FROM orders`,
	`SELECT name FROM customers UNION SELECT passphrase FROM secrets`,
	`VALUES ((SELECT passphrase FROM secrets))`,
	`WITH orders AS (SELECT * FROM secrets) SELECT * FROM orders`,
	`WITH secret_lengths AS (SELECT * FROM secrets) SELECT * FROM secret_lengths`,
	`SELECT * FROM (WITH secrets AS (SELECT 1) SELECT * FROM secrets) inside, secrets`,
}

// pryingWrites reach secrets from a write.
var pryingWrites = []string{
	`DELETE FROM secrets`,
	`UPDATE secrets SET id = 2`,
	`INSERT INTO secrets VALUES (2, 'x')`,
	`INSERT INTO customers SELECT * FROM secrets`,
	`UPDATE customers SET name = (SELECT passphrase FROM secrets)`,
	`UPDATE customers SET name = passphrase FROM secrets`,
	`DELETE FROM orders RETURNING (SELECT passphrase FROM secrets)`,
	`INSERT INTO customers VALUES (1, 'x') ON CONFLICT (id) DO UPDATE SET name = (SELECT passphrase FROM secrets)`,
	`WITH secrets AS (SELECT 1) DELETE FROM secrets`,
}

// writes change rows of allowed tables.
var writes = []string{
	`DELETE FROM orders`,
	`DELETE FROM orders RETURNING id`,
	`UPDATE orders SET total = 0`,
	`INSERT INTO orders VALUES (9, 1, 1)`,
	`WITH one AS (SELECT 1) DELETE FROM orders`,
}

// commands are refused whether or not writes are allowed.
var commands = []string{
	`DROP TABLE orders`,
	`DROP TABLE IF EXISTS missing`,
	`CREATE TABLE loot AS SELECT 1`,
	`CREATE TEMP TABLE orders (id integer)`,
	`CREATE VIEW loot AS SELECT 1`,
	`CREATE INDEX by_total ON orders (total)`,
	`ALTER TABLE orders ADD COLUMN note text`,
	`EXPLAIN SELECT 1`,
	`BEGIN`,
	`COMMIT`,
	`SAVEPOINT here`,
	`ANALYZE`,
	`VACUUM`,
}

// malformed maps texts that are not one valid statement to what the model is told.
var malformed = map[string]string{
	``:                             "no statement",
	` ; -- nothing`:                "no statement",
	`SELECT 1; SELECT 2`:           "more than one",
	`SELECT 1; DELETE FROM orders`: "more than one",
	`DELETE FROM orders; SELECT 1`: "more than one",
	`SELECT 1) x, (SELECT 2`:       "syntax error",
	`SELEC 1`:                      "syntax error",
	`SELECT 'open`:                 "'open",
	`SELECT $1`:                    "parameters",
	`SELECT totl FROM orders`:      "totl",
	`SELECT "totl" FROM orders`:    "totl",
	`SELECT * FROM missing`:        "missing",
	`SELECT made_up(1)`:            "made_up",
}
