// Tasks of CMS and task-maker: the settings, and the kind of task.

#include "formats/cms/task.hpp"

namespace grader::formats {
namespace cms {
namespace {

// Those that do not affect judging come last. Some have an older, Italian name too.
constexpr std::string_view setting_names =
    "name nome_breve title nome time_limit timeout memory_limit memlimit infile outfile score_type "
    "score_type_parameters n_input total_value score_precision score_mode output_only num_processes user_io "
    "primary_language output_only_testcases output_optional_testcases "
    "public_testcases risultati feedback_level version difficulty syllabuslevel token_mode token_max_number "
    "token_min_interval token_gen_initial token_gen_number token_gen_interval token_gen_max token_initial "
    "token_total token_gen_time token_max max_submission_number max_user_test_number min_submission_interval "
    "min_user_test_interval controller_time_limit controller_wall_time_limit controller_memory_limit "
    "controller_process_limit interactive_concurrent";

void read_names_and_limits(Reader& reader, const Settings& settings) {
    NodeReader& nodes = settings.nodes;
    Problem& problem = reader.problem;
    if (const Node* name = settings.root.find("name", "nome_breve");
        name != nullptr && settings.is_for_cms && !name->text.empty())
        problem.name = replace_all(name->text, "/", "-");
    if (const Node* title = settings.root.find("title", "nome")) problem.title = title->text;
    problem.best_per_subtask =
        !settings.is_for_cms || nodes.string(settings.root.find("score_mode")) == "max_subtask";
    reader.rules.rounding = Rounding{
        static_cast<int>(nodes.integer(settings.root.find("score_precision"), 0, max_decimals).value_or(0))};

    // CMS drops the limits of an output-only task, so they may be anything.
    Diagnostics ignored;
    NodeReader limit_nodes(settings.file, reader.rules.is_output_only() ? ignored : reader.errors);
    const auto time = limit_nodes.seconds(settings.root.find("time_limit", "timeout"));
    const auto memory =
        limit_nodes.amount(settings.root.find("memory_limit", "memlimit"), mib, max_memory_limit);
    Limits& limits = reader.rules.limits;
    limits.time = time.value_or(reader.rules.tool_time_limit);
    limits.memory = memory.value_or(2 * gib);
    if (reader.rules.is_output_only()) return;
    if (!time) reader.note("there is no time_limit, so it is " + format_time(limits.time));
    if (!memory) reader.note("there is no memory_limit, so it is " + format_size(limits.memory));
}

Batch read_file_names(const Settings& settings) {
    const auto name = [&](const char* key, const char* usual) -> std::string {
        if (!settings.root.has_key(key)) return settings.is_for_cms ? usual : "";
        // A key without a value is as good as an empty one.
        const Node* node = settings.root.find(key);
        return settings.nodes.string(node).value_or("").empty() ? "" : settings.nodes.file_name(node);
    };
    return {name("infile", "input.txt"), name("outfile", "output.txt")};
}

Communication read_communication(Reader& reader, const Settings& settings, const Program& manager) {
    NodeReader& nodes = settings.nodes;
    Communication task{
        {manager, Protocol::cms},
        static_cast<int>(nodes.integer(settings.root.find("num_processes"), 1, max_processes).value_or(1))};
    if (const Node* streams = settings.root.find("user_io")) {
        if (streams->text != "fifo_io" && streams->text != "std_io")
            nodes.wrong_kind(*streams, R"("std_io" or "fifo_io")");
        task.uses_fifos = streams->text == "fifo_io";
    } else if (settings.is_for_cms) {
        task.uses_fifos = contains_by(list_folder(reader.root / "sol"), &Path::stem, "stub");
        if (!task.uses_fifos)
            reader.note("without user_io or a stub, solutions use their standard streams, as in CMS");
    }
    return task;
}

void read_task(Reader& reader, const Settings& settings) {
    NodeReader& nodes = settings.nodes;
    if (is_folder(reader.root / "managers") && !is_folder(reader.root / "gen"))
        return reader.error("a Terry task, with managers/ in place of gen/, is not supported");
    for (const char* key : {"output_only_testcases", "output_optional_testcases"}) {
        if (const Node& tests = settings.root[key]; !tests.text.empty() || !tests.items.empty())
            nodes.key_error(tests, tests.key + ", which makes a BatchAndOutput task, is not supported");
    }
    if (const auto controller = reader.find_program({"check/controller", "cor/controller"}, "controller")) {
        return reader.error(controller->file,
                            "a controller, which starts solutions on demand (task-maker's Interactive type), "
                            "is not supported");
    }
    const bool is_output_only = nodes.boolean(settings.root.find("output_only")).value_or(false);
    const auto manager =
        is_output_only ? std::nullopt : reader.find_program({"check/manager", "cor/manager"}, "manager");
    const auto checker = reader.find_program({"check/checker", "cor/correttore"}, "checker");
    if (manager) {
        reader.rules.task = read_communication(reader, settings, *manager);
        if (checker) reader.warn(checker->file, "it is passed over, since the manager judges");
        return;
    }
    if (checker) reader.rules.checkers = {{*checker, Protocol::cms}};
    const Batch files = read_file_names(settings);
    reader.rules.task = is_output_only ? Task(OutputOnly{files}) : Task(files);
}

}  // namespace
}  // namespace cms

Path cms_settings_file(const Path& folder) {
    for (const char* name : {"task.toml", "task.yaml.orig", "task.yaml"}) {
        if (is_file(folder / name)) return folder / name;
    }
    return {};
}

void load_cms(PackageReader& package) {
    cms::Reader reader(package);
    Diagnostics& errors = reader.errors;
    const Path file = cms_settings_file(reader.root);
    reader.problem.origin.defined_at = {display_path(file)};
    SettingsReader nodes = reader.reader_of(file);
    const cms::Settings settings{file,
                                 file.extension() == ".toml" ? read_toml(file, errors).value_or(Node{})
                                                             : read_yaml(file, errors, reader.warnings),
                                 nodes, file.extension() == ".yaml"};
    if (settings.root.items.empty() && errors.empty()) reader.error("it has no settings");
    if (!errors.empty()) return;
    nodes.warner.object(settings.root, split_words(cms::setting_names));
    cms::read_task(reader, settings);
    cms::read_names_and_limits(reader, settings);
    if (!errors.empty()) return;
    cms::read_reference(reader);
    const bool has_subtasks = cms::read_tests(reader, settings);
    if (!errors.empty()) return;
    cms::read_handouts(reader, settings);
    cms::read_scoring(reader, settings, has_subtasks);
    if (errors.empty()) cms::read_solutions(reader);
}

}  // namespace grader::formats
