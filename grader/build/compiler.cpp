#include "build/compiler.hpp"

#include <algorithm>

#include "build/executable.hpp"
#include "build/forking.hpp"
#include "build/system_headers.hpp"
#include "exec/ending.hpp"

namespace grader::build {
namespace {

sandbox::Limits compile_limits(const Language& language) {
    return {.cpu_time = language.compile_time_limit,
            .wall_time = 2 * language.compile_time_limit,
            .memory = 2 * gib,
            .file_size = 256 * mib,
            .scratch_size = gib,
            .error_size = 16 * mib};
}

Strings compiler_words(const Language& language) {
    Strings words = language.compile;
    append(words, language.flags);
    return words;
}

bool has_flag(const Language& language, std::initializer_list<std::string_view> prefixes) {
    return std::ranges::any_of(compiler_words(language), [&](const std::string& word) {
        return word != "-lm" &&
               std::ranges::any_of(prefixes, [&](auto start) { return word.starts_with(start); });
    });
}

// The absolute paths that these options name, in the same word or the next.
Strings paths_after(const Language& language, std::initializer_list<std::string_view> options) {
    const Strings words = compiler_words(language);
    Strings paths;
    for (std::size_t i = 0; i < words.size(); ++i) {
        for (const std::string_view option : options) {
            if (!words[i].starts_with(option)) continue;
            std::string path =
                words[i] == option && i + 1 < words.size() ? words[i + 1] : words[i].substr(option.size());
            if (path.starts_with('=')) path.erase(0, 1);
            if (path.starts_with('/')) paths.push_back(path);
        }
    }
    return paths;
}

// The linker's first line says only where it was looking, and its last only that it failed.
std::string missing_symbol(const std::string& messages) {
    for (const std::string& line : split_lines(messages)) {
        for (const char* cause :
             {"undefined reference to", "multiple definition of", "undefined symbol:", "duplicate symbol:"}) {
            if (const std::size_t at = line.find(cause); at != std::string::npos)
                return "link error: " + line.substr(at, line.find(';', at) - at) + "\n";
        }
    }
    return "";
}

// A static program starts in half the time. Few runs do not pay for the link, but a program that reads
// memory before setting it finds other values there if it is dynamic, so all are linked alike.
Strings linking_shortcuts(const Language& language, const Tool& compiler) {
    if (!is_like_gcc(language, {"-fsanitize", "-l", "-shared", "-static", "-pie", "-fopenmp", "-fuse-ld",
                                "-flto", "-x"}))
        return {};
    // Before glibc 2.34, threads could fail in a static program.
    char version[64] = "";
    ::confstr(_CS_GNU_LIBC_VERSION, version, sizeof version);
    if (natural_less(version, "glibc 2.34") || compiler.home != "/usr") return {};
    // Not --gc-sections, which would let a call to a missing function in dead code link.
    // Not -pipe, which would swallow the list of headers.
    Strings flags{"-static", "-fno-use-linker-plugin", "-Wl,-z,norelro"};
    if (!has_flag(language, {"-g"})) append(flags, {"-s", "-Wl,--build-id=none"});
    // lld links faster, but starts so slowly that only C++'s library makes up for it. Other jobs have the
    // cores.
    const bool has_gold = is_file("/usr/bin/ld.gold");
    if (is_file("/usr/bin/ld.lld") &&
        (!has_gold || contains_text(compiler.executable.filename().native(), "++"))) {
        append(flags, {"-fuse-ld=lld", "-Wl,--threads=1"});
    } else if (has_gold) {
        flags.emplace_back("-fuse-ld=gold");
    }
    return flags;
}

bool may_be_a_shortcuts_fault(const std::string& messages) {
    return contains_any(messages,
                        {"collect2", "linker", "-fuse-ld", "PCH", "precompiled", "internal compiler error"});
}

void write_sources(const Path& folder, const Sources& sources) {
    make_folders(folder / "out");
    for (const SourceFile& file : sources.files) {
        make_folders((folder / file.path).parent_path());
        // Executable, for a package's own scripts.
        write_all(open_file(folder / file.path, O_WRONLY | O_CREAT | O_TRUNC, 0777).get(), file.text,
                  file.path);
    }
}

void use_head_start(const Path& scratch, const Compilation& job, const HeadStart& start,
                    sandbox::Command& command) {
    command.reach.readable.push_back(start.folder);
    if (start.preamble) {
        // The compiler takes NAME.gch in place of NAME if it can.
        const Path main = job.sources.compiled.front();
        const Path header = main.parent_path() / "_preamble.h";
        write_file(scratch / header, start.preamble->text);
        write_file(scratch / main, start.preamble->rest);
        create_symlink(start.folder / "out/program", scratch / (header.native() + ".gch"));
        append(command.arguments, {"-include", header});
        return;
    }
    // Go adds to its cache, so it gets a new one with links to the entries.
    const Path packages = start.folder / "out/packages";
    for (const Path& entry : list_files(packages)) {
        const Path link = scratch / go_cache / entry.lexically_relative(packages);
        make_folders(link.parent_path());
        create_symlink(entry, link);
    }
}

std::string describe_failure(const Execution& execution, const Language& language,
                             const sandbox::Limits& limits) {
    const sandbox::Outcome& outcome = execution.outcome;
    std::string messages(
        trim(outcome.error_output + execution.output.read(0, is_like_gcc(language) ? 0 : 8 * kib)));
    // The driver reports the signal that ended its assembler or linker.
    if (contains_text(messages, "File size limit exceeded")) {
        return "the compiler exceeded the limit of " + format_size(limits.file_size) + " for one file\n" +
               messages;
    }
    if (outcome.stopped_for == sandbox::Stop::none && outcome.signal == 0 && !messages.empty())
        return missing_symbol(messages) + messages;
    return "the compiler " + exec::describe_ending(outcome, limits) + "\n" + messages;
}

}  // namespace

Strings expand(const Strings& command, const Sources& sources, const Language& language, const Path& base) {
    // An interpreter is asked to check the solution, and to run the entry point.
    const bool checks_script =
        base.empty() && sources.compiled.size() > 1 && contains(language.run, "{source}");
    const Substitutions paths{{"{source}", base / (checks_script ? sources.compiled.back() : sources.entry)},
                              {"{folder}", base / Path(sources.entry).parent_path()},
                              {"{out}", base / "out"}};
    Strings words;
    for (const std::string& word : command) {
        if (word == "{flags}") {
            append(words, language.flags);
        } else if (word == "{sources}") {
            for (const std::string& file : sources.compiled) words.push_back(base / file);
        } else if (word == "{modules}") {
            for (const std::string& file : sources.compiled) {
                if (file != sources.entry) words.push_back(base / file);
            }
            words.push_back(base / sources.entry);
        } else if (word == "{includes}") {
            // To standard output: in a file, each source's list of headers would replace the one before.
            append(words, {"-MD", "-MF", "-"});
            words.emplace_back("-iquote.");  // for #include __FILE__
            for (const std::string& folder : sources.include_folders) words.push_back("-I" + folder);
        } else if (word == "{class}") {
            words.push_back(sources.main_class.empty() ? "Main" : sources.main_class);
        } else {
            words.push_back(substitute(word, paths));
        }
    }
    return words;
}

Strings environment_for(const Language& language, const std::vector<const Tool*>& tools) {
    std::string path = "PATH=";
    for (const Tool* tool : tools) path += tool->executable.parent_path().string() + ":";
    Strings environment = language.environment;
    append(environment, {path + "/usr/local/bin:/usr/bin:/bin", "LANG=C.UTF-8", "ONLINE_JUDGE=1"});
    return environment;
}

std::vector<Path> search_folders(const Language& language) {
    Strings folders =
        paths_after(language, {"-I", "-isystem", "-iquote", "-idirafter", "--include-directory"});
    for (const std::string& setting : language.environment) {
        const std::string name = setting.substr(0, setting.find('='));
        if (name == "CPATH" || name.ends_with("_INCLUDE_PATH"))
            append(folders, split(setting.substr(name.size() + 1), ':'));
    }
    std::erase_if(folders, [](const std::string& folder) { return !folder.starts_with('/'); });
    return {folders.begin(), folders.end()};
}

bool needs_tool(const Strings& command) {
    return !command.empty() && !contains(command.front(), '{');
}

Compiled compile(Runner& runner, const Toolchains& toolchains, const Compilation& job) {
    const auto& [sources, language, tools, head_start, warm_compiler] = job;
    write_sources(runner.clear_scratch(), sources);
    if (tools.empty()) return {};
    Language widened = language;
    append(widened.read_paths, language.compiler_read_paths);
    for (const Path& folder : search_folders(language)) widened.read_paths.push_back(folder);
    append(widened.read_paths, paths_after(language, {"-L", "-include", "-imacros"}));
    const sandbox::Limits limits = compile_limits(language);
    sandbox::Command plain{.arguments = expand(language.compile, sources, language, ""),
                           .environment = with_memory_limit(environment_for(language, tools), limits.memory),
                           .reach = toolchains.reach(widened, tools),
                           .policy = sandbox::Policy::tool,
                           .limits = limits};
    plain.arguments.front() = tools.front()->executable;
    if (!warm_compiler.empty()) {
        if (const auto warm = runner.compile_warm(with_warm_start(plain, job)))
            return {.warnings = warm->output.text()};
        write_sources(runner.clear_scratch(), sources);
    }
    sandbox::Command quick = plain;
    append(quick.arguments, linking_shortcuts(language, *tools.front()));
    if (head_start) use_head_start(runner.scratch(), job, *head_start, quick);
    bool has_fork_server = is_like_gcc(language, {"-x", "-shared"}) && is_file(native_fork_server());
    if (has_fork_server) {
        // Before the sources, so that it starts before anything of theirs.
        quick.arguments.insert(std::find(quick.arguments.begin(), quick.arguments.end(), "-MD"),
                               native_fork_server());
        quick.reach.readable.push_back(native_fork_server());
    }

    const bool has_unusual_preamble =
        head_start && head_start->preamble && !head_start->preamble->is_only_includes;
    Execution execution = runner.run(quick, {});
    if (!execution.outcome.succeeded() && quick.arguments != plain.arguments &&
        (has_unusual_preamble || may_be_a_shortcuts_fault(execution.outcome.error_output))) {
        has_fork_server = false;
        write_sources(runner.clear_scratch(), sources);
        execution = runner.run(plain, {});
    }
    if (!execution.outcome.succeeded())
        return {
            replace_all(describe_failure(execution, language, limits), runner.scratch().string() + "/", "")};
    // Pascal's compiler is content with a unit.
    if (language.run.front().starts_with("{out}/") &&
        !is_file(expand(language.run, sources, language, runner.scratch()).front()))
        return {"the compiler made no program: the source may be only a unit or a module"};
    return {"", is_like_gcc(language) ? parse_dependencies(execution.output.text()) : Strings{},
            has_fork_server, execution.outcome.error_output};
}

bool is_like_gcc(const Language& language, std::initializer_list<std::string_view> without) {
    return language.syntax == Syntax::c && contains(language.compile, "{includes}") &&
           !has_flag(language, without);
}

}  // namespace grader::build
