import { z } from 'zod';
import { wellFormed } from '@/lib/text';

/** Words that go to a source's search, and into the key of its cached answer. */
export const searchWords = z.string().trim().max(100).overwrite(wellFormed);
