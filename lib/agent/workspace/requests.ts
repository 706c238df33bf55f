import { z } from 'zod';
import { pageLimit } from '@/lib/base/paging';

const version = z.coerce.number().pipe(z.int32().positive());

export const filesQuery = z.object({ limit: pageLimit, cursor: z.string().max(1000).optional() });
export const uploadQuery = z.object({ name: z.string().trim().min(1).max(255) });
export const versionQuery = z.object({ version: version.optional() });
export const restoration = z.strictObject({ version });
export const fileEdit = z.strictObject({ path: z.string(), content: z.string(), basedOn: version.optional() });
