import { type ComponentProps, type ReactNode, useId } from 'react';
import { Input, Textarea } from './input';
import { Select, SelectContent, SelectItem, SelectTrigger, SelectValue } from './select';

function Field({ label, id, children }: { label: string; id: string; children: ReactNode }) {
  return (
    <div className="grid gap-1">
      <label htmlFor={id} className="font-medium text-xs">
        {label}
      </label>
      {children}
    </div>
  );
}

export function TextField({ label, ...props }: { label: string } & ComponentProps<typeof Input>) {
  const id = useId();
  return (
    <Field label={label} id={id}>
      <Input id={id} autoComplete="off" autoCapitalize="off" spellCheck={false} {...props} />
    </Field>
  );
}

export function TextAreaField({ label, ...props }: { label: string } & ComponentProps<typeof Textarea>) {
  const id = useId();
  return (
    <Field label={label} id={id}>
      <Textarea id={id} className="max-h-48 min-h-16" {...props} />
    </Field>
  );
}

type ChoiceProps<Value extends string> = {
  label: string;
  value: Value;
  options: Record<NoInfer<Value>, { name: string }>;
  onChange(value: NoInfer<Value>): void;
};

export function ChoiceField<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>) {
  const id = useId();
  return (
    <Field label={label} id={id}>
      <Select value={value} onValueChange={onChange}>
        <SelectTrigger id={id}>
          <SelectValue />
        </SelectTrigger>
        <SelectContent>
          {Object.entries<{ name: string }>(options).map(([option, { name }]) => (
            <SelectItem key={option} value={option}>
              {name}
            </SelectItem>
          ))}
        </SelectContent>
      </Select>
    </Field>
  );
}
