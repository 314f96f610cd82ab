// Stands in for `gh` where only Node is at hand, and asks the mock. The `github` suite has the real one.
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";

const [noun, verb, ...rest] = process.argv.slice(2);
const flag = (name) => rest.find((word) => word.startsWith(`--${name}=`))?.slice(name.length + 3);
const input = () => readFileSync(0, "utf8");

async function ask(path, body, method = "POST") {
  const reply = await new Promise((resolve) =>
    request({ socketPath: process.env.SOCKET, path, method }, resolve).end(body),
  );
  if (reply.statusCode === 302) return ask(new URL(reply.headers.location).pathname);
  const answer = await text(reply);
  const { errors, message } = answer.startsWith("{") ? JSON.parse(answer) : {};
  const headers = Object.entries(reply.headers).map(([name, value]) => `${name}: ${value}\r\n`);
  if (rest.includes("--include"))
    process.stdout.write(`HTTP/1.1 ${reply.statusCode}\n${headers.join("")}\r\n`);
  if (!errors && reply.statusCode < 400) return answer;
  console.error(`gh: ${errors?.[0].message ?? `${message} (HTTP ${reply.statusCode})`}`);
  process.exit(1);
}
const query = async (query, variables) =>
  JSON.parse(await ask("/graphql", JSON.stringify({ query, variables }))).data;
const shop = async (fields) =>
  (await query(`{ repository(owner: "acme", name: "shop") { ${fields} } }`)).repository;

if (noun === "api" && verb !== "--help") {
  const body = flag("field") ? JSON.stringify({ body: input() }) : input();
  process.stdout.write(await ask(`/${verb}`, body, flag("method")));
} else if (noun === "repo") {
  const { url } = await shop("url");
  console.log(
    flag("jq").startsWith(".")
      ? "acme/shop"
      : JSON.stringify({ url, path: "acme/shop", defaultBranch: "main" }),
  );
} else if (verb === "list") {
  const { pullRequests } = await shop(
    `pullRequests(first: 30, states: OPEN, headRefName: "${flag("head")}") { nodes { url body } }`,
  );
  console.log(JSON.stringify(pullRequests.nodes));
} else if (verb === "create") {
  const fields = {
    headRefName: flag("head"),
    baseRefName: flag("base"),
    title: flag("title"),
    body: input(),
  };
  const made = await query(
    "mutation($input: CreatePullRequestInput!) { createPullRequest(input: $input) { pullRequest { url } } }",
    {
      input: { ...fields, repositoryId: "acme", draft: rest.includes("--draft") },
    },
  );
  console.log(made.createPullRequest.pullRequest.url);
}
