import { AppError, problem } from '@/lib/errors';
import type { Sources } from './sources/sources';
import { canonicalTicker, isChinese } from './tickers';

/** A ticker as it is, or the ticker of a name in Chinese. A name that could mean several is refused, not guessed. */
export async function tickerFor(
  text: string,
  ownerId: string,
  { eastmoney, listings }: Sources,
  signal: AbortSignal,
): Promise<string> {
  if (!isChinese(text)) return text;
  const { copy, failure } = await eastmoney.search(text, signal);
  const found = copy?.value ?? (await listings.all(ownerId));
  const exact = found.find(({ name }) => canonicalTicker(name ?? '').replaceAll(' ', '') === text);
  const match = exact ?? (copy && found.length === 1 ? found[0] : undefined);
  if (match) return match.symbol;
  throw new AppError(
    'not_found',
    copy
      ? problem('name_ambiguous', { name: text })
      : problem('name_not_looked_up', { name: text, cause: failure.problem }),
  );
}
