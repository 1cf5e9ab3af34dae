#!/usr/bin/env bash
# with-vsync.sh HZ COMMAND...: runs COMMAND under a headless Wayland compositor, where swaps really
# block at HZ. Xvfb has no vsync.
set -euo pipefail
hz=$1
shift
home=$(mktemp -d)
cat >"$home/config" <<END
xwayland disable
default_border none
output HEADLESS-1 resolution 1280x720@${hz}Hz
END

start=(setpriv --pdeathsig KILL)
if ((EUID == 0)); then # sway refuses to run as root.
  chown -R nobody "$home"
  start+=(--reuid=nobody --regid=nogroup --clear-groups)
fi
HOME=$home XDG_RUNTIME_DIR=$home WLR_BACKENDS=headless WLR_RENDERER=pixman \
  WLR_LIBINPUT_NO_DEVICES=1 "${start[@]}" sway -c "$home/config" >"$home/log" 2>&1 &
compositor=$!
# It forgets a SIGTERM that comes while it starts.
trap '{ kill -KILL "$compositor" && wait "$compositor"; } 2>/dev/null || true; rm -rf "$home"' EXIT

until [[ -S $home/wayland-1 ]]; do
  if ((SECONDS > 60)) || ! kill -0 "$compositor" 2>/dev/null; then
    cat "$home/log" >&2
    exit 2
  fi
  sleep 0.05
done
# SDL's Wayland driver never frees a few blocks of its own. Under Xvfb, leaks are still looked for.
export ASAN_OPTIONS="${ASAN_OPTIONS:-}:detect_leaks=0"
env -u DISPLAY XDG_RUNTIME_DIR="$home" WAYLAND_DISPLAY=wayland-1 SDL_VIDEODRIVER=wayland "$@"
