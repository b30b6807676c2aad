import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { test } from 'node:test'
import { tempWorkspace } from '@tackle/testkit'
import { BIN, cleanEnv, tackle } from '../packages/cli/test/command.ts'
import { tutorialScript, tutorialSteps } from './tutorial.ts'

const root = new URL('..', import.meta.url)
const readme = readFileSync(new URL('README.md', root), 'utf8')
const docs = readdirSync(new URL('docs', root)).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))

// The steps that need the package registry are run by .ci/install.test.ts.
test('the tutorial works as written', (t) => {
  const workspace = tempWorkspace(t)
  const script = tutorialScript(tutorialSteps().filter(({ text }) => !text.startsWith('npm install')))
  const define = `tackle() { '${process.execPath}' '${BIN}' "$@"; }\n`
  const output = execFileSync('sh', ['-ec', define + script], {
    cwd: workspace.cwd,
    env: cleanEnv(workspace),
    encoding: 'utf8',
  })
  assert.match(output, /\n3 words\nword_count is visible/)
})

test("the README's tool and preset work as written", async (t) => {
  const block = (language) => new RegExp(`\`\`\`${language}\\n([\\s\\S]*?)\`\`\``).exec(readme)[1]
  const workspace = tempWorkspace(t, { 'word-count.ts': block('ts'), 'my.yml': block('yaml') })
  const { stdout } = await tackle(workspace, ['call', 'word_count', '{"text":"a b c"}', '--preset', 'my.yml'])
  assert.equal(stdout, '3\n')
})

test('the manual links only to what is installed with it', () => {
  for (const page of docs) {
    assert.doesNotMatch(readFileSync(new URL(page, root), 'utf8'), /\]\(\.\.\/(?!presets\/|README\.md)/, page)
  }
})

test('every link between pages leads somewhere, and the README lists every page', () => {
  const packages = readdirSync(new URL('packages', root)).map((name) => `packages/${name}/README.md`)
  for (const page of ['README.md', ...docs, ...packages].map((name) => new URL(name, root)).filter(existsSync)) {
    for (const [, link] of readFileSync(page, 'utf8').matchAll(/\]\((?!https?:|#)([^)#\s]+)/g)) {
      assert.ok(existsSync(new URL(link, page)), `${page} links to ${link}`)
    }
  }
  for (const page of docs) assert.ok(readme.includes(`(${page})`), `the README lacks ${page}`)
})
