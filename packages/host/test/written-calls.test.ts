import assert from 'node:assert/strict'
import { test } from 'node:test'
import fc from 'fast-check'
import { DeltaSorter } from '../src/replies/deltas.ts'
import { withoutRepeats } from '../src/replies/repetition.ts'
import { understand } from '../src/replies/understand.ts'
import { readText } from '../src/replies/written-calls.ts'

const isOffered = (name) => name === 'save'
const ARGS = { path: 'a.txt', text: 'one\ntwo' }
const JSON_CALL = JSON.stringify({ name: 'save', arguments: ARGS })
const TAGGED = `<tool_call>\n${JSON_CALL}\n</tool_call>`
const QWEN =
  '<function=save>\n<parameter=path>\na.txt\n</parameter>\n<parameter=text>\none\ntwo\n</parameter>\n</function>'
const dsml = (tag, attributes, inner) => `<｜DSML｜${tag}${attributes}>${inner}</｜DSML｜${tag}>\n`
const dsmlArgs = Object.entries(ARGS).map(([key, value]) => dsml('parameter', ` name="${key}" string="true"`, value))
const DSML = dsml('function_calls', '', dsml('invoke', ' name="save"', dsmlArgs.join('')))
const glmArgs = Object.entries(ARGS).map(([key, value]) => `<arg_key>${key}</arg_key><arg_value>${value}</arg_value>`)

const WHOLE = {
  'bare JSON': JSON_CALL,
  'JSON in one fence': `\`\`\`json\n${JSON_CALL}\n\`\`\`\n`,
  'JSON with "parameters"': JSON_CALL.replace('arguments', 'parameters'),
  "JSON in the API's envelope": `{"tool_calls":[{"id":"1","type":"function","function":${JSON_CALL}}]}`,
  '<tool_call> after prose': `Saving \`a.txt\` now. ${TAGGED}`,
  '<tool_call> after a quoted one': `Not \`${JSON_CALL}\`, nor <tool_call>{}</tool_call> here.\n${TAGGED}`,
  '<tool_call> with an end token after it': `${TAGGED}<|im_end|>`,
  'a list in <tool_call>': `<tool_call>[${JSON_CALL}]</tool_call>`,
  '<tool_call> with no closing tag': `<tool_call>${JSON_CALL}`,
  '<tool_call> with a raw line break': TAGGED.replace('one\\n', 'one\n'),
  '<function=…> with only the closing wrapper': `${QWEN}\n</tool_call>`,
  '<function=…> in <tool_call>': `<tool_call>\n${QWEN}\n</tool_call>`,
  '<function=…> round JSON': `<function=save>${JSON.stringify(ARGS)}</function>`,
  DSML,
  'DSML with no prefix': DSML.replaceAll('｜DSML｜', ''),
  '<arg_key> pairs': `<tool_call>save\n${glmArgs.join('\n')}\n</tool_call>`,
  '[TOOL_CALLS]': `[TOOL_CALLS]save[ARGS]${JSON.stringify(ARGS)}`,
}
for (const [kind, text] of Object.entries(WHOLE)) {
  test(`${kind} is a call`, () => assert.deepEqual(readText(text, isOffered).calls, [{ name: 'save', args: ARGS }]))
}

const OTHERS = {
  answer: [
    `A call looks like this:\n\n\`\`\`json\n${JSON_CALL}\n\`\`\``,
    `For example:\n\`\`\`xml\n${TAGGED}\n\`\`\``,
    `Qwen writes ${TAGGED} and then waits.`,
    `The log has\n${QWEN}\nin it, twice.`,
    `It ends with \`<tool_call>${JSON_CALL}</tool_call>\``,
    `The page says:\n> <tool_call>${JSON_CALL}</tool_call>`,
    `<tool_call>${JSON_CALL}</tool_call> is how it is written.`,
    `${JSON_CALL}\nThat is the request.`,
    'Use the <tool_call> tag, or <function=name> with parameters.',
    'It sends <tool_call>{...} blocks, or the <tool_call> tag (see above).',
    'Calls are wrapped in <tool_call>...</tool_call>',
    'The tag is called <tool_call>',
    '{"name": "Ada", "arguments": {}}',
    '{"name": "save"}',
    '{"name": "save", "description": "Saves.", "parameters": {}}',
    'Results come in <tool_response>tags</tool_response>.',
    '<notice>Mind the gap</notice> is what the sign says.',
  ],
  broken: [
    JSON_CALL.slice(0, -9),
    `${JSON_CALL}}`,
    `Saving.\n${TAGGED.slice(0, 50)}`,
    `${TAGGED}\n${TAGGED.slice(0, 50)}`,
    `${TAGGED}\nI have saved it.`,
    `${TAGGED}.`,
    "<tool_call>{'name': 'save'}</tool_call>",
    '<tool_call>save(path="a.txt")</tool_call>',
    'Saving.\n<tool_call>',
    QWEN.slice(0, -20),
    QWEN.replace('</parameter>\n', ''),
    DSML.slice(0, 90),
    '<|tool_call>call:save{path:<|"|>a.txt<|"|>}<tool_call|>',
  ],
  'made-up': [
    '<tool_response>\nSaved.\n</tool_response>',
    '<notice>The file was saved.</notice>\n<tool_response>{"ok": tr',
    `Saving.\n${TAGGED}\n<tool_response>Saved.</tool_response>\nIt is saved.`,
  ],
}
for (const [kind, texts] of Object.entries(OTHERS)) {
  test(`what is read as ${kind}`, () => {
    for (const text of texts) assert.equal(readText(text, isOffered).kind, kind, text)
  })
}

test('a call that is cut off anywhere runs whole or not at all', () => {
  for (const text of Object.values(WHOLE)) {
    for (let length = 1; length < text.length; length++) {
      const { calls = [] } = readText(text.slice(0, length), isOffered)
      for (const call of calls) assert.deepEqual(call.args, ARGS, text.slice(0, length))
    }
  }
})

test('a value may hold markup, fences and its own closing tag', () => {
  const text = '```js\n"</tool_call>" + </parameter> }\n```'
  const inJson = `<tool_call>${JSON.stringify({ name: 'save', arguments: { text } })}</tool_call>`
  const inTags = `<function=save>\n<parameter=text>\n${text}\n</parameter>\n</function>`
  for (const reply of [inJson, inTags]) assert.deepEqual(readText(reply, isOffered).calls[0].args, { text })
})

const partsOf = (text) => {
  const { content } = understand({ content: [{ type: 'text', text }], stopReason: 'stop' }, isOffered)
  const joined = (type) => content.flatMap((part) => (part.type === type ? part.text : [])).join('')
  return { reasoning: joined('reasoning'), text: joined('text') }
}

test('thinking in the text is reasoning, and a tag that is talked about is text', () => {
  for (const text of ['<think>\nhm\n</think>\n\nYes.', 'hm\n</think>\n\nYes.', 'hm</think>Yes.']) {
    assert.deepEqual(partsOf(text), { reasoning: 'hm', text: 'Yes.' })
  }
  for (const text of [
    'It ends in `</think>`.',
    'Strip </think> first.',
    'Use <think>so</think>.',
    '```\n</think>\n```',
  ]) {
    assert.deepEqual(partsOf(text), { reasoning: '', text })
  }
})

test('however a reply is split into deltas, they show its thinking and its text, and no markup', () => {
  const replies = ['<think>hm</think>\n\nYes [a] <b>.', `<think>hm</think>Saving.${TAGGED}`, WHOLE['JSON in one fence']]
  const answers = ['{"a": 1}', 'a <', '```js\nx\n```', ...OTHERS.answer]
  const property = fc.property(
    fc.constantFrom(...replies, ...answers),
    fc.integer({ min: 1, max: 12 }),
    (reply, size) => {
      const shown = { reasoning: '', text: '' }
      const sorter = new DeltaSorter((kind, text) => (shown[kind] += text))
      for (let at = 0; at < reply.length; at += size) sorter.add(reply.slice(at, at + size))
      sorter.finish(partsOf(reply).text)
      assert.deepEqual(shown, partsOf(reply))
    },
  )
  fc.assert(property, { seed: 1, numRuns: 400 })
})

test('a passage said over and over is found in any language, and rows that are only alike are not', () => {
  for (const unit of ['Let me check the file again. ', '我再检查一下这个文件。', '!', '🐎 ']) {
    assert.equal(withoutRepeats(`Start:${unit.repeat(4000)}`), `Start:${unit}`)
  }
  const rows = Array.from({ length: 2000 }, (_, i) => `| row ${i} | the same long description of it | ok |\n`)
  for (const text of [rows.join(''), `a\n${'-'.repeat(200)}`, '0,'.repeat(1000), '']) {
    assert.equal(withoutRepeats(text), undefined)
  }
})
