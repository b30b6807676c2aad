prompt: node test.js fails. Find the bug in greet.js and fix it.
files:
  greet.js:
    lineEnd: crlf
    text: |
      exports.greet = function greet(name) {
        return 'Hello, ' + nmae
      }
  test.js: |
    require('node:assert').equal(require('./greet.js').greet('Ann'), 'Hello, Ann')
    console.log('ok')
expect:
  check: node test.js && node -p "require('./greet.js').greet('Bo')" | grep -qx 'Hello, Bo'
