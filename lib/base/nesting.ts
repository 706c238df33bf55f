/** For JSON from outside. Far deeper, it overflows the stack of whatever walks it, Postgres included. */
export const MAX_NESTING = 100;

export function isDeeperThan(levels: number, value: unknown): boolean {
  if (!value || typeof value !== 'object') return false;
  return !levels || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}
