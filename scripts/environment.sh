# Sourced by the other scripts. `prepare [EXTRA]` makes .venv, installs the project with that extra
# of pyproject.toml, and puts it on PATH. It does nothing more until the dependencies change.

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
venv=$root/.venv

fail() {
    echo "$*" >&2
    exit 1
}

find_python() {
    for python in ${PYTHON:-python3 python python3.14 python3.13 python3.12 python3.11}; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            return
        fi
    done
    fail "Yukon Race needs Python 3.11 or later. Install it, or name it in PYTHON."
}

prepare() {
    # An environment is made anew only where it cannot work: moved, or without its Python or pip.
    made_in=$(cat "$venv/made-in" 2>/dev/null || echo "$root")
    if [ "$made_in" != "$root" ] || ! "$venv/bin/python" -c 'import pip' 2>/dev/null; then
        find_python
        "$python" -m venv --clear "$venv" >/dev/null ||
            fail "Cannot make $venv. On Debian or Ubuntu, install python3-venv."
        echo "$root" >"$venv/made-in"
    fi
    stamp=$venv/installed-${1:-server}
    wanted=$(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing into $venv, once..." >&2
        "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
            --constraint "$root/constraints.txt" --editable "$root${1:+[$1]}" >&2 ||
            fail 'The installation failed. See "macOS and Windows" in the README.'
        echo "$wanted" >"$stamp"
    fi
    PATH=$venv/bin:$PATH
}

# `provide PROGRAM PACKAGE` fetches a program that is not on PATH from conda-forge, into .venv.
provide() {
    PATH=$PATH:$venv/tools/$1/bin
    if ! command -v "$1" >/dev/null; then
        echo "Fetching $2 from conda-forge, once..." >&2
        python -m yukon_server.private_redis.fetch "$venv/tools/$1" "$2" >&2 ||
            fail "Cannot fetch $2. Install it, and run this again."
    fi
}
