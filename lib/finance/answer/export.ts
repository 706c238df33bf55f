import { visit } from 'unist-util-visit';
import type { Database } from '@/db/database';
import { runsOf } from '@/lib/chat/outline';
import type { RunRow } from '@/lib/log/events';
import { findSession } from '@/lib/sessions/sessions';
import { cited } from './cite';
import { parseMarkdown } from './paragraphs';

const literal = (text: string) => text.replace(/[\\`*_<>[\]#|~&]/g, '\\$&');

/** A viewer would load an image or run HTML that the chat shows as text. An open fence would swallow the next turn. */
function inert(markdown: string): string {
  if (!/!\[|<|```|~~~/.test(markdown)) return markdown;
  const characters = markdown.split('');
  visit(parseMarkdown(markdown), ({ type, position }) => {
    const [start, end] = [position?.start.offset ?? 0, position?.end.offset ?? 0];
    const fence = type === 'code' && /^(?:`{3,}|~{3,})/.exec(markdown.slice(start, end))?.[0];
    if (fence && end === markdown.length && !markdown.slice(start + fence.length).endsWith(fence))
      characters.push(`\n${fence}`);
    if (type === 'image' || type === 'imageReference') characters[start] = '\\!';
    if (type !== 'html') return;
    for (let at = start; at < end; at++)
      characters[at] = { '<': '&lt;', '[': '&#91;' }[markdown.charAt(at)] ?? markdown.charAt(at);
  });
  return characters.join('');
}

function outcomeOf(run: RunRow): string[] {
  if (run.output !== null) return [JSON.stringify(run.output, null, 2).replace(/^/gm, '    ')];
  if (!run.answer) return run.status === 'completed' ? [] : [`*${literal(run.error?.message ?? run.status)}*`];
  const { markdown, heading, lines } = cited(run);
  const sources = lines.map((line) => `- ${literal(line)}`).join('\n');
  return [inert(markdown), ...(sources ? [`**${heading}**`, sources] : [])];
}

function turnOf(run: RunRow): string {
  const heading = `## ${run.createdAt.toISOString().slice(0, 16).replace('T', ' ')} UTC`;
  return [heading, literal(run.message).replace(/^/gm, '> '), ...outcomeOf(run)].join('\n\n');
}

/** A session's questions and answers as one Markdown file, with the sources under each answer. */
export async function exportSession(db: Database, ownerId: string, sessionId: string) {
  const { title, asOf } = await findSession(db, ownerId, sessionId);
  const turns = (await runsOf(db, sessionId)).map(turnOf);
  const content = [`# ${literal(title)}`, ...(asOf ? [`As of ${asOf}.`] : []), ...turns].join('\n\n');
  const name = title.replace(/[^\p{L}\p{N}]+/gu, ' ').trim() || 'Chat';
  return { path: `${name}.md`, content: `${content}\n` };
}
