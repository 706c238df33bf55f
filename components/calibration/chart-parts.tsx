import Link from 'next/link';

export const AXIS = { axisLine: false, tickLine: false, tick: { fill: 'var(--color-muted-foreground)', fontSize: 11 } };

/** What a chart's point says, and where it leads. */
export type Point = { lines: string[]; href: string };

type PointProps = { cx?: number; cy?: number; payload?: Point; radius?: number };

export function PointLink({ cx, cy, payload, radius = 3.5 }: PointProps) {
  return (
    payload && (
      <Link href={payload.href} prefetch={false} aria-label={payload.lines.join('. ')}>
        <circle cx={cx} cy={cy} r={12} fill="transparent" />
        <circle cx={cx} cy={cy} r={radius} fill="var(--color-primary)" stroke="var(--color-card)" />
      </Link>
    )
  );
}

export function PointTip({ payload }: { payload?: readonly { payload?: Point }[] }) {
  const [title, ...lines] = payload?.[0]?.payload?.lines ?? [];
  return (
    title && (
      <div className="rounded-md border bg-popover px-2 py-1 text-foreground text-xs shadow-md">
        <div className="text-muted-foreground">{title}</div>
        {lines.map((line) => (
          <div key={line}>{line}</div>
        ))}
      </div>
    )
  );
}
