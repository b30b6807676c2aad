import type { OptionName } from '../options.ts'
import type { CommandEntry } from './entry.ts'

const EDIT_OPTIONS: OptionName[] = ['target', 'project', 'cwd']

const plugins = () => import('../commands/plugins.ts')
const presets = () => import('../commands/presets.ts')

/** Choosing, trusting and writing plugins and presets. */
export const PLUGIN_COMMANDS: CommandEntry[] = [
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
    usage: 'plugins',
    about: "list a preset's plugins, and the built-in ones that it lacks",
    options: ['preset', 'cwd', 'json'],
    load: async () => (await plugins()).list,
  },
  {
    usage: 'add <spec>',
    about: 'add a built-in plugin, npm package, tarball, git URL, folder or extra',
    options: [...EDIT_OPTIONS, 'gpu'],
    load: async () => (await import('../commands/add.ts')).add,
  },
  {
    usage: 'remove <id>',
    about: 'remove a plugin or an extra',
    options: EDIT_OPTIONS,
    load: async () => (await plugins()).remove,
  },
  {
    usage: 'enable <id>',
    about: "switch a plugin's row on",
    options: EDIT_OPTIONS,
    load: async () => (await plugins()).enable,
  },
  {
    usage: 'disable <id>',
    about: "switch a plugin's row off",
    options: EDIT_OPTIONS,
    load: async () => (await plugins()).disable,
  },
  {
    usage: 'trust',
    about: "show what the project's preset and .mcp.json run, and allow it",
    options: ['cwd', 'grant', 'revoke'],
    load: async () => (await import('../commands/trust.ts')).trust,
  },
  {
    usage: 'new',
    about: 'scaffold a tool package, a preset or a skill',
    commands: [
      {
        usage: 'tool <name>',
        about: 'write a tool package with a test, a smoke script, an eval and a preset',
        options: ['cwd', 'dir', 'workspace'],
        load: async () => (await import('../commands/new-tool.ts')).newTool,
      },
      {
        usage: 'preset [name]',
        about: 'write a preset of your own, or of the project',
        options: ['cwd', 'dir', 'project'],
        load: async () => (await import('../commands/new-files.ts')).newPreset,
      },
      {
        usage: 'skill <name>',
        about: 'write a skill in .agents/skills',
        options: ['cwd', 'dir'],
        load: async () => (await import('../commands/new-files.ts')).newSkill,
      },
    ],
  },
  {
    usage: 'smoke [id]',
    about: "run the smoke scripts of a preset's outside plugins",
    options: ['preset', 'cwd'],
    load: async () => (await import('../commands/smoke.ts')).smoke,
  },
  {
    usage: 'dev',
    about: "what a tool package's npm scripts run",
    commands: [
      {
        usage: 'link',
        about: "link this tackle's packages into node_modules",
        options: [],
        load: async () => (await import('../commands/dev.ts')).link,
      },
      {
        usage: 'test [filter...]',
        about: 'link, then run every test file of the package',
        options: [],
        load: async () => (await import('../commands/dev.ts')).test,
      },
    ],
  },
]
