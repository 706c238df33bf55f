const MONTHS_IN_A_PERIOD = [1, 3, 12, 24, 60, 120, 300];

const monthOf = (date: string) => Number(date.slice(0, 4)) * 12 + Number(date.slice(5, 7)) - 1;

/**
 * At most `limit` of the dates, to show a series' shape: all of them, or the last of each finished month, quarter, year
 * or longer period, whichever is the finest that fits. A few weeks are sampled evenly.
 */
export function periodEnds(dates: string[], limit: number): string[] {
  if (dates.length <= limit * 5) {
    const step = Math.ceil(dates.length / limit);
    return dates.filter((_, index) => index % step === 0);
  }
  const months = dates.map(monthOf);
  const endsOf = (length: number) =>
    dates.filter((_, index) => {
      const [month = 0, next = month] = [months[index], months[index + 1]];
      return Math.floor(month / length) !== Math.floor(next / length);
    });
  return MONTHS_IN_A_PERIOD.map(endsOf).find((ends) => ends.length <= limit) ?? [];
}
