#include <dlfcn.h>
#include <fmt/format.h>

#include <map>

#include "base/machine.hpp"
#include "base/printable.hpp"
#include "cli/commands/commands.hpp"
#include "cli/loopback_server.hpp"
#include "cli/output.hpp"
#include "formats/config/problem.hpp"
#include "workspace/discovery.hpp"
#include "workspace/receive.hpp"

namespace grader::cli {
namespace {

struct ListenOptions {
    // The extension always sends to this one, and the editors in wide use listen on others.
    std::int64_t port = 10043;
    std::string language;
    std::string source_template;
    bool once = false;

    void declare(Flags& flags) {
        flags.number("--port", port, {0, 65535}, "The port, or 0 for any free one (default: 10043)");
        flags.text("--language", language, "NAME",
                   "Of new sources (default: that of your first template, or cpp)");
        flags.text("--template", source_template, "FILE", "What a new source starts as");
        flags.flag("--once", once, "End after one problem, or one whole contest");
    }
};

workspace::SourceTemplate template_for(const ListenOptions& options, const formats::Settings& settings) {
    const Languages& languages = settings.workspace.languages;
    const Language* wanted = language_named(languages, options.language.empty() ? "cpp" : options.language);
    if (wanted == nullptr || wanted->extensions.empty())
        refuse(formats::unknown_language(languages, options.language));
    Path file = options.source_template;
    for (const Path& own : settings.personal.templates) {
        if (file.empty() && (options.language.empty() || is_source_for(*wanted, own, languages))) file = own;
    }
    if (file.empty()) return {wanted->extensions.front(), ""};
    if (const auto reason = why_not_a_program(file, options.language, languages))
        throw Refusal{{{{display_path(file)}, "cannot be a template: " + *reason}}};
    return {options.language.empty() ? file.extension().string() : wanted->extensions.front(),
            read_file(file)};
}

std::string describe_received(const formats::SentProblem& sent, const workspace::Received& received,
                              const report::Screen& screen) {
    Strings facts{count_of(sent.samples.size(), "sample"), format_time(sent.limits.time),
                  format_size(sent.limits.memory)};
    if (!sent.files.input_file.empty()) facts.push_back("reads " + sent.files.input_file);
    if (!sent.files.output_file.empty()) facts.push_back("writes " + sent.files.output_file);
    if (sent.is_interactive) facts.emplace_back("interactive");
    if (received.kept_source) facts.emplace_back("your source is kept");
    if (!received.taken_name.empty()) facts.push_back(received.taken_name + " is another problem");
    std::string changes;
    if (!received.updated.empty())
        changes += printable("  changed, and so updated: " + join(received.updated, ", ")) + "\n";
    for (const std::string& file : received.differing) {
        changes += "  " + screen.paint(report::Tone::warning, file + " differs from what was sent") +
                   ", and is kept as yours; delete it and send again to replace it\n";
    }
    return fmt::format("{}  {}  {}\n{}", screen.paint(report::Tone::bold, display_path(received.source)),
                       sent.title, screen.paint(report::Tone::dim, "[" + join(facts, ", ") + "]"), changes);
}

class Reception {
public:
    explicit Reception(const ListenOptions& options)
        : settings_(workspace::open_settings()), template_(template_for(options, settings_)) {}

    void greet(int port) const {
        output_.show(
            fmt::format("Listening on port {}; Ctrl-C stops.\n"
                        "Open a problem or a contest, and click Competitive Companion's +.\n",
                        port));
    }

    bool take(std::string body) {
        const std::string name = "the browser's message";
        Diagnostics errors;
        const auto root = formats::parse_json(std::move(body), name, errors);
        formats::NodeReader reader(name, errors);
        const formats::SentProblem sent = root ? read_sent_problem(reader, *root) : formats::SentProblem{};
        try {
            if (errors.empty()) write(sent);
        } catch (const Refusal& refusal) {
            errors = refusal.errors;
        } catch (const MachineError& error) {
            errors.push_back({.message = error.what()});
        }
        show_errors(errors);
        has_failed = has_failed || !errors.empty();
        if (root && ++arrived_[sent.batch] >= sent.batch_size) {
            arrived_.erase(sent.batch);
            has_whole_batch = true;
            if (!first_source_.empty())
                output_.show("Next: " +
                             shell_command({program_name(), "run", std::exchange(first_source_, "")}) + "\n");
        }
        return errors.empty();
    }

    bool has_whole_batch = false;
    bool has_failed = false;

private:
    void write(const formats::SentProblem& sent) {
        const workspace::Received received =
            receive_problem(sent, real_path("."), template_, settings_.workspace.languages);
        output_.show(describe_received(sent, received, output_.screen()));
        if (first_source_.empty()) first_source_ = display_path(received.source);
    }

    const Output output_;
    const formats::Settings settings_;
    const workspace::SourceTemplate template_;
    std::map<std::string, std::int64_t> arrived_;  // by batch
    std::string first_source_;                     // of the batch that is arriving
};

decltype(&serve_on_loopback) load_server() {
    void* library = ::dlopen((launcher_path().parent_path() / "loopback_server.so").c_str(), RTLD_NOW);
    void* entry = library != nullptr ? ::dlsym(library, "serve_on_loopback") : nullptr;
    if (entry == nullptr) throw MachineError(fmt::format("cannot load the server: {}", ::dlerror()));
    return reinterpret_cast<decltype(&serve_on_loopback)>(entry);
}

Status listen_for_problems(const ListenOptions& options) {
    Reception reception(options);
    const ServerEvents events{
        .started = [&](int port) { reception.greet(port); },
        .posted = [&](std::string body) { return reception.take(std::move(body)); },
        .refused =
            [](const std::string& reason) { show_errors({{.message = "refused a request: " + reason}}); },
        .is_done = [&] { return options.once && reception.has_whole_batch; }};
    if (!load_server()(static_cast<int>(options.port), events))
        refuse(fmt::format("port {} is taken, perhaps by another grader listen", options.port),
               "Stop that, or give --port with another that the extension sends to: 4244, 6174 or 10042");
    return reception.has_failed ? Status::bad_input : Status::ok;
}

}  // namespace

Command listen_command() {
    return make_command("listen", "Receive a problem or a contest from the browser", "grader listen",
                        listen_for_problems);
}

}  // namespace grader::cli
