// Tasks of CMS and task-maker: the settings, and the kind of task.
#include <cmath>

#include "base/printable.hpp"
#include "formats/cms/task.hpp"
#include "formats/package.hpp"
#include "formats/syntax/toml_file.hpp"
#include "formats/syntax/yaml_file.hpp"

namespace grader::formats {
namespace cms {
namespace {

// Those that do not affect judging come last.
constexpr std::string_view setting_names =
    "name nome_breve title nome time_limit timeout memory_limit memlimit infile outfile score_type "
    "score_type_parameters n_input total_value score_precision score_mode output_only num_processes user_io "
    "primary_language output_only_testcases output_optional_testcases "
    "public_testcases risultati feedback_level version difficulty syllabuslevel token_mode token_max_number "
    "token_min_interval token_gen_initial token_gen_number token_gen_interval token_gen_max token_initial "
    "token_total token_gen_time token_max max_submission_number max_user_test_number min_submission_interval "
    "min_user_test_interval controller_time_limit controller_wall_time_limit controller_memory_limit "
    "controller_process_limit interactive_concurrent";

Settings read_settings(Reader& reader) {
    const Path file = cms_settings_file(reader.root);
    Diagnostics& warnings = reader.problem.origin.warnings;
    reader.problem.origin.defined_at = {display_path(file)};
    Settings settings{file, {.kind = Node::Kind::object}, file.extension() == ".yaml"};
    settings.root = file.extension() == ".toml" ? read_toml(file, reader.errors).value_or(settings.root)
                                                : read_yaml(file, reader.errors, warnings);
    if (settings.root.items.empty() && reader.errors.empty())
        reader.error({display_path(file)}, "it has no settings");
    NodeReader(file, warnings).object(settings.root, split_words(setting_names));
    return settings;
}

void read_names_and_limits(Reader& reader, const Settings& settings, NodeReader& nodes) {
    Problem& problem = reader.problem;
    if (const Node* name = settings.find("name", "nome_breve");
        name != nullptr && settings.is_for_cms && !name->text.empty())
        problem.name = replace_all(name->text, "/", "-");
    if (const Node* title = settings.find("title", "nome")) problem.title = title->text;
    problem.best_per_subtask =
        !settings.is_for_cms || nodes.string(settings.root.find("score_mode")) == "max_subtask";
    reader.rules.rounding = Rounding{
        static_cast<int>(nodes.integer(settings.root.find("score_precision"), 0, max_decimals).value_or(0))};

    // CMS drops the limits of an output-only task, so they may be anything.
    Diagnostics ignored;
    NodeReader limit_nodes(settings.file, reader.rules.is_output_only() ? ignored : reader.errors);
    const auto time = limit_nodes.number(settings.find("time_limit", "timeout"), 0.001, 3600);
    const auto memory =
        limit_nodes.integer(settings.find("memory_limit", "memlimit"), 1, max_memory_limit / mib);
    Limits& limits = reader.rules.limits;
    limits.time = time ? std::llround(*time * second) : reader.rules.tool_time_limit;
    limits.memory = memory ? *memory * mib : 2 * gib;
    if (reader.rules.is_output_only()) return;
    if (!time) reader.note("there is no time_limit, so it is " + format_time(limits.time));
    if (!memory) reader.note("there is no memory_limit, so it is " + format_size(limits.memory));
}

Batch read_file_names(const Settings& settings, NodeReader& nodes) {
    const auto name = [&](const char* key, const char* usual) {
        std::string text = nodes.string(settings.root.find(key)).value_or(settings.is_for_cms ? usual : "");
        if (contains(text, '/') || text == "." || text == "..")
            nodes.wrong_kind(*settings.root.find(key), "a file name without a folder");
        // A key without a value is as good as an empty one.
        for (const Node& member : settings.root.items) {
            if (member.key == key && member.kind == Node::Kind::null) text.clear();
        }
        return text;
    };
    return {name("infile", "input.txt"), name("outfile", "output.txt")};
}

Communication read_communication(Reader& reader, const Settings& settings, NodeReader& nodes,
                                 const Program& manager) {
    Communication task{
        {manager, Protocol::cms},
        static_cast<int>(nodes.integer(settings.root.find("num_processes"), 1, max_processes).value_or(1))};
    if (const Node* streams = settings.root.find("user_io")) {
        if (streams->text != "fifo_io" && streams->text != "std_io")
            nodes.wrong_kind(*streams, R"("std_io" or "fifo_io")");
        task.uses_fifos = streams->text == "fifo_io";
    } else if (settings.is_for_cms) {
        for (const Path& file : list_folder(reader.root / "sol"))
            task.uses_fifos = task.uses_fifos || file.stem() == "stub";
        if (!task.uses_fifos)
            reader.note("without user_io or a stub, solutions use their standard streams, as in CMS");
    }
    return task;
}

void read_task(Reader& reader, const Settings& settings, NodeReader& nodes) {
    if (is_folder(reader.root / "managers") && !is_folder(reader.root / "gen"))
        return reader.error(reader.problem.origin.defined_at,
                            "a Terry task, with managers/ in place of gen/, is not supported");
    for (const char* key : {"output_only_testcases", "output_optional_testcases"}) {
        if (const Node* tests = settings.root.find(key);
            tests != nullptr && !(tests->text.empty() && tests->items.empty()))
            nodes.key_error(*tests,
                            std::string(key) + ", which makes a BatchAndOutput task, is not supported");
    }
    if (const auto controller = reader.find_program({"check/controller", "cor/controller"}, "controller")) {
        return reader.error({display_path(controller->file)},
                            "a controller, which starts solutions on demand (task-maker's Interactive type), "
                            "is not supported");
    }
    const bool is_output_only = nodes.boolean(settings.root.find("output_only")).value_or(false);
    const auto manager =
        is_output_only ? std::nullopt : reader.find_program({"check/manager", "cor/manager"}, "manager");
    const auto checker = reader.find_program({"check/checker", "cor/correttore"}, "checker");
    if (manager) {
        reader.rules.task = read_communication(reader, settings, nodes, *manager);
        if (checker)
            reader.warn({display_path(checker->file)}, "it is passed over, since the manager judges");
        return;
    }
    if (checker) reader.rules.checkers = {{*checker, Protocol::cms}};
    if (is_output_only) {
        reader.rules.task = OutputOnly{read_file_names(settings, nodes)};
    } else {
        reader.rules.task = read_file_names(settings, nodes);
    }
}

}  // namespace
}  // namespace cms

Path cms_settings_file(const Path& folder) {
    for (const char* name : {"task.toml", "task.yaml.orig", "task.yaml"}) {
        if (is_file(folder / name)) return folder / name;
    }
    return {};
}

void load_cms(Problem& problem, Languages& languages, Diagnostics& errors) {
    cms::Reader reader(problem, languages, errors);
    const cms::Settings settings = cms::read_settings(reader);
    if (!errors.empty()) return;
    NodeReader nodes(settings.file, errors);
    cms::read_task(reader, settings, nodes);
    cms::read_names_and_limits(reader, settings, nodes);
    if (!errors.empty()) return;
    cms::read_reference(reader);
    const bool has_subtasks = cms::read_tests(reader, settings);
    if (!errors.empty()) return;
    cms::read_handouts(reader, settings);
    cms::read_scoring(reader, settings, has_subtasks);
    if (errors.empty()) cms::read_solutions(reader);
}

}  // namespace grader::formats
