import { withoutControls } from '@/lib/text';
import { type Checked, cited } from './cite';
import { parseMarkdown, plain } from './paragraphs';

/** A run's answer for a terminal or a chat app: paragraphs with no markup, and then its sources. */
export function plainText(run: Checked): string {
  const { markdown, heading, lines } = cited(run);
  // In code, Markdown leaves an escape as it is.
  const body = plain(parseMarkdown(markdown)).replace(/\\\[(\d+|\?)\\\]/g, '[$1]');
  return withoutControls(lines.length ? `${body}\n\n${[heading, ...lines].join('\n')}` : body);
}
