// Chinese for logging in and the account page.

export const texts = {
  "Already have one?": "已有账号？",
  "At least 8 characters.": "至少 8 个字符。",
  "Change password": "修改密码",
  "Changing it logs you out everywhere else.": "修改后，其他设备上的登录都会退出。",
  "Contact details": "联系方式",
  "Create account": "注册",
  "Create an account": "注册账号",
  "Current password": "当前密码",
  "Delete account": "注销账号",
  "Delete your account?": "注销你的账号？",
  "Display name": "昵称",
  Email: "邮箱",
  Identity: "身份信息",
  "Log in": "登录",
  "New here?": "还没有账号？",
  Password: "密码",
  "Password changed.": "密码已修改。",
  "Rides, groceries and messages, in one place.": "出行、生鲜与消息，一处管理。",
  "User id": "用户 ID",
  Username: "用户名",
  "You are logged out everywhere. This can't be undone.": "所有设备都将退出登录。此操作无法撤销。",
  "Your account": "我的账号",
  "Your login has expired. Log in again to go on where you were.": "登录已过期。重新登录后将回到刚才的页面。",
};

/** By the API's error code. */
export const problems = {
  account_disabled: "此账号已被管理员停用。",
  bad_credentials: "用户名或密码错误。",
  id_card_taken: "该身份证号已被其他账号使用。",
  username_taken: "该用户名已被占用。",
  wrong_password: "密码不正确。",
};
