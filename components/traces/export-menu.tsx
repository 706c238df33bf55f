import { Download } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { Button } from '@/components/ui/button';
import {
  DropdownMenu,
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuTrigger,
} from '@/components/ui/dropdown-menu';
import { useRunFilters } from './use-run-filters';

export function ExportMenu() {
  const t = useTranslations('traces.list');
  const given = Object.entries(useRunFilters().query).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return (
    <DropdownMenu>
      <DropdownMenuTrigger asChild>
        <Button variant="outline">
          <Download />
          {t('export')}
        </Button>
      </DropdownMenuTrigger>
      <DropdownMenuContent align="end">
        {['csv', 'jsonl'].map((format) => (
          <DropdownMenuItem key={format} asChild>
            <a download href={`/api/v1/runs/export?${new URLSearchParams([...given, ['format', format]])}`}>
              {format.toUpperCase()}
            </a>
          </DropdownMenuItem>
        ))}
      </DropdownMenuContent>
    </DropdownMenu>
  );
}
