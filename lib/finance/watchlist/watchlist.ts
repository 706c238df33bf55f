import type { Database } from '@/db/database';
import { dayAfter } from '@/lib/days';
import { changeOver, withoutNoise } from '../analytics/moves';
import { attemptAll, markOf, type PortfolioContext } from '../portfolio/marks';
import { type Series, splitFactor } from '../series';
import { type Watch, watchesOf } from './watches';

/** As fractions, up to the last price. Each starts from the last close on or before its day. */
function movesOf(series: Series, addedOn: string) {
  const { date = '', close = 0 } = series.bars.at(-1) ?? {};
  function since(day: string) {
    const start = series.bars.findLast((bar) => bar.date <= day);
    return start && day <= date ? changeOver(series, start, { date, close }) : null;
  }
  const [day, week, month] = [1, 7, 30].map((days) => since(dayAfter(date, -days)));
  return { day: day ?? null, week: week ?? null, month: month ?? null, sinceAdded: since(addedOn) };
}

/** The condition in today's shares, and whether the last close meets it. Null where no close can tell. */
function checked({ condition }: Watch, series: Series, today: string) {
  if (!condition) return null;
  const value = withoutNoise(condition.value / splitFactor(series.splits, condition.setOn));
  const closed = { ...series, bars: series.bars.filter(({ date }) => date !== series.unfinished) };
  const last = closed.bars.length > 0 ? markOf(closed, today) : undefined;
  if (!last || last.old || last.suspect) return { ...condition, value, met: null };
  return { ...condition, value, met: condition.op === 'above' ? last.price > value : last.price < value };
}

/** The watchlist, or one `symbol` of it, with the latest moves. An entry with no prices has `failure` in their place. */
export async function watchlistWithMoves(db: Database, context: PortfolioContext, symbol?: string) {
  const all = await watchesOf(db, context.ownerId, context.asOf);
  const addedOn = new Map(all.map((watch) => [watch.symbol, watch.addedOn]));
  const watches = all.filter((watch) => !symbol || watch.symbol === symbol);
  const symbols = watches.map((watch) => watch.symbol);
  const attemptOf = await attemptAll(context, symbols, (each) => addedOn.get(each) ?? context.today);
  return watches.map((watch) => {
    const { series, failure } = attemptOf(watch.symbol);
    const { id: _, condition, ...entry } = watch;
    return {
      ...entry,
      name: series?.name,
      condition: series ? checked(watch, series, context.today) : condition && { ...condition, met: null },
      mark: series && { ...markOf(series, context.today), currency: series.currency },
      moves: series && movesOf(series, watch.addedOn),
      failure: failure?.message,
    };
  });
}

export type Watched = Awaited<ReturnType<typeof watchlistWithMoves>>[number];
