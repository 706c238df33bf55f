import type { Nodes, Root, Table } from 'mdast';
import remarkCjk from 'remark-cjk-friendly';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';

const parser = unified().use(remarkParse).use(remarkGfm, { singleTilde: false }).use(remarkCjk);

/** Markdown, read as the chat reads it. */
export const parseMarkdown = (text: string): Root => parser.parse(text);

const joined = (nodes: Nodes[], between: string) => nodes.map(plain).filter(Boolean).join(between);

/** Columns do not line up in a chat app, so each row is a line that names them. */
export function rowsOf({ children }: Table): string[] {
  const [heading = [], ...rows] = children.map((row) => row.children.map(plain));
  return rows.map(([label, ...cells]) => {
    const named = cells.flatMap((cell, at) => (cell ? `${heading[at + 1] ?? ''} ${cell}`.trim() : []));
    return [label, named.join('; ')].filter(Boolean).join(': ');
  });
}

/** A node's words without their markup. */
export function plain(node: Nodes): string {
  switch (node.type) {
    case 'root':
    case 'blockquote':
      return joined(node.children, '\n\n');
    case 'list': {
      const bullet = (at: number) => (node.ordered ? `${(node.start ?? 1) + at}.` : '•');
      return node.children.map((item, at) => `${bullet(at)} ${plain(item).replaceAll('\n', '\n  ')}`).join('\n');
    }
    case 'listItem':
      return joined(node.children, '\n');
    case 'table':
      return rowsOf(node).join('\n');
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
