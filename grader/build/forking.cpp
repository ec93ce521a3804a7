#include "build/forking.hpp"

#include <algorithm>

#include "base/machine.hpp"
#include "sandbox/fork_server/contract.hpp"

namespace grader::build {

Path native_fork_server() {
    return real_path(launcher_path().parent_path() / "fork_server.o");
}

Path warm_jvm_source() {
    return real_path(launcher_path().parent_path() / "WarmJvm.java");
}

Path warm_compiler_for(const Language& language, const Path& warm_jvm) {
    static const Languages builtin = builtin_languages();
    const auto compiles_as = [&](const char* name) {
        return language.compile == language_named(builtin, name)->compile;
    };
    const auto is_harmless = [](const std::string& flag) {
        return flag.starts_with("-Xlint") || flag.starts_with("-g") || flag.starts_with("--release") ||
               contains(Strings{"-Werror", "-nowarn", "-source", "-target"}, flag) || parse_integer(flag);
    };
    if (compiles_as("python") || compiles_as("pypy"))
        return real_path(launcher_path().parent_path() / "check_syntax.py");
    return compiles_as("java") && std::ranges::all_of(language.flags, is_harmless) ? warm_jvm : Path();
}

sandbox::Command with_warm_start(sandbox::Command command, const Compilation& job) {
    command.words_of_start = 1;
    command.reach.readable.push_back(job.warm_compiler);
    if (job.language.syntax == Syntax::python) {
        command.server_start = {command.arguments.front(), "-I", "-S", "-Werror", job.warm_compiler};
        return command;
    }
    command.server_start = {job.tools.front()->home / "bin/java", "-Xmx512m"};
    for (const std::string& word : command.arguments) {
        if (word.starts_with("-J")) command.server_start.push_back(word.substr(2));
    }
    append(command.server_start, {"-cp", job.warm_compiler, "WarmJvm"});
    return command;
}

void offer_fork_server(Executable& built, const Language& language, bool has_native_server,
                       const Path& warm_jvm) {
    const Strings starts_class{"-cp", "{out}", "{class}"};
    const Path script = real_path(launcher_path().parent_path() / "fork_server.py");
    if (!sandbox::has_fork_servers) {
        built.why_not_forked = "not on this kind of processor";
    } else if (language.syntax == Syntax::python && language.run.back() == "{source}") {
        built.server_start = built.arguments;
        built.server_start.insert(built.server_start.end() - 1, script);
        built.reach.readable.push_back(script);
    } else if (!warm_jvm.empty() && language.run.size() > starts_class.size() &&
               std::equal(starts_class.rbegin(), starts_class.rend(), language.run.rbegin())) {
        built.server_start = built.arguments;
        // The optimising compiler would not finish with a class before that is thrown away.
        built.server_start.insert(built.server_start.end() - 2,
                                  {warm_jvm, "-XX:TieredStopAtLevel=1", "WarmJvm"});
        built.has_warm_jvm = true;
        built.reach.readable.push_back(warm_jvm);
    } else if (has_native_server && built.arguments.size() == 1) {
        built.server_start = built.arguments;
    } else if (language.syntax == Syntax::c || language.syntax == Syntax::python ||
               language.syntax == Syntax::java) {
        built.why_not_forked = "its commands or flags leave no place for a fork server";
    } else {
        built.why_not_forked = "only C, C++, Python and Java are kept running";
    }
}

}  // namespace grader::build
