/** A label, its value, and perhaps a line under it. Those with no value are left out. */
type Figure = [label: string, value: string | undefined, detail?: string];

export function FigureGrid({ figures }: { figures: Figure[] }) {
  return (
    <dl className="grid grid-cols-[repeat(auto-fill,minmax(8.5rem,1fr))] gap-x-4 gap-y-2.5">
      {figures
        .filter(([, value]) => value)
        .map(([label, value, detail]) => (
          <div key={label}>
            <dt className="text-muted-foreground text-xs">{label}</dt>
            <dd className="font-medium">{value}</dd>
            {detail && <dd className="text-muted-foreground text-xs">{detail}</dd>}
          </div>
        ))}
    </dl>
  );
}
