import assert from 'node:assert/strict'
import { test } from 'node:test'
import { testAgent } from '@tackle/testkit'
import { openWithPolicy } from './setup.ts'

const optionsFor = (content, options) => ({ file: content.startsWith('{') ? 'p.json' : 'p.yml', ...options })

function stops(what, content, message, options = {}) {
  test(`${what} stops the start`, async (t) => {
    await assert.rejects(openWithPolicy(t, content, optionsFor(content, options)), (error) => {
      assert.equal(error.name, 'ConfigError')
      assert.match(error.message, message)
      return error.message.split('\n').length <= 5
    })
  })
}

function warns(what, content, message, options = {}) {
  test(`${what} is warned of`, async (t) => {
    const { warnings } = await openWithPolicy(t, content, optionsFor(content, options))
    assert.equal(warnings.length, 1, warnings.join('\n'))
    assert.match(warnings[0], message)
  })
}

stops('a name one typo from a tool', 'tools:\n  deny:\n    - grep\n    - bsah', /p\.yml:4: .*"bsah".*"bash"/)
stops('a name one typo from an alias', 'tools: { profile: coding, allow: [raed] }', /"raed".*"read"/)
stops("a name one typo from a plugin's tool", 'tools: { deny: [jria] }', /"jira"/)
stops('a typo for another model', 'tools: { byProvider: { x: { deny: [canvs] } } }', /"canvas"/)
stops('a typo in the row', 'tools: {}', /preset\.yml:3: .*"bash"/, { row: { tools: { deny: ['bas'] } } })
stops('a full-width comma', 'tools: { deny: [bash，grep] }', /several names in one entry/)
stops('an unknown group', 'tools: { deny: ["group:runtme"] }', /p\.yml:1: .*"group:runtime"/)
stops('a group like no other', 'tools: { deny: ["group:db"] }', /Choose from: .*group:fs/)
stops('an unknown profile', 'tools:\n  profile: codng', /p\.yml:2: .*"codng".*"coding"/)
stops('an unknown key', 'tools:\n  denny: [bash]', /p\.yml:2: .*"denny".*"deny"/)
stops('a deny that is no list', 'tools:\n  deny: bash', /p\.yml:2: .*array/)
stops('allow with alsoAllow', 'tools:\n  allow: [grep]\n  alsoAllow: [jira]', /p\.yml:3: "allow" and "alsoAllow"/)
stops('an unknown agent', 'agents: { list: [{ id: support }] }', /p\.yml:1: .*"suport".*"support"/, { agent: 'suport' })
stops('a repeated agent', 'agents:\n  list:\n    - id: a\n    - id: A', /p\.yml:4: two agents/)
stops('a misspelt section', 'tool: { deny: [bash] }', /"tool".*"tools"/)
stops('a dotted section', 'tools.deny: [bash]', /"tools.deny".*"tools"/)
stops('a list of agents under "agent"', 'agent: { list: [] }', /"agent".*"agents"/)
stops("a misspelt key for an agent's rules", 'agents: { list: [{ id: a, tols: {} }] }', /"tols".*"tools"/)
stops('a rule outside its block', 'tools:\ndeny: [bash]', /p\.yml:2: "deny" has no effect here/)
stops(
  'a sandbox at the top',
  'tools: {}\nsandbox: { mode: all }',
  /p\.yml:2: "sandbox" has no effect.*agents\.defaults/,
)
stops('a sandbox at the top that is only switched on', 'sandbox: true', /"sandbox" has no effect/)
stops("a sandbox's rules at the top", 'sandbox: { tools: { deny: [exec] } }', /under "tools\.sandbox\.tools"/)
stops('a sandbox under "agent"', 'agent: { sandbox: { mode: all } }', /"sandbox" has no effect/)
stops('a list of skills at the top', 'skills: []', /"skills" has no effect.*agents\.defaults/)
stops('allowAgents at the top', 'subagents: { allowAgents: [a] }', /"subagents\.allowAgents" has no effect/)
for (const [place, around] of [
  ['at the top', (keys) => keys],
  ['under "agent"', (keys) => `agent: { ${keys} }`],
  ['in the defaults', (keys) => `agents: { defaults: { ${keys} } }`],
  ["in an agent's entry", (keys) => `agents: { list: [{ id: a, ${keys} }] }`],
]) {
  stops(`exec ${place}`, around('exec: { security: deny }'), /"exec\.security" has no effect.*under "tools"/)
  stops(`fs ${place}`, around('fs: { workspaceOnly: true }'), /"fs\.workspaceOnly" has no effect/)
  stops(`web ${place}`, around('web: { fetch: { enabled: false } }'), /"web\.fetch\.enabled" has no effect/)
  stops(`rules for subagents ${place}`, around('subagents: { tools: { deny: [exec] } }'), /"tools\.subagents\.tools"/)
}
stops("an agent's browser", 'agents: { list: [{ id: a, browser: { enabled: false } }] }', /at the top of the file/)
stops('workspaceAccess beside its sandbox', 'agents: { defaults: { workspaceAccess: ro } }', /under "sandbox"/)
stops('a misspelt sandbox at the top', 'sandbx: { mode: all }', /"sandbx" has no effect/)
stops('workspaceAccess at the top', 'workspaceAccess: ro', /under "sandbox"/)
stops('an include', '{ $include: "./more.json5" }', /"\$include" is not followed/)
stops('a full-width indent', 'tools:\n\u3000deny: [bash]', /p\.yml:2: .*full-width/)
stops('a repeated key', '{\n tools: { deny: ["bash"] },\n "tools": {}\n}', /p\.json:3: .*"tools" is given twice/)
stops('broken JSON', '{\n tools: {\n deny: ["bash"\n}}', /p\.json:4: this is not valid JSON/)
stops('a typographic quote', '{\n tools: { deny: [“bash”] } }', /p\.json:2: .*typographic/)
stops('code in a policy file', 'tools: !!js ({})', /only in a preset/)
stops('falling thresholds', 'tools: { loopDetection: { warningThreshold: 9, criticalThreshold: 4 } }', /is below/)
stops('tools.exec', 'tools:\n  exec: { security: deny }', /p\.yml:2: "tools.exec.security".*"approval"/s)
stops('tools.exec in the row', 'tools: {}', /preset\.yml:3: "tools.exec".*Our equivalent/s, {
  row: { tools: { exec: {} } },
})
stops('tools.fs', 'agents: { list: [{ id: a, tools: { fs: { workspaceOnly: true } } }] }', /--confine/, { agent: 'a' })
stops('a key of tools.exec that we do not know', 'tools: { exec: { allowHosts: [a] } }', /"tools.exec.allowHosts"/)
stops('tools.toolsBySender', 'tools: { toolsBySender: { "*": { deny: [exec] } } }', /agents\.list/)
stops('an id in both list and entries', 'agents: { list: [{ id: a }], entries: { A: {} } }', /two agents/)
stops("an agent's sandbox", 'agents: { defaults: { sandbox: { mode: all } } }', /"sandboxed"/)

warns('a name that matches nothing', 'tools:\n  deny: [teleport]', /p\.yml:2: "teleport" matches no tool/)
warns('a group without its prefix', 'tools: { deny: [runtime] }', /"group:runtime"/)
warns('an allow that its profile drops', 'tools: { profile: coding, allow: [read, jira] }', /"jira".*"coding" drops/)
warns(
  "an agent's allow that the global profile drops",
  'tools: { profile: coding }\nagents: { list: [{ id: a, tools: { allow: [jira] } }] }',
  /p\.yml:2: "jira".*drops/,
)
warns('bundle-mcp in an allow', 'tools: { allow: [read, bundle-mcp] }', /"group:mcp"/)
warns('group:openclaw in an allow', 'tools: { allow: ["group:openclaw"] }', /includes the shell/)
warns('rules for a sandbox that is absent', 'tools: { sandbox: { tools: { deny: [exec] } } }', /only under a sandboxed/)
warns("a tool of OpenClaw's", 'tools: { deny: [pdf] }', /one of OpenClaw's/)
warns('an empty result', 'tools: { deny: ["*"] }', /leaves no tool/)
warns('a deny of write alone', 'tools: { deny: [write, process] }', /p\.yml:1: .*through edit_file, bash\./)
warns('a file with no policy', 'gateway: { port: 1 }', /restricts nothing/)
warns('a misspelt provider', 'tools: { byProvider: { scriptd: {} } }', /"scripted"/, { steps: [] })
warns('a model without its provider', 'tools: { byProvider: { mini: {} } }', /p\.yml:1: .*"openai\/mini"/, {
  model: 'openai/mini',
})
warns('a default agent', 'agents: { list: [{ id: a, default: true, tools: {} }] }', /only with --agent/)

test('a key in the wrong place that restricts nothing is no mistake', async (t) => {
  const { warnings } = await openWithPolicy(t, {
    tools: { deny: ['grep'] },
    sandbox: { mode: 'off' },
    exec: { security: 'full', timeoutSec: 60 },
    skills: { entries: {} },
    web: { enabled: false },
    subagents: { maxConcurrent: 2, allowAgents: ['*'] },
  })
  assert.deepEqual(warnings, [])
})

test('a deny of a group or a tool of ours that the preset lacks is no mistake', async (t) => {
  const { warnings } = await openWithPolicy(t, { tools: { deny: ['group:nodes', 'group:mcp', 'memory_get'] } })
  assert.deepEqual(warnings, [])
})

for (const preset of ['base', 'minimal', 'standard', 'readonly', 'code']) {
  test(`the preset ${preset} starts without a warning`, async (t) => {
    const warnings = []
    await testAgent(t, { preset, onWarning: (text) => warnings.push(text) })
    assert.deepEqual(warnings, [])
  })
}
