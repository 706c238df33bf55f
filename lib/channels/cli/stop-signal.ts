const GRACE_MS = 10_000;

/** Resolves on Ctrl-C or SIGTERM. If stopping then hangs the process ends anyway: the log has all that was done. */
export function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    function onSignal() {
      setTimeout(() => process.exit(1), GRACE_MS);
      resolve();
    }
    process.on('SIGINT', onSignal).on('SIGTERM', onSignal);
  });
}
