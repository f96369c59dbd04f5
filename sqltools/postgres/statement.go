package postgres

import (
	"maps"

	pg "github.com/pganalyze/pg_query_go/v6"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/internal/access"
)

// A statement is one SELECT or one write, with every name that it refers to.
type statement struct {
	sql    string // without a semicolon, so that it can be nested
	writes bool

	tables    []access.Name
	functions []access.Name
	types     []access.Name

	// In x.f, f is a column if x has one by that name. If not, it is a call of
	// the function f or a cast to the type f, and only the server can tell.
	fields []access.Name
}

// parse refuses what can be refused without the server.
func parse(query sqltools.Query) (*statement, error) {
	if err := checkTokens(query.SQL); err != nil {
		return nil, err
	}
	tree, err := pg.Parse(query.SQL)
	switch {
	case err != nil:
		return nil, &sqltools.Mistake{Err: err}
	case len(tree.Stmts) == 0:
		return nil, access.ErrEmpty
	case len(tree.Stmts) > 1:
		return nil, access.ErrSeveral
	}

	raw := tree.Stmts[0]
	stmt := &statement{sql: query.SQL[raw.StmtLocation:]}
	if raw.StmtLen > 0 {
		stmt.sql = stmt.sql[:raw.StmtLen]
	}
	switch raw.Stmt.Node.(type) {
	case *pg.Node_SelectStmt:
	case *pg.Node_InsertStmt, *pg.Node_UpdateStmt, *pg.Node_DeleteStmt, *pg.Node_MergeStmt:
		if !query.AllowWrites {
			return nil, access.ErrReadOnly
		}
		stmt.writes = true
	default:
		return nil, access.WrongKind(query.AllowWrites)
	}
	if err := stmt.visit(raw.Stmt, nil); err != nil {
		return nil, err
	}
	return stmt, nil
}

// A scope holds the names that mean a WITH query rather than a table.
type scope map[string]bool

// visit collects the names under a node. It descends by reflection, so no kind
// of node, however rare, can hide one.
func (s *statement) visit(node proto.Message, ctes scope) error {
	switch node := node.(type) {
	case *pg.WithClause:
		return nil // visited with its statement, below
	case *pg.IntoClause:
		return sqltools.Mistakef("SELECT INTO would create a table: leave out INTO")
	case *pg.LockingClause:
		return sqltools.Mistakef("rows cannot be locked: leave out FOR UPDATE or FOR SHARE")
	case *pg.RangeVar:
		if node.Schemaname != "" || !ctes[node.Relname] {
			s.addTable(node)
		}
	case *pg.FuncCall:
		s.functions = append(s.functions, nameOf(node.Funcname))
	case *pg.RangeTableSample:
		if method := nameOf(node.Method); method != (access.Name{Object: "system"}) && method != (access.Name{Object: "bernoulli"}) {
			return sqltools.Mistakef("unknown sampling method %q: use SYSTEM or BERNOULLI", method)
		}
	case *pg.TypeName:
		s.types = append(s.types, nameOf(node.Names))
	case *pg.ColumnRef:
		s.addFields(node.Fields[1:])
	case *pg.A_Indirection:
		s.addFields(node.Indirection)
	case interface{ GetRelation() *pg.RangeVar }:
		// The target of a write is a table even where a WITH query has its name.
		s.addTable(node.GetRelation())
	}

	if owner, ok := node.(interface{ GetWithClause() *pg.WithClause }); ok && owner.GetWithClause() != nil {
		var err error
		if ctes, err = s.visitWith(owner.GetWithClause(), ctes); err != nil {
			return err
		}
	}
	for _, child := range children(node) {
		if err := s.visit(child, ctes); err != nil {
			return err
		}
	}
	return nil
}

// visitWith returns the scope of the statement that a WITH belongs to. Each
// query sees those before it, and under RECURSIVE all of them.
func (s *statement) visitWith(with *pg.WithClause, outer scope) (scope, error) {
	ctes := scope{}
	maps.Copy(ctes, outer)
	if with.Recursive {
		for _, node := range with.Ctes {
			ctes[node.GetCommonTableExpr().Ctename] = true
		}
	}
	for _, node := range with.Ctes {
		cte := node.GetCommonTableExpr()
		if cte.Ctequery.GetSelectStmt() == nil {
			return nil, sqltools.Mistakef("WITH %s is a write: a WITH query must be a SELECT", cte.Ctename)
		}
		if err := s.visit(cte, ctes); err != nil {
			return nil, err
		}
		ctes[cte.Ctename] = true
	}
	return ctes, nil
}

func (s *statement) addTable(table *pg.RangeVar) {
	s.tables = append(s.tables, access.Name{Schema: table.Schemaname, Object: table.Relname})
}

func (s *statement) addFields(path []*pg.Node) {
	for _, step := range path {
		if field := step.GetString_(); field != nil {
			s.fields = append(s.fields, access.Name{Object: field.Sval})
		}
	}
}

// nameOf drops a leading database, which the server holds to be the current one.
func nameOf(parts []*pg.Node) access.Name {
	var name access.Name
	for _, part := range parts {
		name = access.Name{Schema: name.Object, Object: part.GetString_().GetSval()}
	}
	return name
}

func children(node proto.Message) []proto.Message {
	var found []proto.Message
	node.ProtoReflect().Range(func(field protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		switch {
		case field.Message() == nil:
		case field.IsList():
			for i := range value.List().Len() {
				found = append(found, value.List().Get(i).Message().Interface())
			}
		default:
			found = append(found, value.Message().Interface())
		}
		return true
	})
	return found
}
