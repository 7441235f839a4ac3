// The login token. All of a browser's tabs share it, so that a link opens in a new tab already logged in.

const storageKey = "kerb.token";

/** @type {(change: "login" | "logout" | "expiry") => void} */
let listener = () => {};

export function token() {
  return localStorage.getItem(storageKey);
}

/** @param {string} value */
export function beginSession(value) {
  localStorage.setItem(storageKey, value);
  listener("login");
}

/** @param {"logout" | "expiry"} cause */
export function endSession(cause) {
  localStorage.removeItem(storageKey);
  listener(cause);
}

/**
 * Reports each change of session, in this tab or another.
 * @param {typeof listener} callback
 */
export function onSessionChange(callback) {
  listener = callback;
  addEventListener("storage", (event) => {
    if (event.key === storageKey) callback(event.newValue ? "login" : "logout");
  });
}
