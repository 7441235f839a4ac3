// Chinese for the overview.

export const texts = {
  "A topic's owner decides who may subscribe.": "谁能订阅，由主题的所有者决定。",
  "Acknowledge it": "确认消息",
  "Applications awaiting approval": "待审批的应用",
  "Asks for {topic}": "申请订阅 {topic}",
  "Create a topic, or subscribe to one": "创建主题，或订阅主题",
  "Dead: {count}": "死信：{count}",
  "Drivers awaiting approval": "待审核的司机",
  "Failing subscriptions": "持续失败的订阅",
  "Name your application. An admin approves it.": "为应用起名，由管理员审批。",
  "Nothing needs you now.": "目前没有需要你处理的事项。",
  "Open the full map": "打开完整地图",
  "Orders to collect today: {count}": "今日待自提订单：{count}",
  "Pending: {count}": "待处理：{count}",
  "Riders who found no driver": "未叫到车的乘客",
  "See all": "查看全部",
  "Send a test from the topic's page, or from your program with a key.":
    "在主题页面发送测试消息，或在程序中用密钥发布。",
  "Start with the queue": "从消息队列开始",
  "Stuck rides": "卡住的行程",
  "Subscribers awaiting consent": "等待同意的订阅",
  "Subscriptions that need attention": "需要处理的订阅",
  "The city right now, and what needs you.": "城市此刻的状况，以及等你处理的事项。",
  "Welcome, {name}": "欢迎，{name}",
  "With no ACK in time, Kerb sends it again, up to three more times.": "若未按时收到 ACK，Kerb 会重发，最多三次。",
  "Your applications": "我的应用",
};
