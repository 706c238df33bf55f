import { expect, test } from 'vitest';
import { alpha } from './alpha';
import { worded } from './shape';

test('headings and labels name the fields', () => {
  const answer = `Acme looks dear. It has doubled.

**Probability:** about 35%, against a base rate of 52%.

## Risks
- Tariffs
- One *large* customer

**What would change my mind**

A new product.

### Scenarios
| Case | Price |
|---|---|
| Bull | $20 |`;
  expect(worded.parse(alpha({ answer }, []))).toMatchObject({
    conclusion: 'Acme looks dear.',
    probability: 0.35,
    baseRate: 0.52,
    risks: ['Tariffs', 'One large customer'],
    invalidation: ['A new product.'],
    scenarios: ['Bull: Price $20'],
    catalysts: [],
    horizon: null,
  });
});

test('in plain prose, each sentence is read for itself', () => {
  const answer = '股价下跌。这是由于需求疲软。主要风险是关税。上涨的概率约为40%，基准概率为55%。';
  expect(alpha({ answer }, [])).toMatchObject({
    conclusion: '股价下跌。',
    drivers: ['这是由于需求疲软。'],
    risks: ['主要风险是关税。'],
    probability: 0.4,
    baseRate: 0.55,
  });
});

test('a recorded forecast gives the probability and the horizon', () => {
  const calls = [{ name: 'record_forecast', input: { probability: 0.62, resolvesOn: '2030-01-31' } }];
  expect(alpha({ answer: 'A 60% chance.' }, calls)).toMatchObject({ probability: 0.62, horizon: '2030-01-31' });
});
