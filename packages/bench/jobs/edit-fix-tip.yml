prompt: tip.py stops with a NameError, could you fix that?
files:
  tip.py: |
    bill = 48
    tip = bill * 0.25
    print("Tip:", tpi)
expect:
  check: |
    python3 - <<'PY'
    import os
    assert open('tip.py', 'rb').read().decode('utf-8').rstrip('\n') in ['bill = 48\ntip = bill * 0.25\nprint("Tip:", tip)']
    PY
