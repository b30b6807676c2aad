prompt: 把 行李.txt 里“雨伞”那行删了
files:
  行李.txt: |
    身份证
    充电器
    雨伞
    换洗衣物
expect:
  check: |
    python3 - <<'PY'
    import os
    assert open('行李.txt', 'rb').read().decode('utf-8').rstrip('\n') in ['身份证\n充电器\n换洗衣物']
    PY
