import { useTranslations } from 'next-intl';
import { api } from '@/components/api';
import { useChangeOf } from '@/components/queries';
import { Badge } from '@/components/ui/badge';
import { ErrorState } from '@/components/ui/error-state';
import { Switch } from '@/components/ui/switch';
import { SKILLS, type Summary } from './skills-api';

export function SourceBadge({ skill: { source } }: { skill: Summary }) {
  const t = useTranslations('skills.sources');
  return <Badge variant={source === 'built-in' ? 'default' : 'primary'}>{t(source)}</Badge>;
}

export function SkillSwitch({ skill: { name, enabled } }: { skill: Summary }) {
  const t = useTranslations('skills');
  const { mutate, error } = useChangeOf(SKILLS, (enabled: boolean) =>
    api(`${SKILLS}/${name}`, { method: 'PATCH', json: { enabled } }),
  );
  return (
    <>
      <Switch checked={enabled} onCheckedChange={(checked) => mutate(checked)} aria-label={t('use', { name })} />
      {error && <ErrorState error={error} className="col-span-full mt-2" />}
    </>
  );
}
