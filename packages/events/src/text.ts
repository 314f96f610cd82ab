// How every package words amounts, long text and errors. It imports nothing, so a browser can load it too.

/** The beginning of `text`, in at most `maxChars`, with an ellipsis if it was cut. Never half a character. */
export function shorten(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  return `${text.slice(0, maxChars - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** The end of `text`, in at most `maxChars`. Never half a character. */
export function tail(text: string, maxChars: number): string {
  return text.length <= maxChars ? text : text.slice(-maxChars).replace(/^[\udc00-\udfff]/, "");
}

/** Such as `1 commit` or `1,200 commits`. */
export function plural(count: number, one: string, many: string = `${one}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? one : many}`;
}

/** Such as `45s`, `12m 5s`, `3h 20m` or `2d 2h`. */
export function formatDuration(ms: number): string {
  const seconds = Math.max(0, Math.round(ms / 1000));
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  const pair = (large: string, small: number, unit: string): string =>
    small ? `${large} ${small}${unit}` : large;
  if (hours >= 48) return pair(`${Math.floor(hours / 24)}d`, hours % 24, "h");
  if (hours > 0) return pair(`${hours}h`, minutes % 60, "m");
  return minutes > 0 ? pair(`${minutes}m`, seconds % 60, "s") : `${seconds}s`;
}

/** US dollars and cents. A cost under half a cent is `<$0.01`, so that it does not read as free. */
export function formatMoney(usd: number): string {
  return usd > 0 && usd < 0.005 ? "<$0.01" : `$${usd.toFixed(2)}`;
}

/** The message of whatever was thrown. */
export function messageOf(error: unknown): string {
  const message: unknown = Reflect.get(Object(error), "message");
  return typeof message === "string" && message !== "" ? message : String(error);
}

/** The `code` of whatever was thrown, if it has one in text. */
export function codeOf(error: unknown): string | undefined {
  const code: unknown = Reflect.get(Object(error), "code");
  return typeof code === "string" ? code : undefined;
}
