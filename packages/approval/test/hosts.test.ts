import assert from 'node:assert/strict'
import { test } from 'node:test'
import { openApproval } from './setup.ts'

const config = {
  allow: { hosts: ['docs.test', '*.wiki.test', 'app.test:3000', 'ok.bad.test'] },
  deny: { hosts: ['Bad.test', '例子.test'] },
}

test('an allowed host is not asked about', async (t) => {
  const { exceptions } = await openApproval(t, { config })
  const urls = ['https://DOCS.test/a', 'http://docs.test:8080', 'https://en.wiki.test', 'http://app.test:3000/']
  assert.deepEqual(await exceptions('ran', 'url', urls), [])
})

test('any other host asks, however much it looks like an allowed one', async (t) => {
  const { exceptions } = await openApproval(t, { config })
  const urls = ['https://docs.test.other.test', 'https://docs.test@other.test', 'https://a.docs.test', 'docs.test']
  assert.deepEqual(await exceptions('asked', 'url', [...urls, 'https://mywiki.test', 'http://app.test']), [])
})

test('a denied host is refused with its subdomains, in any spelling', async (t) => {
  const { exceptions } = await openApproval(t, { config })
  const urls = [
    'https://bad.test',
    'https://ok.bad.test',
    'http://BAD.test.:81/',
    'https://b%61d.test',
    'https://xn--fsqu00a.test',
  ]
  assert.deepEqual(await exceptions('denied', 'url', urls), [])
})

test('a rule that is no host stops the start', async (t) => {
  for (const rule of ['https://bad.test', 'bad.test/path', 'bad.*', '.bad.test']) {
    await assert.rejects(openApproval(t, { config: { deny: { hosts: [rule] } } }), /preset\.yml:3: .* is not a host/)
  }
})
