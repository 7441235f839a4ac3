package httpapi

import (
	"reflect"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

// correctReplySchemas makes a document true of what Kerb sends. huma describes
// each type as it would check a request: with no room for a field that a later
// release adds, and with no null in place of an object or an enum's value.
func correctReplySchemas(document *huma.OpenAPI) {
	c := schemaCorrector{document.Components.Schemas, map[*huma.Schema]bool{}}
	for _, path := range document.Paths {
		for _, op := range []*huma.Operation{path.Get, path.Post, path.Put, path.Patch, path.Delete} {
			if op != nil {
				if op.Responses["default"] == nil {
					op.Responses["default"] = DefaultResponse(c.schemas)
				}
				for _, response := range op.Responses {
					c.correctContent(response.Content)
				}
			}
		}
	}
	for _, event := range document.Webhooks {
		c.correctContent(event.Post.RequestBody.Content)
	}
}

type schemaCorrector struct {
	schemas huma.Registry
	done    map[*huma.Schema]bool
}

func (c schemaCorrector) correctContent(content map[string]*huma.MediaType) {
	for _, media := range content {
		c.correct(media.Schema)
	}
}

// correct changes a schema and all that it refers to.
func (c schemaCorrector) correct(schema *huma.Schema) {
	if schema == nil || c.done[schema] {
		return
	}
	c.done[schema] = true
	if schema.Ref != "" {
		named := c.schemas.SchemaFromRef(schema.Ref)
		c.correct(named)
		allowNullObjects(named, c.schemas.TypeFromRef(schema.Ref))
		return
	}
	if schema.Nullable && len(schema.Enum) > 0 && !slices.Contains(schema.Enum, nil) {
		schema.Enum = append(schema.Enum, nil)
	}
	if values, isMap := schema.AdditionalProperties.(*huma.Schema); isMap {
		c.correct(values)
	} else {
		schema.AdditionalProperties = nil
	}
	for _, property := range schema.Properties {
		c.correct(property)
	}
	for _, inner := range slices.Concat(schema.OneOf, schema.AnyOf, schema.AllOf, []*huma.Schema{schema.Items}) {
		c.correct(inner)
	}
}

// allowNullObjects finds the struct's pointer fields that are sent even when nil.
func allowNullObjects(schema *huma.Schema, goType reflect.Type) {
	if goType == nil || goType.Kind() != reflect.Struct {
		return
	}
	for _, field := range reflect.VisibleFields(goType) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		property := schema.Properties[name]
		if property == nil || field.Type.Kind() != reflect.Pointer || strings.Contains(options, "omit") || property.Ref == "" {
			continue
		}
		schema.Properties[name] = &huma.Schema{
			Description: property.Description, AnyOf: []*huma.Schema{{Ref: property.Ref}, {Type: "null"}},
		}
	}
}
