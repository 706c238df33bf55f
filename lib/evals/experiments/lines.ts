// An experiment as the command line prints it.
import type { Difference } from './paired';
import type { Report, Result } from './report';

type Arm = Report['arms'][number];

/** A model's words must not move the cursor or recolour the terminal. */
const oneLine = (text: string) => text.replace(/[\s\p{Cc}]+/gu, ' ');

/** `site` is the address at which the traces open. */
export function resultLines({ arms }: Report, result: Result, site: string): string {
  const { name, status, failures, strays, answer, runIds, seconds } = result;
  const isFailed = status === 'failed';
  const details = [...failures, ...(strays ?? []), isFailed && answer && `Answer: ${answer}`];
  const lines = [...details, runIds.length && `${site}/traces/${runIds.at(-1)}`];
  const arm = arms.length > 1 ? ` [${arms[result.arm]?.name}]` : '';
  return [
    `${isFailed ? 'FAIL' : 'PASS'}  ${name}${arm} (${seconds.toFixed(1)} s)`,
    ...lines.flatMap((line) => (line ? `      ${oneLine(line)}` : [])),
  ].join('\n');
}

function differenceOf({ value, interval }: Difference, scale: number, digits: number): string {
  const signed = (number: number) => `${number > 0 ? '+' : ''}${(number * scale).toFixed(digits)}`;
  return interval ? `${signed(value)} (${interval.map(signed).join(' to ')})` : signed(value);
}

function armLines({ name, seconds, tokens, cost, change, ...arm }: Arm): string[] {
  if (seconds === null || tokens === null) return [name, '  no results'];
  const shares = (['passed', 'faithful'] as const).flatMap((measure) => {
    const [share, difference] = [arm[measure], change?.[measure]];
    if (!share) return [];
    const range = share.interval.map((end) => `${Math.round(end * 100)}%`).join(' to ');
    const own = `  ${share.count} of ${share.of} ${measure} (${range})`;
    if (!difference) return own;
    const { gained, lost, verdict } = difference;
    return `${own} · ${gained} gained, ${lost} lost, points ${differenceOf(difference, 100, 0)}: ${verdict}`;
  });
  const price = cost === null ? 'cost unknown' : `$${cost.toFixed(4)}`;
  const changes = [
    change?.seconds && `seconds ${differenceOf(change.seconds, 1, 1)}`,
    change?.tokens && `tokens ${differenceOf(change.tokens, 1, 0)}`,
    change?.cost && `dollars ${differenceOf(change.cost, 1, 4)}`,
  ].filter(Boolean);
  const spent = `  a case: ${seconds.toFixed(1)} s · ${Math.round(tokens)} tokens · ${price}`;
  return [name, ...shares, spent, ...(changes.length ? [`  change: ${changes.join(' · ')}`] : [])];
}

export const summaryLines = ({ arms, regressed }: Report): string =>
  ['', ...arms.flatMap(armLines), ...(regressed ? ['An arm is worse than the first.'] : [])].join('\n');
