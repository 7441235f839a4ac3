package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/aws/aws-lambda-go/events"

	"github.com/kerb/kerb/shared/app/local"
)

// importMemoryLimit is the GOMEMLIMIT that template.yaml gives the catalog function.
const importMemoryLimit = "400MiB"

func prepareImport(ctx context.Context, lab *lab) ([]comparison, error) {
	stack, err := lab.stack(ctx)
	if err != nil {
		return nil, err
	}
	catalog, err := lab.lambdas(ctx, stack, "./functions/catalog")
	if err != nil {
		return nil, err
	}
	catalog.vars["GOMEMLIMIT"] = importMemoryLimit
	var peak int64
	sideOf := func(rows int) *side {
		file := priceList(rows)
		return latency(fmt.Sprintf("%d rows", rows), func(ctx context.Context) (time.Duration, error) {
			elapsed, used, err := importIntoNewCity(ctx, stack, catalog, file, rows)
			peak = max(peak, used)
			return elapsed, err
		})
	}
	large, small := sideOf(lab.size(50_000)), sideOf(lab.size(5_000))
	// It comes after the imports in the first round, and gives their highest peak so far.
	memory := megabytes("Kerb", func(context.Context) (int64, error) { return peak, nil })
	return []comparison{
		{"Import a price list", large, small, atMost(12)},
		{"The catalog function's peak memory in those imports", memory, nil, underMB(512)},
	}, nil
}

// priceList returns a gzipped CSV file in which each row is a product.
func priceList(rows int) []byte {
	var file bytes.Buffer
	w := gzip.NewWriter(&file)
	fmt.Fprintln(w, "name,spec,sku,price,stock,category,description")
	for i := range rows {
		fmt.Fprintf(w, "有机蔬菜 product %d,500 g,SKU-%[1]d,%d.%02d,%d,Aisle %d,Picked this morning on farm %[1]d\n", i, 1+i%90, i%100, i%500, i%40)
	}
	_ = w.Close() // A buffer takes every write.
	return file.Bytes()
}

func importIntoNewCity(ctx context.Context, stack *local.Stack, catalog lambdas, file []byte, rows int) (time.Duration, int64, error) {
	var city struct {
		ID int64 `json:"city_id"`
	}
	settings := map[string]string{"city_name": "上海", "currency": "CNY", "time_zone": "Asia/Shanghai"}
	if err := stack.DirectClient(stack.AdminToken).Do(ctx, http.MethodPost, "/v1/catalog/cities", settings, &city); err != nil {
		return 0, 0, err
	}
	event := events.APIGatewayV2HTTPRequest{
		RawPath: fmt.Sprintf("/v1/catalog/cities/%d/imports", city.ID),
		Headers: map[string]string{"authorization": "Bearer " + stack.AdminToken},
		Body:    base64.StdEncoding.EncodeToString(file), IsBase64Encoded: true,
	}
	event.RequestContext.HTTP.Method = http.MethodPost
	encoded, err := json.Marshal(event)
	if err != nil {
		return 0, 0, err
	}
	const gatewayTimeout = 29 * time.Second
	done, peak, err := catalog.run(ctx, "catalog", gatewayTimeout, encoded)
	if err != nil {
		return 0, 0, err
	}
	if err := expectCreated(done[0].reply, rows); err != nil {
		return 0, 0, err
	}
	// An import that runs short of time leaves Redis to the schedule, which would flatter the large one.
	var unprojected int
	if err := stack.Runtime.DB.QueryRowContext(ctx, `SELECT COUNT(*) FROM catalog_todo`).Scan(&unprojected); err != nil || unprojected > 0 {
		return 0, 0, errors.Join(err, fmt.Errorf("the import left %d products out of Redis", unprojected))
	}
	// Redis would otherwise hold every round's city.
	return done[0].elapsed, peak, stack.Runtime.Redis.FlushAll(ctx).Err()
}

func expectCreated(encoded json.RawMessage, rows int) error {
	var reply events.APIGatewayV2HTTPResponse
	err := json.Unmarshal(encoded, &reply)
	body := []byte(reply.Body)
	if reply.IsBase64Encoded {
		body, err = base64.StdEncoding.DecodeString(reply.Body)
	}
	var result struct{ Created int }
	if err := errors.Join(err, json.Unmarshal(body, &result)); err != nil || result.Created != rows {
		return errors.Join(err, fmt.Errorf("the import gave %.300s", body))
	}
	return nil
}
