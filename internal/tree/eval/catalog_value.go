package eval

import (
	"errors"
	"reflect"
	"strings"

	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/tree/value"
)

// FormatValue writes what a pointer points to as a tree file would, on one line. It also returns the name
// that files know its type by, or else its Go name, even if no file could hold the value.
func (c *Catalog) FormatValue(pointer any) (text, typeName string, err error) {
	v := reflect.ValueOf(pointer).Elem()
	typeName = v.Type().String()
	if t := c.known.TypeFor(v.Type()); t != nil {
		typeName = t.Name
	}
	encoded, err := value.Encode(v)
	if err != nil {
		return "", typeName, err
	}
	return encoded.Compact(), typeName, nil
}

// ParseValue is the reverse of [Catalog.FormatValue]. If it fails, it leaves the value as it was.
func (c *Catalog) ParseValue(text string, pointer any) error {
	file, err := jsontree.Read(strings.NewReader(text))
	if err != nil {
		return err
	}
	into := reflect.ValueOf(pointer).Elem()
	v, complaints := value.Decode(file.Root, into.Type())
	if len(complaints) > 0 {
		return errors.New(complaints[0].Message)
	}
	into.Set(v)
	return nil
}
