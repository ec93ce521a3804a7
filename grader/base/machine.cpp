#include "base/machine.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "base/text.hpp"

namespace grader {
namespace {

Strings words_in(const Path& file) {
    return ::access(file.c_str(), R_OK) == 0 ? split_words(read_file(file)) : Strings{};
}

std::optional<std::int64_t> number_at(const Strings& words, std::size_t index) {
    return index < words.size() ? parse_integer(words[index]) : std::nullopt;
}

// The build tree has the same layout as an installed one.
Path prefix() {
    return real_path("/proc/self/exe").parent_path().parent_path();
}

}  // namespace

int usable_cores() {
    cpu_set_t allowed;
    std::int64_t cores = ::sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    const Strings share = words_in("/sys/fs/cgroup/cpu.max");
    const auto quota = number_at(share, 0);
    const auto period = number_at(share, 1);
    if (quota && period && *period > 0) cores = std::min(cores, (*quota + *period - 1) / *period);
    return static_cast<int>(std::max<std::int64_t>(cores, 1));
}

Bytes available_memory() {
    Bytes memory = ::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE);
    const Strings info = words_in("/proc/meminfo");
    const auto label = std::find(info.begin(), info.end(), "MemAvailable:");
    if (const auto free = number_at(info, static_cast<std::size_t>(label - info.begin()) + 1)) {
        memory = *free * kib;
    }
    for (const char* file : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
        memory = std::min(memory, number_at(words_in(file), 0).value_or(memory));
    }
    return memory;
}

std::optional<std::string> environment_variable(const char* name) {
    const char* value = std::getenv(name);
    if (value == nullptr || *value == '\0') return std::nullopt;
    return value;
}

Path cache_folder() {
    if (const auto folder = environment_variable("GRADER_CACHE_DIR")) return *folder;
    if (const auto folder = environment_variable("XDG_CACHE_HOME")) return Path(*folder) / "grader";
    if (const auto home = environment_variable("HOME")) return Path(*home) / ".cache/grader";
    throw MachineError("there is no place for the cache: set GRADER_CACHE_DIR or HOME");
}

Path launcher_path() {
    return prefix() / "libexec/grader/launcher";
}

Path template_folder() {
    return prefix() / "share/grader/template";
}

Path header_folder() {
    return prefix() / "share/grader/include";
}

}  // namespace grader
