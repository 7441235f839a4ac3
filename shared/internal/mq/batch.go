package mq

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// Batch is published whole or not at all.
type Batch struct {
	Messages []NewMessage `json:"messages" minItems:"1" maxItems:"1000"`
}

var errNotABatch = problem.Invalid("messages", `the body must be {"messages": [...]}, with 1 to %d messages`, maxBatchMessages)

// readBatch checks every message of a Batch before any is stored. It decodes
// them one at a time: huma would decode the body twice, and all of it before
// counting the messages.
func readBatch(body []byte) ([]*draft, error) {
	body = bytes.TrimPrefix(body, []byte("\uFEFF"))
	if !utf8.Valid(body) {
		return nil, problem.Malformed("the body is not valid UTF-8; send such content as content_base64")
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := expectTokens(decoder, json.Delim('{'), "messages", json.Delim('[')); err != nil {
		return nil, err
	}
	var drafts []*draft
	for total := 0; decoder.More() && len(drafts) < maxBatchMessages; {
		d, err := readMessage(decoder, len(drafts))
		if err != nil {
			return nil, err
		}
		if total += len(d.content); total > maxBatchBytes {
			return nil, problem.TooLarge("the contents pass the limit of 4 MiB a batch").At("messages")
		}
		drafts = append(drafts, d)
	}
	if err := expectTokens(decoder, json.Delim(']'), json.Delim('}')); err != nil {
		return nil, err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, errBadJSON(decoder)
	}
	if len(drafts) == 0 {
		return nil, errNotABatch
	}
	return drafts, checkSurrogates(body)
}

func expectTokens(decoder *json.Decoder, wanted ...json.Token) error {
	for _, want := range wanted {
		if token, err := decoder.Token(); err != nil {
			return errBadJSON(decoder)
		} else if token != want {
			return errNotABatch
		}
	}
	return nil
}

func errBadJSON(decoder *json.Decoder) error {
	return problem.Malformed("the body is not valid JSON after byte %d", decoder.InputOffset())
}

func readMessage(decoder *json.Decoder, index int) (*draft, error) {
	blame := func(fault *problem.Problem, field string) error {
		return fault.At(strings.TrimSuffix(fmt.Sprintf("messages[%d].%.100s", index, field), "."))
	}
	var message NewMessage
	if err := decoder.Decode(&message); err != nil {
		refusal := problem.New(http.StatusUnprocessableEntity, "invalid_value", "unexpected property")
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			refusal.Detail = "out of range or of the wrong type"
			return nil, blame(refusal, mismatch.Field)
		}
		// The decoder has no type for this error.
		if name, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
			return nil, blame(refusal, strings.Trim(name, `"`))
		}
		return nil, errBadJSON(decoder)
	}
	d, fault := message.draft()
	if fault != nil {
		fault.Detail = strings.TrimPrefix(fault.Detail, fault.Field+": ")
		return nil, blame(fault, fault.Field)
	}
	return d, nil
}

// jsonEscape matches a surrogate pair, or half of one, or else any other escape
// so as to step over it.
var jsonEscape = regexp.MustCompile(`(?i)\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\.`)

// checkSurrogates refuses JSON text that has no UTF-8 form, which the decoder
// has silently replaced.
func checkSurrogates(body []byte) error {
	if !bytes.Contains(body, []byte(`\ud`)) && !bytes.Contains(body, []byte(`\uD`)) {
		return nil
	}
	for {
		match := jsonEscape.FindSubmatchIndex(body)
		if match == nil {
			return nil
		}
		if match[2] >= 0 {
			return problem.Invalid("messages", "%s is half of a surrogate pair; send such bytes as content_base64", body[match[2]:match[3]])
		}
		body = body[match[1]:]
	}
}
