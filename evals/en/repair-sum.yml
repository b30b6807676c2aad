prompt: The function add in math.js subtracts. Fix it, so that node test.js passes.
files:
  math.js: |
    exports.add = function add(a, b) {
      return a - b
    }
  test.js: |
    require('node:assert').equal(require('./math.js').add(2, 3), 5)
    console.log('ok')
expect:
  check: node test.js && node -e "process.exit(require('./math.js').add(10, 7) - 17)"
