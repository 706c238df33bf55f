/**
 * Runs inside the sandbox: it gives the script `tools` and `console`, starts it, and returns the function that takes a
 * tool's result. The script can tamper with all of it, so every limit is kept outside.
 */
export const PRELUDE = `(host, names, main) => {
  const { parse, stringify } = JSON;
  const calls = [];

  const caller = (name) => (input = {}) =>
    new Promise((resolve, reject) => {
      const json = stringify(input) ?? 'null';
      calls.push({ resolve, reject, name, error: new Error() });
      host.call(name, json);
    });
  const known = Object.fromEntries(parse(names).map((name) => [name, caller(name)]));
  const isName = (key) => typeof key === 'string' && key !== 'then' && key !== 'toJSON';
  globalThis.tools = new Proxy(known, { get: (_, key) => known[key] ?? (isName(key) ? caller(key) : undefined) });

  function plain(_, value) {
    if (value instanceof Promise) throw new TypeError('the result holds a promise: await it first');
    if (value instanceof Error) return String(value);
    if (value instanceof Map) return Object.fromEntries(value);
    if (value instanceof Set || ArrayBuffer.isView(value)) return [...value];
    // JSON would turn NaN and Infinity into null, which hides a fault in the arithmetic.
    return typeof value === 'bigint' || (typeof value === 'number' && !isFinite(value)) ? String(value) : value;
  }
  const shown = (value) => (typeof value === 'string' ? value : String(stringify(value, plain)));
  const log = (...values) => host.print(values.map(shown).join(' '));
  globalThis.console = { log, info: log, warn: log, error: log, debug: log, table: log };

  const described = (error) =>
    error instanceof Error ? { name: error.name, message: error.message, stack: error.stack } : error;
  main()
    .then((value) => host.finish(stringify(value, plain) ?? ''))
    .catch((error) => host.crash(stringify(described(error)) ?? '"undefined"'));

  return (json) => {
    const { id, ok, text } = parse(json);
    const { resolve, reject, name, error } = calls[id];
    calls[id] = undefined;
    if (ok) resolve(parse(text));
    else reject(Object.assign(error, { message: 'tools.' + name + ': ' + text }));
  };
}`;
