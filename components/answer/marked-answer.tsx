'use client';

import type { ElementContent, Root } from 'hast';
import { createContext, type ReactNode, use, useMemo } from 'react';
import { visit } from 'unist-util-visit';
import { Markdown } from '@/components/ui/markdown';
import type { Figure } from '@/db/schema/figures';
import { withMarks } from '@/lib/finance/answer/sources';
import { FigureMark } from './figure-mark';

// Characters for private use carry each figure through the Markdown parser, which keeps no offsets in its text.
const MARKED = /\uE000(\d+)\uE001([^\uE002]*)\uE002/;
const RESERVED = /[\uE000-\uE002]/g;

function piecesOf(text: string): ElementContent[] {
  const parts = text.split(MARKED);
  return parts.flatMap((value, at): ElementContent[] => {
    if (at % 3 === 0) return [{ type: 'text', value }];
    const children = [{ type: 'text' as const, value: parts[at + 1] ?? '' }];
    return at % 3 === 1 ? [{ type: 'element', tagName: 'data', properties: { value }, children }] : [];
  });
}

function rehypeFigures() {
  return (tree: Root) => {
    visit(tree, 'element', (element) => {
      element.children = element.children.flatMap((child) => (child.type === 'text' ? piecesOf(child.value) : child));
      const { alt } = element.properties;
      if (typeof alt === 'string') element.properties.alt = alt.replace(new RegExp(MARKED, 'g'), '$2');
    });
  };
}

const Figures = createContext<Figure[]>([]);

function Data({ value, children }: { value?: unknown; children?: ReactNode }) {
  const figure = use(Figures)[Number(value)];
  return figure ? <FigureMark figure={figure}>{children}</FigureMark> : children;
}

/** An answer as it was written, with each figure leading to its source. */
export function MarkedAnswer({ text, figures, className }: { text: string; figures: Figure[]; className?: string }) {
  const marks = useMemo(() => {
    const mark = (source: string) =>
      withMarks(source.replace(RESERVED, '\uFFFD'), figures, (written, at) => `\uE000${at}\uE001${written}\uE002`);
    return { mark, plugin: rehypeFigures, components: { data: Data } };
  }, [figures]);
  return (
    <Figures value={figures}>
      <Markdown className={className} extension={marks}>
        {text}
      </Markdown>
    </Figures>
  );
}
