type Request<Value> = { result: Promise<Value>; controller: AbortController; waiting: number };

/** Callers with the same key share one request, which is aborted only when the last of them gives up. */
export function sharedRequests<Value>() {
  const requests = new Map<string, Request<Value>>();

  function start(key: string, load: (signal: AbortSignal) => Promise<Value>) {
    const controller = new AbortController();
    const request = { result: load(controller.signal), controller, waiting: 0 };
    requests.set(key, request);
    return request;
  }

  return async (key: string, signal: AbortSignal, load: (signal: AbortSignal) => Promise<Value>): Promise<Value> => {
    signal.throwIfAborted();
    const request = requests.get(key) ?? start(key, load);
    const done = new AbortController();
    request.waiting++;
    try {
      return await new Promise((resolve, reject) => {
        signal.addEventListener('abort', () => reject(signal.reason), { signal: done.signal });
        request.result.then(resolve, reject);
      });
    } finally {
      done.abort();
      if (--request.waiting === 0) {
        requests.delete(key);
        request.controller.abort();
      }
    }
  };
}
