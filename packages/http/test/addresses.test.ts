import assert from 'node:assert/strict'
import { test } from 'node:test'
import { isAllowed, restrictedRange } from '../src/addresses.ts'

test('loopback, private, link-local and reserved addresses are restricted in every spelling', () => {
  const v4 = [
    '127.0.0.1',
    '127.9.9.9',
    '0.0.0.0',
    '10.1.2.3',
    '172.31.0.1',
    '192.168.0.1',
    '169.254.1.1',
    '100.64.0.1',
    '224.0.0.1',
  ]
  const v6 = ['::1', '::', 'fe80::1', 'fd00::1', 'ff02::1', '::7f00:1', '2002:7f00:1::']
  const wrapped = v4.flatMap((address) => [`::ffff:${address}`, `64:ff9b::${address}`])
  for (const address of [...v4, ...v6, ...wrapped]) assert.ok(restrictedRange(address), address)
})

test('public addresses are not restricted', () => {
  for (const address of ['93.184.215.14', '172.32.0.1', '2606:2800::1', '::ffff:93.184.215.14', '64:ff9b::5db8:d70e']) {
    assert.equal(restrictedRange(address), undefined, address)
  }
})

test('an allow covers its name, address or range, and only its port if it has one', () => {
  const covers = (entry, url, address) => isAllowed(new URL(url), address, [entry])
  assert.ok(covers('Wiki.example', 'http://wiki.example:81/', '10.0.0.5'))
  assert.ok(covers('wiki.example:443', 'https://wiki.example/', '10.0.0.5'))
  assert.ok(covers('10.0.0.0/8', 'http://wiki.example/', '::ffff:10.0.0.5'))
  assert.ok(covers('[::1]:81', 'http://localhost:81/', '::1'))
  assert.ok(covers('::1', 'http://[::1]/', '::1'))
  assert.ok(!covers('wiki.example:443', 'http://wiki.example/', '10.0.0.5'))
  assert.ok(!covers('wiki.example', 'http://wiki.example.test/', '10.0.0.5'))
  assert.ok(!covers('10.0.0.0/8', 'http://wiki.example/', '::1'))
  assert.ok(!covers('10.0.0.6', 'http://wiki.example/', '10.0.0.5'))
})
