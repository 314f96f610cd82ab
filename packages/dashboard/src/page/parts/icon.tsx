import type { ComponentProps, ReactNode } from "react";

const PATHS = {
  check: "M3.5 8.5l3 3 6-7",
  cross: "M4.5 4.5l7 7M11.5 4.5l-7 7",
  alert: "M8 3.5v5.5M8 12v.3",
  dash: "M4.5 8h7",
  pause: "M6 4v8M10 4v8",
  up: "M8 13V3M4 7l4-4 4 4",
  down: "M8 3v10M4 9l4 4 4-4",
  bell: "M3 11.5h10L11.7 9.5V6.2a3.7 3.7 0 0 0-7.4 0v3.3zM6.7 13.7h2.6",
  clock: "M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M8 5v3l2 1.5",
  fork: "M8 14V9.5L3 4M8 9.5L13 4M3 7.5V4h3.5M13 7.5V4H9.5",
  commit: "M8 5.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5M2 8h3.5M10.5 8H14",
  note: "M3 3.5h10v7H8l-3 2.5v-2.5H3z",
  theme:
    "M8 5.3a2.7 2.7 0 1 0 0 5.4 2.7 2.7 0 0 0 0-5.4M8 1.5v1M8 13.5v1M1.5 8h1M13.5 8h1M3.4 3.4l.7.7M11.9 11.9l.7.7M3.4 12.6l.7-.7M11.9 4.1l.7-.7",
  leave: "M6.5 2.5h-4v11h4M6.5 8h7M11 5l3 3-3 3",
} as const;

/** The name of an icon. */
export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function IconButton(props: ComponentProps<"button"> & { icon: IconName; label: string }): ReactNode {
  const { icon, label, ...rest } = props;
  return (
    <button type="button" className="quiet" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}
