import { DISK_FULL, type Outage, outageIn } from '@/db/outage';
import { inWords, type Param, type Problem, type Reason, type Stated } from '@/i18n/problem';
import { errors, hints } from '@/messages/en/errors';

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

export function problem(...[reason, params]: Stated): Problem {
  const stated = { reason, ...(params && { params }) };
  return { message: inWords({ message: reason, ...stated }, errors), ...stated };
}

export const together = (causes: Problem[]): Problem =>
  causes.length === 1 && causes[0] ? causes[0] : problem('several', { causes });

type Detailed<Name extends string> = Record<Name, string | null> & Record<`${Name}Detail`, Problem | null>;

/** An API field that holds only the sentence, and beside it `<name>Detail` with the whole problem. */
export const detailed = <Name extends string>(name: Name, cause: Problem | null) =>
  ({ [name]: cause?.message ?? null, [`${name}Detail`]: cause }) as Detailed<Name>;

const WITH_HINTS = Object.fromEntries(
  Object.entries(errors).map(([reason, text]) => [reason, [text, hints[reason as Reason] ?? []].flat().join(' ')]),
);

/** A problem as a model reads it: with what to do next. */
const forModel = (problem: Param): string => inWords(problem, WITH_HINTS);

/** A failure that was foreseen. `problem` is what a person is shown, and `message` what a model or the log is told. */
export class Failure extends Error {
  readonly problem: Problem;

  constructor(problem: Problem, message = forModel(problem)) {
    super(message);
    this.problem = problem;
  }
}

/**
 * The routes and the runtime are bundled apart, each with its own copy of a class. This makes `instanceof` accept either
 * copy's errors. A subclass inherits the check, and goes by its prototype unless it has a brand of its own.
 */
export function brand(type: { prototype: Error }, name: string): void {
  const mark = Symbol.for(`finbayes.${name}`);
  Object.defineProperty(type.prototype, mark, { value: true });
  Object.defineProperty(type, Symbol.hasInstance, {
    value(this: unknown, error: unknown) {
      return this === type ? mark in Object(error) : Function.prototype[Symbol.hasInstance].call(this, error);
    },
  });
}

/** A failure that is the caller's to know, person or model: it names the cause and, if it can, the fix. */
export class AppError extends Failure {
  readonly code: keyof typeof STATUSES;
  readonly status: number;

  constructor(code: AppError['code'], ...stated: Stated | [problem: Problem, forModel?: string]) {
    const [first, forModel] = stated;
    if (typeof first === 'string') super(problem(...(stated as Stated)));
    else super(first, forModel as string | undefined);
    this.code = code;
    this.status = STATUSES[code];
  }
}
brand(AppError, 'AppError');

/** A mistake that only a model can make or mend. A person learns only that there was one. */
export const wrongCall = (code: AppError['code'], hint: string) => new AppError(code, problem('wrong_call'), hint);

const isFailure = (error: unknown): error is Failure => error instanceof Error && 'problem' in error;

function databaseProblem({ code, message }: Outage): Problem {
  if (code === DISK_FULL) return problem('database_full');
  const cause = code?.startsWith('CONNECTION_') ? problem('connection_lost') : message || problem('no_connection');
  return problem('database_away', { cause });
}

/** The innermost cause: wrappers such as `fetch failed` name none, and Drizzle's quotes the query's values. */
export function problemOf(error: unknown): Problem {
  if (!(error instanceof Error)) return { message: String(error) };
  if (isFailure(error)) return error.problem;
  const outage = outageIn(error);
  if (outage) return databaseProblem(outage);
  const { syscall, code, path, hostname }: NodeJS.ErrnoException & { hostname?: string } = error;
  if (syscall === 'getaddrinfo' && hostname) return problem('no_host', { host: hostname });
  if (code === 'EACCES' && path) return problem('no_permission', { path });
  const inner: unknown = error instanceof AggregateError ? error.errors[0] : error.cause;
  return inner ? problemOf(inner) : { message: error.message };
}

/** The same cause, for a model or the log. */
export const messageOf = (error: unknown): string => (isFailure(error) ? error.message : forModel(problemOf(error)));

/** Writes a failure that nobody is waiting on to the server's output. */
export function report(doing: string, error: unknown): void {
  console.error(`FinBayes: ${doing} failed: ${messageOf(error)}`);
}
