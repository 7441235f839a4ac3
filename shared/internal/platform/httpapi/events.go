package httpapi

import (
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/kerb/kerb/shared/internal/platform/event"
)

// Event describes a type of event in the part's OpenAPI document, as the webhook
// of that name. Data is the Go type that the event's data is encoded from.
func Event[Data any](api *API, topic event.Topic, eventType, summary string) {
	api.registrations = append(api.registrations, func(h huma.API) {
		document := h.OpenAPI()
		exactly := func(value string) *huma.Schema { return &huma.Schema{Type: huma.TypeString, Enum: []any{value}} }
		envelope := &huma.Schema{
			Type: huma.TypeObject,
			Properties: map[string]*huma.Schema{
				"specversion":     exactly("1.0"),
				"id":              {Type: huma.TypeString},
				"source":          exactly("/kerb/" + string(topic)),
				"type":            exactly(eventType),
				"subject":         {Type: huma.TypeString, Description: "The id of what changed."},
				"time":            {Type: huma.TypeString, Format: "date-time"},
				"datacontenttype": exactly(JSONType),
				"data":            document.Components.Schemas.Schema(reflect.TypeFor[Data](), true, ""),
			},
			Required: []string{"specversion", "id", "source", "type", "datacontenttype", "data"},
		}
		if document.Webhooks == nil {
			document.Webhooks = map[string]*huma.PathItem{}
		}
		document.Webhooks[eventType] = &huma.PathItem{Post: &huma.Operation{
			Method: http.MethodPost, OperationID: eventType, Summary: summary,
			Description: "A message of the topic kerb/" + string(topic) + ", pushed or pulled.",
			RequestBody: &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{event.ContentType: {Schema: envelope}}},
			Responses:   map[string]*huma.Response{"2XX": {Description: "In webhook mode, this acknowledges the message."}},
		}}
	})
}
