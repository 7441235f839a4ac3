package problem

import "fmt"

// The reasons that any field may be refused for. A domain adds its own, such as
// "phone". The first six come with a limit.
const (
	TooShort    = "too_short"
	TooLong     = "too_long"
	TooSmall    = "too_small"
	TooBig      = "too_big"
	TooFew      = "too_few"
	TooMany     = "too_many"
	Required    = "required"
	NotAllowed  = "not_allowed"
	Duplicate   = "duplicate"
	WrongFormat = "wrong_format"
)

// Because returns a copy that has a reason, from which a client can word the
// refusal in its own language.
func (p *Problem) Because(reason string) *Problem {
	explained := *p
	explained.Reason = reason
	return &explained
}

// WithLimit returns a copy that states the limit that was passed: a count, an
// amount or a date.
func (p *Problem) WithLimit(limit any) *Problem {
	limited := *p
	limited.Limit = fmt.Sprint(limit)
	return &limited
}
