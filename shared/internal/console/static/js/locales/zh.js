// The Chinese dictionary.

import account from "./zh/account.js";
import catalog from "./zh/catalog.js";
import common from "./zh/common.js";
import dispatch from "./zh/dispatch.js";
import queue from "./zh/queue.js";

export const texts = { ...common, ...account, ...queue, ...catalog, ...dispatch };

/** By the API's error code. A code with many causes keeps the API's own words, as `{detail}`. */
export const problems = {
  account_disabled: "此账号已被管理员停用。",
  app_not_approved: "此应用尚未通过审批。",
  bad_credentials: "用户名或密码错误。",
  forbidden: "你没有权限执行此操作。",
  id_card_taken: "该身份证号已被其他账号使用。",
  internal: "Kerb 出错了，原因已记入日志。",
  invalid_value: "内容无效：{detail}",
  last_admin: "这是最后一位管理员，请先另设一位。",
  limit_reached: "已达上限：{detail}",
  name_taken: "该名称已被使用。",
  not_found: "内容不存在，或已被删除。",
  order_cancelled: "订单已取消。",
  order_collected: "订单已自提。",
  order_expired: "订单已过期。",
  order_open: "请先完成或取消未结束的订单。",
  overloaded: "服务器繁忙，请重试。",
  owner_disabled: "此应用的所有者已被停用。",
  rate_limited: "操作过于频繁，请稍后再试。",
  ride_open: "请先完成或取消进行中的行程。",
  stale_etag: "其他人刚刚修改了这项内容，你的修改未保存。",
  subscription_not_approved: "此订阅尚未获得主题所有者的同意。",
  too_large: "内容过大：{detail}",
  unavailable: "服务暂时不可用，请重试。",
  username_taken: "该用户名已被占用。",
  wrong_password: "密码不正确。",
  wrong_state: "当前状态不允许此操作。",
};
