// What servers' refusals are about, told by their words.

/** The request certainly did not fit the context window. */
export const OVERFLOW = anyOf([
  /context[_ ](length|size|window)[_ ](has been )?exceeded|exceed_context_size_error|request_too_large/,
  /maximum (context|prompt|model) length|range of input length|reduce the length of the messages/,
  /(prompt|input) (is )?too long|context length of only|(greater than the|reached) context length/,
  /exceed(s|ed)? (the )?(available |model('s)? )?(context (window|limit|size|length)|maximum number of tokens)/,
  /exceeded model token limit|context window exceeds limit|must be less than max_seq_len|context length is only/,
])

const WINDOWS = [
  /maximum (?:context|prompt|model) length (?:is|of) \(?(\d[\d,]*)/i,
  /\d (?:tokens )?> (\d+)/,
  /(?:n_ctx|max_seq_len|max_model_len)\W+(\d+)/,
  /input length should be \[\d+, ?(\d+)\]/i,
  /(?:context size|tokens allowed) \((\d+)/i,
  /context (?:length|window) (?:of|is) (?:only )?(\d[\d,]*)/i,
  /model token limit: (\d+)/,
]

const SIZE = /length|token|context|too (long|large|big)|长度|超长|过长|上下文/i
const PROMPT = /prompt|input|context|message|total/i
const OUTPUT_LIMIT = /max_(completion_|output_|new_)?tokens/i
const ACCESS_TOKEN = /(invalid|expired|access|auth\w*|api) token/i

const MONEY = /balance|credits?\b|funds|budget_exceeded|余额|额度|资源包/i
const LACK = /insufficient|not enough|too low|exhausted|depleted|exceeded|used up|r[au]n out|out of|不足|用[尽完]|耗尽/i
const DEBT = /arrear|overdue|欠费|payment required/i
const QUOTA = anyOf([
  /insufficient[_ ]\w*_?quota|exceeded[_ ](your )?current[_ ]quota|(usage|spend(ing)?|billing)[_ ](hard[_ ])?limit/,
  /quota (is |has been )?(used up|exhausted|depleted)|(daily|weekly|monthly) (\w+ )?(quota|limit)|使用上限/,
])
const SHORT_PERIOD = /per[ -]?(min|sec)|\b[RT]PM\b|每分钟/i

export const IMAGES = /image|\bvision\b|multi-?modal|图片|content\W* must be a string/i
export const NO_TOOLS = /does not support tools/i
export const TOO_MANY_TOOLS = anyOf([
  /\btools\W+array too long|too many (tools|functions)|(maximum|max) number of (tools|functions)/,
  /(tools|functions)\W.{0,30}(at most|maximum (length|of)|more than) \d|(at most|more than|maximum of) \d+ (tools|function)/,
])
/** The server could not make a call of what its own model wrote. The same request would give the same. */
export const UNPARSED_CALL = anyOf([
  /(failed to parse|error parsing) (the )?(tool.?call|input at pos)|tool_use_failed|XML syntax error/,
  /output that does not match the expected/,
])
/** A chat template's rule. Self-hosted servers report a breach as their own fault, with status 500. */
export const HISTORY_RULE = /tool.?call.?ids? (was|should|must)|after role|roles must alternate/i

/** Whether it is about size, in words that we do not know, and not only about the size of the reply. */
export function isAboutSize(message: string): boolean {
  if (ACCESS_TOKEN.test(message) || (OUTPUT_LIMIT.test(message) && !PROMPT.test(message))) return false
  return SIZE.test(message)
}

/** Whether the account has nothing left, as opposed to a limit that lifts within the minute. */
export function isSpent(body: string): boolean {
  if (SHORT_PERIOD.test(body)) return false
  return DEBT.test(body) || QUOTA.test(body) || (MONEY.test(body.replace(/load.?balanc/gi, '')) && LACK.test(body))
}

export function windowIn(body: string): number | undefined {
  const text = body.replaceAll('\\u003e', '>')
  const digits = WINDOWS.map((pattern) => pattern.exec(text)?.[1]).find(Boolean)
  return Number(digits?.replaceAll(',', '')) || undefined
}

function anyOf(patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), 'i')
}
