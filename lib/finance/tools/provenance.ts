import { jumpsIn } from '../analytics/moves';
import type { Close } from '../analytics/returns';
import { suspectDividends } from '../analytics/total-return';
import { MINOR_UNITS } from '../currencies';
import type { Series } from '../series';

const MAX_SUSPECTS = 2;

const firstFew = <Item>(items: Item[]) => (items.length > 0 ? items.slice(0, MAX_SUSPECTS) : undefined);

export const staleNote = ({ stale }: { stale?: boolean }) =>
  stale ? 'The source gave nothing newer. This is a stored copy.' : undefined;

/** A file or the sample may be adjusted for what came later without listing it, which then cannot be undone. */
const mayBeRestated = ({ source }: Series) => source === 'import' || source === 'sample';

/** Whose prices `shown` are, where they came from and what to beware of: as fields, and as notes for the model. */
export function provenanceOf(series: Series, shown: Close[]) {
  const { symbol, name, exchange, currency, source, adjustedFor, fetchedAt, stale, outage, outageDetail } = series;
  const dataEnds = series.bars.at(-1)?.date ?? '';
  const unfinished = shown.at(-1)?.date === series.unfinished || undefined;
  const [from = '', to = ''] = [shown[0]?.date, shown.at(-1)?.date];
  const jumps = jumpsIn(series, { from, to });
  const dividends = suspectDividends(series).filter(({ date }) => date > from && date <= to);
  const minorUnit = MINOR_UNITS.get(currency ?? '')?.said;
  const notes = [
    source === 'sample' && `Sample data that ends on ${dataEnds}, not current prices. Tell the user.`,
    source === 'import' && `The user's imported file, which ends on ${dataEnds}.`,
    staleNote(series),
    adjustedFor === 'none' && 'Prices are as traded, so a split looks like a fall.',
    series.asOf && mayBeRestated(series) && 'Its levels may be restated, and differ from those quoted on the day.',
    unfinished && "The day's close was not in yet, so the last price is not a close.",
    minorUnit && `Prices are in ${minorUnit}.`,
    jumps.length > 0 &&
      `Suspect jumps: ${jumps.length}, the last on ${jumps.at(-1)?.date}. Each may be a unit error or an unapplied split, so no return is given across it.`,
    dividends.length > 0 && `Suspect dividends: ${dividends.length}. No figure counts them. Tell the user.`,
  ].filter((note) => typeof note === 'string');
  return {
    jumps,
    dividends,
    listing: { symbol, name: name ?? undefined, exchange: exchange ?? undefined, currency: currency ?? undefined },
    origin: {
      source,
      adjustedFor,
      dataEnds,
      fetchedAt,
      stale,
      outage,
      outageDetail,
      unfinished,
      suspect: firstFew(jumps),
      suspectDividends: firstFew(dividends),
      note: notes.join(' ') || undefined,
    },
  };
}

export type Origin = ReturnType<typeof provenanceOf>['origin'];

/** Adds a tool's own cautions to those about its prices. */
export function withNotes<Noted extends { note?: string }>(noted: Noted, notes: (string | false | undefined)[]) {
  return { ...noted, note: [noted.note, ...notes].filter(Boolean).join(' ') || undefined };
}
