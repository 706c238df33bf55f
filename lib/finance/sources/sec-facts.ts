import { z } from 'zod';
import type { Fact } from '../statements/facts';
import { CONCEPTS } from '../statements/lines';

// Other forms carry facts too, such as a proxy statement's net income, which has been seen 1,000 times off.
const PERIODIC = /^(10-K|10-Q|20-F|40-F|6-K)T?(\/A)?$/;
export const ANNUAL_REPORTS: Record<string, Fact['annualReport']> = {
  '10-K': 'domestic',
  '20-F': 'foreign',
  '40-F': 'foreign',
};

const reported = z.object({
  start: z.string().optional(),
  end: z.string(),
  val: z.number(),
  form: z.string(),
  filed: z.string(),
});
const concept = z.object({ units: z.record(z.string(), z.array(reported)) }).optional();

/** Only the concepts that make a line are read. */
function taxonomy(name: string) {
  const names = CONCEPTS.filter((each) => each.startsWith(`${name}:`)).map((each) => each.slice(name.length + 1));
  return z.object(Object.fromEntries(names.map((each) => [each, concept]))).default({});
}

export const factsAnswer = z
  .object({ facts: z.object({ 'us-gaap': taxonomy('us-gaap'), 'ifrs-full': taxonomy('ifrs-full') }).prefault({}) })
  .transform(({ facts: taxonomies }) => {
    const all = Object.entries(taxonomies)
      .flatMap(([prefix, concepts]) =>
        Object.entries(concepts).flatMap(([name, found]) =>
          Object.entries(found?.units ?? {}).flatMap(([unit, list]) =>
            list.map((each) => ({ concept: `${prefix}:${name}`, unit, ...each })),
          ),
        ),
      )
      .filter(({ form, end, filed }) => PERIODIC.test(form) && end <= filed);
    return all.map(
      ({ val, form, ...fact }): Fact => ({ ...fact, value: val, annualReport: ANNUAL_REPORTS[form.slice(0, 4)] }),
    );
  });
