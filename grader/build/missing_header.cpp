#include "build/compiler.hpp"

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/printable.hpp"

namespace grader::build {
namespace {

// `name` is as it is written in the source `includer`. --flags reaches only solutions.
std::string advice_for(const Path& name, const Path& includer, bool takes_flags) {
    const Path file = (includer.parent_path() / name).lexically_normal();
    const std::string lasting = R"(put that folder in "include_dirs" of config.json)";
    if (!name.is_absolute() && !is_file(file)) {
        return fmt::format("\nnote: if {} is in a library of yours, {}{}", in_quotes(name.native()),
                           takes_flags ? "name its folder with --flags -IFOLDER, or " : "", lasting);
    }
    const std::string folder = file.has_parent_path() ? file.parent_path() : ".";
    return fmt::format(
        "\nnote: the compiler sees only the source's own files and the include folders\n"
        "note: write #include \"{}\" and {}",
        file.filename().native(),
        takes_flags ? "add " + shell_command({"--flags", shell_command({"-I" + folder})}) + ", or " + lasting
                    : replace_all(lasting, "that folder", in_quotes(folder)));
}

std::string advice_on_toolchain(const std::string& messages) {
    if (contains_text(messages, "): error CS"))
        return "\nnote: this is Mono's mcs, which lacks much of C# 7 and later, and .NET's newer classes. If "
               "the "
               "judge accepts this source, set a newer compiler under \"languages\" in config.json";
    if (contains_any(messages, {"can't find crate", "missing crate", "undeclared crate", "unlinked crate"}))
        return "\nnote: Cargo.toml is not read. Build the crate, add --flags '--extern "
               "NAME=/FOLDER/libNAME.rlib -L "
               "/FOLDER', and put /FOLDER in rust's \"read_paths\" under \"languages\" in config.json";
    return "";
}

}  // namespace

// GCC says "a.c:1:10: fatal error: NAME: CAUSE", and Clang "a.c:1:10: fatal error: 'NAME' file not found".
std::string advice_on_header(const std::string& messages, bool takes_flags) {
    constexpr std::string_view label = ": fatal error: ";
    for (const std::string& line : split_lines(messages)) {
        const std::size_t start = line.find(label);
        for (const std::string_view cause :
             {": No such file or directory", ": Permission denied", "' file not found"}) {
            if (start == std::string::npos || !line.ends_with(cause)) continue;
            std::string name = line.substr(0, line.size() - cause.size()).substr(start + label.size());
            if (cause.starts_with('\'')) name.erase(0, 1);
            return advice_for(name, line.substr(0, line.find(':')), takes_flags);
        }
    }
    return advice_on_toolchain(messages);
}

}  // namespace grader::build
