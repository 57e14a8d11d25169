# shellcheck shell=bash disable=SC2154 # common.sh sources this, and sets root
# Installs the groups of packages.txt.

packages_in() {
    awk -v groups=" $* " '
        /^\[/ { wanted = index(groups, " " substr($1, 2, length($1) - 2) " "); next }
        wanted && NF && !/^#/ && !seen[$1]++ { print $1 }' "$root/scripts/packages.txt"
}

missing_in() {
    local installed choices
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p')
    for choices in $(packages_in "$@"); do
        grep -qxF "${choices//|/$'\n'}" <<<"$installed" || echo "$choices"
    done
}

# Prints the first of "a|b" that apt can install, or says that there is none.
first_offered() {
    local package
    for package in ${1//|/ }; do
        [[ $(LC_ALL=C apt-cache policy "$package") == *"Candidate: "[0-9]* ]] && echo "$package" && return
    done
    say "This system offers no $1; going on without it."
}

apt_get() {
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -q -y -o Dpkg::Use-Pty=0 -o DPkg::Lock::Timeout=600 "$@" </dev/null >&2
}

# require GROUP...: whatever cannot be installed is named, and the caller goes on, since it may be
# optional or have come from elsewhere.
require() {
    local missing choices offered=()
    if ! command -v apt-get >/dev/null; then
        say "Needed, under their Debian names: $(packages_in "$@" | xargs)"
        return
    fi
    missing=$(missing_in "$@" | xargs)
    [[ $missing ]] || return 0
    if [[ ${BLITBENCH_INSTALL:-yes} == no ]] || { ((EUID)) && ! command -v sudo >/dev/null; }; then
        say "Missing packages, for root to install with apt-get: $missing"
        return
    fi
    say "Installing with $( ((EUID == 0)) || echo 'sudo ')apt-get: $missing"
    apt_get update || say "Could not update the package lists."
    for choices in $missing; do
        mapfile -t -O "${#offered[@]}" offered < <(first_offered "$choices")
    done
    apt_get install --no-install-recommends "${offered[@]}" || say "Could not install: $missing"
}
