#!/bin/sh
# Starts oyclass on Linux or macOS. It only finds uv and Python: launch.py does the rest.
UV_VERSION=0.14.0
PYTHON_VERSION=3.13

fail() {
  printf '\n%s\n' "$@" "Press Enter to close. / Pulsa Intro para cerrar."
  read -r _
  exit 1
}

offline() {
  fail "oyclass could not download what it needs. The first start needs the internet.
Connect, and start it again. If the school's network blocks it, do this once at home." \
    "oyclass no pudo descargar lo que necesita. El primer inicio necesita internet.
Conéctate y vuelve a iniciarlo. Si la red de la escuela lo bloquea, hazlo una vez en casa."
}

# Some of Linux's file managers give a script no window, and nobody would see its messages.
if [ ! -t 1 ] && [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ] && [ -z "${OYCLASS_IN_WINDOW:-}" ]; then
  export OYCLASS_IN_WINDOW=1
  for terminal in x-terminal-emulator konsole xterm; do
    command -v "$terminal" >/dev/null && exec "$terminal" -e sh "$0" "$@"
  done
fi

here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
launch=$here/program/deploy/laptop/launch.py
[ -f "$launch" ] || launch=$here/launch.py
[ -f "$launch" ] || fail "Unzip the whole folder first, and start oyclass from there." \
  "Descomprime primero toda la carpeta e inicia oyclass desde ella."

if [ "$(uname -s)" = Darwin ]; then
  home="$HOME/Library/Application Support/oyclass-program" system=apple-darwin
else
  home=${XDG_DATA_HOME:-$HOME/.local/share}/oyclass-program system=unknown-linux-musl
fi
{ mkdir -p "$home" && cd "$home"; } || fail "oyclass cannot write to / no puede escribir en $home"

fetch() {
  if command -v curl >/dev/null; then
    curl -fL# --connect-timeout 20 --speed-limit 100 --speed-time 60 -o "$2" "$1"
  else
    wget -q --timeout=30 --tries=2 -O "$2" "$1"
  fi
}

fetch_uv() {
  name=uv-$(uname -m | sed s/arm64/aarch64/)-$system
  draft=$(mktemp -d "$home/download.XXXXXX") || return
  # Only a whole download gets the name that the next start looks for.
  fetch "$1/$name.tar.gz" "$draft/uv.tar.gz" && tar -xzf "$draft/uv.tar.gz" -C "$draft" &&
    mv "$draft/$name/uv" "$uv"
  rm -rf "$draft"
  [ -x "$uv" ]
}

uv=$home/uv-$UV_VERSION
if [ ! -x "$uv" ]; then
  case $(uv --version 2>/dev/null) in
    "" | "uv 0."?.*) # There is none, or it is older than 0.10.
      echo "Downloading uv... / Descargando uv..."
      if [ -n "${UV_DOWNLOAD_URL:-}" ]; then
        fetch_uv "$UV_DOWNLOAD_URL" || offline
      else
        fetch_uv "https://releases.astral.sh/github/uv/releases/download/$UV_VERSION" ||
          fetch_uv "https://github.com/astral-sh/uv/releases/download/$UV_VERSION" || offline
      fi
      ;;
    *) uv=$(command -v uv) ;;
  esac
fi

# A school's web filter signs pages with a certificate that only the system knows.
export UV_SYSTEM_CERTS=1 UV_PYTHON_INSTALL_DIR="$home/python"
python() { "$uv" run --no-project --managed-python --python "$PYTHON_VERSION" python -I "$@"; }
python -c pass || offline
python "$launch" "$uv" "$home" "$@" || fail
