package mq

import (
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
	"github.com/redis/go-redis/v9"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
)

const (
	appRoute          = "/apps/{app_id}"
	topicRoute        = appRoute + "/topics/{topic}"
	subscriptionRoute = appRoute + "/subscriptions/{name}"
)

// These admit a kind of caller. Whether the app is theirs is up to ownApp.
var (
	owners  = caller.Roles(caller.Console).Or(caller.ScopeAdmin)
	members = caller.Roles(caller.App, caller.Console).Or(caller.ScopeAdmin)
)

// Handler serves /v1/mq. sessions checks every token but an app's key. The queue
// keeps nothing in Redis, which only the health route looks at.
func (s *Service) Handler(sessions httpapi.Authenticator, redis redis.UniversalClient) http.Handler {
	api := httpapi.New(httpapi.Config{
		Part: "mq", Authenticator: authenticator{s.db, sessions}, DB: s.db, Redis: redis, WorksWithoutRedis: true,
	})
	s.routeApps(api)
	s.routeTopics(api)
	s.routeSubscriptions(api)
	s.routeConsuming(api)
	return api
}

func (s *Service) routeApps(api *httpapi.API) {
	httpapi.Handle(api, httpapi.Route{
		Pattern: "POST /apps", ID: "create-app", Allow: owners, Status: http.StatusCreated,
		Summary: "Apply for an app",
	}, s.createApp)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "GET /apps", ID: "list-apps", Allow: members,
		Summary: "List your apps, or as an admin all",
	}, s.listApps)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "GET " + appRoute, ID: "get-app", Allow: members,
		Summary: "Read an app",
	}, s.getApp)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "DELETE " + appRoute, ID: "delete-app", Allow: owners,
		Summary: "Delete an app with its keys, topics and subscriptions",
	}, s.deleteApp)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "POST " + appRoute + "/approve", ID: "approve-app", Allow: caller.Admins,
		Summary: "Approve an app",
	}, s.judgeApp(approved))
	httpapi.Handle(api, httpapi.Route{
		Pattern: "POST " + appRoute + "/reject", ID: "reject-app", Allow: caller.Admins,
		Summary: "Reject an app, which stops its keys and deliveries",
	}, s.judgeApp(rejected))
	httpapi.Handle(api, httpapi.Route{
		Pattern: "POST " + appRoute + "/keys", ID: "create-key", Allow: owners, Status: http.StatusCreated,
		Summary: "Make a key for an app",
	}, s.createKey)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "GET " + appRoute + "/keys", ID: "list-keys", Allow: owners,
		Summary: "List an app's keys",
	}, s.listKeys)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "DELETE " + appRoute + "/keys/{id}", ID: "delete-key", Allow: owners,
		Summary: "Revoke a key",
	}, s.deleteKey)
}

func (s *Service) routeTopics(api *httpapi.API) {
	httpapi.Handle(api, httpapi.Route{
		Pattern: "GET /topics", ID: "list-all-topics", Allow: members,
		Summary: "Find any app's topics, to subscribe to",
	}, s.listAllTopics)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "POST " + appRoute + "/topics", ID: "create-topic", Allow: members, Status: http.StatusCreated,
		Summary: "Create a topic",
	}, s.createTopic)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "GET " + appRoute + "/topics", ID: "list-topics", Allow: members,
		Summary: "List an app's topics",
	}, s.listTopics)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "GET " + topicRoute, ID: "get-topic", Allow: members,
		Summary: "Read a topic",
	}, s.getTopic)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "PATCH " + topicRoute, ID: "update-topic", Allow: members,
		Summary: "Open or close a topic, or change its retention",
	}, s.updateTopic)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "DELETE " + topicRoute, ID: "delete-topic", Allow: members,
		Summary: "Delete a topic with its messages and subscriptions",
	}, s.deleteTopic)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "POST " + topicRoute + "/publish", ID: "publish", Allow: members, Status: http.StatusCreated,
		Summary: "Publish the request body as one message", MaxBodyBytes: maxBatchBodyBytes,
		// A message may be empty.
		Amend: func(op *huma.Operation, _ huma.Registry) { op.RequestBody.Required = false },
	}, s.publishOne)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "POST " + topicRoute + "/messages", ID: "publish-batch", Allow: members, Status: http.StatusCreated,
		Summary: "Publish up to 1,000 messages, all or none", MaxBodyBytes: maxBatchBodyBytes,
		Tune: func(op *huma.Operation, _ huma.Registry) { op.SkipValidateBody = true },
		Amend: func(op *huma.Operation, schemas huma.Registry) {
			op.RequestBody.Content["application/json"].Schema = schemas.Schema(reflect.TypeFor[Batch](), true, "")
		},
	}, s.publishBatch)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "GET " + topicRoute + "/messages", ID: "list-messages", Allow: members,
		Summary: "List a topic's messages, newest first",
	}, s.listMessages)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "GET " + topicRoute + "/messages/{id}", ID: "get-message", Allow: members,
		Summary: "Read a message and its state in each subscription",
	}, s.getMessage)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "GET " + topicRoute + "/subscribers", ID: "list-subscribers", Allow: members,
		Summary: "List a topic's subscribers and requests",
	}, s.listSubscribers)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "POST " + topicRoute + "/subscribers/{consumer_id}/{name}/approve", ID: "approve-subscriber", Allow: members,
		Summary: "Consent to a subscription",
	}, s.judgeSubscriber(approved))
	httpapi.Handle(api, httpapi.Route{
		Pattern: "POST " + topicRoute + "/subscribers/{consumer_id}/{name}/reject", ID: "reject-subscriber", Allow: members,
		Summary: "Refuse or withdraw consent",
	}, s.judgeSubscriber(rejected))
}

func (s *Service) routeSubscriptions(api *httpapi.API) {
	httpapi.Handle(api, httpapi.Route{
		Pattern: "POST " + appRoute + "/subscriptions", ID: "create-subscription", Allow: members, Status: http.StatusCreated,
		Summary: "Subscribe to a topic",
	}, s.createSubscription)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "GET " + appRoute + "/subscriptions", ID: "list-subscriptions", Allow: members,
		Summary: "List an app's subscriptions",
	}, s.listSubscriptions)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "GET " + subscriptionRoute, ID: "get-subscription", Allow: members,
		Summary: "Read a subscription, its counts and any hold",
	}, s.getSubscription)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "PATCH " + subscriptionRoute, ID: "update-subscription", Allow: members,
		Summary: "Change, pause or resume a subscription",
	}, s.updateSubscription)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "DELETE " + subscriptionRoute, ID: "delete-subscription", Allow: members,
		Summary: "Delete a subscription with its results",
	}, s.deleteSubscription)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "POST " + subscriptionRoute + "/rotate-secret", ID: "rotate-secret", Allow: members,
		Summary: "Replace the signing secret; both sign for 24 hours",
	}, s.rotateSecret)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "GET " + subscriptionRoute + "/results", ID: "list-results", Allow: members,
		Summary: "List results with their sends, newest first",
	}, s.listResults)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "GET " + subscriptionRoute + "/messages/{id}", ID: "get-received-message", Allow: members,
		Summary: "Read a message that the subscription was given",
	}, s.getReceivedMessage)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "GET " + subscriptionRoute + "/activity", ID: "get-activity", Allow: members,
		Summary: "Read backlog and failures over time",
	}, s.getActivity)
}

func (s *Service) routeConsuming(api *httpapi.API) {
	httpapi.Handle(api, httpapi.Route{
		Pattern: "POST " + subscriptionRoute + "/pull", ID: "pull", Allow: members,
		Summary: "Take due messages, waiting for some if asked",
	}, s.pull)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "POST " + subscriptionRoute + "/ack", ID: "ack", Allow: members,
		Summary: "Acknowledge messages",
	}, s.ack)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "POST " + subscriptionRoute + "/nack", ID: "nack", Allow: members,
		Summary: "Give messages back for their next retry",
	}, s.nack)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "POST " + subscriptionRoute + "/extend", ID: "extend", Allow: members,
		Summary: "Ask for more time",
	}, s.extend)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "POST " + subscriptionRoute + "/replay", ID: "replay", Allow: members,
		Summary: "Send dead or acknowledged messages again",
	}, s.replay)
	httpapi.Handle(api, httpapi.Route{
		Pattern: "POST " + subscriptionRoute + "/discard", ID: "discard", Allow: members,
		Summary: "Give up dead letters for good",
	}, s.discard)
}
