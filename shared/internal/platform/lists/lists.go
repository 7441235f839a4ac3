// Package lists has the one slice function that the standard library lacks.
package lists

// Map converts each item. The result is never nil, so it encodes as [] in JSON.
func Map[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
