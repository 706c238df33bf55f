const STATUSES = {
  bad_request: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  unprocessable: 422,
  /** A service that we depend on, such as a data source or a model provider, did not answer or refused. */
  source_failed: 424,
  too_many: 429,
};

const BRAND = Symbol.for('finbayes.AppError');

/** A failure whose message is meant for the caller, person or model: it names the cause and, if it can, the fix. */
export class AppError extends Error {
  readonly [BRAND] = true;
  readonly code: keyof typeof STATUSES;
  readonly status: number;

  constructor(code: AppError['code'], message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.status = STATUSES[code];
  }

  /** Another bundle in the process has its own copy of this class, which the prototype alone would not recognise. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && BRAND in value;
  }
}

/** The innermost cause: wrappers such as `fetch failed` name none, and Drizzle's quotes the query's values. */
export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error instanceof AppError) return error.message;
  if ('syscall' in error && error.syscall === 'getaddrinfo' && 'hostname' in error) {
    return `no network, or no such host as ${error.hostname}`;
  }
  if ('code' in error && error.code === 'EACCES' && 'path' in error) {
    const remedy =
      'If another user, such as root, made it, take its folder back with `sudo chown -R "$USER" <folder>`.';
    return `This user has no permission for ${error.path}. ${remedy}`;
  }
  const inner: unknown = error instanceof AggregateError ? error.errors[0] : error.cause;
  return inner ? messageOf(inner) : error.message;
}

/** Writes a failure that nobody is waiting on to the server's output. */
export function report(doing: string, error: unknown): void {
  console.error(`FinBayes: ${doing} failed: ${messageOf(error)}`);
}
