import type { ListItem, Nodes, Root, Table } from 'mdast';
import remarkCjk from 'remark-cjk-friendly';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { protectOperators, restoreTree } from '@/lib/base/markdown';
import { isDeeperThan, MAX_NESTING } from '@/lib/base/nesting';
import { withTimeout } from '@/lib/base/timeout';

const parser = unified().use(remarkParse).use(remarkGfm).use(remarkCjk);

const MAX_MS = 3000;
/** A level of Markdown is a node and its list of children. */
const MAX_LEVELS = 2 * MAX_NESTING;

/**
 * The tree of a text from `protectOperators`. The parser takes minutes over a long run of brackets or stars, so such a
 * text is given whole as HTML, which every reader takes for words that must not be trusted.
 */
export function parseProtected(text: string): Root {
  const root = withTimeout(MAX_MS, () => parser.parse(text));
  if (root && !isDeeperThan(MAX_LEVELS, root)) return root;
  const at = (offset: number) => ({ line: 1, column: offset + 1, offset });
  return { type: 'root', children: [{ type: 'html', value: text, position: { start: at(0), end: at(text.length) } }] };
}

/** Markdown, read as the chat reads it. `mark` may add to the text once its operators are safe. */
export function parseMarkdown(text: string, mark = (source: string) => source): Root {
  const source = mark(protectOperators(text));
  return restoreTree(parseProtected(source), source);
}

const joined = (nodes: Nodes[], between: string) => nodes.map(plain).filter(Boolean).join(between);

/** Columns do not line up in a chat app, so each row is a line that names them. */
export function rowsOf({ children }: Table): string[] {
  const [heading = [], ...rows] = children.map((row) => row.children.map(plain));
  return rows.map(([label, ...cells]) => {
    const named = cells.flatMap((cell, at) => (cell ? `${heading[at + 1] ?? ''} ${cell}`.trim() : []));
    return [label, named.join('; ')].filter(Boolean).join(': ');
  });
}

/** The headings that no row repeats, where they hold a year or a unit. */
function captionOf({ children }: Table): string {
  const [heading = [], ...rows] = children.map((row) => row.children.map(plain));
  return heading.filter((text, at) => /[\d(（%\p{Sc}]/u.test(text) && !(at && rows.some((row) => row[at]))).join('; ');
}

/** A node's words without their markup. */
export function plain(node: Nodes): string {
  switch (node.type) {
    case 'root':
    case 'blockquote':
      return joined(node.children, '\n\n');
    case 'list': {
      const bullet = ({ data }: ListItem) => (node.ordered ? `${data?.hProperties?.value}.` : '•');
      return node.children.map((item) => `${bullet(item)} ${plain(item).replaceAll('\n', '\n  ')}`).join('\n');
    }
    case 'listItem':
      return joined(node.children, '\n');
    case 'table':
      return [captionOf(node), ...rowsOf(node)].filter(Boolean).join('\n');
    case 'delete':
      // Without its tildes, a figure that was struck out would stand.
      return `~~${joined(node.children, '')}~~`;
    case 'link': {
      const text = joined(node.children, '');
      return node.url.endsWith(text) ? text : `${text} (${node.url})`;
    }
    case 'image':
      return node.alt ?? '';
    case 'break':
      return '\n';
    default:
      if ('children' in node) return joined(node.children, '');
      return 'value' in node ? node.value : '';
  }
}
