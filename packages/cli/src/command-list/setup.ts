import { AGENT_OPTIONS, type CommandEntry } from './entry.ts'

/** Choosing a model, and finding out what is in use and why. */
export const SETUP_COMMANDS: CommandEntry[] = [
  {
    usage: 'setup',
    about: 'choose a provider and a model, test them, and save',
    options: ['model', 'baseUrl', 'download'],
    load: async () => (await import('../commands/setup.ts')).setup,
  },
  {
    usage: 'models',
    about: 'list the models, with their windows, efforts and prices',
    commands: [
      {
        usage: 'list [provider]',
        about: 'list the models of each provider that is set up, or of one',
        options: ['preset', 'allModels', 'refresh', 'json'],
        load: async () => (await import('../commands/models.ts')).list,
      },
      {
        usage: 'pull <name>',
        about: 'download a local model: smollm2, or OWNER/REPO[:QUANT] from Hugging Face',
        options: [],
        load: async () => (await import('../commands/models-pull.ts')).pull,
      },
      {
        usage: 'rm <name>',
        about: 'remove a local model',
        options: [],
        load: async () => (await import('../commands/models-pull.ts')).remove,
      },
    ],
  },
  {
    usage: 'doctor',
    about: 'check this install, with a fix for each fault',
    options: [...AGENT_OPTIONS, 'json'],
    load: async () => (await import('../commands/doctor.ts')).doctor,
  },
  {
    usage: 'tools',
    about: 'list the visible tools',
    options: [...AGENT_OPTIONS, 'all', 'json'],
    load: async () => (await import('../commands/tools.ts')).tools,
  },
  {
    usage: 'why <tool>',
    about: 'say why a tool is visible or not',
    options: [...AGENT_OPTIONS, 'json'],
    load: async () => (await import('../commands/tools.ts')).why,
  },
  {
    usage: 'call <tool> [json]',
    about: 'call one tool with no model; counts as approved',
    options: [...AGENT_OPTIONS, 'yes', 'json'],
    load: async () => (await import('../commands/call.ts')).call,
  },
]
