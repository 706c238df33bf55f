import { daysBetween } from '@/lib/base/days';
import { groupBy } from '@/lib/base/lists';
import { LINES, type Line, lineNames } from './lines';

/**
 * One number as one filing gave it. What it is about is its concept, unit, start and end: the SEC's `fy` and `fp`
 * describe the filing, and are not read. Yahoo's facts have an empty `filed`.
 */
export type Fact = {
  concept: string;
  /** A currency, `shares`, or a currency and `/shares`. */
  unit: string;
  start?: string;
  end: string;
  value: number;
  filed: string;
  /** Set where that filing is an annual report. */
  annualReport?: 'domestic' | 'foreign';
};

export type FactsByLine = Record<Line, Fact[]>;

export const daysOf = ({ start, end }: Pick<Fact, 'start' | 'end'>): number => daysBetween(start ?? end, end) + 1;

// Retailers have quarters of 12 to 17 weeks, and years of 52 or 53.
export const isQuarter = (days: number): boolean => days >= 80 && days <= 120;
export const isYear = (days: number): boolean => days >= 355 && days <= 375;

export const lastFiled = (facts: Fact[]): string => [...new Set(facts.map(({ filed }) => filed))].sort().at(-1) ?? '';

/** What the last annual report is mostly in. Foreign filers add a dollar column for convenience. */
export function currencyOf(facts: Fact[]): string | undefined {
  const amounts = facts.filter(({ unit }) => /^[A-Z]{3}$/.test(unit));
  const since = lastFiled(amounts.filter((fact) => fact.annualReport));
  const byUnit = groupBy(
    amounts.filter(({ filed }) => filed >= since),
    ({ unit }) => unit,
  );
  return [...byUnit].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

/**
 * One fact for each period and filing, oldest filing first. A company may change a line's concept, so concepts are
 * merged. A lesser one beside a better one in the same filing is some other amount, and only fills a gap.
 */
function merged(facts: Fact[], concepts: string[]): Fact[] {
  const ranked = facts.toSorted((a, b) => concepts.indexOf(a.concept) - concepts.indexOf(b.concept));
  const byFiling = groupBy(ranked, ({ filed }) => filed);
  const isBest = ({ concept, filed }: Fact) => byFiling.get(filed)?.[0]?.concept === concept;
  return [...groupBy(ranked, ({ start, end }) => `${start}/${end}`).values()]
    .flatMap((versions) => {
      const fallback = versions.filter(({ concept }) => concept === versions[0]?.concept);
      return versions.some(isBest) ? versions.filter(isBest) : fallback;
    })
    .sort((a, b) => a.filed.localeCompare(b.filed));
}

/** Facts in any other currency are left out, so that nothing worked out from these can mix two. */
export function factsByLine(facts: Fact[], currency: string): FactsByLine {
  const units = [currency, `${currency}/shares`, 'shares'];
  const byConcept = groupBy(
    facts.filter(({ unit }) => units.includes(unit)),
    ({ concept }) => concept,
  );
  const entries = lineNames.map((line) => {
    const { concepts } = LINES[line];
    const candidates = concepts.flatMap((concept) => byConcept.get(concept) ?? []);
    return [line, merged(candidates, concepts)];
  });
  return Object.fromEntries(entries);
}
