import { parse } from 'yaml';
import { messageOf } from '@/lib/errors';

/** YAML that a person typed, with every value as text. `refusal` is given the cause and the usual fix. */
export function readYaml(yaml: string, refusal: (cause: string) => Error) {
  try {
    return parse(yaml, { schema: 'failsafe', logLevel: 'error' });
  } catch (error) {
    const [cause] = messageOf(error).split(/:?\n/);
    throw refusal(`${cause}. A value that holds ": " needs quotes around it.`);
  }
}
