/** A child's message, from named parts. Empty ones are left out. */
export const brief = (parts: Record<string, string | false | undefined>): string =>
  Object.entries(parts)
    .flatMap(([name, text]) => (text ? `<${name}>\n${text}\n</${name}>` : []))
    .join('\n\n');

export const listed = (lines: string[] = []): string => lines.map((line) => `- ${line}`).join('\n');
