import { expect, test } from "vitest";
import { withoutLoosePassword } from "./database-url.js";

test.each([
  ["postgres://ada@db/work", { CORREX_DATABASE_URL: "postgres://ada@db/work?password=p%40ss" }],
  [
    "postgres://db:5432/work?user=ada",
    { CORREX_DATABASE_URL: "postgres://db:5432/work?user=ada&password=p%40ss" },
  ],
  ["postgres://ada:p%40ss@db/work", { CORREX_DATABASE_URL: "postgres://ada:p%40ss@db/work" }],
  [
    "postgres://ada:other@db/work",
    { CORREX_DATABASE_URL: "postgres://ada:other@db/work", PGPASSWORD: "p@ss" },
  ],
  ["", { CORREX_DATABASE_URL: "", PGPASSWORD: "p@ss" }],
])("with %j, PGPASSWORD stays only if it is not the database's", (url, expected) => {
  expect(withoutLoosePassword({ CORREX_DATABASE_URL: url, PGPASSWORD: "p@ss" })).toEqual(expected);
});
