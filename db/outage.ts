/** A registered symbol, since another bundle in the process has its own copy of this file. */
const BRAND = Symbol.for('finbayes.DatabaseOutage');

export const DISK_FULL = '53100';
export const READ_ONLY = '25006';
/** A broken connection, a lack of resources, a shutdown, an I/O error, a deadlock, a wait that timed out, or a failover. */
const PASSING = /^(CONNECTION_|08|53|57P|58|40P01|55P03|25P03|25006)/;

export type Outage = Error & { code?: string };

/** Marks a failure as no fault of the statement's: the same work can succeed later. */
export function outage(error: Outage): Error {
  if (BRAND in error) return error;
  return Object.assign(new Error(error.message), { [BRAND]: true, code: error.code });
}

export function rethrowOutage(error: Outage): never {
  throw PASSING.test(error.code ?? '') ? outage(error) : error;
}

/** The outage behind an error, however it was wrapped. */
export function outageIn(error: unknown): Outage | undefined {
  if (!(error instanceof Error)) return undefined;
  return BRAND in error ? error : outageIn(error.cause);
}
