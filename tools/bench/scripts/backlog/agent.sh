# The agent of every runner in the `parallel` suites. It waits as long as $HOME/wait says, then does the item that $1 names.
# Correx runs it as a `cmd:` agent, and `claude` runs it for the peer.
set -eu
cat >/dev/null
item=${1:-$(sed -n 's/.*"title": *"Write \([a-z]*-[0-9]*\).*/\1/p' "$CORREX_REQUEST")}
read -r seconds <"$HOME/wait"
sleep "$seconds"

case "${CORREX_ROLE:-develop} $item" in
review*)
  echo '{"summary":"Fine.","issues":[],"notes":[]}'
  exit
  ;;
*service-*)
  # A service takes the first port that is free in this checkout, so two that are written apart take the same.
  rm -f "ports/$item"
  port=8000
  while grep -qx $port ports/*; do port=$((port + 1)); done
  echo $port >"ports/$item"
  sh check.sh
  ;;
*) echo Done. >"$item.txt" ;;
esac
echo '{"status":"completed","summary":"Done.","commit":{"subject":"Write '"$item"'"}}'
