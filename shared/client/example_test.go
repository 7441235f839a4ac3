package client_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"time"

	"github.com/kerb/kerb/shared/client"
)

// The examples run against a real stack. KERB_TOKEN is a key of the app "shop",
// which has the topics that they name.

func ExampleClient_Do() {
	kerb := client.New(os.Getenv("KERB_URL"), os.Getenv("KERB_TOKEN"))

	err := kerb.Do(context.Background(), http.MethodPost, "/v1/mq/apps/shop/topics", map[string]string{"name": "orders"}, nil)
	if refusal, ok := errors.AsType[*client.Error](err); ok && refusal.Status == http.StatusConflict {
		fmt.Println("the topic exists already")
	}
	// Output: the topic exists already
}

func ExampleTopic_Publish() {
	ctx := context.Background()
	orders := client.New(os.Getenv("KERB_URL"), os.Getenv("KERB_TOKEN")).Topic("shop", "orders")

	message := client.Message{Content: []byte(`{"order":7}`), ContentType: "application/json", DedupID: "order-7-paid"}
	first, err := orders.Publish(ctx, message)
	if err != nil {
		log.Fatal(err)
	}
	second, err := orders.Publish(ctx, message)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("stored once:", first == second)
	// Output: stored once: true
}

func ExampleTopic_PublishBatch() {
	orders := client.New(os.Getenv("KERB_URL"), os.Getenv("KERB_TOKEN")).Topic("shop", "orders")

	ids, err := orders.PublishBatch(context.Background(), []client.Message{
		{Content: []byte("paid"), OrderingKey: "order-8"},
		{Content: []byte("collected"), OrderingKey: "order-8"},
		{Content: []byte("ask for a review"), Delay: 24 * time.Hour},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(ids), "stored")
	// Output: 3 stored
}

func ExampleSubscription_Consume() {
	ctx, stop := context.WithCancel(context.Background())
	kerb := client.New(os.Getenv("KERB_URL"), os.Getenv("KERB_TOKEN"))
	subscription := map[string]string{"name": "billing", "topic": "shop/invoices", "mode": "pull"}
	if err := kerb.Do(ctx, http.MethodPost, "/v1/mq/apps/shop/subscriptions", subscription, nil); err != nil {
		log.Fatal(err)
	}
	if _, err := kerb.Topic("shop", "invoices").Publish(ctx, client.Message{Content: []byte("invoice 12")}); err != nil {
		log.Fatal(err)
	}

	err := kerb.Subscription("shop", "billing").Consume(ctx, func(_ context.Context, d client.Delivery) error {
		fmt.Printf("send %d of %s\n", d.Attempt, d.Content)
		stop()     // A service would run until it is told to stop.
		return nil // Acknowledges the message.
	}, client.ConsumeOptions{})
	if err != nil {
		log.Fatal(err)
	}
	// Output: send 1 of invoice 12
}

func ExampleSubscription_PushHandler() {
	ctx := context.Background()
	kerb := client.New(os.Getenv("KERB_URL"), os.Getenv("KERB_TOKEN"))
	mux := http.NewServeMux()
	server := httptest.NewServer(mux) // Stands in for your own server.

	var created struct{ Secret string }
	subscription := map[string]string{"name": "ledger", "topic": "shop/refunds", "mode": "push", "url": server.URL + "/refunds"}
	if err := kerb.Do(ctx, http.MethodPost, "/v1/mq/apps/shop/subscriptions", subscription, &created); err != nil {
		log.Fatal(err)
	}

	received := make(chan string, 1)
	endpoint, err := kerb.Subscription("shop", "ledger").PushHandler(created.Secret, func(_ context.Context, d client.Delivery) error {
		received <- string(d.Content)
		return nil // Acknowledges the message.
	})
	if err != nil {
		log.Fatal(err)
	}
	mux.Handle("/refunds", endpoint)

	if _, err := kerb.Topic("shop", "refunds").Publish(ctx, client.Message{Content: []byte("refund 3")}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(<-received)
	server.Close()
	// Output: refund 3
}

func ExampleSubscription_ReplayDead() {
	ctx := context.Background()
	kerb := client.New(os.Getenv("KERB_URL"), os.Getenv("KERB_TOKEN"))
	subscription := map[string]string{"name": "courier", "topic": "shop/shipments", "mode": "pull"}
	if err := kerb.Do(ctx, http.MethodPost, "/v1/mq/apps/shop/subscriptions", subscription, nil); err != nil {
		log.Fatal(err)
	}

	count, err := kerb.Subscription("shop", "courier").ReplayDead(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(count, "dead messages will be sent again")
	// Output: 0 dead messages will be sent again
}
