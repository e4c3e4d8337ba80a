package db

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lib/pq"
)

// JSON passes a value as a json parameter.
func JSON[T any](value T) driver.Valuer { return jsonValue{value} }

type jsonValue struct{ value any }

func (j jsonValue) Value() (driver.Value, error) {
	bytes, err := json.Marshal(j.value)
	if err != nil {
		return nil, fmt.Errorf("encode %T: %w", j.value, err)
	}
	return string(bytes), nil
}

// Texts passes ids as a text[] parameter.
func Texts[T ~string](ids []T) pq.StringArray {
	texts := make(pq.StringArray, len(ids))
	for i, id := range ids {
		texts[i] = string(id)
	}
	return texts
}

// write runs a statement whose $1 is rows as JSON, unless there are none.
func write[T any](tx *Tx, text string, rows []T, args ...any) error {
	if len(rows) == 0 {
		return nil
	}
	return tx.Exec(text, append([]any{JSON(rows)}, args...)...)
}

// The two ways in which a statement takes many rows in one JSON parameter.
var (
	rowsOfTable = regexp.MustCompile(`json_populate_record(?:set)?\(NULL::(\w+), \$(\d+)\)`)
	rowsOfList  = regexp.MustCompile(`json_to_recordset\(\$(\d+)\)\s+(?:AS\s+)?\w+\s*\(([^)]+)\)`)
)

// checkKeys refuses a statement whose JSON rows do not fit their columns. PostgreSQL would drop a key that matches no
// column, and store NULL, without an error. Each statement is checked once, before it first runs.
func (tx *Tx) checkKeys(text string, args []any) error {
	for _, match := range rowsOfTable.FindAllStringSubmatch(text, -1) {
		table := match[1]
		columns, err := Column[string](tx, `SELECT attname FROM pg_attribute WHERE attrelid = to_regclass($1)`, table)
		if err != nil {
			return err
		}
		for _, key := range keysOf(args, match[2]) {
			if !slices.Contains(columns, key) {
				return fmt.Errorf("the table %s has no column for the key %q", table, key)
			}
		}
	}
	for _, match := range rowsOfList.FindAllStringSubmatch(text, -1) {
		keys := keysOf(args, match[1])
		for definition := range strings.SplitSeq(match[2], ",") {
			name, _, _ := strings.Cut(strings.TrimSpace(definition), " ")
			if !slices.Contains(keys, name) {
				return fmt.Errorf("the rows in $%s have no key for the column %q", match[1], name)
			}
		}
	}
	return nil
}

// keysOf lists the keys that the rows in a numbered parameter may have. It goes by their type, because a value
// leaves out its empty fields.
func keysOf(args []any, number string) (keys []string) {
	n, _ := strconv.Atoi(number)
	rows, isJSON := args[n-1].(jsonValue)
	if !isJSON {
		return nil
	}
	row := reflect.TypeOf(rows.value)
	for row.Kind() == reflect.Slice || row.Kind() == reflect.Pointer {
		row = row.Elem()
	}
	for name := range byJSONTag.TypeMap(row).Names {
		if !strings.Contains(name, ".") {
			keys = append(keys, name)
		}
	}
	return keys
}
