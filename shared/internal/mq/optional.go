package mq

// valueOr reads an optional field of a request.
func valueOr[T any](given *T, fallback T) T {
	if given == nil {
		return fallback
	}
	return *given
}

// orZero reads a request's optional body.
func orZero[T any](given *T) T {
	var zero T
	return valueOr(given, zero)
}

// nilIfZero makes a reply's field that is null when there is no value.
func nilIfZero[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
