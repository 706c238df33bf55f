import { once } from 'node:events';
import { createServer } from 'node:http';

/** Serves files by path, with ranges. Nothing at or past the byte `limit` is sent until `release`. */
export async function startFileServer(files: Record<string, Buffer>, limit = Number.POSITIVE_INFINITY) {
  const released = new AbortController();
  const whenReleased = once(released.signal, 'abort');
  const ranges: number[] = [];

  const server = createServer(async (request, response) => {
    const file = files[new URL(request.url ?? '', 'http://files').pathname];
    if (!file) return response.writeHead(404).end();
    const range = /bytes=(\d+)-(\d*)/.exec(request.headers.range ?? '');
    const [start, end] = [Number(range?.[1] ?? 0), Math.min(Number(range?.[2] || file.length) + 1, file.length)];
    const part = range && { 'content-range': `bytes ${start}-${end - 1}/${file.length}` };
    response.writeHead(range ? 206 : 200, { 'accept-ranges': 'bytes', 'content-length': end - start, ...part });
    if (request.method === 'HEAD') return response.end();
    if (range) ranges.push(end - start);
    const pause = Math.min(Math.max(start, limit), end);
    response.write(file.subarray(start, pause));
    if (pause < end) await whenReleased;
    response.end(file.subarray(pause, end));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** The size of each range that was asked for. */
    ranges,
    release: () => released.abort(),
    close: () => server.close().closeAllConnections(),
  };
}
