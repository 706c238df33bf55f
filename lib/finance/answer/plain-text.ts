import { withoutControls } from '@/lib/text';
import { type Checked, cited, withBrackets } from './cite';
import { parseMarkdown, plain } from './paragraphs';

/** A run's answer for a terminal or a chat app: paragraphs with no markup, and then its sources. */
export function plainText(run: Checked): string {
  const { mark, heading, lines } = cited(run);
  const body = withBrackets(plain(parseMarkdown(run.answer ?? '', mark)));
  return withoutControls(lines.length ? `${body}\n\n${[heading, ...lines].join('\n')}` : body);
}
