prompt: price.js 里的税率应该是 0.13，请改正，让 node test.js 通过
files:
  price.js: |
    // 增值税率
    const TAX_RATE = 0.31
    exports.withTax = (price) => Math.round(price * (1 + TAX_RATE))
  test.js: |
    require('node:assert').equal(require('./price.js').withTax(100), 113)
    console.log('ok')
expect:
  check: node test.js && node -e "process.exit(require('./price.js').withTax(200) - 226)"
