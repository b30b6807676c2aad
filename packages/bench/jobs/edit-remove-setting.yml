prompt: remove the HTTP_PROXY line from local.conf
files:
  local.conf: |
    APP_NAME=pantry
    HTTP_PROXY=http://proxy.example:3128
    CACHE_TTL=600
    REGION=eu
expect:
  check: |
    python3 - <<'PY'
    import os
    assert open('local.conf', 'rb').read().decode('utf-8').rstrip('\n') in ['APP_NAME=pantry\nCACHE_TTL=600\nREGION=eu']
    PY
