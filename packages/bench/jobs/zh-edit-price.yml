prompt: 菜单.csv 里牛肉面涨到 22 元了，帮我改一下
files:
  菜单.csv:
    encoding: gbk
    lineEnd: crlf
    text: |
      菜名,价格
      阳春面,10
      牛肉面,18
      小馄饨,12
expect:
  check: |
    python3 - <<'PY'
    import os
    assert open('菜单.csv', 'rb').read().decode('gbk').rstrip('\r\n') in ['菜名,价格\r\n阳春面,10\r\n牛肉面,22\r\n小馄饨,12']
    PY
