import { type ChangeObject, diffLines, diffWordsWithSpace } from 'diff';
import { useTranslations } from 'next-intl';
import { useMemo } from 'react';

type Chunk = ChangeObject<string>;

const FOLD_FROM = 8;
const CONTEXT = 2;
/** Past this many edits a passage was rewritten, and marking its words would only be noise. */
const WORD_EDITS = { maxEditLength: 60 };

const ended = (text: string) => text.replace(/(?<=[^\n])$/, '\n');

function Unchanged({ text }: { text: string }) {
  const t = useTranslations('review');
  const lines = text.split(/(?<=\n)/);
  if (lines.length < FOLD_FROM) return <div className="pr-3 pl-7">{text}</div>;
  const folded = lines.slice(CONTEXT, -CONTEXT);
  return (
    <div className="pr-3 pl-7">
      {lines.slice(0, CONTEXT).join('')}
      <details>
        <summary className="cursor-pointer font-sans text-muted-foreground">
          {t('unchanged', { count: folded.length })}
        </summary>
        {folded.join('')}
      </details>
      {lines.slice(-CONTEXT).join('')}
    </div>
  );
}

const SIDES = {
  added: { Tag: 'ins', sign: '+', line: 'bg-success/10', word: 'bg-success/25' },
  removed: { Tag: 'del', sign: '−', line: 'bg-destructive/10', word: 'bg-destructive/25' },
} as const;

/** Lines on one side of a change, with the words marked that the `opposite` side lacks. */
function Changed({ chunk, opposite }: { chunk: Chunk; opposite?: Chunk }) {
  const { Tag, sign, line, word } = SIDES[chunk.added ? 'added' : 'removed'];
  const words = opposite && diffWordsWithSpace(opposite.value, chunk.value, WORD_EDITS);
  const marked = words && [...words.entries()].filter(([, { removed }]) => !removed);
  return (
    <div className={`flex pr-3 ${line}`}>
      <span aria-hidden className="w-7 shrink-0 select-none text-center">
        {sign}
      </span>
      <Tag className="min-w-0 no-underline">
        {marked?.map(([place, { value, added }]) => (
          <span key={place} className={added ? word : undefined}>
            {value}
          </span>
        )) ?? chunk.value}
      </Tag>
    </div>
  );
}

export function Diff({ before, after }: { before: string; after: string }) {
  const chunks = useMemo(() => diffLines(ended(before), ended(after)), [before, after]);
  return (
    <div className="wrap-anywhere overflow-hidden whitespace-pre-wrap rounded-lg border bg-card font-mono text-xs leading-6">
      {[...chunks.entries()].map(([place, chunk]) => {
        if (!chunk.added && !chunk.removed) return <Unchanged key={place} text={chunk.value} />;
        const beside = chunks[chunk.added ? place - 1 : place + 1];
        return <Changed key={place} chunk={chunk} opposite={beside?.added || beside?.removed ? beside : undefined} />;
      })}
    </div>
  );
}
