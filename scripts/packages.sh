# shellcheck shell=bash
# The Debian packages that the project needs, and how to get them. Sourced by the other scripts.

# Each entry is PACKAGE:SIGN. The sign shows that it is there, however it was installed: a command, or a
# header in angle brackets. An entry without a sign is looked up in dpkg.
# shellcheck disable=SC2034
build_packages=(
    g++:g++ cmake:cmake ninja-build:ninja pkg-config:pkg-config python3:python3
    'libboost-dev:<boost/version.hpp>' 'libcli11-dev:<CLI/CLI.hpp>'
    'libfmt-dev:<fmt/core.h>' 'nlohmann-json3-dev:<nlohmann/json.hpp>' 'libseccomp-dev:<seccomp.h>'
    'libutf8proc-dev:<utf8proc.h>' 'nettle-dev:<nettle/sha2.h>' 'libpugixml-dev:<pugixml.hpp>'
    'libyaml-cpp-dev:<yaml-cpp/yaml.h>' 'libtomlplusplus-dev:<toml++/toml.h>' 'libarchive-dev:<archive.h>'
    'libsqlite3-dev:<sqlite3.h>' 'libmd4c-dev:<md4c.h>' 'libcsv-dev:<csv.h>' 'libcpp-httplib-dev:<httplib.h>'
    'libkainjow-mustache-dev:<kainjow/mustache.hpp>' 'libsqlitecpp-dev:<SQLiteCpp/SQLiteCpp.h>'
    'libicu-dev:<unicode/ucsdet.h>' 'libgumbo-dev:<gumbo.h>' 'libmd4c-html0-dev:<md4c-html.h>' libjs-katex
)
packaging_packages=(dpkg-dev:dpkg-shlibdeps file:file)
# shellcheck disable=SC2034
test_packages=(
    'libgtest-dev:<gtest/gtest.h>' python3-pytest default-jdk-headless:javac rustc:rustc nodejs:node
    chromium:chromium cmark-gfm:cmark-gfm parallel:parallel python3-jsonschema
    fp-compiler:fpc mono-mcs:mcs ruby:ruby php-cli:php
    poppler-utils:pdftotext fonts-noto-cjk
    golang-go:go pypy3:pypy3 zsh:zsh "${packaging_packages[@]}"
)
# shellcheck disable=SC2034
lint_packages=(clang-format:clang-format clang-tidy:clang-tidy flake8:flake8 mypy:mypy shellcheck:shellcheck)
# shellcheck disable=SC2034
sanitizer_packages=(clang:clang++ libclang-rt-dev)

is_present() {
    local package=${1%%:*} sign=${1#*:}
    if [[ $1 != *:* ]]; then
        # Without dpkg there is no telling, and CMake names what it misses.
        ! command -v dpkg-query >/dev/null || [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]]
    elif [[ $sign == \<* ]]; then
        printf '#if !__has_include(%s)\n#error\n#endif\n' "$sign" | "${CXX:-g++}" -E -x c++ - >/dev/null 2>&1
    else
        command -v "$sign" >/dev/null
    fi
}

# Installs those of the given entries that are missing. Writes only to standard error.
ensure_packages() {
    local entry missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120) log
    for entry in "$@"; do
        is_present "$entry" || missing+=("${entry%%:*}")
    done
    ((${#missing[@]} > 0)) || return 0

    if ! command -v apt-get >/dev/null || { ((EUID != 0)) && ! command -v sudo >/dev/null; }; then
        echo "Missing (by their Debian names): ${missing[*]}" >&2
        echo "Install them, then run this again." >&2
        return 3
    fi
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    echo "Installing: ${missing[*]}" >&2
    # One unreachable source fails the update, but need not fail the installation.
    if ! log=$("${apt[@]}" update 2>&1 </dev/null || true
        "${apt[@]}" install -y --no-install-recommends "${missing[@]}" 2>&1 </dev/null); then
        printf '%s\nCould not install: %s\n' "$log" "${missing[*]}" >&2
        return 3
    fi
}
