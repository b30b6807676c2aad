import type { ShellProgram } from './choose.ts'

const SYSTEMS: Partial<Record<NodeJS.Platform, string>> = { linux: 'Linux', darwin: 'macOS', win32: 'Windows' }
const DEDICATED_TOOLS = ['read_file', 'write_file', 'edit_file', 'list_files', 'glob_files', 'grep']
const NOT_UNIX = 'No mkdir -p, touch, export or heredocs: use New-Item and $env:NAME.'

/** What the model is told of `bash`, for the shell that it really gets and the tools that it can see. */
export function describeShell(program: ShellProgram, tools: ReadonlySet<string>, limits?: string): string {
  const { name, pitfalls } = traitsOf(program)
  const dedicated = DEDICATED_TOOLS.filter((tool) => tools.has(tool))
  const sentences = [
    `Run a command in a persistent ${name} session on ${SYSTEMS[program.platform] ?? program.platform}.`,
    'The folder, variables and functions persist. There is no stdin or terminal, so pass non-interactive flags.',
    pitfalls,
    limits,
    dedicated.length > 0 && `The shell is the last resort: prefer ${dedicated.join(', ')}.`,
    tools.has('process') && 'Follow a background job with process.',
  ]
  return sentences.filter(Boolean).join(' ')
}

function traitsOf({ kind, platform }: ShellProgram): { name: string; pitfalls: string } {
  if (kind === 'pwsh') return { name: 'PowerShell 7', pitfalls: NOT_UNIX }
  if (kind === 'powershell') {
    return { name: 'Windows PowerShell 5.1', pitfalls: `${NOT_UNIX} No && or ||: use ; and if ($?). > writes UTF-16.` }
  }
  if (kind === 'sh') return { name: 'POSIX sh', pitfalls: 'It is not bash: no [[ ]], arrays, source or {a,b}.' }
  if (platform === 'win32') return { name: 'Git Bash', pitfalls: 'Write paths as /c/dir, and /dev/null, never NUL.' }
  if (platform === 'darwin') {
    return { name: 'bash', pitfalls: "It may be bash 3.2, with BSD tools: sed -i '', no grep -P." }
  }
  return { name: 'bash', pitfalls: 'Quote paths; set -e lasts for one command.' }
}
