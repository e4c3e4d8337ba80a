package db

import (
	"database/sql"
	"fmt"
	"reflect"

	"github.com/jmoiron/sqlx"
	"github.com/jmoiron/sqlx/reflectx"
	"github.com/lib/pq"
)

// A column belongs to the field that has its name as a db tag or, failing that, as a json tag.
// So a domain type is loaded by the tags that it has anyway. "approval.status" names a field of a field,
// and both need the same kind of tag.
var (
	byDBTag   = reflectx.NewMapper("db")
	byJSONTag = reflectx.NewMapper("json")
)

// Rows returns a struct, or a pointer to one, for each row. A column that has no field is an error.
// NULL leaves a field zero, and a json column is decoded into its field.
func Rows[T any](tx *Tx, text string, args ...any) ([]T, error) {
	var columns []column
	return collect(tx, text, args, func(rows *sqlx.Rows, item *T) (err error) {
		row := reflect.ValueOf(item).Elem()
		if row.Kind() == reflect.Pointer {
			row.Set(reflect.New(row.Type().Elem()))
			row = row.Elem()
		}
		if columns == nil {
			columns, err = columnsOf(rows, row.Type())
			if err != nil {
				return err
			}
		}
		return scanRow(rows, columns, row)
	})
}

// Row returns the first of Rows, or ErrNotFound.
func Row[T any](tx *Tx, text string, args ...any) (T, error) {
	return First(Rows[T](tx, text, args...))
}

// column is how one column of a result gets into its field.
type column struct {
	field []int
	// target is what database/sql scans into, and store moves that into the field.
	target any
	store  func(field reflect.Value) error
}

func columnsOf(rows *sqlx.Rows, row reflect.Type) ([]column, error) {
	types, err := rows.ColumnTypes()
	if err != nil {
		return nil, err
	}
	dbTags, jsonTags := byDBTag.TypeMap(row).Names, byJSONTag.TypeMap(row).Names
	columns := make([]column, len(types))
	for i, t := range types {
		field := dbTags[t.Name()]
		if field == nil {
			field = jsonTags[t.Name()]
		}
		if field == nil {
			return nil, fmt.Errorf("%s has no field for the column %q", row, t.Name())
		}
		columns[i] = columnFor(t.DatabaseTypeName(), field.Field.Type)
		columns[i].field = field.Index
	}
	return columns, nil
}

func columnFor(sqlType string, field reflect.Type) column {
	isJSON := sqlType == "JSON" || sqlType == "JSONB"
	switch {
	case isJSON && field != reflect.TypeFor[[]byte]():
		return documentColumn()
	case sqlType == "_TEXT" && field.Kind() == reflect.Slice && field.Elem().Kind() == reflect.String:
		return textsColumn()
	}
	return plainColumn(field)
}

// plainColumn scans through a pointer, which database/sql sets to nil for NULL.
func plainColumn(field reflect.Type) column {
	target := reflect.New(reflect.PointerTo(field))
	return column{target: target.Interface(), store: func(field reflect.Value) error {
		if value := target.Elem(); !value.IsNil() {
			field.Set(value.Elem())
		}
		return nil
	}}
}

func documentColumn() column {
	var raw sql.RawBytes
	return column{target: &raw, store: func(field reflect.Value) error {
		if raw == nil {
			return nil
		}
		return decode(raw, field.Addr().Interface())
	}}
}

// textsColumn reads a text[] into a slice of any string type, such as []gate.Role.
func textsColumn() column {
	var texts pq.StringArray
	return column{target: &texts, store: func(field reflect.Value) error {
		if texts == nil {
			return nil
		}
		field.Set(reflect.MakeSlice(field.Type(), len(texts), len(texts)))
		for i, text := range texts {
			field.Index(i).SetString(text)
		}
		return nil
	}}
}

func scanRow(rows *sqlx.Rows, columns []column, row reflect.Value) error {
	targets := make([]any, len(columns))
	for i, c := range columns {
		targets[i] = c.target
	}
	if err := rows.Scan(targets...); err != nil {
		return err
	}
	for _, c := range columns {
		if err := c.store(row.FieldByIndex(c.field)); err != nil {
			return fmt.Errorf("load %s.%s: %w", row.Type(), row.Type().FieldByIndex(c.field).Name, err)
		}
	}
	return nil
}
