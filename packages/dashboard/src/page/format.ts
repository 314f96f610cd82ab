import { formatDuration, formatMoney } from "@correx/control/wording";

/** Such as `5m ago`. */
export function ago(instant: string, now: number): string {
  const ms = now - Date.parse(instant);
  return ms < 60_000 ? "just now" : `${formatDuration(ms).split(" ")[0]} ago`;
}

/** An unknown cost is never shown as nothing spent. */
export function money(usd: number | null): string {
  return usd === null ? "–" : formatMoney(usd);
}

const TIME = new Intl.DateTimeFormat(undefined, { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
const DAY = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });

/** The local time, with the day unless it is today. */
export function clock(instant: string | number): string {
  const date = new Date(instant);
  return date.toDateString() === new Date().toDateString()
    ? TIME.format(date)
    : `${DAY.format(date)} ${TIME.format(date)}`;
}

/** Eight random hex digits. `randomUUID` needs TLS, which a private network may not have. */
export function randomId(): string {
  return (crypto.getRandomValues(new Uint32Array(1))[0] ?? 0).toString(16).padStart(8, "0");
}
