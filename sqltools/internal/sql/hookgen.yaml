client: github.com/hookgen/hookgen/sqltools/internal/sql.Hook
summary: query tables with SQL
allowed_methods: [ListTables, GetSchema, Query, CheckQuery]
read_only: true # sqltools marks query as writing under AllowWrites
sequential: true
