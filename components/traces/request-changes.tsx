import { useTranslations } from 'next-intl';
import { Diff } from '@/components/ui/diff';
import { Messages, type Place, type Request, WithRequest } from './request';
import { Hint, Section } from './section';

const toolLines = ({ tools, toolChoice }: Request) =>
  [...tools.map(({ name, description }) => `${name}: ${description}`), `tool_choice: ${toolChoice ?? 'auto'}`].join(
    '\n',
  );

function Changes({ before, after }: { before: Request; after: Request }) {
  const t = useTranslations('traces.changes');
  const changed = before.messages.findIndex(
    (message, place) => JSON.stringify(message) !== JSON.stringify(after.messages[place]),
  );
  const kept = changed < 0 ? before.messages.length : changed;
  const parts = [
    ['model', before.model, after.model],
    ['system', before.system, after.system],
    ['tools', toolLines(before), toolLines(after)],
  ] as const;
  const differing = parts.filter(([, was, is]) => was !== is);
  return (
    <>
      <Hint>
        {changed < 0 && !differing.length
          ? t('extends', { kept })
          : t('breaks', { kept, rewritten: before.messages.length - kept })}
      </Hint>
      {differing.map(([name, was, is]) => (
        <Section key={name} name={name}>
          <Diff before={was} after={is} />
        </Section>
      ))}
      {after.messages.length > kept && (
        <Section name="messages">
          <Messages messages={after.messages} from={kept} />
        </Section>
      )}
    </>
  );
}

/** How a request differs from the run's one before. */
export function RequestChanges({ runId, n }: Place) {
  return (
    <WithRequest runId={runId} n={n - 1}>
      {(before) => (
        <WithRequest runId={runId} n={n}>
          {(after) => <Changes before={before} after={after} />}
        </WithRequest>
      )}
    </WithRequest>
  );
}
