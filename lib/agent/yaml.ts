import { parse } from 'yaml';
import { AppError, messageOf } from '@/lib/base/errors';

/** YAML that a person typed, with every value as text.  */
export function readYaml(yaml: string) {
  try {
    return parse(yaml, { schema: 'failsafe', logLevel: 'error' });
  } catch (error) {
    const [cause] = messageOf(error).split(/:?\n/);
    throw new AppError('unprocessable', 'bad_yaml', { cause });
  }
}
