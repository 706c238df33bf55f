const KEEP_ALIVE_MS = 15_000;

/** Server-sent events. The comments keep proxies from closing a stream while the model thinks. */
export function eventStream(follow: (signal: AbortSignal) => AsyncGenerator<object | string>): Response {
  const stop = new AbortController();
  const events = follow(stop.signal);
  let keepAlive: NodeJS.Timeout;
  const body = new ReadableStream<Uint8Array>({
    start(stream) {
      const comment = () => stream.enqueue(Buffer.from(':\n\n'));
      comment();
      keepAlive = setInterval(comment, KEEP_ALIVE_MS);
    },
    async pull(stream) {
      const { done, value } = await events.next().catch((error) => {
        clearInterval(keepAlive);
        throw error;
      });
      if (stop.signal.aborted) return;
      if (done) {
        clearInterval(keepAlive);
        return stream.close();
      }
      const id = typeof value === 'object' && 'seq' in value ? `id: ${value.seq}\n` : '';
      stream.enqueue(Buffer.from(`${id}data: ${typeof value === 'string' ? value : JSON.stringify(value)}\n\n`));
    },
    async cancel() {
      clearInterval(keepAlive);
      stop.abort();
      await events.return(undefined);
    },
  });
  return new Response(body, {
    headers: {
      'content-type': 'text/event-stream',
      'cache-control': 'no-store, no-transform',
      'x-accel-buffering': 'no',
    },
  });
}
