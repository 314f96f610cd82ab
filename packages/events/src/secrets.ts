// What every package takes for a secret, and how it is hidden. It imports nothing, so a browser can load it too.

const HIDDEN = "[redacted]";

const SECRET_NAME =
  /(?:^|[_-])(?:key|pass|pwd|pat|auth|authorization|cookie|salt|sig|signature)(?:[_-]|$)|(?:apikey|token|secret|passw(?:or)?d|passphrase|credentials?)(?:[_-]|$)/i;
/** These say where or what a secret is, or name the half of a pair that is published. */
const ORDINARY_NAME =
  /[_-](?:file|path|dir|sock|ur[li]|host|env|name|user|type|mode|method|provider|header|prefix|ttl)$|publi(?:c|shable)|^GIT_CONFIG_KEY_/i;
/** Values that text needs as words, and the passwords of examples and local databases. */
const ORDINARY_VALUE =
  /^(?:true|false|(?:en|dis)abled|required|optional|default|development|production|staging|test(?:ing)?|local(?:host)?|example|sample|dummy|placeholder|change[_-]?(?:me|it)|(?:my|your)?[_-]?(?:pass(?:word)?|secret|token|(?:api[_-]?)?key)(?:123|[_-]here)?|postgres(?:ql)?|mysql|redis|mongo|root|admin|guest|user|\d{1,7}|x+|\*+|[$%{<[].*[}>\]%]|\$[A-Z_]+)$/i;
const PATH = /^[~.]*\/[\w./ -]*$/;
/** A long run of letters and digits together, or a UUID: nobody types that as a name. */
const RANDOM = /(?<![a-z\d])(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{16}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
const URL_PASSWORD = /(:\/\/[^\s:/@]{0,100}:)([^\s/@]{1,200})@/g;
const MIN_SECRET_CHARS = 6;
/** A shorter secret could be part of another word by chance, so it counts only as a word of its own. */
const MIN_INFIX_CHARS = 8;

/** Keys that their shape gives away, by what they are. */
const KEY_SHAPES: Readonly<Record<string, RegExp>> = {
  "a model provider's key": /(?<![\w-])(?:sk-(?=[\w-]{0,80}\d)[\w-]{20,}|(?:gsk_|xai-|hf_)[A-Za-z\d]{20,})/g,
  "a GitHub or GitLab token": /(?<![\w-])(?:gh[pousr]_|github_pat_|glpat-)[\w-]{20,}/g,
  "a Google key": /(?<![\w-])(?:AIza|ya29\.|GOCSPX-)[\w-]{20,}/g,
  "an AWS key": /\b(?:AKIA|ASIA)(?![A-Z\d]{9}EXAMPLE)[A-Z2-7]{16}\b/g,
  "a Slack token": /\bxox[a-z]-\d[\w-]{20,}/g,
  "a Stripe key": /\b[sr]k_live_\w{20,}/g,
  "an npm token": /\bnpm_[A-Za-z\d]{36}\b/g,
  "a private key":
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:\s|\\[rn]){1,40}[A-Za-z\d+/]{40}(?:[A-Za-z\d+/=\s]|\\[rn]){0,8000}(?:-----END [A-Z ]{0,20}PRIVATE KEY-----)?/g,
};

/** What may be a key in a server's complaint, where it is often cut short. Each keeps its first group. */
const KEY_HINTS: readonly RegExp[] = [
  /()\b(?:(?:sk|gsk|xai|hf)[-_]|gh[pousr]_|github_pat_|AIza|ya29\.|xox[a-z]-|eyJ)[\w.*-]{8,}/g,
  /\b(Bearer )[\w.~+/=-]{12,}/gi,
  /((?:key|token|secret|password)"?(?:=|": ?"))[^\s"&]{8,}/gi,
];

type Variables = Readonly<Record<string, string | undefined>>;

/** A secret in a text. */
export interface FoundSecret {
  readonly index: number;
  readonly value: string;
  /** Words for it that give nothing away, such as "the value of PGPASSWORD". */
  readonly what: string;
}

/** Whether a variable, header or field of this name is likely to hold a secret. */
export function isSecretName(name: string): boolean {
  const words = name.replace(/([a-z])([A-Z])/g, "$1_$2");
  return SECRET_NAME.test(words) && !ORDINARY_NAME.test(words);
}

/** Whether a value is a common word, a placeholder or a path, and so no secret under any name. */
export function isOrdinaryValue(value: string): boolean {
  return (
    value.length < MIN_SECRET_CHARS || ORDINARY_VALUE.test(value) || (PATH.test(value) && !RANDOM.test(value))
  );
}

/** Finds and hides the secrets that it is told of, and keys of well-known shapes. */
export class SecretFilter {
  /** Each spelling of each secret, with the words for it. */
  readonly #known = new Map<string, string>();
  #pattern: RegExp | undefined;

  /** Takes the values of the variables that have a secret's name, and the password of any URL. */
  constructor(env: Variables = {}) {
    this.#addVariables(env, "", isSecretName);
  }

  /** Takes a file of variables, such as `.env`. There a value that looks random is a secret under any name. */
  addFile(path: string, variables: Variables): void {
    const isSecret = (name: string, value: string) =>
      isSecretName(name) || (RANDOM.test(value) && !/publi(?:c|shable)/i.test(name));
    this.#addVariables(variables, ` in ${path}`, isSecret);
  }

  /** Takes one secret, also as JSON and a URL spell it. */
  add(secret: string, what = "a secret"): void {
    const inUrl = secret.replace(/[ -~]+/g, encodeURIComponent);
    for (const spelling of [secret, JSON.stringify(secret).slice(1, -1), inUrl])
      if (spelling !== "" && !this.#known.has(spelling)) this.#known.set(spelling, what);
    this.#pattern = undefined;
  }

  /** The secrets in a text. One that is both known and well shaped is there twice. */
  find(text: string): FoundSecret[] {
    const matches = (pattern: RegExp, what?: string) =>
      [...text.matchAll(pattern)].map(({ index, 0: value }) => ({
        index,
        value,
        what: what ?? this.#known.get(value) ?? "",
      }));
    return [
      ...matches(this.#knownPattern()),
      ...Object.entries(KEY_SHAPES).flatMap(([what, shape]) => matches(shape, what)),
    ];
  }

  /** The text with `mark` in place of each secret, and of the password in any URL. */
  hide(text: string, mark: string = HIDDEN): string {
    return [this.#knownPattern(), ...Object.values(KEY_SHAPES)]
      .reduce((rest, pattern) => rest.replace(pattern, mark), text)
      .replace(URL_PASSWORD, (whole, start: string, password: string) =>
        ORDINARY_VALUE.test(password) ? whole : `${start}${mark}@`,
      );
  }

  /** Also hides what only might be a key. That would garble code, so it is for a server's or a program's complaint. */
  hideInError(text: string, mark: string = HIDDEN): string {
    return KEY_HINTS.reduce((rest, hint) => rest.replace(hint, `$1${mark}`), this.hide(text, mark));
  }

  /** A copy of JSON data with every string hidden. */
  hideInData<Data>(data: Data): Data {
    const hide = (_: string, value: unknown) => (typeof value === "string" ? this.hide(value) : value);
    return data === undefined ? data : JSON.parse(JSON.stringify(data, hide));
  }

  #addVariables(
    variables: Variables,
    where: string,
    isSecret: (name: string, value: string) => boolean,
  ): void {
    for (const [name, untrimmed = ""] of Object.entries(variables)) {
      const value = untrimmed.trim();
      const take = (secrets: readonly string[], what: string): void => {
        for (const secret of secrets) if (!isOrdinaryValue(secret)) this.add(secret, what + where);
      };
      const passwords = [...value.matchAll(URL_PASSWORD), ...value.matchAll(/(\bpassword=)([^\s&;]+)/gi)];
      for (const [, , password = ""] of passwords)
        take([password, percentDecoded(password)], `the password of ${name}`);
      // Output may come a line at a time.
      const lines = value.split(/\r?\n/).filter((line) => RANDOM.test(line));
      if (isSecret(name, value)) take([value, ...lines], `the value of ${name}`);
    }
  }

  #knownPattern(): RegExp {
    this.#pattern ??= new RegExp(
      [...this.#known.keys()]
        .sort((a, b) => b.length - a.length)
        .map((secret) => {
          const literal = secret.replace(/\W/g, "\\$&");
          return secret.length < MIN_INFIX_CHARS ? `(?<=^|[^\\w-]|\\\\[nt])${literal}(?![\\w-])` : literal;
        })
        .join("|") || "(?!)",
      "g",
    );
    return this.#pattern;
  }
}

function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    // A bare percent sign stands for itself.
    return text;
  }
}
