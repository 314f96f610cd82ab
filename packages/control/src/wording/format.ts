const twoDigits = (value: number): string => String(value).padStart(2, "0");

/** The local time of day, such as `07:05:09`. */
export function formatClock(instant: string): string {
  const date = new Date(instant);
  return [date.getHours(), date.getMinutes(), date.getSeconds()].map(twoDigits).join(":");
}

/** A local time to the minute, with its date unless that is today's. */
export function formatInstant(instant: string, now: number = Date.now()): string {
  const day = (date: Date): string =>
    `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;
  const [then, time] = [day(new Date(instant)), formatClock(instant).slice(0, 5)];
  return then === day(new Date(now)) ? time : `${then} ${time}`;
}

/** The start of a note's or a commit's id: enough to type. */
export function shortId(id: string): string {
  return id.slice(0, 7);
}
