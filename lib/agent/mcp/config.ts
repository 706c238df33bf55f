import { unescape as percentDecoded } from 'node:querystring';
import { z } from 'zod';
import { rule } from '@/i18n/problem';
import { AppError } from '@/lib/base/errors';

export const MAX_SERVERS = 30;

/** It begins each tool's name, up to the first `__`, so that one server's rule covers no other's tools. */
export const serverName = z.string().regex(/^(?=.{1,30}$)[a-z]([-_]?[a-z0-9])*$/i, rule('not_server_name'));

const text = z
  .string()
  .max(8000)
  .regex(/^[^\0]*$/, rule('holds_nul'));

/** Null stands for the value that is stored. */
const values = (name: z.ZodString, value: z.ZodString) => z.record(name.max(200), value.nullable()).optional();

const address = z
  .url({ protocol: /^https?$/, error: rule('not_url') })
  .max(2000)
  .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), rule('url_holds_password'));

/** Other clients' own keys are dropped, so that their files can be pasted as they are. */
const server = z
  .object({
    type: z.enum(['stdio', 'http', 'streamable-http', 'streamableHttp'], rule('not_transport')).optional(),
    command: text.min(1).optional(),
    args: z.array(text).max(100).optional(),
    cwd: text.optional(),
    env: values(z.string().regex(/^[^=\0]+$/), text),
    url: address.optional(),
    headers: values(z.string().regex(/^[\w-]+$/), text.regex(/^[ -~]*$/, rule('not_ascii_line'))),
    disabled: z.boolean().optional(),
  })
  .refine(({ command, url }) => !command !== !url, rule('command_or_url'));

export const serversFile = z.object({
  mcpServers: z
    .record(z.string(), server, rule('not_servers'))
    .refine((servers) => Object.keys(servers).length > 0, rule('no_server_named'))
    .superRefine((servers, context) => {
      for (const name of Object.keys(servers)) {
        const message = serverName.safeParse(name).error?.issues[0]?.message;
        if (message) context.addIssue({ code: 'custom', path: [name], message });
      }
    }),
  /** The stored servers that may be replaced. By default, those whose command or address stays the same. */
  replace: z.array(z.string()).optional(),
});

export type ShownConfig = z.output<typeof server>;
export type Config = Omit<ShownConfig, 'env' | 'headers'> & Partial<Record<'env' | 'headers', Record<string, string>>>;

function mapSecrets<Value>(config: ShownConfig, map: (value: string | null, at: ['env' | 'headers', string]) => Value) {
  const mapped = (part: 'env' | 'headers') =>
    config[part] &&
    Object.fromEntries(Object.entries(config[part]).map(([name, value]) => [name, map(value, [part, name])]));
  return { ...config, env: mapped('env'), headers: mapped('headers') };
}

export const withoutSecrets = (config: Config): ShownConfig => mapSecrets(config, () => null);

const targetOf = ({ command, args, cwd, url }: ShownConfig) => JSON.stringify([command, args, cwd, url]);

export const isSameServer = (given: ShownConfig, stored?: Config) =>
  Boolean(stored && targetOf(given) === targetOf(stored));

/** A stored value goes only to the program or the address that it was given for. */
export function withSecrets(name: string, given: ShownConfig, stored: Config | undefined): Config {
  const source = isSameServer(given, stored) ? stored : undefined;
  return mapSecrets(given, (value, [part, key]) => {
    const kept = value ?? source?.[part]?.[key];
    if (typeof kept === 'string') return kept;
    throw new AppError('bad_request', 'mcp_value_missing', { field: `mcpServers.${name}.${part}.${key}` });
  });
}

const SECRET_NAME = /key|token|secret|pass|auth|cred|cookie|session/i;
const KEY_SHAPED = /^(?=.*\d)[\w+=.-]{20,}$/;

/** Such as `--key=value`, `KEY=value` and `Header: value`. */
const NAMED = /^([\w-]+)(?:=|:(?!\/\/))\s*(.+)/s;
const FLAG = /^(?!--no-)-[\w-]+$/;

function secretsInAddress(address: string): string[] {
  const url = URL.parse(address);
  if (!url) return [];
  const { username, password, host, searchParams } = url;
  // A password that is too short to be hidden alone is still hidden in its address.
  const login = password ? [password, percentDecoded(password), `${username}:${password}@${host}`] : [];
  return [...login, ...[...searchParams].flatMap(([name, value]) => secretsIn(value, name))];
}

function secretsIn(value: string, name = ''): string[] {
  const isSecret = SECRET_NAME.test(name) || KEY_SHAPED.test(value);
  const whole = isSecret ? [value, value.replace(/^(bearer|basic|token) +/i, '')] : [];
  const [, innerName, inner] = NAMED.exec(value) ?? [];
  return [...whole, ...(inner ? secretsIn(inner, innerName) : secretsInAddress(value))];
}

/** The values to keep out of the log. Hiding them all would also hide folders and time zones from the model. */
export function secretsOf({ env, headers, url = '', args = [] }: Config): string[] {
  return [
    ...Object.entries({ ...env, ...headers }).flatMap(([name, value]) => secretsIn(value, name)),
    ...args.flatMap((arg, index) => secretsIn(arg, FLAG.exec(args[index - 1] ?? '')?.[0])),
    ...secretsInAddress(url),
  ];
}
