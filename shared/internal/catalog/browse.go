package catalog

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/cursor"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
	"github.com/kerb/kerb/shared/internal/platform/money"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// A view is one city as one audience sees it at one instant. Its methods make
// every reply and every Redis value, so the cache and MySQL can't disagree in form.
type view struct {
	q    database.Querier
	city city
	now  time.Time
	audience
}

// The zero audience is the public.
type audience struct {
	staff bool // sees closed cities, stock and usual prices
	all   bool // lists also hold what is closed, off sale or not showing
}

func (v view) price(amount money.Amount) string { return v.city.Currency.Format(amount) }

func (v view) optionalPrice(amount *money.Amount) *string {
	if amount == nil {
		return nil
	}
	return new(v.price(*amount))
}

func (v view) reply(s stamp, expires *time.Time, body any) reply {
	encoded := toJSON(body)
	return reply{cityID: v.city.ID, expires: expires, etag: s.etagFor(encoded), body: encoded}
}

// toJSON is for this package's own types, which always encode.
func toJSON(value any) []byte {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
}

// Browsing is what every public read takes.
type Browsing struct {
	All           bool   `query:"all" doc:"Also list closed cities, products off sale and banners that aren't showing. Needs the catalog scope."`
	IfNoneMatch   string `header:"If-None-Match" doc:"The ETag of an earlier read. If nothing has changed, the reply is 304."`
	Authorization string `header:"Authorization" hidden:"true"`
}

func (b *Browsing) browsing() *Browsing { return b }

// audienceOf lets a shopper browse whatever is wrong with their token, or with Redis.
func (s *Service) audienceOf(ctx context.Context, b *Browsing) (audience, error) {
	if b.All {
		_, err := httpapi.Require(ctx, staffOnly)
		return audience{staff: true, all: true}, err
	}
	if _, token, _ := strings.Cut(b.Authorization, " "); !s.callers.MayHaveScopes(strings.TrimSpace(token)) {
		return audience{}, nil
	}
	_, err := httpapi.Require(ctx, staffOnly)
	return audience{staff: err == nil}, nil
}

// A document is the output of a public read, sent as it was rendered.
type document struct {
	Status       int
	ETag         string `header:"ETag"`
	ContentType  string `header:"Content-Type"`
	CacheControl string `header:"Cache-Control"`
	Body         []byte
}

// handleBrowse adds a public read whose body is a T.
func handleBrowse[T, I any, P interface {
	*I
	browsing() *Browsing
}](s *Service, api *httpapi.API, route httpapi.Route, handler func(context.Context, audience, P) (reply, error)) {
	route.Allow = caller.Anyone
	route.Tune = func(op *huma.Operation) {
		schema := api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[T](), true, "")
		op.Security = []map[string][]string{{}, {"bearer": {}}}
		op.Responses = map[string]*huma.Response{
			"200":     {Description: "OK", Content: map[string]*huma.MediaType{"application/json": {Schema: schema}}},
			"304":     {Description: "Not Modified"},
			"default": problemResponse(api),
		}
	}
	httpapi.Handle(api, route, func(ctx context.Context, in *I) (*document, error) {
		b := P(in).browsing()
		who, err := s.audienceOf(ctx, b)
		if err != nil {
			return nil, err
		}
		r, err := handler(ctx, who, in)
		if err != nil {
			return nil, err
		}
		// no-cache lets a browser or CDN keep the reply, but makes it ask each time.
		out := &document{Status: http.StatusNotModified, ETag: r.etag, CacheControl: "no-cache"}
		if who.staff {
			out.CacheControl = "private, no-cache"
		}
		if b.IfNoneMatch == "" || !anyTag(b.IfNoneMatch, func(tag string) bool { return `"`+tag+`"` == r.etag }) {
			out.Status, out.ContentType, out.Body = http.StatusOK, "application/json", r.body
		}
		return out, nil
	})
}

func problemResponse(api *httpapi.API) *huma.Response {
	schema := api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[problem.Problem](), true, "")
	return &huma.Response{Description: "Error", Content: map[string]*huma.MediaType{"application/problem+json": {Schema: schema}}}
}

// ShortList pages a list that is short enough to come whole by default.
type ShortList struct {
	Limit  int    `query:"limit" minimum:"1" maximum:"1000" default:"1000" doc:"The most items to return."`
	Cursor string `query:"cursor" maxLength:"2048" doc:"The next_cursor of the page before."`
}

var wholeList = ShortList{Limit: 1000}

// cached returns key for the one page that Redis holds, and "" for the others.
func (l ShortList) cached(key string) string {
	if l != wholeList {
		return ""
	}
	return key
}

// A position sorts an item in a short list: its order, then its id.
type position [2]int64

// pageOf cuts a page from items, which are sorted by position.
func pageOf[T any](l ShortList, items []T, positionOf func(T) position) (cursor.Page[T], error) {
	after, err := cursor.After[position](cursor.Params(l))
	if err != nil {
		return cursor.Page[T]{}, err
	}
	for l.Cursor != "" && len(items) > 0 {
		if first := positionOf(items[0]); slices.Compare(first[:], after[:]) > 0 {
			break
		}
		items = items[1:]
	}
	return cursor.Cut(cursor.Params(l), items, positionOf)
}
