# shellcheck shell=bash
# The Debian and Ubuntu packages that the other scripts need.

# shellcheck disable=SC2034 # The scripts that source this file use it.
readonly WINDOW_PACKAGES=(
    build-essential libxkbcommon-x11-0 libxcursor1 libxi6 libgl1 libegl1 libgl1-mesa-dri
)

# Installs those of the packages that are missing.
install_packages() {
    command -v apt-get >/dev/null || return 0
    local package missing=() sudo=()
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || sudo=(sudo)
    echo "Installing: ${missing[*]}" >&2
    "${sudo[@]}" apt-get update -qq >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
