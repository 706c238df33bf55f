import type { Reading } from './price-file';

const ORDERS = { dmy: ', dates day first', mdy: ', dates month first', ymd: '' };

type Stored = { symbol: string; count: number; firstDate: string; lastDate: string };

const some = (items: unknown[], count: number) => items.join(', ') + (count > items.length ? ', …' : '');

/** What an import did, for a terminal. */
export function summaryOf({ symbol, count, firstDate, lastDate }: Stored, reading: Reading, replaced: boolean): string {
  const { column, dates, decimal, otherSymbol, splitsApplied, skipped, suspect } = reading;
  const lines = [
    `Imported ${count} daily ${count === 1 ? 'price' : 'prices'} for ${symbol}, ${firstDate} to ${lastDate}.`,
    `Read the column "${column}", with a decimal ${decimal}${ORDERS[dates]}.`,
    otherSymbol && `The file calls this series ${otherSymbol}.`,
    splitsApplied && `The prices were as traded, and are now adjusted for the file's splits (${splitsApplied}).`,
    skipped.count &&
      `Lines skipped for having no daily close (${skipped.count}): ${some(skipped.lines, skipped.count)}.`,
    suspect.count && `Jumps that may be faults in the data (${suspect.count}): ${some(suspect.dates, suspect.count)}.`,
    replaced && 'The version that this replaces is kept, switched off, on the Data page.',
  ];
  return lines.filter(Boolean).join('\n');
}
