import type { OptionName } from './options.ts'

/** Gets the flags and then the arguments that its entry declares, and gives the exit code. */
type Handler = (...parsed: never[]) => number | Promise<number>

export type CommandEntry = { usage: string; about: string } & (
  | { options: OptionName[]; load(): Promise<Handler>; commands?: CommandEntry[] }
  | { commands: CommandEntry[] }
)

const AGENT: OptionName[] = ['preset', 'cwd', 'policy', 'agent', 'confine', 'model', 'baseUrl']
const TURNS: OptionName[] = [...AGENT, 'download', 'yes', 'allow', 'maxSteps', 'effort']
const RESUMABLE: OptionName[] = [...TURNS, 'continue', 'resume']
const SCRIPT: OptionName[] = ['file', 'outputSchema', 'strict', 'maxCost', 'maxTokens', 'timeout']
const EDIT: OptionName[] = ['target', 'project', 'cwd']

const cron = () => import('./commands/cron.ts')
const plugins = () => import('./commands/plugins.ts')
const presets = () => import('./commands/presets.ts')
const approvals = () => import('./commands/approvals.ts')
const sessions = () => import('./commands/sessions.ts')

/** Every command. Its code is imported only when it is run. */
export const COMMANDS: CommandEntry[] = [
  {
    usage: 'chat [message]',
    about: 'chat in the terminal, starting with the message',
    options: [...RESUMABLE, 'watch'],
    load: async () => (await import('./commands/chat.ts')).chat,
  },
  {
    usage: 'run [prompt]',
    about: 'do one task, with no questions; piped input is appended',
    options: [...RESUMABLE, ...SCRIPT, 'check', 'json'],
    load: async () => (await import('./commands/run.ts')).run,
  },
  {
    usage: 'demo',
    about: 'a read-only tour with a scripted model; needs no key',
    options: ['cwd', 'json'],
    load: async () => (await import('./commands/demo.ts')).demo,
  },
  {
    usage: 'web',
    about: 'chat in the browser',
    options: [...TURNS, 'noConfine', 'port', 'noOpen'],
    load: async () => (await import('./commands/web.ts')).web,
  },
  {
    usage: 'serve',
    about: 'the browser chat, with scheduled jobs and chat channels (default preset: assistant)',
    options: [...TURNS, 'noConfine', 'port', 'noOpen'],
    load: async () => (await import('./commands/serve.ts')).serve,
  },
  {
    usage: 'cron',
    about: "list, run or remove the folder's scheduled jobs",
    commands: [
      {
        usage: 'list',
        about: 'list the jobs, soonest first',
        options: ['cwd', 'json'],
        load: async () => (await cron()).list,
      },
      {
        usage: 'runs [id]',
        about: 'list the runs, newest first',
        options: ['cwd', 'json'],
        load: async () => (await cron()).runs,
      },
      {
        usage: 'run <id>',
        about: 'run a job now, and print its answer',
        options: ['cwd', 'model', 'baseUrl'],
        load: async () => (await cron()).run,
      },
      { usage: 'remove <id>', about: 'remove a job', options: ['cwd'], load: async () => (await cron()).remove },
    ],
  },
  {
    usage: 'tools',
    about: 'list the visible tools',
    options: [...AGENT, 'all', 'json'],
    load: async () => (await import('./commands/tools.ts')).tools,
  },
  {
    usage: 'call <tool> [json]',
    about: 'call one tool with no model; counts as approved',
    options: [...AGENT, 'yes', 'json'],
    load: async () => (await import('./commands/call.ts')).call,
  },
  {
    usage: 'why <tool>',
    about: 'say why a tool is visible or not',
    options: [...AGENT, 'json'],
    load: async () => (await import('./commands/tools.ts')).why,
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
    load: async () => (await import('./commands/eval.ts')).evalTasks,
  },
  {
    usage: 'undo',
    about: 'restore the files that the last turn changed',
    options: ['cwd', 'resume', 'turn'],
    load: async () => (await import('./commands/undo.ts')).undo,
  },
  {
    usage: 'redo',
    about: 'bring back the file changes that the last undo took back',
    options: ['cwd', 'resume', 'turn'],
    load: async () => (await import('./commands/undo.ts')).redo,
  },
  {
    usage: 'plugins',
    about: "list a preset's plugins, and the built-in ones that it lacks",
    options: ['preset', 'cwd', 'json'],
    load: async () => (await plugins()).list,
  },
  {
    usage: 'add <spec>',
    about: 'add a built-in plugin, npm package, tarball, git URL, folder or extra',
    options: [...EDIT, 'gpu'],
    load: async () => (await import('./commands/add.ts')).add,
  },
  {
    usage: 'remove <id>',
    about: 'remove a plugin or an extra',
    options: EDIT,
    load: async () => (await plugins()).remove,
  },
  {
    usage: 'enable <id>',
    about: "switch a plugin's row on",
    options: EDIT,
    load: async () => (await plugins()).enable,
  },
  {
    usage: 'disable <id>',
    about: "switch a plugin's row off",
    options: EDIT,
    load: async () => (await plugins()).disable,
  },
  {
    usage: 'smoke [id]',
    about: "run the smoke scripts of a preset's outside plugins",
    options: ['preset', 'cwd'],
    load: async () => (await import('./commands/smoke.ts')).smoke,
  },
  {
    usage: 'trust',
    about: "show what the project's preset and .mcp.json run, and allow it",
    options: ['cwd', 'grant', 'revoke'],
    load: async () => (await import('./commands/trust.ts')).trust,
  },
  {
    usage: 'dev',
    about: "what a tool package's npm scripts run",
    commands: [
      {
        usage: 'link',
        about: "link this tackle's packages into node_modules",
        options: [],
        load: async () => (await import('./commands/dev.ts')).link,
      },
      {
        usage: 'test [filter...]',
        about: 'link, then run every test file of the package',
        options: [],
        load: async () => (await import('./commands/dev.ts')).test,
      },
    ],
  },
  {
    usage: 'new',
    about: 'scaffold a tool package, a preset or a skill',
    commands: [
      {
        usage: 'tool <name>',
        about: 'write a tool package with a test, a smoke script, an eval and a preset',
        options: ['cwd', 'dir', 'workspace'],
        load: async () => (await import('./commands/new-tool.ts')).newTool,
      },
      {
        usage: 'preset [name]',
        about: 'write a preset of your own, or of the project',
        options: ['cwd', 'dir', 'project'],
        load: async () => (await import('./commands/new-files.ts')).newPreset,
      },
      {
        usage: 'skill <name>',
        about: 'write a skill in .agents/skills',
        options: ['cwd', 'dir'],
        load: async () => (await import('./commands/new-files.ts')).newSkill,
      },
    ],
  },
  {
    usage: 'presets',
    about: 'list the presets, or show one',
    commands: [
      {
        usage: 'list',
        about: 'list the presets that have a name',
        options: ['json'],
        load: async () => (await presets()).list,
      },
      {
        usage: 'show <name|file>',
        about: 'print the resolved rows and where each came from',
        options: ['json'],
        load: async () => (await presets()).show,
      },
    ],
  },
  {
    usage: 'sessions',
    about: "list, search, show, fork, export, rename or delete the folder's sessions",
    commands: [
      {
        usage: 'list',
        about: 'list the sessions, newest first',
        options: ['cwd', 'search', 'since', 'until', 'json'],
        load: async () => (await sessions()).list,
      },
      {
        usage: 'show <id>',
        about: 'print a session in brief',
        options: ['cwd', 'json'],
        load: async () => (await sessions()).show,
      },
      {
        usage: 'fork <id>',
        about: 'copy a session, up to the end of a turn, and print the new id',
        options: ['cwd', 'turn', 'json'],
        load: async () => (await sessions()).fork,
      },
      {
        usage: 'export <id>',
        about: 'print a session as Markdown',
        options: ['cwd'],
        load: async () => (await sessions()).exportMarkdown,
      },
      {
        usage: 'rename <id> <name>',
        about: 'give a session a name',
        options: ['cwd'],
        load: async () => (await sessions()).rename,
      },
      {
        usage: 'delete <id...>',
        about: 'delete sessions, with their undo data and their subagents',
        options: ['cwd'],
        load: async () => (await sessions()).remove,
      },
    ],
  },
  {
    usage: 'models',
    about: 'list the models, with their windows, efforts and prices',
    commands: [
      {
        usage: 'list [provider]',
        about: 'list the models of each provider that is set up, or of one',
        options: ['preset', 'allModels', 'refresh', 'json'],
        load: async () => (await import('./commands/models.ts')).list,
      },
      {
        usage: 'pull <name>',
        about: 'download a local model: smollm2, or OWNER/REPO[:QUANT] from Hugging Face',
        options: [],
        load: async () => (await import('./commands/models-pull.ts')).pull,
      },
      {
        usage: 'rm <name>',
        about: 'remove a local model',
        options: [],
        load: async () => (await import('./commands/models-pull.ts')).remove,
      },
    ],
  },
  {
    usage: 'approvals',
    about: "list or revoke the folder's stored answers",
    commands: [
      {
        usage: 'list',
        about: 'list what runs unasked because you said "always"',
        options: ['cwd', 'json'],
        load: async () => (await approvals()).list,
      },
      {
        usage: 'revoke <answer...>',
        about: 'revoke answers, by number or by text',
        options: ['cwd'],
        load: async () => (await approvals()).revoke,
      },
      {
        usage: 'clear',
        about: "revoke all of the folder's answers",
        options: ['cwd'],
        load: async () => (await approvals()).clear,
      },
    ],
  },
  {
    usage: 'setup',
    about: 'choose a provider and a model, test them, and save',
    options: ['model', 'baseUrl', 'download'],
    load: async () => (await import('./commands/setup.ts')).setup,
  },
  {
    usage: 'doctor',
    about: 'check this install, with a fix for each fault',
    options: [...AGENT, 'json'],
    load: async () => (await import('./commands/doctor.ts')).doctor,
  },
  {
    usage: 'acp',
    about: 'work for an editor over the Agent Client Protocol, on stdio',
    options: [...TURNS.filter((name) => name !== 'cwd'), 'setup'],
    load: async () => (await import('./commands/acp.ts')).acp,
  },
  {
    usage: 'mcp',
    about: "serve a preset's tools to an MCP client over stdio, or log in to a server",
    options: AGENT,
    load: async () => (await import('./commands/mcp.ts')).mcp,
    commands: [
      {
        usage: 'login <name>',
        about: 'log in to an MCP server by OAuth',
        options: ['preset', 'cwd', 'noOpen'],
        load: async () => (await import('./commands/mcp-login.ts')).login,
      },
      {
        usage: 'logout <name>',
        about: 'forget the login to an MCP server',
        options: ['preset', 'cwd'],
        load: async () => (await import('./commands/mcp-login.ts')).logout,
      },
    ],
  },
]
