import type { RunRequest } from '@/lib/log/events';

const formats = new Map<string, Intl.DateTimeFormat>();

function formatIn(timeZone: string): Intl.DateTimeFormat {
  const format =
    formats.get(timeZone) ??
    new Intl.DateTimeFormat('en-US', {
      timeZone,
      weekday: 'long',
      year: 'numeric',
      month: '2-digit',
      day: '2-digit',
      hour: '2-digit',
      minute: '2-digit',
      hourCycle: 'h23',
    });
  formats.set(timeZone, format);
  return format;
}

/** What is true only now. It rides with the user's message: in the instructions it would break every cache. */
export function runtimeFacts(now: Date, { asOf, channel }: Partial<RunRequest>, timeZone = 'UTC'): string {
  const parts = asOf ? formatIn('UTC').formatToParts(new Date(asOf)) : formatIn(timeZone).formatToParts(now);
  const { weekday, year, month, day, hour, minute } = Object.fromEntries(parts.map(({ type, value }) => [type, value]));
  const through = channel && !['web', 'api'].includes(channel) ? `, through ${channel}` : '';
  if (asOf) return `[Today is ${weekday} ${asOf}, after the close. You know nothing of any later day.]`;
  return `[Sent on ${weekday} ${year}-${month}-${day} at ${hour}:${minute}, ${timeZone}${through}]`;
}
