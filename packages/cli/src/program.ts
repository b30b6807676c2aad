import { Command, InvalidArgumentError, Option } from 'commander'
import manifest from '../../../package.json' with { type: 'json' }
import { EXIT } from './exit.ts'

const OPTIONS = {
  preset: () => new Option('--preset <name|file>', 'the plugins to load (default: standard)'),
  model: () => new Option('--model <provider/model>', 'the model, such as deepseek/deepseek-v4-flash'),
  baseUrl: () => new Option('--base-url <url>', "where that model's server is"),
  cwd: () => new Option('--cwd <folder>', 'the working folder (default: this one)'),
  policy: () => new Option('--policy <file>', 'a tool policy in YAML, JSON or JSON5'),
  agent: () => new Option('--agent <id>', "the agent's id in the policy"),
  confine: () => new Option('--confine', 'keep the file tools inside the working folder'),
  yes: () => new Option('-y, --yes', 'approve whatever would be asked; a deny still holds'),
  continue: () => new Option('-c, --continue', "resume the folder's latest session").conflicts('resume'),
  resume: () => new Option('--resume <id>', 'resume this session'),
  maxSteps: () => new Option('--max-steps <n>', 'requests in one turn (default: 500)').argParser(integer(1, 1e9)),
  json: () => new Option('--json', 'print JSON'),
  verbose: () => new Option('--verbose', 'show more, and stack traces'),
}

type OptionName = keyof typeof OPTIONS

const ACCESS: OptionName[] = ['preset', 'cwd', 'policy', 'agent', 'confine', 'model']
const TURNS: OptionName[] = [...ACCESS, 'baseUrl', 'yes', 'maxSteps']
const CHAT: OptionName[] = [...TURNS, 'continue', 'resume']

// biome-ignore lint/suspicious/noExplicitAny: commander parses the flags and arguments that each command declares
type Handler = (flags: any, ...args: any[]) => number | Promise<number>

/** Parses the command line and runs the command, whose code is imported only then. Gives the exit code. */
export async function runProgram(argv: string[]): Promise<number> {
  let exitCode: number = EXIT.done
  const program = new Command('tackle')
    .description('An AI agent harness in which everything is a plugin. With no command, it opens a chat.')
    .version(manifest.version)
    .enablePositionalOptions()
    .configureOutput({ outputError: (text, write) => write(withAdvice(text)) })
    .exitOverride()

  function define(parent: Command, usage: string, about: string, options: OptionName[], load: () => Promise<Handler>) {
    const command = parent.command(usage).description(about)
    for (const name of [...options, 'verbose' as const]) command.addOption(withOneValue(OPTIONS[name]()))
    return command.action(async () => {
      exitCode = await (await load())(command.opts(), ...command.processedArgs)
    })
  }

  define(program, 'chat', 'chat in the terminal', CHAT, async () => (await import('./commands/chat.ts')).chat).option(
    '--watch',
    'apply each save of a preset, policy or plugin at once',
  )
  define(
    program,
    'run [prompt]',
    'do one task, with no questions; piped input is appended',
    [...CHAT, 'json'],
    async () => (await import('./commands/run.ts')).run,
  )
  define(
    program,
    'demo',
    'a read-only tour with a scripted model; needs no key',
    ['cwd', 'json'],
    async () => (await import('./commands/demo.ts')).demo,
  )
  define(program, 'web', 'chat in the browser', TURNS, async () => (await import('./commands/web.ts')).web)
    .option('--port <n>', 'the port on 127.0.0.1; 0 picks a free one', integer(0, 65535))
    .option('--no-open', 'print the address without opening a browser')
    .option('--no-confine', 'let the file tools leave the working folder')
  define(
    program,
    'tools',
    'list the visible tools',
    [...ACCESS, 'json'],
    async () => (await import('./commands/tools.ts')).tools,
  ).option('--all', 'also the hidden ones, each with its reason and size')
  define(
    program,
    'call <tool> [json]',
    'call one tool with no model; counts as approved',
    [...ACCESS, 'yes', 'json'],
    async () => (await import('./commands/call.ts')).call,
  )
  define(
    program,
    'why <tool>',
    'say why a tool is visible or not',
    [...ACCESS, 'json'],
    async () => (await import('./commands/tools.ts')).why,
  )
  define(
    program,
    'undo',
    'restore the files that the last turn changed',
    ['cwd', 'resume'],
    async () => (await import('./commands/undo.ts')).undo,
  )

  const create = program.command('new').description('scaffold a package')
  define(
    create,
    'tool <name>',
    'write a tool package with a test, a smoke script and a preset',
    ['cwd'],
    async () => (await import('./commands/new-tool.ts')).newTool,
  )
    .addOption(new Option('--dir <folder>', 'where to write it (default: ./NAME)').conflicts('workspace'))
    .option('--workspace', "add it to packages/ in tackle's own repository")

  const presets = program.command('presets').description('list the presets, or show one')
  const presetCommands = () => import('./commands/presets.ts')
  define(presets, 'list', 'list the presets that have a name', ['json'], async () => (await presetCommands()).list)
  define(
    presets,
    'show <name|file>',
    'print the resolved rows and where each came from',
    ['json'],
    async () => (await presetCommands()).show,
  )

  const sessions = program.command('sessions').description("list, show, fork, export or delete the folder's sessions")
  const sessionCommands = () => import('./commands/sessions.ts')
  define(
    sessions,
    'list',
    'list the sessions, newest first',
    ['cwd', 'json'],
    async () => (await sessionCommands()).list,
  )
  define(sessions, 'show <id>', 'print a session in brief', ['cwd', 'json'], async () => (await sessionCommands()).show)
  define(
    sessions,
    'fork <id>',
    'copy a session and print the new id',
    ['cwd', 'json'],
    async () => (await sessionCommands()).fork,
  )
  define(
    sessions,
    'export <id>',
    'print a session as Markdown',
    ['cwd'],
    async () => (await sessionCommands()).exportMarkdown,
  )
  define(
    sessions,
    'delete <id...>',
    'delete sessions, with their undo data',
    ['cwd'],
    async () => (await sessionCommands()).remove,
  )

  define(
    program,
    'setup',
    'choose a provider and a model, test them, and save',
    ['model', 'baseUrl'],
    async () => (await import('./commands/setup.ts')).setup,
  )
  define(
    program,
    'doctor',
    'check this install, with a fix for each fault',
    [...ACCESS, 'baseUrl', 'json'],
    async () => (await import('./commands/doctor.ts')).doctor,
  )
  define(
    program,
    'mcp',
    "serve a preset's tools to an MCP client over stdio",
    ACCESS,
    async () => (await import('./commands/mcp.ts')).mcp,
  )

  await program.parseAsync(withDefaultCommands(argv), { from: 'user' })
  return exitCode
}

/** commander's own default command would also swallow a misspelt one, and lose its "did you mean". */
function withDefaultCommands(argv: string[]): string[] {
  const namesNoCommand = (word = '-') => word.startsWith('-') && !['-h', '--help', '-V', '--version'].includes(word)
  const [first = '-', second] = argv
  if (namesNoCommand(first)) return ['chat', ...argv]
  return ['presets', 'sessions'].includes(first) && namesNoCommand(second) ? [first, 'list', ...argv.slice(1)] : argv
}

/** commander counts the stray words, and does not say what to type instead. */
function withAdvice(error: string): string {
  if (error.includes("too many arguments for 'chat'"))
    return `${error}Put the command first: tackle run --yes "a task"\n`
  return /too many arguments for '(run|call)'/.test(error) ? `${error}Put the prompt or the JSON in quotes.\n` : error
}

/** An unset shell variable gives an empty value, and a repeated flag drops its first. Either could lift a restriction. */
function withOneValue(option: Option): Option {
  if (!option.required || option.parseArg) return option
  return option.argParser((value: string, earlier: unknown) => {
    if (earlier !== undefined) throw new InvalidArgumentError('The option is given twice. Give it once.')
    if (value.trim() === '') throw new InvalidArgumentError('Give a value, or leave the option out.')
    return value
  })
}

function integer(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text)
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`)
  }
}
