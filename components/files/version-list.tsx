import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { Version } from './files-api';
import { useFileFormat } from './use-file-format';

export function VersionList({ id, versions, shown }: { id: string; versions: Version[]; shown: number }) {
  const t = useTranslations('files');
  const { size, time } = useFileFormat();
  return (
    <nav aria-label={t('versions')} className="space-y-1">
      <h2 className="px-2 font-medium">{t('versions')}</h2>
      <ol className="max-h-[70dvh] space-y-px overflow-y-auto">
        {versions.map(({ version, bytes, createdAt, restoredFrom }) => (
          <li key={version}>
            <Link
              href={`/files/${id}?version=${version}`}
              prefetch={false}
              aria-current={version === shown ? 'page' : undefined}
              className="block rounded-md px-2 py-1.5 -outline-offset-2 hover:bg-muted aria-[current]:bg-muted"
            >
              {restoredFrom ? t('restored', { version, from: restoredFrom }) : t('numbered', { version })}
              <span className="block text-muted-foreground text-xs">
                {time(createdAt)} · {size(bytes)}
              </span>
            </Link>
          </li>
        ))}
      </ol>
    </nav>
  );
}
