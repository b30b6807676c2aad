import type { CommandEntry } from './entry.ts'

const approvals = () => import('../commands/approvals.ts')
const cron = () => import('../commands/cron.ts')
const sessions = () => import('../commands/sessions.ts')

/** What is stored for a working folder. */
export const STORED_COMMANDS: CommandEntry[] = [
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
    usage: 'undo',
    about: 'restore the files that the last turn changed',
    options: ['cwd', 'resume', 'turn'],
    load: async () => (await import('../commands/undo.ts')).undo,
  },
  {
    usage: 'redo',
    about: 'bring back the file changes that the last undo took back',
    options: ['cwd', 'resume', 'turn'],
    load: async () => (await import('../commands/undo.ts')).redo,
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
]
