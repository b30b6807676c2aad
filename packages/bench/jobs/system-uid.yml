prompt: save my numeric user id in uid.txt
expect:
  check: |
    python3 - <<'PY'
    import os
    import re, subprocess
    v = str(os.getuid())
    assert re.search(r'(?<![\w-])' + re.escape(v) + r'(?![\w-])', open('uid.txt').read())
    PY
