package auditlog

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
)

// hidden stands for a value that the log must not hold.
const hidden = "[hidden]"

var (
	// secretFields are hidden whatever an entry says.
	secretFields = []string{"password", "secret", "token", "pin", "pickup_code"}
	// derivedFields change with every other, and so say nothing.
	derivedFields = []string{"etag", "updated_at"}
)

// A difference is the fields of a thing that changed, as two JSON objects.
type difference struct {
	// before and after are "null" while the thing doesn't exist.
	before, after string
	none          bool
}

type object = map[string]any

func compare(before, after any, hide []string) (difference, error) {
	old, err := asObject(before)
	if err != nil {
		return difference{}, err
	}
	updated, err := asObject(after)
	if err != nil {
		return difference{}, err
	}
	for name, value := range old {
		if other, ok := updated[name]; ok && reflect.DeepEqual(value, other) {
			delete(old, name)
			delete(updated, name)
		}
	}
	oldText, err := json.Marshal(conceal(old, hide))
	if err != nil {
		return difference{}, err
	}
	newText, err := json.Marshal(conceal(updated, hide))
	return difference{string(oldText), string(newText), len(old)+len(updated) == 0}, err
}

func asObject(view any) (object, error) {
	encoded, err := json.Marshal(view)
	if err != nil {
		return nil, err
	}
	var fields object
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.UseNumber() // A float would round a large id.
	err = decoder.Decode(&fields)
	for _, name := range derivedFields {
		delete(fields, name)
	}
	return fields, err
}

// conceal replaces the values of hidden fields, in place. An empty one stays, to
// show that a field was set or cleared.
func conceal(value any, hide []string) any {
	switch value := value.(type) {
	case object:
		for name, field := range value {
			if field != nil && field != "" && (slices.Contains(hide, name) || slices.Contains(secretFields, name)) {
				value[name] = hidden
			} else {
				conceal(field, hide)
			}
		}
	case []any:
		for _, item := range value {
			conceal(item, hide)
		}
	}
	return value
}
