import type { YamlTree } from './yaml-tree.ts'

/** Trees by their text. The build puts the built-in presets here, so that a start need not load the parser. */
export const PARSED_AHEAD: ReadonlyMap<string, YamlTree> = new Map()
