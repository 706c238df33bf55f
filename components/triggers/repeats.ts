/** The days of the schedules that can be chosen with no cron, as a cron's last three fields. */
export const DAYS = {
  daily: '* * *',
  weekdays: '* * 1-5',
  mondays: '* * 1',
  fridays: '* * 5',
  monthly: '1 * *',
};

export type Repeat = keyof typeof DAYS;

/** The choice and the time of day that a cron stands for, if it is that simple. */
export function repeatOf(cron: string): { repeat: Repeat; time: string } | undefined {
  const [, minute = '', hour = '', days] = /^(\d\d?) (\d\d?) (.+)$/.exec(cron) ?? [];
  const repeat = (Object.keys(DAYS) as Repeat[]).find((name) => DAYS[name] === days);
  return repeat && { repeat, time: `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}` };
}

export function cronOf(repeat: Repeat, time: string): string {
  const [hour, minute] = time.split(':').map(Number);
  return `${minute} ${hour} ${DAYS[repeat]}`;
}
