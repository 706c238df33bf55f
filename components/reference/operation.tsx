import { useTranslations } from 'next-intl';
import type { z } from 'zod';
import { Badge } from '@/components/ui/badge';
import type { Operation } from '@/lib/channels/openapi/document';

type Schema = z.core.JSONSchema.JSONSchema;

function typeOf({ type, format, anyOf, oneOf, items, enum: values, const: only }: Schema): string {
  const choices = anyOf ?? oneOf;
  if (choices) return [...new Set(choices.map(typeOf))].join(' | ');
  if (values || only !== undefined) return (values ?? [only]).map((value) => JSON.stringify(value)).join(' | ');
  return type === 'array' ? `(${typeOf(items as Schema)})[]` : String(format ?? type ?? 'any');
}

export function OperationDetails({ method, path, operation }: { method: string; path: string; operation: Operation }) {
  const t = useTranslations('accounts.api');
  const { summary, description, parameters, requestBody } = operation;
  const body =
    requestBody && 'application/json' in requestBody.content
      ? requestBody.content['application/json'].schema
      : undefined;
  const fields = [
    ...parameters,
    ...Object.entries(body?.properties ?? {}).map(([name, schema]) => ({
      name,
      in: 'body' as const,
      required: body?.required?.includes(name),
      schema: schema as Schema,
    })),
  ];
  return (
    <details id={operation.operationId} className="py-2">
      <summary className="cursor-pointer">
        <code className="wrap-anywhere font-medium text-xs">
          {method.toUpperCase()} {path}
        </code>{' '}
        {description && <Badge>{t('admin')}</Badge>}
        <span lang="en" className="block pl-3.5 text-muted-foreground">
          {summary}
        </span>
      </summary>
      <dl className="mt-2 grid grid-cols-[auto_1fr] gap-x-4 gap-y-1 pl-3.5 text-xs">
        {fields.map(({ name, in: place, required, schema }) => (
          <div key={place + name} className="contents">
            <dt>
              <code>
                {name}
                {!required && '?'}
              </code>
            </dt>
            <dd className="wrap-anywhere text-muted-foreground">
              {t(place)} · <code>{typeOf(schema)}</code>
            </dd>
          </div>
        ))}
      </dl>
      {requestBody && !body && <p className="pl-3.5 text-muted-foreground text-xs">{t('file')}</p>}
      {!requestBody && !fields.length && <p className="pl-3.5 text-muted-foreground text-xs">{t('none')}</p>}
    </details>
  );
}
