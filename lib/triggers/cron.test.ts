import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cron, nextRuns, timezone } from './cron';

const ZONES = ['America/New_York', 'Europe/Berlin', 'Australia/Lord_Howe', 'Asia/Shanghai'];
const CHANGES = ['2027-03-14', '2027-11-07', '2027-03-28', '2027-10-31', '2027-04-04', '2027-10-03'];

test('a daily time fires once on each local day around a change of the clocks, however late the worker looks', () => {
  const cases = fc.record({
    zone: fc.constantFrom(...ZONES),
    day: fc.constantFrom(...CHANGES),
    hour: fc.integer({ min: 0, max: 4 }),
    minute: fc.constantFrom(0, 15, 30, 59),
    lateMinutes: fc.integer({ min: 0, max: 130 }),
  });
  const check = fc.property(cases, ({ zone, day, hour, minute, lateMinutes }) => {
    const days = [];
    for (let now = Date.parse(day) - 3 * 86_400_000; days.length < 6; ) {
      const [next] = nextRuns({ cron: `${minute} ${hour} * * *`, timezone: zone }, 1, new Date(now));
      days.push(Date.parse(next.toLocaleDateString('sv', { timeZone: zone })) / 86_400_000);
      now = next.getTime() + lateMinutes * 60_000;
    }
    expect(days.map((each) => each - days[0])).toEqual([0, 1, 2, 3, 4, 5]);
  });
  fc.assert(check, { seed: 8, numRuns: 200 });
});

test('spacing and full-width characters do not matter', () => {
  expect(cron.parse(' ３０　8\t＊ *  1，5\n')).toBe('30 8 * * 1,5');
});

test.each([
  ['* * * * * *', 'five fields'],
  ['2027-03-01T00:00:00', 'five fields'],
  ['', 'five fields'],
  ['0 0 30 2 *', 'never comes'],
  ['0 25 * * *', 'hour'],
])('"%s" is refused', (text, cause) => {
  expect(cron.safeParse(text).error.issues[0].message).toContain(cause);
});

test('a zone is a name, since an offset would not follow the clocks', () => {
  expect(['Asia/Shanghai', '-05:00', 'Mars/Base'].map((zone) => timezone.safeParse(zone).success)).toEqual([
    true,
    false,
    false,
  ]);
});
