import type { OptionName } from '../options.ts'
import { AGENT_OPTIONS, type CommandEntry } from './entry.ts'

const TURN_OPTIONS: OptionName[] = [...AGENT_OPTIONS, 'download', 'yes', 'allow', 'maxSteps', 'effort']
const RESUMABLE_OPTIONS: OptionName[] = [...TURN_OPTIONS, 'continue', 'resume']
const SCRIPT_OPTIONS: OptionName[] = ['file', 'outputSchema', 'strict', 'maxCost', 'maxTokens', 'timeout']

/** The ways to put an agent to work. */
export const FRONT_END_COMMANDS: CommandEntry[] = [
  {
    usage: 'chat [message]',
    about: 'chat in the terminal, starting with the message',
    options: [...RESUMABLE_OPTIONS, 'watch'],
    load: async () => (await import('../commands/chat.ts')).chat,
  },
  {
    usage: 'run [prompt]',
    about: 'do one task, with no questions; piped input is appended',
    options: [...RESUMABLE_OPTIONS, ...SCRIPT_OPTIONS, 'check', 'json'],
    load: async () => (await import('../commands/run.ts')).run,
  },
  {
    usage: 'demo',
    about: 'a read-only tour with a scripted model; needs no key',
    options: ['cwd', 'json'],
    load: async () => (await import('../commands/demo.ts')).demo,
  },
  {
    usage: 'web',
    about: 'chat in the browser',
    options: [...TURN_OPTIONS, 'noConfine', 'port', 'noOpen'],
    load: async () => (await import('../commands/web.ts')).web,
  },
  {
    usage: 'serve',
    about: 'the browser chat, with scheduled jobs and chat channels (default preset: assistant)',
    options: [...TURN_OPTIONS, 'noConfine', 'port', 'noOpen'],
    load: async () => (await import('../commands/serve.ts')).serve,
  },
  {
    usage: 'acp',
    about: 'work for an editor over the Agent Client Protocol, on stdio',
    options: [...TURN_OPTIONS.filter((name) => name !== 'cwd'), 'setup'],
    load: async () => (await import('../commands/acp.ts')).acp,
  },
  {
    usage: 'mcp',
    about: "serve a preset's tools to an MCP client over stdio, or log in to a server",
    options: AGENT_OPTIONS,
    load: async () => (await import('../commands/mcp.ts')).mcp,
    commands: [
      {
        usage: 'login <name>',
        about: 'log in to an MCP server by OAuth',
        options: ['preset', 'cwd', 'noOpen'],
        load: async () => (await import('../commands/mcp-login.ts')).login,
      },
      {
        usage: 'logout <name>',
        about: 'forget the login to an MCP server',
        options: ['preset', 'cwd'],
        load: async () => (await import('../commands/mcp-login.ts')).logout,
      },
    ],
  },
  {
    usage: 'eval <path...>',
    about: 'give a model the tasks in YAML files or folders, and measure how it does',
    options: [
      'presets',
      'models',
      'download',
      'baseUrl',
      'yes',
      'maxSteps',
      'effort',
      'maxCost',
      'maxTokens',
      'trials',
      'jobs',
      'trialTimeout',
      'json',
    ],
    load: async () => (await import('../commands/eval.ts')).evalTasks,
  },
]
