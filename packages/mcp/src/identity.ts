import manifest from '../../../package.json' with { type: 'json' }

/** How tackle introduces itself, as a client and as a server. */
export const IDENTITY = { name: 'tackle', version: manifest.version }
