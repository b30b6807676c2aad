export interface ToolNames {
  /** What the model calls, such as disk_usage. */
  tool: string
  /** The row's id and the plugin's name, such as tool-disk-usage. */
  id: string
}

/** The files that are the same wherever the package lives. `plugin` is how a preset names it. */
export function sourceFiles({ tool, id }: ToolNames, plugin: string, imports = ''): Record<string, string> {
  return {
    'src/measure.ts': `import { readdir, stat } from 'node:fs/promises'
import { join } from 'node:path'

/** The work, as a plain function: replace it with yours. This one adds up the files directly in a folder. */
export async function measure(folder: string): Promise<{ files: number; bytes: number }> {
  const entries = await readdir(folder, { withFileTypes: true })
  const files = await Promise.all(entries.filter((entry) => entry.isFile()).map(({ name }) => stat(join(folder, name))))
  return { files: files.length, bytes: files.reduce((sum, { size }) => sum + size, 0) }
}
`,

    'src/index.ts': `import { type Context, defineTool } from '@tackle/host'
${imports}import * as z from 'zod'
import { measure } from './measure.ts'

export const name = '${id}'
export const inject = ['tools', 'workspace']
export const Config = z.strictObject({})

export function apply(ctx: Context): void {
  ctx.tools.register(
    defineTool({
      name: '${tool}',
      // The model picks a tool by its description alone.
      description: 'Count the files directly in a folder, and their bytes.',
      parameters: { path: z.string().default('.') },
      readOnly: true,
      // Approval, confinement and read-only mode go by what a call declares here.
      access: ({ path }) => ({ read: [path] }),
      isConcurrencySafe: () => true,
      output: {
        schema: z.object({ files: z.number(), bytes: z.number() }),
        render: (_args, { files, bytes }) => [{ type: 'text', text: \`\${files} files, \${bytes} bytes\` }],
      },
      execute: ({ path }) => measure(ctx.workspace.resolve(path, 'read').real),
    }),
  )
}
`,

    'test/tool.test.ts': `import assert from 'node:assert/strict'
import { test } from 'node:test'
import { callTool, testAgent } from '@tackle/testkit'
import * as plugin from '../src/index.ts'

test('it counts the files directly in a folder', async (t) => {
  const agent = await testAgent(t, { plugin, files: { 'a.txt': 'abc', 'inner/b.txt': 'de' } })
  const { value } = await callTool(agent, '${tool}', {})
  assert.deepEqual(value, { files: 1, bytes: 3 })
})
`,

    'smoke.ts': `// Does the real work on this machine, with no model. A throw exits non-zero.
import { measure } from './src/measure.ts'

console.log(JSON.stringify(await measure(process.argv[2] ?? '.'), null, 2))
`,

    [`evals/${tool}.yml`]: `# Does a model pick the tool? Run: tackle eval evals --preset preset.yml
prompt: How many bytes do the files in this folder hold in all?
files: { a.txt: abc, b.txt: de }
expect:
  calls: [${tool}]
`,

    'preset.yml': `description: The standard tools and ${tool}
extends: standard
plugins:
  - id: ${id}
    name: ${plugin}
`,

    'README.md': `# ${id}

Adds the tool \`${tool}\` to tackle. \`src/measure.ts\` does the work, and \`src/index.ts\` declares the tool.
There are no config keys yet.

\`\`\`sh
tackle call ${tool} '{"path":"."}' --preset ./preset.yml   # one call, with no model
tackle --preset ./preset.yml --watch   # chat; each save is applied at once
\`\`\`
`,
  }
}

export function presetText(description: string, parent: string): string {
  return `description: ${JSON.stringify(description)}
# A name, a path, a package, or a list of them. "tackle presets" lists the names.
extends: ${parent}
# instructions: Run the tests before you answer.
plugins:
  # - id: approval
  #   config:
  #     deny: { commands: [git push] }
`
}

export function skillText(name: string): string {
  return `---
name: ${name}
description: Say what this skill does and when to use it. The model picks a skill by this line alone.
---

# ${name}

Write the steps here. Scripts and reference files go in this folder: name them by relative paths.
`
}
