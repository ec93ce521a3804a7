#include "build/builder.hpp"

#include <algorithm>

#include "base/whole_key.hpp"
#include "build/compiler.hpp"
#include "build/debugging.hpp"
#include "build/forking.hpp"
#include "sources/imports.hpp"
#include "sources/text.hpp"

namespace grader::build {
namespace {

using Status = Executable::Status;

// Within one command, equal requests give equal builds.
Digest request_key(const Program& program, Author author) {
    Key key("program");
    add_whole(key, program);
    add_whole(key, author);
    return key.digest();
}

// If so, no key covers what it does, and what it made in an earlier command cannot be used.
bool depends_on_unseen_files(const Sources& sources, const Language& language, Author author) {
    for (const std::string& setting : language.environment) {
        if (contains(Strings{"PYTHONPATH", "NODE_PATH", "CLASSPATH", "PERL5LIB", "RUBYLIB"},
                     setting.substr(0, setting.find('='))))
            return true;
    }
    // A solution is confined to its own files, unless its language may read more.
    const bool may_read_more = std::ranges::any_of(
        language.read_paths, [](const std::string& path) { return !path.starts_with("/etc/"); });
    return (author == Author::setter || may_read_more) &&
           std::ranges::any_of(sources.files, [&](const SourceFile& file) {
               return !sources::is_header(file.path) &&
                      sources::may_load_other_files(file.text, language.syntax);
           });
}

}  // namespace

const Executable& Builder::build(Runner& runner, const Program& program, Author author) {
    return executables_.get(request_key(program, author), [&] {
        const Language* plain = language_named(languages_, program.language);
        if (plain == nullptr && program.language == answers_language)
            return Executable{Status::no_toolchain, "it is a set of answers, and not a program",
                              program.name};
        if (plain == nullptr)
            return Executable{Status::no_toolchain, "no language is set up for " + program.language,
                              program.name};
        const Language base = program.is_debug ? for_debugging(*plain) : *plain;
        Language language = base;
        append(language.flags, program.flags);
        const Sources sources = gather_sources(program, language, author);
        Executable built = sources.error.empty() ? build_sources(runner, sources, language, author)
                                                 : Executable{Status::compile_error, sources.error};
        if (built.status == Status::compile_error) {
            for (const std::string& note : sources.withheld) built.error += "\nnote: " + note;
            // Whoever handed in a program with a boundary has no say in the flags.
            if (program.boundary.empty())
                built.error += advice_on_header(built.error, author == Author::contestant);
            // A compiler that rejects everything says nothing about this source.
            if (!language.sample.empty() && !build_sample(runner, base).ready())
                built = build_sample(runner, base);
        }
        built.is_debug = program.is_debug;
        if (built.is_debug) {
            std::erase(built.environment, "ONLINE_JUDGE=1");
        } else {
            built.warnings.clear();
        }
        if (depends_on_unseen_files(sources, language, author))
            built.identity = Key("once").add(built.identity).add(this_command_).digest();
        const std::lock_guard lock(mutex_);
        notes_.insert(sources.notes.begin(), sources.notes.end());
        built.name = program.name;
        built.syntax = language.syntax;
        built.take_allowances(language);
        return built;
    });
}

void Builder::expect(const Program& program) {
    const Language* language = language_named(languages_, program.language);
    if (workload_.precompiling != Precompiling::shared || language == nullptr || !is_like_gcc(*language) ||
        why_unreadable(program.file, max_source_size))
        return;
    precompiled_.expect(sources::clean_source(read_file(program.file), *language).text);
}

Strings Builder::notes() {
    const std::lock_guard lock(mutex_);
    return {notes_.begin(), notes_.end()};
}

const Executable& Builder::build_sample(Runner& runner, const Language& language) {
    return executables_.get(Key("sample").add(language.name).add(language.flags).digest(), [&] {
        Language patient = language;
        patient.compile_time_limit = std::max(language.compile_time_limit, Language().compile_time_limit);
        Executable built =
            build_sources(runner, sources::single_source(language.sample, language), patient, Author::setter);
        if (built.status == Status::compile_error) {
            built.status = Status::no_toolchain;
            built.error = "the " + language.name +
                          " toolchain cannot compile even the smallest program: " + built.error;
        }
        return built;
    });
}

Executable Builder::build_sources(Runner& runner, const Sources& sources, const Language& language,
                                  Author author) {
    const Tool* compiler =
        needs_tool(language.compile) ? &toolchains_.find(language.compile.front()) : nullptr;
    const Tool* runtime = needs_tool(language.run) ? &toolchains_.find(language.run.front()) : nullptr;
    Compilation job{sources, language};
    for (const Tool* tool : {compiler, runtime}) {
        if (tool != nullptr && compiler != nullptr) job.tools.push_back(tool);
        if (tool == nullptr || tool->error.empty()) continue;
        const std::string advice =
            language.install.empty() ? "" : " (on Debian or Ubuntu: apt install " + language.install + ")";
        return {Status::no_toolchain, tool->error + advice};
    }
    Executable built;
    for (const SourceFile& file : sources.files) {
        if (!file.original.empty()) built.source_names.emplace_back(file.path, display_path(file.original));
    }
    const Path warm_jvm = build_warm_jvm(runner, job);
    if (workload_.has_many_solutions) job.warm_compiler = warm_compiler_for(language, warm_jvm);
    const BuildOutput& output =
        made_.get(build_key(job), [&] { return compile_or_reuse(runner, job, author); });
    if (!output.error.empty()) return {Status::compile_error, built.with_source_names(output.error)};

    const std::vector<const Tool*> tools =
        runtime != nullptr ? std::vector{runtime} : std::vector<const Tool*>{};
    built.warnings = built.with_source_names(output.warnings);
    built.folder = output.folder;
    if (is_folder(output.folder / sources::data_root))
        built.working_files = output.folder / sources::data_root;
    built.arguments = expand(language.run, sources, language, output.folder);
    if (runtime != nullptr) built.arguments.front() = runtime->executable;
    built.environment = environment_for(language, tools);
    // A compiler outside the system's folders links against its own libraries.
    const bool has_own_libraries = compiler != nullptr && runtime == nullptr && compiler->home != "/usr";
    const Image image = inspect_image(built.arguments.front());
    // A problem's compiled program that starts a shell may read what its scripts may.
    const bool starts_shell = author == Author::setter && compiler != nullptr && runtime == nullptr &&
                              std::ranges::any_of(sources.files, [](const SourceFile& file) {
                                  return contains_text(file.text, "\"/bin/sh\"");
                              });
    const bool stands_alone =
        runtime == nullptr && !image.needs_libraries && language.read_paths.empty() && !starts_shell;
    built.reach =
        stands_alone
            ? sandbox::Reach{Toolchains::devices()}
            : toolchains_.reach(language, has_own_libraries || starts_shell ? std::vector{compiler} : tools);
    built.reach.readable.push_back(output.folder);
    built.static_size = image.size;
    offer_fork_server(built, language, output.has_fork_server, warm_jvm);
    built.identity = Key("executable")
                         .add(output.digest)
                         .add(runtime != nullptr ? runtime->identity : Digest{})
                         .add(expand(language.run, sources, language, "."))
                         .add(language.environment)
                         .digest();
    return built;
}

Path Builder::build_warm_jvm(Runner& runner, const Compilation& user) {
    if (user.language.syntax != Syntax::java || user.tools.empty() || !is_file(warm_jvm_source())) return {};
    Language plain = user.language;
    plain.flags.clear();
    plain.compile_time_limit = Language().compile_time_limit;
    const Sources source = sources::single_source(read_file(warm_jvm_source()), plain);
    const Compilation job{source, plain, user.tools};
    const BuildOutput& output =
        made_.get(build_key(job), [&] { return compile_or_reuse(runner, job, Author::setter); });
    return output.error.empty() ? output.folder / "out" : Path();
}

BuildOutput Builder::compile_or_reuse(Runner& runner, Compilation job, Author author) {
    if (auto known = outputs_.find(build_key(job))) return *known;
    const Strings precompiled_headers = precompiled_.offer(runner, job, author);
    Compiled compiled = compile(runner, toolchains_, job);
    // Failures are not cached: the cause may be a missing library that is about to be installed.
    if (!compiled.error.empty()) return {compiled.error};
    append(compiled.system_headers, precompiled_headers);
    return outputs_.keep(job, runner.scratch(), std::move(compiled));
}

}  // namespace grader::build
