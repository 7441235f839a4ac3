// Chinese for pickup orders.

export const texts = {
  "Another day: {date}, {slot}": "其他日期：{date}，{slot}",
  "Cancel order": "取消订单",
  "Cancel order {code}?": "取消订单 {code}？",
  Collected: "已自提",
  Customer: "顾客",
  "Days and slots are in {zone} time.": "日期和时段按 {zone} 时间计。",
  Expired: "已过期",
  "Hand over": "确认提货",
  Items: "商品",
  "Its stock and its place in the slot are given back.": "其占用的库存和时段名额会被释放。",
  "Kerb takes no payments. Do this once you have received {total}.": "Kerb 不经手收款。请在收到 {total} 后再操作。",
  "Mark order {code} paid?": "将订单 {code} 标记为已付款？",
  "Mark paid": "标记已付款",
  "No orders": "没有订单",
  "One day's orders, by the slot in which they are collected.": "某一天的订单，按自提时段排列。",
  Paid: "已付款",
  "Pickup code": "提货码",
  "See the next day": "查看后一天",
  "To collect: {count}": "待自提：{count}",
  Total: "合计",
  "Try another day, or clear the filters.": "请换一天，或清除筛选条件。",
  Unpaid: "待付款",
  "You will owe the customer {total}.": "你需要向顾客退款 {total}。",
};

/** By the API's error code, or by a field's reason. */
export const problems = {
  order_cancelled: "订单已取消。",
  order_collected: "订单已自提。",
  order_expired: "订单已过期。",
  order_open: "请先完成或取消未结束的订单。",
};
