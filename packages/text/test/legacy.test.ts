import assert from 'node:assert/strict'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { test } from 'node:test'
import { decode, detectEncoding, encodingNamed, loadEncoder } from '@tackle/text'
import iconv from 'iconv-lite'

const JAPANESE = '設定ファイルを読み込めませんでした。もう一度お試しください。'
const RUSSIAN = 'Не удалось прочитать файл настроек. Попробуйте ещё раз.'

for (const [encoding, comment] of [
  ['gbk', '无法读取配置文件，请再试一次。'],
  ['big5', '無法讀取設定檔，請再試一次。'],
  ['shift_jis', JAPANESE],
  ['euc-jp', JAPANESE],
  ['euc-kr', '설정 파일을 읽을 수 없습니다. 다시 시도하십시오.'],
  ['windows-1251', RUSSIAN],
  ['koi8-r', RUSSIAN],
  ['ibm866', RUSSIAN],
]) {
  test(`one ${encoding} comment among much code is recognised with no config and no doubt`, () => {
    const code = 'int count = load("settings.ini");\n'.repeat(200)
    const bytes = iconv.encode(`${code}// ${comment}\n${code}`, encoding)
    assert.deepEqual(detectEncoding(bytes), { encoding, bomLength: 0 })
  })
}

test('a doubt names the other encoding, and what is expected settles it', () => {
  const polish = 'Nie można otworzyć pliku, ponieważ jest używany. Spróbuj później, gdy się zakończy pobieranie części.'
  const bytes = iconv.encode(polish, 'iso-8859-2')
  assert.equal(detectEncoding(bytes).rival, 'iso-8859-2')
  assert.deepEqual(detectEncoding(bytes, { preferred: 'iso-8859-2' }), { encoding: 'iso-8859-2', bomLength: 0 })
})

test('a word or two in another encoding is not taken for GBK without a doubt', () => {
  for (const [encoding, words] of [
    ['euc-kr', '사용자 이름'],
    ['big5', '停止'],
    ['euc-jp', '旅行と場所'],
    ['euc-jp', 'DNS名を入力'],
    ['shift_jis', '警告'],
    ['windows-1251', 'Ввод'],
    ['koi8-r', 'Файл'],
  ]) {
    const verdict = detectEncoding(iconv.encode(`label = "${words}"\n`, encoding))
    assert.ok(verdict.encoding === encoding || verdict.rival, `${words}: ${JSON.stringify(verdict)}`)
  }
})

test('a word or two of Chinese is GBK beyond doubt', () => {
  for (const words of ['你好', '测试', '订单', '保存', '浏览器', '人中吕布', '初始化配置', '我の世界']) {
    assert.deepEqual(detectEncoding(iconv.encode(`// ${words}\n`, 'gbk')), { encoding: 'gbk', bomLength: 0 }, words)
  }
})

test("cp949 and euc-kr are both all of Windows' code page 949", async () => {
  for (const encoding of ['cp949', 'EUC-KR', 'ks_c_5601-1987']) {
    assert.equal(encodingNamed(encoding), 'euc-kr')
    assert.equal(decode(Buffer.of(0x8c, 0x63), { encoding }).text, '똠')
    assert.deepEqual((await loadEncoder(encoding))('똠'), Buffer.of(0x8c, 0x63))
  }
})

/** The first translations in a gettext catalogue that are UTF-8 and not plain ASCII. */
function messagesOf(file) {
  const bytes = readFileSync(file)
  if (bytes.readUInt32LE(0) !== 0x950412de) return []
  const messageAt = (_, i) => {
    const entry = bytes.readUInt32LE(16) + 8 * i
    const start = bytes.readUInt32LE(entry + 4)
    return bytes.toString('utf8', start, start + bytes.readUInt32LE(entry)).split('\0')[0]
  }
  const all = Array.from({ length: Math.min(60, bytes.readUInt32LE(8)) }, messageAt)
  return all.slice(1).filter((text) => /[^\p{ASCII}]/u.test(text) && !text.includes('\ufffd'))
}

for (const [language, encoding] of [
  ['zh_CN', 'gbk'],
  ['zh_TW', 'big5'],
  ['ja', 'shift_jis'],
  ['ja', 'euc-jp'],
  ['ko', 'euc-kr'],
  ['ru', 'windows-1251'],
]) {
  const folder = `/usr/share/locale/${language}/LC_MESSAGES`
  const skip = !existsSync(folder) && 'the system has no message catalogues'
  test(`the system's ${language} messages in ${encoding} read right, or else are doubted`, { skip }, () => {
    const samples = readdirSync(folder)
      .slice(0, 40)
      .map((name) => messagesOf(`${folder}/${name}`))
      .filter((messages) => messages.length >= 20)
    const verdicts = samples.map((messages) => detectEncoding(iconv.encode(messages.join('\n'), encoding)))
    const wrong = verdicts.filter((verdict) => verdict.encoding !== encoding)
    assert.ok(wrong.length <= 0.03 * verdicts.length && wrong.every(({ rival }) => rival), JSON.stringify(wrong))
  })
}
