# Sourced by the other scripts. `install_project [uv sync's options]` fills $root/.venv.

root=$(CDPATH= cd -- "$(dirname -- "$0")/.." && pwd)
bin=$root/.venv/bin

install_project() {
    uv=$(command -v uv || echo "$root/.tools/bin/uv")
    [ -x "$uv" ] || install_uv
    UV_PROJECT_ENVIRONMENT=$root/.venv "$uv" sync --project "$root" --inexact --quiet "$@"
}

install_uv() {
    echo "Installing uv into $root/.tools" >&2
    # Debian's Python can lack either of venv and pip.
    if python3 -m venv "$root/.tools" >/dev/null 2>&1; then
        "$root/.tools/bin/python" -m pip install --quiet --disable-pip-version-check uv
    elif python3 -m pip --version >/dev/null 2>&1; then
        python3 -m pip install --quiet --upgrade --target "$root/.tools" uv
    else
        echo "Sumpter needs python3 with venv or pip (on Debian: apt install python3-venv)." >&2
        exit 1
    fi
}
