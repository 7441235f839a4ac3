/**
 * Runs a task again and again until the signal aborts. Runs never overlap, and a hidden tab makes
 * none, so that a forgotten page neither costs requests nor keeps its login alive.
 * @param {AbortSignal} signal
 * @param {number} seconds the pause between runs
 * @param {() => Promise<void>} task
 */
export function poll(signal, seconds, task) {
  const run = async () => {
    if (signal.aborted) return;
    try {
      if (!document.hidden) await task();
    } finally {
      setTimeout(run, seconds * 1000);
    }
  };
  setTimeout(run, seconds * 1000);
}
