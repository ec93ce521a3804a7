#include "build/executable.hpp"

#include <elf.h>

#include <algorithm>

#include "base/fd.hpp"

namespace grader::build {

sandbox::Command Executable::command(const Strings& extra_arguments, sandbox::Policy policy,
                                     const sandbox::Limits& limits) const {
    sandbox::Command result{.arguments = with_memory_limit(arguments, limits.memory),
                            .environment = with_memory_limit(environment, limits.memory),
                            .reach = reach,
                            .policy = policy,
                            .limits = limits,
                            .server_start = with_memory_limit(server_start, limits.memory),
                            .words_of_start = has_warm_jvm ? arguments.size() : 0};
    append(result.arguments, extra_arguments);
    return result;
}

std::string Executable::with_source_names(const std::string& message) const {
    return substitute(folder.empty() ? message : replace_all(message, folder.string() + "/", ""),
                      source_names);
}

Strings with_memory_limit(Strings words, Bytes memory) {
    constexpr Bytes runtime_overhead = 64 * mib;
    constexpr Bytes least_overhead = 40 * mib;
    const Bytes heap =
        std::max({memory - runtime_overhead, std::min(memory / 2, memory - least_overhead), 8 * mib});
    const Bytes stack = std::min(memory, gib);  // the most that Java takes
    const Substitutions sizes{{"{memory_mib}", std::to_string(memory / mib)},
                              {"{heap_mib}", std::to_string(heap / mib)},
                              {"{stack_kib}", std::to_string(stack / kib)}};
    for (std::string& word : words) {
        if (contains(word, '{')) word = substitute(word, sizes);
    }
    return words;
}

Image inspect_image(const Path& file) {
    const Fd elf = try_open(file, O_RDONLY);
    const auto read = [&](auto& value, std::uint64_t offset) {
        return read_at(elf.get(), reinterpret_cast<char*>(&value), sizeof value, offset) == sizeof value;
    };
    Elf64_Ehdr header{};
    if (!elf || !read(header, 0) ||
        std::string_view(reinterpret_cast<char*>(header.e_ident), SELFMAG) != ELFMAG)
        return {};
    Image image{.needs_libraries = false};
    Elf64_Phdr segment{};
    for (std::uint64_t i = 0; i < header.e_phnum && read(segment, header.e_phoff + i * sizeof segment); ++i) {
        if (segment.p_type == PT_LOAD) image.size += static_cast<Bytes>(segment.p_memsz);
        if (segment.p_type == PT_INTERP) image.needs_libraries = true;
    }
    return image;
}

}  // namespace grader::build
