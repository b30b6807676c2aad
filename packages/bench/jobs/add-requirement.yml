prompt: Add pyyaml to the bottom of requirements.txt.
files:
  requirements.txt: |
    flask==3.0.0
    requests==2.31.0
    pillow
expect:
  check: python3 -c 'import re; assert re.fullmatch('"'"'flask==3\\.0\\.0\nrequests==2\\.31\\.0\n(?:pillow\\n+(?i:pyyaml)(?:[=>]=[\\d.]+)?)\\n*'"'"', open('"'"'requirements.txt'"'"', encoding="utf-8", newline="").read())'
