import assert from 'node:assert/strict'
import { test } from 'node:test'
import { decode, decodePieces, detectEncoding, encodingNamed, isBinary, loadEncoder } from '@tackle/text'
import fc from 'fast-check'
import iconv from 'iconv-lite'

const bytesOf = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)))
const gbk = (text) => iconv.encode(text, 'gbk')

const SAMPLES = {
  gbk: [
    ...['人中吕布，马中赤兔', 'int n; // 数量', '# 中', '/* 初始化USB设备 */', 'ID号', 'A型', 'name=张三', '“好”'],
    ...['printf("错误\\n");', '貂蝉', '資料庫連線失敗，正在重試', 'path = "C:\\誠\\說明"', '　　第一章'],
  ],
  gb18030: ['吕布 🐎 赤兔'],
  'iso-8859-1': [
    ...['Größe', 'Müller', 'gemäß', 'Ärger', 'Übung', 'café', 'élève', 'créée', 'Señor', 'ação', 'INFORMAÇÃO'],
    ...['pitää', 'blåbær', 'År', '25°C', '10 µm', '© 2020', '£5', '«\u00a0oui\u00a0»', 'é1é2', 'hljóð'],
  ],
  'windows-1252': ['it’s', '“quoted”', '5 €', 'a – b', 'cœur', 'wait…'],
  'utf-8': ['plain', 'é', 'Größe', 'да', '吕布', '🐎', '( ͡° ͜ʖ ͡°)'],
}

for (const [encoding, texts] of Object.entries(SAMPLES)) {
  test(`short and long ${encoding} texts read as they were written`, () => {
    for (const text of texts.flatMap((sample) => [sample, `${sample}\r\n`.repeat(2000)])) {
      assert.deepEqual(decode(iconv.encode(text, encoding)), { text, encoding }, text.slice(0, 30))
    }
  })
}

test('a BOM decides the encoding and is no part of the text', () => {
  for (const encoding of ['utf-8', 'utf-16le', 'utf-16be']) {
    assert.deepEqual(decode(iconv.encode('\ufeff吕布', encoding)), { text: '吕布', encoding })
  }
})

test('a stray byte does not change what a file is taken for', () => {
  for (const stray of [0xff, 0x81, 0xe9]) {
    for (const [text, encoding] of [
      ['café', 'utf-8'],
      ['数据', 'utf-8'],
      ['连接失败', 'gbk'],
    ]) {
      const bytes = bytesOf(iconv.encode(`${text}\n`, encoding), [stray], '\nend')
      assert.deepEqual(decode(bytes), { text: `${text}\n\ufffd\nend`, encoding })
    }
  }
})

test('the first non-ASCII byte may be megabytes in', () => {
  assert.equal(detectEncoding(bytesOf('x = 1\n'.repeat(500_000), gbk('# 端口'))).encoding, 'gbk')
})

test('GBK that is valid UTF-8 is UTF-8, unless GBK is expected', () => {
  assert.equal(detectEncoding(gbk('状态')).encoding, 'utf-8')
  assert.equal(decode(gbk('状态'), { preferred: 'gbk' }).text, '状态')
  for (const text of ['状态', 'café', '© 2020'])
    assert.equal(decode(Buffer.from(text), { preferred: 'gbk' }).text, text)
})

test('the fallback list brings other encodings, judged by plausibility and not by order', () => {
  const fallbacks = ['gbk', 'big5', 'shift_jis', 'windows-1251', 'iso-8859-1']
  const texts = {
    big5: '許功蓋說：今天天氣很好。',
    shift_jis: 'ファイルを表示する',
    'windows-1251': 'Не удалось открыть файл',
    gbk: '无法打开这个文件，请重试。',
  }
  for (const [encoding, text] of Object.entries(texts)) {
    assert.deepEqual(decode(iconv.encode(text, encoding), { fallbacks }), { text, encoding })
  }
})

test('a character cut by the end of partial bytes is not held against UTF-8', () => {
  assert.equal(detectEncoding(Buffer.from('name: 吕').subarray(0, -1), { partial: true }).encoding, 'utf-8')
})

test('UTF-16 of odd length keeps its text', () => {
  assert.equal(decode(bytesOf(iconv.encode('\ufeffab', 'utf-16le'), [0x63])).text, 'ab\ufffd')
})

test('binary files are told from UTF-16 and from coloured logs', () => {
  assert.ok(isBinary(bytesOf('ELF', [0, 1])))
  assert.ok(isBinary(Buffer.alloc(500).map((_, i) => ((i * 7) % 255) + 1)))
  assert.ok(isBinary(iconv.encode('\ufeffab', 'utf-32le')))
  assert.ok(!isBinary(iconv.encode('\ufeffa一', 'utf-16le')))
  assert.ok(!isBinary(Buffer.from('\x1b[31mred\x1b[0m\r\n1\x012\x013\x014\x01')))
})

test('an encoding has one name, and an unknown one is refused with examples', () => {
  const names = ['GB2312', 'cp936', 'UTF8', 'latin-1', 'Shift-JIS', 'cp1252'].map(encodingNamed)
  assert.deepEqual(names, ['gbk', 'gbk', 'utf-8', 'iso-8859-1', 'shift_jis', 'windows-1252'])
  assert.throws(() => encodingNamed('klingon'), /"klingon" is not supported.*gbk/)
})

test('an encoder names the character that does not fit', async () => {
  for (const [encoding, text, named] of [
    ['gbk', '马🐎', /gbk cannot hold "🐎" \(U\+1F40E\)/],
    ['iso-8859-1', '5 €', /"€"/],
    ['shift_jis', '¥', /"¥"/],
    ['utf-8', 'a\ud800', /U\+D800/],
  ]) {
    const encode = await loadEncoder(encoding)
    assert.throws(() => encode(text), named)
  }
})

test('bytes decode the same in pieces as whole, wherever they are cut', () => {
  const encodings = fc.constantFrom(
    'utf-8',
    'gbk',
    'big5',
    'euc-jp',
    'euc-kr',
    'shift_jis',
    'utf-16le',
    'utf-16be',
    'windows-1252',
  )
  const property = fc.property(encodings, fc.array(fc.uint8Array({ maxLength: 9 })), (encoding, pieces) => {
    const all = [Buffer.from('ab'), ...pieces]
    assert.equal([...decodePieces(all, encoding)].join(''), decode(Buffer.concat(all), { encoding }).text)
  })
  fc.assert(property, { seed: 1, numRuns: 1000 })
})

test('a Chinese phrase is not taken for Thai', () => {
  assert.equal(detectEncoding(Buffer.from('d3c5cfc8cab9d3c3d7a8d3c3b9a4bedf', 'hex')).encoding, 'gbk')
})
