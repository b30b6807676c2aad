import { testAgent } from '@tackle/testkit'

export const FILES = {
  'a.ini': 'name = "x"\r\nport = 8421\r\n',
  'docs/a.json': '{\n  "at": "10:00-14:00"\n}\n',
  'bin/backup.sh': 'cp a usb\n',
  'data/a.csv': 'city,staff\nOslo,4\nBergen,2\n',
  'total.js': 'console.log(1)\n',
  '周报.md': '# 周报\n',
}

export const read = (path) => ({ calls: [{ name: 'read_file', args: { path } }] })

/** The request that follows these steps under `small`. */
export async function requestAfter(t, prompt, steps = [], options = {}) {
  let seen = null
  const last = (request) => {
    seen ??= { ...request, messages: [...request.messages] }
    return { text: 'Done.' }
  }
  await (await testAgent(t, { preset: 'small', files: FILES, ...options, steps: [...steps, last] })).send(prompt).result
  return seen
}
