import { splitFrontMatter } from '@/lib/agent/skills/skill-files';
import { Markdown } from './markdown';

export const PLAIN = 'wrap-anywhere whitespace-pre-wrap rounded-lg bg-muted p-3 font-mono text-xs leading-relaxed';

/** Front matter stands apart. As Markdown it would read as a rule and a heading. */
export function MarkdownFile({ content }: { content: string }) {
  const { yaml, body = content } = splitFrontMatter(content) ?? {};
  return (
    <div className="space-y-4">
      {yaml && <pre className={PLAIN}>{yaml}</pre>}
      <Markdown>{body}</Markdown>
    </div>
  );
}
