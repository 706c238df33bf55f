/** What a user wrote counts as known on a past day if it was stored by that day's end, in UTC. */
export const endOfDay = (day: string): Date => new Date(`${day}T23:59:59.999Z`);
