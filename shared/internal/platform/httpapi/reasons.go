package httpapi

import (
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2/validation"

	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// limitMessages are huma's messages that end in a limit. It reports a failed
// check only as text, so the reason is read back from that.
var limitMessages = map[string]string{
	validation.MsgExpectedMinLength:              problem.TooShort,
	validation.MsgExpectedMaxLength:              problem.TooLong,
	validation.MsgExpectedMinimumNumber:          problem.TooSmall,
	validation.MsgExpectedMaximumNumber:          problem.TooBig,
	validation.MsgExpectedExclusiveMinimumNumber: "not_above",
	validation.MsgExpectedExclusiveMaximumNumber: "not_below",
	validation.MsgExpectedMinItems:               problem.TooFew,
	validation.MsgExpectedMaxItems:               problem.TooMany,
	validation.MsgExpectedMinProperties:          problem.TooFew,
	validation.MsgExpectedMaxProperties:          problem.TooMany,
}

// reasonFor returns the reason, and any limit, that one of huma's messages states.
func reasonFor(message string) (reason, limit string) {
	for format, reason := range limitMessages {
		if rest, ok := strings.CutPrefix(message, textBeforeVerb(format)); ok {
			text, _, _ := strings.Cut(rest, " ")
			number, _ := strconv.ParseFloat(text, 64) // huma writes a million as 1e+06.
			return reason, strconv.FormatFloat(number, 'f', -1, 64)
		}
	}
	switch {
	case strings.HasPrefix(message, "required"):
		return problem.Required, ""
	case message == validation.MsgUnexpectedProperty:
		return "unknown_field", ""
	case message == validation.MsgExpectedArrayItemsUnique:
		return problem.Duplicate, ""
	case strings.HasPrefix(message, textBeforeVerb(validation.MsgExpectedOneOf)):
		return problem.NotAllowed, ""
	}
	return problem.WrongFormat, ""
}

func textBeforeVerb(format string) string {
	text, _, _ := strings.Cut(format, "%")
	return text
}
