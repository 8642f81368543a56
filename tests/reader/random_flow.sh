# Branches, loops, switches and early returns, against a model of what they should do.
. "$(dirname "$0")/../support/checks.sh"

python3 "$here/random_flow.py" . 0 60
exits 0 run --no-skips .
ends_with '60 passed, 0 failed, 0 skipped'
