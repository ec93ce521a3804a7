#include "export/programs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sources/imports.hpp"

namespace grader::exporting {
namespace {

using sources::Author;
using sources::Sources;
using NewNames = std::map<std::string, std::string>;  // by the path at which a file is compiled here

// Judges compile every source that they find, so one that is included must not look like one.
NewNames flat_names(const Sources& sources, const Language& language) {
    NewNames names;
    UniqueNames unique;
    for (const sources::SourceFile& file : sources.files) {
        const Path path = file.path;
        const bool only_looks_compiled = &file != &sources.files.front() &&
                                         contains(language.extensions, lowercase_extension(path)) &&
                                         !contains(sources.compiled, file.path);
        names[file.path] =
            unique.take(plain_name(path.stem().native()), only_looks_compiled ? ".inc" : path.extension());
    }
    return names;
}

std::string with_flat_includes(const sources::SourceFile& file, const Sources& sources,
                               const NewNames& names) {
    Strings lines = split(file.text, '\n');
    for (std::string& line : lines) {
        for (const sources::Import& wanted : sources::find_imports(line, Syntax::c)) {
            Strings folders = sources.include_folders;
            if (wanted.beside_importer) folders.insert(folders.begin(), Path(file.path).parent_path());
            for (const std::string& folder : folders) {
                const auto found = names.find((Path(folder) / wanted.path).lexically_normal());
                if (found == names.end()) continue;
                const std::size_t start = line.find_first_of("<\"");
                line.replace(start, wanted.path.size() + 2, "\"" + found->second + "\"");
                break;
            }
        }
    }
    return join(lines, "\n");
}

// The part of every path that says nothing: down to the entry's folder, if all files lie within that.
std::size_t shared_length(const Sources& sources, const Program& program) {
    const std::string home = Path(sources.entry).parent_path() / "";
    const auto is_at_home = [&](const sources::SourceFile& file) {
        return file.path.starts_with(home) || file.path.starts_with(sources::data_root);
    };
    const bool drops_home = !is_folder(program.file) && std::ranges::all_of(sources.files, is_at_home);
    return drops_home ? home.size() : std::string_view(sources::own_root).size() + 1;
}

Portable from_sources(const Sources& sources, const Language& language, const Program& program) {
    const bool flattens = language.syntax == Syntax::c && !is_folder(program.file);
    NewNames names = flattens ? flat_names(sources, language) : NewNames{};
    const std::size_t shared = shared_length(sources, program);
    Portable portable{.language = language, .main_class = sources.main_class};
    for (const sources::SourceFile& file : sources.files) {
        if (file.path.starts_with(sources::data_root)) {
            portable.has_data = true;
            continue;
        }
        const std::string& name = names.emplace(file.path, file.path.substr(shared)).first->second;
        portable.files[name] = flattens ? with_flat_includes(file, sources, names) : file.text;
        portable.originals[name] = file.original;
        if (file.original == program.file) portable.own = name;
    }
    for (const std::string& path : sources.compiled) portable.compiled.push_back(names[path]);
    portable.entry = names[sources.entry];
    append(portable.language.flags, program.flags);
    return portable;
}

// Another judge compiles solutions with flags of its own.
void define_macros(Portable& program) {
    Strings flags = program.language.flags;
    flags.emplace_back("-DONLINE_JUDGE");
    for (const std::string& flag : program.is_c() ? flags : Strings{}) {
        if (!flag.starts_with("-D")) continue;
        const std::size_t equals = std::min(flag.find('='), flag.size());
        const std::string name = flag.substr(2, equals - 2);
        const std::string lines = fmt::format("#ifndef {0}\n#define {0} {1}\n#endif\n", name,
                                              equals < flag.size() ? flag.substr(equals + 1) : "1");
        for (auto& [file, text] : program.files) {
            if (contains_text(text, name) && !contains_text(text, lines)) text.insert(0, lines);
        }
    }
}

// Nothing after setting `error`.
std::optional<Portable> make_portable(const Draft& draft, const Program& program, Author author,
                                      std::string& error) {
    const Language* language = language_named(draft.languages, program.language);
    const Sources sources = language != nullptr ? gather_sources(program, *language, author)
                                                : Sources{"no language is set up for " + program.language};
    error = sources.error;
    if (language == nullptr || !error.empty()) return std::nullopt;
    Portable portable = from_sources(sources, *language, program);
    if (author == Author::contestant && draft.format != Format::samples) define_macros(portable);
    return portable;
}

// A language's own command, with `folder` as the shell's words for where the program is.
std::string command_in(const std::string& folder, const Strings& command, const Portable& program) {
    Strings words;
    for (const std::string& word : build::with_memory_limit(command, gib)) {
        if (word == "{flags}" || word == "{sources}") {
            words.push_back(shell_words(word == "{flags}" ? program.language.flags : program.compiled));
            continue;
        }
        const Substitutions values{{"{source}", "{out}/" + program.entry},
                                   {"{class}", program.main_class.empty() ? "Main" : program.main_class},
                                   {"{out}", "\n"}};
        Strings parts = split(substitute(word, values), '\n');
        for (std::string& part : parts) part = part.empty() ? "" : shell_words({part});
        words.push_back(join(parts, folder));
    }
    return join(words, " ");
}

}  // namespace

std::optional<Portable> portable_tool(Draft& draft, const Program& program) {
    std::string error;
    auto portable = make_portable(draft, program, Author::setter, error);
    if (!portable) draft.refuse(program.name + ": " + error);
    return portable;
}

Portable shipped_program(const std::string& name) {
    return {.language = {.name = "cpp", .flags = {"-Og", "-std=gnu++20"}, .syntax = Syntax::c},
            .files = {{name, shipped_source(name)}},
            .own = name,
            .entry = name,
            .compiled = {name}};
}

std::vector<Portable> stubs_of(Draft& draft) {
    std::vector<Portable> stubs;
    for (const Language& language : draft.languages) {
        if (language.extensions.empty() || (language.name == "pypy" && !draft.rules.stubs.contains("pypy")))
            continue;
        Program program = as_solution({.language = language.name}, draft.problem, draft.languages);
        program.overlay.clear();
        const bool has_source = std::ranges::any_of(program.extra_sources, [&](const Path& file) {
            return is_source_for(language, file, draft.languages);
        });
        const bool takes_headers = language.syntax == Syntax::c && draft.rules.stubs.empty();
        if (program.extra_sources.empty() || (!has_source && !takes_headers)) continue;
        // An empty solution stands in, so that no real one is taken for a part of the stub.
        program.file =
            program.extra_sources.back().parent_path() / ("submitted" + language.extensions.front());
        program.supplied_files[program.file] = "";
        program.include_folders = draft.rules.include_folders;
        std::string error;
        if (auto stub = make_portable(draft, program, Author::contestant, error)) {
            stub->files.erase(stub->own);
            stubs.push_back(std::move(*stub));
        } else {
            draft.refuse("the stub for " + language.name + ": " + error);
        }
    }
    return stubs;
}

bool needs_name(const Portable& stub) {
    return stub.is_c() ? !contains(stub.compiled, stub.own) : stub.entry != stub.own;
}

std::optional<Portable> portable_solution(Draft& draft, const Solution& solution,
                                          const std::vector<Portable>& stubs) {
    const Program& program = solution.program;
    std::string error = "it is meant not to compile";
    auto made = solution.expectation.overall == Verdicts{Verdict::CE}
                    ? std::nullopt
                    : make_portable(draft, program, Author::contestant, error);
    if (!made) {
        draft.warn(fmt::format("the solution {} is left out: {}", program.name, error));
        return std::nullopt;
    }
    Portable& portable = *made;
    for (const auto& [name, original] : portable.originals) {
        const auto holds_it = [&file = original, &portable](const Portable& stub) {
            return stub.language.syntax == portable.language.syntax &&
                   std::ranges::any_of(stub.originals, [&](const auto& one) { return one.second == file; });
        };
        const bool is_overlaid = !program.overlay.empty() && is_within(original, program.overlay);
        if (name == portable.own ||
            !(is_overlaid || original.empty() || std::ranges::any_of(stubs, holds_it)))
            continue;
        portable.files.erase(name);
        std::erase(portable.compiled, name);
    }
    if (!portable.files.empty()) return std::move(portable);
    draft.warn(fmt::format("the solution {} is left out: included files replace all of it", program.name));
    return std::nullopt;
}

std::vector<Solution> solutions_of(const Problem& problem) {
    if (!problem.authoring.solutions.empty() || !problem.rules.reference) return problem.authoring.solutions;
    return {{.program = *problem.rules.reference}};
}

Strings compiler_of(const Portable& program) {
    Strings words{program.language.name == "c" ? "cc" : "c++", "-DONLINE_JUDGE", "-pthread"};
    append(words, program.language.flags);
    return words;
}

Commands add_program(Draft& draft, const std::string& outer, const std::string& role,
                     const Portable& program) {
    // Some judges take no folders within a program, so it gets one only if its files would clash.
    const bool clashes = std::ranges::any_of(program.files, [&](const auto& file) {
        const auto known = draft.package.files.find(Path(outer) / file.first);
        return contains(Strings{"build", "run", "adapter.c"}, file.first) ||
               (known != draft.package.files.end() && known->second.data.text() != file.second);
    });
    // A Python package is started by the name that it has here.
    const bool is_package =
        program.originals.contains(program.entry) && program.originals.at(program.entry).empty();
    const std::string folder = is_package ? sources::own_root : clashes ? role : "";
    for (const auto& [name, text] : program.files) {
        const bool is_script =
            program.is_scripted() && (name == "build" || name == "run" || text.starts_with("#!"));
        draft.add(Path(outer) / folder / name, {Data::of(text), is_script});
    }
    const std::string place = folder.empty() ? "\"$here\"" : "\"$here\"/" + folder;
    const auto within = [&](const std::string& command) {
        return folder.empty() ? command + "\n" : fmt::format("(cd {} && {})\n", folder, command);
    };
    if (program.is_scripted())
        return {folder, program.files.contains("build") ? within("./build") : "", place + "/run"};
    if (program.is_c()) {
        return {folder,
                within(fmt::format("{} {} -lm -o {}.bin", shell_words(compiler_of(program)),
                                   shell_words(program.compiled), role)),
                fmt::format("{}/{}.bin", place, role)};
    }
    if (program.is_python() && program.language.name != "python2")
        return {folder, "", fmt::format("python3 -B -X utf8 {}/{}", place, shell_words({program.entry}))};
    const Language& language = program.language;
    draft.warn(
        fmt::format("{} is in {}, which the format does not promise that a judge has", outer, language.name));
    return {folder, language.compile.empty() ? "" : within(command_in(".", language.compile, program)),
            command_in(place, language.run, program)};
}

}  // namespace grader::exporting
