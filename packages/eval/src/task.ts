import { statSync } from 'node:fs'
import { dirname, isAbsolute, resolve } from 'node:path'
import { findLookalike, locate, parseYaml, readConfigText, validateConfig } from '@tackle/config'
import { ConfigError } from '@tackle/host'
import { expandTilde, messageOf } from '@tackle/plumbing'
import { loadEncoder } from '@tackle/text'
import * as z from 'zod'

/** YAML reads `answer: 42` as a number. */
const Text = z.preprocess((value) => (typeof value === 'number' ? String(value) : value), z.string())
const Words = Text.refine((text) => text.trim() !== '', 'give some text, or leave the key out')

const Content = z.preprocess(
  (value) => (typeof value === 'object' ? value : { text: value }),
  z.strictObject({ text: Text, encoding: z.string().default('utf-8'), lineEnd: z.enum(['lf', 'crlf']).default('lf') }),
)
const Contents = z.record(z.string(), Content).default({})
const Names = z.array(z.string().min(1)).default([])

const TaskFile = z.strictObject({
  prompt: Words,
  files: Contents,
  workspace: Words.optional(),
  policy: Words.optional(),
  expect: z
    .strictObject({ calls: Names, notCalls: Names, answer: Words.optional(), files: Contents, check: Words.optional() })
    .prefault({}),
})

/** The bytes of files, by their paths in the workspace. */
export type Files = Map<string, Buffer>

export interface Expectations {
  calls: string[]
  notCalls: string[]
  answer: RegExp | undefined
  files: Files
  check?: string | undefined
}

export interface Task {
  name: string
  prompt: string
  files: Files
  /** This and `policy` are absolute paths. */
  workspace: string | undefined
  policy: string | undefined
  expect: Expectations
}

/** Reads a task's file. Any fault is a `ConfigError` with its line. */
export async function readTask(file: string, name: string): Promise<Task> {
  const text = readConfigText(file)
  const node = parseYaml(text, file)
  let task: z.output<typeof TaskFile>
  try {
    task = validateConfig(TaskFile, node, 'the task')
  } catch (error) {
    throw findLookalike(text, file) ?? error
  }

  async function at<T>(path: string[], read: () => T | Promise<T>): Promise<T> {
    try {
      return await read()
    } catch (error) {
      throw new ConfigError(messageOf(error), { where: locate(node, path) })
    }
  }
  async function filesAt(path: string[], contents: z.output<typeof Contents>): Promise<Files> {
    const files: Files = new Map()
    for (const [name, content] of Object.entries(contents)) {
      await at([...path, name], async () => files.set(requireInside(name), await encode(content)))
    }
    return files
  }

  const { prompt, files, workspace, policy, expect } = task
  if (workspace !== undefined && Object.keys(files).length > 0) {
    const message = 'a task has "files" or "workspace", not both. Move the files into that folder.'
    throw new ConfigError(message, { where: locate(node, ['workspace']) })
  }
  return {
    name,
    prompt,
    files: await filesAt(['files'], files),
    workspace: await at(['workspace'], () => workspace && findBeside(file, workspace, 'folder')),
    policy: await at(['policy'], () => policy && findBeside(file, policy, 'file')),
    expect: {
      ...expect,
      answer: await at(['expect', 'answer'], () => (expect.answer ? toRegExp(expect.answer) : undefined)),
      files: await filesAt(['expect', 'files'], expect.files),
    },
  }
}

function requireInside(name: string): string {
  const parts = name.split(/[\\/]/)
  if (!isAbsolute(name) && !parts.includes('..') && !['', '.'].includes(parts.at(-1) ?? '')) return name
  throw new Error(`"${name}" is not a file in the workspace. Give a path such as src/app.js.`)
}

async function encode({ text, encoding, lineEnd }: z.output<typeof Content>): Promise<Buffer> {
  return (await loadEncoder(encoding))(lineEnd === 'crlf' ? text.replace(/\r?\n/g, '\r\n') : text)
}

function findBeside(taskFile: string, given: string, kind: 'file' | 'folder'): string {
  const path = resolve(dirname(taskFile), expandTilde(given))
  const stats = statSync(path, { throwIfNoEntry: false })
  if (kind === 'file' ? stats?.isFile() : stats?.isDirectory()) return path
  throw new Error(`there is no ${kind} ${path}. The path is taken from the task file's folder.`)
}

/** JavaScript has no `(?i)`, which is how most languages ask to ignore case. */
function toRegExp(source: string): RegExp {
  return source.startsWith('(?i)') ? new RegExp(source.slice('(?i)'.length), 'i') : new RegExp(source)
}
