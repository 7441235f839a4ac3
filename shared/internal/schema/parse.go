package schema

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A migration is one file, such as 0002_auth.sql.
type migration struct {
	version    int64
	name       string
	statements []statement
}

// A statement is either SQL that is safe to repeat as it stands, or additions
// to a table.
type statement struct {
	sql       string
	table     string
	additions []addition
}

// An addition is one clause of an ALTER TABLE.
type addition struct {
	// object is "column" or "index", a space, and its name in lower case.
	object string
	clause string
}

var (
	stringOrComment = regexp.MustCompile(`'(?:[^'\\]|\\.)*'|--.*`)
	word            = regexp.MustCompile(`\w+`)

	repeatable = regexp.MustCompile(`^(CREATE TABLE IF NOT EXISTS|INSERT IGNORE INTO)\s`)
	alterTable = regexp.MustCompile(`(?s)^ALTER TABLE\s+(\w+)\s+(.+)`)
	addColumn  = regexp.MustCompile(`(?s)^ADD COLUMN\s+(\w+)\s+(.+)`)
	addIndex   = regexp.MustCompile(`(?s)^ADD (UNIQUE )?(?:KEY|INDEX)\s+(\w+)\s*\((.+)\)$`)

	notNull      = regexp.MustCompile(`(?i)\bNOT\s+NULL\b`)
	hasValue     = regexp.MustCompile(`(?i)\bDEFAULT\b|\bAS\s*\(`)
	restrictions = regexp.MustCompile(`(?i)\b(UNIQUE|PRIMARY|REFERENCES|CHECK|AUTO_INCREMENT)\b`)
)

// load reads the migrations in order, and refuses any that does more than add.
func load(source fs.FS) ([]migration, error) {
	paths, err := fs.Glob(source, "sql/*.sql")
	if err != nil {
		return nil, err
	}
	migrations := make([]migration, len(paths))
	for i, file := range paths {
		m := migration{name: path.Base(file)}
		number, _, _ := strings.Cut(m.name, "_")
		if m.version, err = strconv.ParseInt(number, 10, 64); err != nil {
			return nil, fmt.Errorf("%s: the name must begin with a number", m.name)
		}
		text, err := fs.ReadFile(source, file)
		if err != nil {
			return nil, err
		}
		if m.statements, err = parse(string(text)); err != nil {
			return nil, fmt.Errorf("%s: %w", m.name, err)
		}
		migrations[i] = m
	}
	return migrations, nil
}

func parse(text string) ([]statement, error) {
	var statements []statement
	for _, sql := range split(withoutComments(text), ';') {
		if repeatable.MatchString(sql) {
			statements = append(statements, statement{sql: sql})
			continue
		}
		alter := alterTable.FindStringSubmatch(sql)
		if alter == nil {
			return nil, fmt.Errorf("%.60q: a statement must be CREATE TABLE IF NOT EXISTS, INSERT IGNORE INTO or ALTER TABLE", sql)
		}
		s := statement{table: alter[1]}
		if slices.ContainsFunc(statements, func(earlier statement) bool { return earlier.table == s.table }) {
			return nil, fmt.Errorf("%s is altered twice: list all additions in one statement, so that it is rebuilt at most once", s.table)
		}
		for _, clause := range split(alter[2], ',') {
			object, err := s.objectAddedBy(clause)
			if err != nil {
				return nil, fmt.Errorf("%s, %.60q: %w", s.table, clause, err)
			}
			s.additions = append(s.additions, addition{object, clause})
		}
		statements = append(statements, s)
	}
	return statements, nil
}

// objectAddedBy names what a clause adds. It refuses what could make a write of
// the previous release fail.
func (s statement) objectAddedBy(clause string) (string, error) {
	clause = stringOrComment.ReplaceAllString(clause, "''")
	if column := addColumn.FindStringSubmatch(clause); column != nil {
		name, definition := column[1], column[2]
		if notNull.MatchString(definition) && !hasValue.MatchString(definition) {
			return "", errors.New("the previous release won't fill this column: give it a DEFAULT, or allow NULL")
		}
		if restrictions.MatchString(definition) {
			return "", errors.New("a new column can't carry a key or a constraint")
		}
		return "column " + strings.ToLower(name), nil
	}
	index := addIndex.FindStringSubmatch(clause)
	if index == nil {
		return "", errors.New("a clause must be ADD COLUMN name or ADD [UNIQUE] KEY name")
	}
	unique, name, columns := index[1] != "", index[2], word.FindAllString(index[3], -1)
	if unique && !slices.ContainsFunc(columns, s.addsNullColumn) {
		return "", errors.New("a unique key must include a new column that may be NULL, or it could refuse the previous release's rows")
	}
	return "index " + strings.ToLower(name), nil
}

func (s statement) addsNullColumn(name string) bool {
	return slices.ContainsFunc(s.additions, func(a addition) bool {
		return a.object == "column "+strings.ToLower(name) && !notNull.MatchString(a.clause)
	})
}

func withoutComments(text string) string {
	return stringOrComment.ReplaceAllStringFunc(text, func(match string) string {
		if strings.HasPrefix(match, "--") {
			return ""
		}
		return match
	})
}

// split cuts SQL at each separator that is outside strings and parentheses.
func split(sql string, separator byte) []string {
	masked := stringOrComment.ReplaceAllStringFunc(sql, func(match string) string { return strings.Repeat(" ", len(match)) })
	var parts []string
	start, depth := 0, 0
	for i := range len(masked) {
		switch c := masked[i]; {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == separator && depth == 0:
			parts, start = append(parts, strings.TrimSpace(sql[start:i])), i+1
		}
	}
	if last := strings.TrimSpace(sql[start:]); last != "" {
		parts = append(parts, last)
	}
	return parts
}
