import { useFormatter, useTranslations } from 'next-intl';
import { api } from '@/components/api';
import { Button } from '@/components/ui/button';
import { ErrorState } from '@/components/ui/error-state';
import { Select, SelectContent, SelectItem, SelectTrigger, SelectValue } from '@/components/ui/select';
import { type Detail, SKILLS, useSkillChange } from './skills-api';

type Props = {
  skill: Detail;
  shown: string;
  /** The skill's files are still those of another version. */
  loading: boolean;
  onShow: (id: string | null) => void;
};

export function Versions({ skill: { name, version, versions, files }, shown, loading, onShow }: Props) {
  const t = useTranslations('skills');
  const format = useFormatter();
  const restore = useSkillChange(() => api(`${SKILLS}/${name}`, { method: 'PUT', json: { files, basedOn: version } }));
  return (
    <div className="flex flex-wrap items-center gap-2">
      <Select value={shown} onValueChange={(id) => onShow(id === version ? null : id)}>
        <SelectTrigger aria-label={t('versions')}>
          <SelectValue />
        </SelectTrigger>
        <SelectContent>
          {versions.map(({ id, number, createdAt }) => (
            <SelectItem key={id} value={id}>
              {t(id === version ? 'versionInUse' : 'version', { number })} ·{' '}
              {format.dateTime(new Date(createdAt), { dateStyle: 'medium', timeStyle: 'short' })}
            </SelectItem>
          ))}
        </SelectContent>
      </Select>
      {shown !== version && (
        <Button
          disabled={loading || restore.isPending}
          onClick={() => restore.mutate(undefined, { onSuccess: () => onShow(null) })}
        >
          {t('restore')}
        </Button>
      )}
      {restore.error && <ErrorState error={restore.error} className="w-full" />}
    </div>
  );
}
