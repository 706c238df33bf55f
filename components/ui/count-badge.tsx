/** How many things wait, if any do. `label` says so in words, for screen readers. */
export function CountBadge({ count, label }: { count: number; label: string }) {
  if (!count) return null;
  return (
    <span className="ml-auto rounded-full bg-primary px-1.5 font-medium text-primary-foreground text-xs">
      <span aria-hidden>{count}</span>
      <span className="sr-only">{label}</span>
    </span>
  );
}
