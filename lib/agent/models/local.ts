import type { Model } from './model';

/** It runs on the user's own computer, and answers one request at a time. */
export const isLocal = ({ id }: Pick<Model, 'id'>): boolean => /^(embedded|ollama)\//.test(id);

/** A `custom` server may be such a one or a large host. Work that loses nothing by waiting assumes the first. */
export const mayBeLocal = (model: Pick<Model, 'id'>): boolean => isLocal(model) || model.id.startsWith('custom/');
