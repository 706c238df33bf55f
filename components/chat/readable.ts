const textOf = (value: unknown, indent?: number) =>
  value && typeof value === 'string' ? value : JSON.stringify(value ?? null, null, indent);

const isRecord = (value: unknown): value is object => value instanceof Object && !Array.isArray(value);

/** A value as named texts: a string as it is, lines and all, and anything else as JSON. */
export function fieldsOf(value: unknown): [name: string, text: string][] {
  if (!isRecord(value)) return [['', textOf(value, 2)]];
  return Object.entries(value).map(([name, field]) => [name, textOf(field, 2)]);
}

/** An input on one line. A file's content would only crowd out its path. */
export function gistOf(input: unknown): string {
  if (!isRecord(input)) return textOf(input);
  if ('goal' in input && 'axes' in input) return textOf(input.goal);
  const values = 'path' in input && 'content' in input ? [input.path] : Object.values(input);
  return values
    .flat()
    .map((value) => textOf(value))
    .join(' · ');
}
