#include <fmt/format.h>

#include "base/machine.hpp"
#include "base/printable.hpp"
#include "cli/commands/commands.hpp"
#include "cli/engine.hpp"
#include "cli/output.hpp"
#include "formats/config/config.hpp"
#include "judge/evaluate.hpp"
#include "search/forking.hpp"

namespace grader::cli {
namespace {

using report::Row;
using report::Tone;

Row protection(const std::string& what, bool enforced, const std::string& means) {
    return {{what}, {enforced ? "enforced" : "NOT enforced", enforced ? Tone::good : Tone::bad}, {means}};
}

Row secrecy(const judge::Context& context) {
    const std::string what = "Answers' sizes and names";
    if (context.isolation.mount_namespace) return protection(what, true, "a mount namespace");
    const Path place = context.cache.work_place();
    if (place == context.cache.root() || context.isolation.landlock_abi == 0)
        return protection(what, false,
                          "needs a mount namespace, or Landlock and a /tmp to run programs from");
    return {{what},
            {"paths withheld", Tone::warning},
            {"no mount namespace is allowed; programs run from " + place.string()}};
}

std::vector<Row> protections(const judge::Context& context) {
    const sandbox::Isolation& isolation = context.isolation;
    const bool landlock = isolation.landlock_abi > 0;
    return {report::heading({"Confinement", "State", "Means"}),
            protection("Reading and changing your files", landlock,
                       landlock ? fmt::format("Landlock ABI {}", isolation.landlock_abi)
                                : "needs Landlock (Linux 5.13)"),
            secrecy(context),
            protection("Network, processes, signals", isolation.seccomp,
                       isolation.seccomp ? "seccomp" : "needs seccomp"),
            protection("Time, memory, output, disk", true, "rlimits and a watcher")};
}

std::string how_stress_starts(judge::Worker& worker, const build::Executable& built) {
    if (!built.why_not_forked.empty()) return "not forked: " + built.why_not_forked;
    if (!worker.context.isolation.seccomp || !worker.context.isolation.notification)
        return "not forked: that needs seccomp notification";
    const int failures = worker.runner.failed_fork_servers();
    const search::Forking forking(worker);
    evaluate(worker, Rules{}, built, {TestCase{}, {}, Data::of("ok\n")});
    const bool has_started = worker.runner.failed_fork_servers() == failures;
    if (built.has_warm_jvm) return has_started ? "one JVM in stress" : "a new JVM for each case";
    return has_started ? "forked in stress"
                       : "not forked: its fork server does not start, perhaps for want of Python's ctypes";
}

// Really builds and judges the language's smallest program.
Row examine(judge::Worker& worker, const Language& language) {
    Row row{{language.name}, {join(language.extensions, " ")}};
    const auto conclude = [&](const std::string& state, Tone tone, const std::string& detail) {
        append(row, {{state, tone}, {detail}});
        return row;
    };
    const Strings& command = language.compile.empty() ? language.run : language.compile;
    const build::Tool& tool = worker.context.builder.toolchains().find(command.front());
    if (language.sample.empty()) {
        return tool.error.empty() ? conclude("found", Tone::plain, tool.executable)
                                  : conclude("missing", Tone::warning, tool.error);
    }
    const build::Executable& built = worker.context.builder.build_sample(worker.runner, language);
    if (!built.ready())
        return conclude(tool.error.empty() ? "broken" : "missing", Tone::warning, first_line(built.error));
    const TestResult result = evaluate(worker, Rules{}, built, {TestCase{}, {}, Data::of("ok\n")}).result;
    if (result.verdict == Verdict::AC)
        return conclude("works", Tone::good,
                        tool.executable.string() + " (" + how_stress_starts(worker, built) + ")");
    return conclude("broken", Tone::bad, result.message + ": " + first_line(result.evidence->error_output));
}

Status examine_machine(const NoOptions& /*options*/) {
    const Output output;
    Workspace workspace;
    Diagnostics errors;
    const formats::Settings settings = formats::load_settings(formats::find_config("."), errors);
    if (errors.empty()) workspace.languages = settings.workspace.languages;
    Engine engine(workspace, {});
    std::vector<Row> languages(workspace.languages.size());
    engine.progress.begin("Trying languages", languages.size());
    engine.pool.for_each(languages.size(), [&](judge::Worker& worker, std::size_t index) {
        languages[index] = examine(worker, workspace.languages[index]);
        engine.progress.step_done();
    });
    engine.progress.end();
    languages.insert(languages.begin(), report::heading({"Language", "Extensions", "State", "Toolchain"}));

    std::vector<Row> machine{
        {{"Cores"}, {std::to_string(usable_cores())}},
        {{"Memory"}, {format_size(available_memory()) + " available"}},
        {{"Cache"},
         {engine.context.cache.root().string() + " (up to " + format_size(cache_capacity()) + ")"}}};
    for (const std::string& shortfall : shortfalls({}, engine.context.isolation))
        machine.push_back({{"Note", Tone::warning}, {shortfall}});
    if (!errors.empty()) {
        machine.push_back({{"Note", Tone::warning},
                           {printable("no settings are used: " + errors.front().place.file + ": " +
                                      errors.front().message)}});
    }
    const report::Screen& screen = output.screen();
    output.show(join({render_table(protections(engine.context), screen), render_table(languages, screen),
                      render_table(machine, screen)},
                     "\n"));
    return Status::ok;
}

}  // namespace

Command doctor_command() {
    return make_command("doctor", "Show what this machine enforces and which languages work", "grader doctor",
                        examine_machine);
}

}  // namespace grader::cli
