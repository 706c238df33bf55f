import { randomBytes } from 'node:crypto';

/** Nine letters and digits: the one shape that every provider takes, since Mistral's models take no other. */
export const newCallId = (): string => `c${randomBytes(6).toString('base64').replace(/[+/]/g, '0')}`;
