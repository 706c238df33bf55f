import { AppError } from '@/lib/base/errors';
import type { FinanceContext } from '@/lib/finance/context';
import { alreadyKnown, type Reading, type Verdict } from './rule';

type Views = Pick<FinanceContext, 'odds' | 'today'>;

export async function openMarket(symbol: string, { odds, today }: Views, signal: AbortSignal): Promise<Reading> {
  const { value: market, age } = await odds.market(symbol, signal);
  if (market.status !== 'open') throw alreadyKnown('market_closed', { id: symbol });
  const [first] = market.outcomes;
  if (age.stale || first?.probability === undefined) throw new AppError('source_failed', 'no_odds', { id: symbol });
  const { name: outcome, probability: value } = first;
  return { symbol, name: market.question, source: 'polymarket', date: today, value, outcome };
}

export async function judgeMarket(start: Reading, { odds, today }: Views, signal: AbortSignal): Promise<Verdict> {
  const { status, winner, closedOn } = (await odds.market(start.symbol, signal)).value;
  if (status !== 'resolved') {
    return { hold: { reason: status === 'open' ? 'waiting' : 'unsettled', symbol: start.symbol } };
  }
  const knownOn = closedOn ?? today;
  if (!winner) return { outcome: null, knownOn, evidence: { readings: [], voided: 'no_winner' } };
  const evidence = { readings: [{ ...start, date: knownOn, value: 1, outcome: winner }] };
  return { outcome: winner === start.outcome ? 1 : 0, knownOn, evidence };
}
