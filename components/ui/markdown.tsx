'use client';

import { cjk } from '@streamdown/cjk';
import { type ReactNode, useMemo } from 'react';
import remarkGfm from 'remark-gfm';
import { type Components, defaultComponents, Streamdown, type StreamdownProps } from 'streamdown/core';
import { cn } from './cn';
import { Table } from './table';

function Link({ href, children }: { href?: string; children?: ReactNode }) {
  if (!href || !/^(https?:\/\/|mailto:)/i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

const components: Components = {
  // Plain elements, which `.markdown` in globals.css styles.
  ...Object.fromEntries(Object.keys(defaultComponents).map((tag) => [tag, tag])),
  a: ({ href, children }) => <Link href={href}>{children}</Link>,
  // Loading an image would tell its host whatever the model put in the address.
  img: ({ alt }) => alt,
  table: ({ children }) => <Table>{children}</Table>,
};

const options: StreamdownProps = {
  components,
  plugins: { cjk },
  // "~5% to ~10%" is no strikethrough.
  remarkPlugins: [[remarkGfm, { singleTilde: false }]],
  // With no plugin to parse it, HTML stays text.
  rehypePlugins: [],
  remend: { katex: false, linkMode: 'text-only' },
};

/** A rehype plugin, and the components for the elements that it adds. */
type Extension = { plugin: NonNullable<StreamdownProps['rehypePlugins']>[number]; components: Components };

type Props = { children: string; className?: string; streaming?: boolean; extension?: Extension };

/** Markdown from a model or the web. It loads nothing, runs nothing, and reads `$` as a dollar sign. */
export function Markdown({ children, className, streaming = false, extension }: Props) {
  const extended = useMemo(
    () => extension && { rehypePlugins: [extension.plugin], components: { ...components, ...extension.components } },
    [extension],
  );
  return (
    <Streamdown
      {...options}
      {...extended}
      mode={streaming ? 'streaming' : 'static'}
      className={cn('markdown space-y-3', className)}
    >
      {children}
    </Streamdown>
  );
}
