// XChaCha20-Poly1305, in hex with the nonce first. Stored keys depend on this form.
import { createHash } from 'node:crypto';
import { xchacha20poly1305 } from '@noble/ciphers/chacha.js';
import { managedNonce } from '@noble/ciphers/utils.js';

const cipherOf = (secret: string) => managedNonce(xchacha20poly1305)(createHash('sha256').update(secret).digest());

export const encrypt = (secret: string, text: string): string =>
  Buffer.from(cipherOf(secret).encrypt(Buffer.from(text))).toString('hex');

/** Undefined for what was encrypted under another secret. */
export function decrypt(secret: string, hex: string): string | undefined {
  try {
    return Buffer.from(cipherOf(secret).decrypt(Buffer.from(hex, 'hex'))).toString();
  } catch {
    return undefined;
  }
}
