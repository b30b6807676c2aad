import { FRONT_END_COMMANDS } from './front-ends.ts'
import { PLUGIN_COMMANDS } from './plugins.ts'
import { SETUP_COMMANDS } from './setup.ts'
import { STORED_COMMANDS } from './stored.ts'

export type { CommandEntry } from './entry.ts'

/** Every command, in the order of the help. Its code is imported only when it is run. */
export const COMMANDS = [...FRONT_END_COMMANDS, ...SETUP_COMMANDS, ...PLUGIN_COMMANDS, ...STORED_COMMANDS]
