// Package sqltools lets a language model query data in SQL, with four tools:
// list_tables, get_schema, query and check_query.
//
// The tools, the shapes of their results and their limits are the same on every
// [Engine]. The engines are packages of their own, so that a program links only
// those it uses: files (Parquet, CSV, Avro and Iceberg, on DuckDB), postgres and
// sqlite. Those need a C compiler; this package does not.
package sqltools
