import { ownCommand } from '@tackle/plumbing'
import { Command } from 'commander'
import manifest from '../../../package.json' with { type: 'json' }
import { COMMANDS, type CommandEntry } from './command-list/index.ts'
import { EXIT } from './exit.ts'
import { optionNamed } from './options.ts'
import { reserveStdout } from './output.ts'
import { prepareModels } from './prepare-model.ts'

/** Parses the command line and runs the command. Gives the exit code. */
export async function runProgram(argv: string[]): Promise<number> {
  let exitCode: number = EXIT.done
  const program = new Command('tackle')
    .description('An AI agent harness whose tools, models and rules are plugins. With no command, it opens a chat.')
    .version(manifest.version)
    .enablePositionalOptions()
    .configureOutput({ outputError: (text, write) => write(withAdvice(text)) })
    .exitOverride()

  function add(parent: Command, entry: CommandEntry): void {
    const command = parent.command(entry.usage).description(entry.about)
    for (const child of entry.commands ?? []) add(command, child)
    if (!('load' in entry)) return
    for (const name of [...entry.options, 'verbose' as const]) command.addOption(optionNamed(name))
    command.action(async () => {
      // A command that has --json is one whose output scripts read, in either form.
      if (entry.options.includes('json')) reserveStdout()
      // `setup` has yet to learn which model is meant.
      if (entry.options.includes('download') && entry.usage !== 'setup') exitCode = await prepareModels(command.opts())
      if (exitCode !== EXIT.done) return
      exitCode = await Reflect.apply(await entry.load(), undefined, [command.opts(), ...command.processedArgs])
    })
  }
  const args = withDefaultCommands(argv)
  // The others are needed only for help, and to suggest one for a misspelt name.
  const named = COMMANDS.find(({ usage }) => usage.split(' ')[0] === args[0])
  for (const entry of named ? [named] : COMMANDS) add(program, entry)

  await program.parseAsync(args, { from: 'user' })
  return exitCode
}

/** commander's own default command would also swallow a misspelt one, and lose its "did you mean". */
function withDefaultCommands(argv: string[]): string[] {
  const namesNoCommand = (word = '-') => word.startsWith('-') && !['-h', '--help', '-V', '--version'].includes(word)
  const [first = '-', second] = argv
  if (namesNoCommand(first)) return ['chat', ...argv]
  const group = COMMANDS.find(({ usage }) => usage === first)
  const hasList = group?.commands?.some(({ usage }) => usage.startsWith('list'))
  return hasList && namesNoCommand(second) ? [first, 'list', ...argv.slice(1)] : argv
}

/** commander counts the stray words, and does not say what to type instead. */
function withAdvice(error: string): string {
  if (error.includes("too many arguments for 'chat'"))
    return `${error}Put the command first: ${ownCommand()} run --yes "a task"\n`
  return /too many arguments for '(run|call)'/.test(error) ? `${error}Put the prompt or the JSON in quotes.\n` : error
}
