export const ago = (days) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);
