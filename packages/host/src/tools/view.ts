/** A card that a front end can draw. Every string in it is plain text. */
export type View =
  /** A unified diff, of one file or several. */
  | { kind: 'diff'; diff: string }
  | { kind: 'terminal'; command: string; output?: string; exitCode?: number | null }
  | { kind: 'matches'; files: { path: string; lines: { line: number; text: string }[] }[] }
  | { kind: 'code'; text: string; path?: string; language?: string; firstLine?: number }
  | {
      kind: 'gauges'
      gauges: { label: string; percent: number; detail: string }[]
      facts: { label: string; value: string }[]
    }
