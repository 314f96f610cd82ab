import { expect, test } from "vitest";
import { SecretFilter } from "./secrets.js";

const random = "q7Zk2mVx9Lr4Tb8Nw3Hc6Yd1Fs5Gj0Pa";

test.each([
  ["PGPASSWORD", "hunter2", "hunter2"],
  ["MYSQL_PWD", "correct horse", "correct horse"],
  ["npm_config__authToken", "plain-looking", "plain-looking"],
  ["AWS_SECRET_ACCESS_KEY", `/${random}`, `/${random}`],
  ["DATABASE_URL", "postgres://app:p%40ss-w0rd@db/app", "p@ss-w0rd"],
  ["DATABASE_URL", "postgres://app:p%40ss-w0rd@db/app", "p%40ss-w0rd"],
  ["REDIS_URL", "redis://:100%sure@cache", "100%sure"],
  ["DB", "Server=db;Password=open-sesame;", "open-sesame"],
  ["API_TOKEN", 'say "when"', 'say \\"when\\"'],
  ["DEPLOY_KEY", `first line\n${random}\n`, random],
])("the secret in %s=%s is hidden", (name, value, said) => {
  const filter = new SecretFilter({ [name]: value });
  expect(filter.hide(`I used ${said}.`)).toBe("I used [redacted].");
  expect(filter.find(`I used ${said}.`)).toMatchObject([{ index: 7, what: expect.stringContaining(name) }]);
});

test.each([
  ["NODE_ENV", "development"],
  ["PGPASSWORD", "postgres"],
  ["DATABASE_URL", "postgres://postgres:postgres@localhost/app"],
  ["GOOGLE_APPLICATION_CREDENTIALS", "/home/me/account.json"],
  ["GIT_CONFIG_KEY_0", "safe.directory"],
  ["GIT_AUTHOR_NAME", "Test Author"],
  ["MAX_TOKENS", "128000"],
  ["TOKEN_URL", "https://example.com/token"],
  ["MODEL", "claude-sonnet-4-5-20250929"],
  ["NEXT_PUBLIC_SITE_KEY", random],
  ["API_KEY", "your-api-key-here"],
])("%s=%s is no secret, even in a file", (name, value) => {
  const filter = new SecretFilter({ [name]: value });
  filter.addFile(".env", { [name]: value });
  expect(filter.hide(value)).toBe(value);
});

test("a random value is a secret under any name in a file, but not in the environment", () => {
  const filter = new SecretFilter({ GITHUB_SHA: random });
  expect(filter.find(random)).toEqual([]);
  filter.addFile(".env", { LICENCE: random });
  expect(filter.find(random)).toEqual([{ index: 0, value: random, what: "the value of LICENCE in .env" }]);
});

test("a short secret counts only as a word, also after an escaped line break", () => {
  expect(new SecretFilter({ DB_PASS: "monkey" }).hide("monkeypatch\\nmonkey")).toBe(
    "monkeypatch\\n[redacted]",
  );
});

test.each([
  `sk-ant-oat01-${random}`,
  `AIza${random}`,
  `ghp_${random}`,
  ["-----BEGIN", `PRIVATE KEY-----\n${random}${random}\n-----END PRIVATE KEY-----`].join(" "),
])("a key of a well-known shape is hidden untold: %#", (key) => {
  expect(new SecretFilter().hideInData({ said: [`(${key})`], count: 1 })).toEqual({
    said: ["([redacted])"],
    count: 1,
  });
});

test("what only might be a key is hidden in an error, and left in code", () => {
  const text = "token=readToken() Bearer abcdefghijklmn";
  expect(new SecretFilter().hide(text)).toBe(text);
  expect(new SecretFilter().hideInError(text)).toBe("token=[redacted] Bearer [redacted]");
});
