import { dayAfter, dayAt } from '@/lib/base/days';

const [SUNDAY, MONDAY, THURSDAY, SATURDAY] = [0, 1, 4, 6];

/** For storms, attacks and state funerals. */
const US_CLOSURES = [
  ...['1994-04-27', '2001-09-11', '2001-09-12', '2001-09-13', '2001-09-14', '2004-06-11', '2007-01-02'],
  ...['2012-10-29', '2012-10-30', '2018-12-05', '2025-01-09'],
];

/** Other markets' tickers have a suffix, or are a future, a currency pair or an index. */
const US_TICKER = /^([A-Z]{1,5}(-[A-Z]{1,2})?|\^(GSPC|DJI|IXIC|NDX|RUT|VIX))$/;

export const weekdayOf = (day: string): number => new Date(day).getUTCDay();

/** The anonymous Gregorian algorithm (Meeus, Astronomical Algorithms, chapter 8). */
function easter(year: number): string {
  const [cycle, century, rest] = [year % 19, Math.floor(year / 100), year % 100];
  const lunar = Math.floor((century - Math.floor((century + 8) / 25) + 1) / 3);
  const toFullMoon = (19 * cycle + century - Math.floor(century / 4) - lunar + 15) % 30;
  const toSunday = (32 + 2 * (century % 4) + 2 * Math.floor(rest / 4) - toFullMoon - (rest % 4)) % 7;
  const early = 7 * Math.floor((cycle + 11 * toFullMoon + 22 * toSunday) / 451);
  return dayAt(Date.UTC(year, 2, 22 + toFullMoon + toSunday - early));
}

function usHolidays(year: number): string[] {
  const first = (weekday: number, from: string) =>
    dayAfter(`${year}-${from}`, (weekday - weekdayOf(`${year}-${from}`) + 7) % 7);
  function observed(date: string) {
    const day = `${year}-${date}`;
    return dayAfter(day, { [SATURDAY]: -1, [SUNDAY]: 1 }[weekdayOf(day)] ?? 0);
  }
  return [
    ...['01-01', '07-04', '12-25', ...(year >= 2022 ? ['06-19'] : [])].map(observed),
    ...['02-15', '05-25', '09-01', ...(year >= 1998 ? ['01-15'] : [])].map((from) => first(MONDAY, from)),
    first(THURSDAY, '11-22'),
    dayAfter(easter(year), -2),
    ...US_CLOSURES,
  ];
}

/** Whether the symbol's exchange is known to have been closed on a weekday. Only New York's calendar is here. */
export function isHoliday(symbol: string, day: string): boolean {
  return US_TICKER.test(symbol) && usHolidays(Number(day.slice(0, 4))).includes(day);
}
