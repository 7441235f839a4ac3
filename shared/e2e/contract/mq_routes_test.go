package contract

var mqRoutes = []route{
	{operation: "GET /health", rule: everyone},
	{operation: "POST /apps", rule: anyOwner, body: `{"app_id": "app$n"}`},
	{operation: "GET /apps", rule: anyApp},
	{operation: "GET /topics", rule: anyApp},
	{operation: "GET /apps/{app_id}", rule: itsApp, url: app},
	{operation: "POST /apps/{app_id}/reject", rule: admins, url: "/apps/applicant/reject"},
	{operation: "POST /apps/{app_id}/approve", rule: admins, url: "/apps/applicant/approve", body: `{"max_topics": 10}`},
	{operation: "PATCH /apps/{app_id}", rule: admins, url: "/apps/applicant", body: `{"max_subscriptions": 20}`},
	{operation: "GET /subscriptions", rule: anyApp},
	{operation: "POST /apps/{app_id}/keys", rule: itsOwner, url: app + "/keys", body: `{"name": "a key"}`},
	{operation: "GET /apps/{app_id}/keys", rule: itsOwner, url: app + "/keys"},
	{operation: "POST /apps/{app_id}/topics", rule: itsApp, url: app + "/topics", body: `{"name": "topic$n"}`},
	{operation: "GET /apps/{app_id}/topics", rule: itsApp, url: app + "/topics"},
	{operation: "GET " + topicRoute, rule: itsApp, url: topic},
	{operation: "PATCH " + topicRoute, rule: itsApp, url: topic, body: `{"retention_hours": 48}`},
	{operation: "POST " + topicRoute + "/publish", rule: itsApp, url: topic + "/publish", body: "Hello"},
	{operation: "POST " + topicRoute + "/messages", rule: itsApp, url: topic + "/messages", body: `{"messages": [{"content": "Hello"}]}`},
	{operation: "GET " + topicRoute + "/messages", rule: itsApp, url: topic + "/messages"},
	{operation: "GET " + topicRoute + "/messages/{id}", rule: itsApp, url: topic + "/messages/$message"},
	{operation: "GET " + topicRoute + "/subscribers", rule: itsApp, url: topic + "/subscribers"},
	{operation: "POST " + topicRoute + "/subscribers/{consumer_id}/{name}/approve", rule: itsApp, url: topic + "/subscribers/rival/reader/approve"},
	{operation: "POST " + topicRoute + "/subscribers/{consumer_id}/{name}/reject", rule: itsApp, url: topic + "/subscribers/rival/reader/reject"},

	{operation: "POST /apps/{app_id}/subscriptions", rule: itsApp, url: app + "/subscriptions", body: `{"name": "reader$n", "topic": "shop/news", "mode": "pull"}`},
	{operation: "GET /apps/{app_id}/subscriptions", rule: itsApp, url: app + "/subscriptions"},
	{operation: "GET " + subscriptionRoute, rule: itsApp, url: reader},
	{operation: "GET " + subscriptionRoute + "/results", rule: itsApp, url: reader + "/results"},
	{operation: "GET " + subscriptionRoute + "/messages/{id}", rule: itsApp, url: reader + "/messages/$message"},
	{operation: "GET " + subscriptionRoute + "/activity", rule: itsApp, url: reader + "/activity"},
	{operation: "POST " + subscriptionRoute + "/extend", rule: itsApp, url: reader + "/extend", body: `{"receipts": ["$receipt"], "seconds": 60}`},
	{operation: "POST " + subscriptionRoute + "/nack", rule: itsApp, url: reader + "/nack", body: `{"receipts": ["$receipt"]}`},
	{operation: "POST " + subscriptionRoute + "/ack", rule: itsApp, url: reader + "/ack", body: `{"receipts": ["$receipt"]}`},
	{operation: "POST " + subscriptionRoute + "/pull", rule: itsApp, url: reader + "/pull", body: `{"max": 1}`},
	{operation: "POST " + subscriptionRoute + "/retry", rule: itsApp, url: reader + "/retry", body: `{}`},
	{operation: "POST " + subscriptionRoute + "/replay", rule: itsApp, url: reader + "/replay", body: `{}`},
	{operation: "POST " + subscriptionRoute + "/discard", rule: itsApp, url: reader + "/discard", body: `{}`},
	{operation: "POST " + subscriptionRoute + "/rotate-secret", rule: itsApp, url: app + "/subscriptions/hook/rotate-secret"},
	{operation: "PATCH " + subscriptionRoute, rule: itsApp, url: app + "/subscriptions/hook", body: `{"max_concurrency": 4}`},

	{operation: "DELETE " + subscriptionRoute, rule: itsApp, url: reader},
	{operation: "DELETE " + topicRoute, rule: itsApp, url: topic},
	{operation: "DELETE /apps/{app_id}/keys/{id}", rule: itsOwner, url: app + "/keys/$spareAppKey"},
	{operation: "DELETE /apps/{app_id}", rule: itsOwner, url: app},
}

func (s *scene) addApps() {
	const mq = "POST /v1/mq"
	open := func(who persona, id string) (key string) {
		s.must(who, mq+"/apps", `{"app_id": "`+id+`"}`)
		s.must(adminKey, mq+"/apps/"+id+"/approve", "")
		return s.must(who, mq+"/apps/"+id+"/keys", "{}", "key")
	}
	s.tokens[appKey], s.tokens[otherAppKey] = open(owner, "shop"), open(otherOwner, "rival")
	s.values["spareAppKey"] = s.must(owner, mq+app+"/keys", "{}", "id")
	s.must(owner, mq+"/apps", `{"app_id": "applicant"}`)
	s.must(appKey, mq+app+"/topics", `{"name": "news"}`)
	s.must(appKey, mq+app+"/subscriptions", `{"name": "reader", "topic": "shop/news", "mode": "pull", "ack_timeout_seconds": 3600}`)
	s.must(appKey, mq+app+"/subscriptions", `{"name": "hook", "topic": "shop/news", "mode": "webhook", "url": "http://127.0.0.1:1/", "paused": true}`)
	s.must(otherAppKey, mq+"/apps/rival/subscriptions", `{"name": "reader", "topic": "shop/news", "mode": "pull"}`)
	s.values["message"] = s.must(appKey, mq+topic+"/publish", "Hello", "message_id")
	s.values["receipt"] = s.must(appKey, mq+reader+"/pull", "{}", "messages", "0", "receipt")
}
