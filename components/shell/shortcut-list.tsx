import { type Messages, useTranslations } from 'next-intl';
import { TitledDialog } from '@/components/ui/dialog';
import { Kbd } from '@/components/ui/kbd';
import { TitledSection } from '@/components/ui/titled-section';
import { SCREENS } from './screens';
import { useReturnFocus } from './use-return-focus';

type Name = keyof Messages['shell']['keys'];
type Row = readonly [action: string, keys: string];

function Group({ title, rows, className }: { title: string; rows: Row[]; className?: string }) {
  return (
    <TitledSection title={title}>
      <dl className={className}>
        {rows.map(([action, keys]) => (
          <div key={action} className="flex items-center justify-between gap-3 py-0.5">
            <dt className="text-muted-foreground">{action}</dt>
            <dd className="flex gap-1">
              {keys.split(' ').map((key, place) => (
                <Kbd key={place}>{key}</Kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </TitledSection>
  );
}

export function ShortcutList({ onClose }: { onClose(): void }) {
  const t = useTranslations('shell');
  const mod = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';
  const groups = {
    anywhere: { palette: `${mod} K`, newChat: `${mod} Shift O`, title: '?' },
    chat: { send: 'Enter', newLine: 'Shift Enter', steer: `${mod} Enter`, stop: 'Esc', tool: '/' },
    lists: { next: 'J', previous: 'K', label: 'S' },
    proposal: { approve: 'A', edit: 'E', reject: 'R', revert: 'U' },
  } satisfies Partial<Record<Name, Partial<Record<Name, string>>>>;
  const nameOf = (name: string) => t(`keys.${name as Name}`);
  return (
    <TitledDialog
      open
      onOpenChange={onClose}
      title={t('keys.title')}
      className="max-w-2xl gap-5"
      onClosed={useReturnFocus()}
    >
      <div className="grid gap-x-10 gap-y-5 sm:grid-cols-2">
        {Object.entries(groups).map(([name, rows]) => (
          <Group
            key={name}
            title={nameOf(name)}
            rows={Object.entries(rows).map(([action, keys]) => [nameOf(action), keys])}
          />
        ))}
      </div>
      <Group
        title={t('keys.goTo')}
        rows={SCREENS.map(({ name, key }) => [t(`screens.${name}`), `G ${key.toUpperCase()}`])}
        className="grid grid-cols-2 gap-x-10 sm:grid-cols-3"
      />
    </TitledDialog>
  );
}
