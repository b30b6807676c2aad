import { EFFORTS } from '@tackle/host'
import { InvalidArgumentError, Option } from 'commander'

const OPTIONS = {
  preset: () => text('--preset <name|file>', "the plugins to load (default: the project's, yours, or standard)"),
  model: () => text('--model <provider/model>', 'the model, such as deepseek/deepseek-flash'),
  baseUrl: () => text('--base-url <url>', "where that model's server is"),
  download: () => new Option('--download', 'fetch a local model and its runtime if they are missing'),
  cwd: () => text('--cwd <folder>', 'the working folder (default: this one)'),
  policy: () => text('--policy <file>', 'a tool policy in YAML, JSON or JSON5'),
  agent: () => text('--agent <id>', "the agent's id in the policy"),
  confine: () => new Option('--confine', 'keep the file tools inside the working folder'),
  noConfine: () => new Option('--no-confine', 'let the file tools leave the working folder'),
  yes: () => new Option('-y, --yes', 'approve whatever would be asked; a deny still holds'),
  allow: () =>
    new Option('--allow <rule>', 'let a command run unasked, such as "npm test *"; repeatable').argParser(
      (rule: string, earlier: string[] = []) => [...earlier, rule],
    ),
  continue: () => new Option('-c, --continue', "resume the folder's latest session").conflicts('resume'),
  resume: () => text('--resume <id>', 'resume this session'),
  maxSteps: () => integer('--max-steps <n>', 'requests in one turn (default: 500)', 1, 1e9),
  effort: () => new Option('--effort <level>', 'how hard the model thinks').choices(EFFORTS),
  maxCost: () => positive('--max-cost <dollars>', 'fail once the run has cost more than this', 1e6),
  maxTokens: () => integer('--max-tokens <n>', 'fail once input plus output are more than this', 1, 1e12),
  timeout: () => positive('--timeout <seconds>', 'fail after this long', 1e6),
  outputSchema: () =>
    text('--output-schema <file>', 'print one JSON value that fits this JSON Schema').conflicts('json'),
  strict: () => new Option('--strict', 'fail if a call was denied or not approved'),
  file: () => list('--file <path>', 'attach an image, a document or a text; give it again for more'),
  allModels: () => new Option('--all', 'every known model, also of providers that are not set up'),
  refresh: () => new Option('--refresh', 'ask the servers now, though they were asked today'),
  presets: () => list('--preset <name|file>', 'the plugins to load; give it again to compare'),
  models: () => list('--model <provider/model>', 'the model; give it again to compare'),
  trials: () => integer('--trials <n>', 'tries at each task (default: 1)', 1, 1000),
  jobs: () => integer('--jobs <n>', 'trials that run at once (default: 1)', 1, 64),
  trialTimeout: () => integer('--timeout <seconds>', 'the time limit of a trial (default: 300)', 1, 86_400),
  watch: () => new Option('--watch', 'apply each save of a preset, policy or plugin at once'),
  port: () => integer('--port <n>', 'the port on 127.0.0.1; 0 picks a free one', 0, 65535),
  setup: () => new Option('--setup', 'run "tackle setup" instead; an editor adds this to sign in'),
  noOpen: () => new Option('--no-open', 'print the address without opening a browser'),
  all: () => new Option('--all', 'also the hidden ones, each with its reason and size'),
  dir: () => text('--dir <folder>', 'where to write it').conflicts('workspace'),
  workspace: () => new Option('--workspace', "add it to packages/ in tackle's own repository"),
  target: () => text('--preset <name|file>', 'the preset to change (default: your default one)').conflicts('project'),
  project: () => new Option('--project', "the project's own preset, .tackle/preset.yml"),
  gpu: () => new Option('--gpu <kind>', 'the GPU build of the extra "local"').choices(['cuda', 'vulkan', 'metal']),
  grant: () => new Option('-y, --yes', 'trust it without asking'),
  revoke: () => new Option('--revoke', 'withdraw the trust').conflicts('yes'),
  check: () => text('--check <command>', 'go on until this command exits 0, with at most 5 more tries'),
  turn: () => integer('--turn <n>', 'the turn, counted from 1 (default: the last)', 1, 1e9),
  search: () => text('--search <words>', 'only those with all these words in their name or messages'),
  since: () => text('--since <day>', 'only those used on or after this day, as YYYY-MM-DD'),
  until: () => text('--until <day>', 'only those begun on or before this day'),
  json: () => new Option('--json', 'print JSON'),
  verbose: () => new Option('--verbose', 'show more, and stack traces'),
}

export type OptionName = keyof typeof OPTIONS

export function optionNamed(name: OptionName): Option {
  return OPTIONS[name]()
}

/** An unset shell variable gives an empty value, and a repeated flag drops its first. Either could lift a restriction. */
function text(flags: string, about: string): Option {
  return new Option(flags, about).argParser((value: string, earlier: unknown) => {
    if (earlier !== undefined) throw new InvalidArgumentError('The option is given twice. Give it once.')
    if (value.trim() === '') throw new InvalidArgumentError('Give a value, or leave the option out.')
    return value
  })
}

function list(flags: string, about: string): Option {
  return new Option(flags, about).argParser((value: string, earlier: string[] = []) => {
    if (value.trim() === '') throw new InvalidArgumentError('Give a value, or leave the option out.')
    return [...earlier, value]
  })
}

function positive(flags: string, about: string, max: number): Option {
  return new Option(flags, about).argParser((value) => {
    if (/^\d*\.?\d+$/.test(value) && Number(value) > 0 && Number(value) <= max) return Number(value)
    throw new InvalidArgumentError(`Give a number above 0 and up to ${max}, with no unit, such as 2.5.`)
  })
}

function integer(flags: string, about: string, min: number, max: number): Option {
  return new Option(flags, about).argParser((value) => {
    if (/^\d+$/.test(value) && Number(value) >= min && Number(value) <= max) return Number(value)
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`)
  })
}
