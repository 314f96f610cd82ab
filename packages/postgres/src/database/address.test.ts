import { inspect } from "node:util";
import { expect, test } from "vitest";
import { parseAddress } from "./address.js";
import { explain, isPassing } from "./failures.js";

test.each([
  ["postgres://ada:s3cret@db.example:6000/work", "db.example:6000/work"],
  ["postgresql://ada:s3%63ret@db.example/work?sslmode=verify-full", "db.example:5432/work"],
  ["postgres://ada@db.example/work?password=s3cret", "db.example:5432/work"],
  ["postgres://ada:s3cret@/work?host=/sockets", "/sockets:5432/work"],
])("%s is named without its password", (url, name) => {
  const address = parseAddress(url);
  expect(address.name).toBe(name);
  expect(address.redact("bad: s3cret")).toBe("bad: ***");
});

test.each([
  "",
  "s3cret",
  "mysql://ada:s3cret@db/work",
  "postgres://ada:12/s3cret@db/work",
  "postgres://ada:s3cret#x@db/work",
])("%j is refused, and not repeated", (url) => {
  expect(() => parseAddress(url)).toThrow(
    expect.objectContaining({ code: "invalid_argument", message: expect.not.stringContaining("s3cret") }),
  );
});

test.each([
  ["53100", "store_full", false],
  ["53300", "store_busy", true],
  ["57P01", "store_unavailable", true],
  ["28P01", "store_unavailable", false],
  ["XX001", "store_damaged", false],
])("the server's %s is %s", (state, code, passing) => {
  const error = Object.assign(new Error("it said s3cret"), {
    severity: "ERROR",
    code: state,
    client: { password: "s3cret" },
  });
  const explained = explain(error, parseAddress("postgres://ada:s3cret@db/work"));
  expect([explained.code, isPassing(error)]).toEqual([code, passing]);
  expect(inspect(explained, { depth: null })).not.toContain("s3cret");
});

test.each(["DEPTH_ZERO_SELF_SIGNED_CERT", "UNABLE_TO_VERIFY_LEAF_SIGNATURE", "ERR_TLS_CERT_ALTNAME_INVALID"])(
  "a certificate refused with %s says what sslmode=require means here",
  (code) => {
    const { message } = explain({ code }, parseAddress("postgres://db/work?sslmode=require"));
    expect(message).toMatch(/sslmode=require.*sslrootcert.*no-verify/);
  },
);
