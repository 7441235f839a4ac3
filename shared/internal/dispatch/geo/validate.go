package geo

import (
	"errors"

	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// Validate is Check for a point in a request. Its error names the field at
// fault: the prefix, then lat or lon.
func (p Point) Validate(prefix string) error {
	switch err := p.Check(); {
	case err == nil:
		return nil
	case errors.Is(err, ErrLongitude):
		return problem.Invalid(prefix+"lon", "%v", err)
	default:
		return problem.Invalid(prefix+"lat", "%v", err)
	}
}
