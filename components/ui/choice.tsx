import { Select, SelectContent, SelectItem, SelectTrigger, SelectValue } from './select';

type Props<Value> = {
  label: string;
  value: Value;
  options: (readonly [value: Value, text: string])[];
  onChange(value: Value): void;
  className?: string;
};

/** A select of plain options, of which one may be `null`. */
export function Choice<Value extends string | null>({ label, value, options, onChange, className }: Props<Value>) {
  return (
    <Select value={JSON.stringify(value)} onValueChange={(chosen) => onChange(JSON.parse(chosen))}>
      <SelectTrigger aria-label={label} className={className}>
        <SelectValue />
      </SelectTrigger>
      <SelectContent>
        {options.map(([option, text]) => (
          <SelectItem key={option} value={JSON.stringify(option)}>
            {text}
          </SelectItem>
        ))}
      </SelectContent>
    </Select>
  );
}
