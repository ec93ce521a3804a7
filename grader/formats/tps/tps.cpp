// TPS tasks: problem.json, the kind of task and the graders.
#include "formats/tps/tps.hpp"

namespace grader::formats {
namespace tps {
namespace {

std::optional<Checker> judging_program(Reader& reader, const std::string& name, const char* role) {
    if (const auto program = reader.find_program({name}, role))
        return Checker{as_tool(*program), Protocol::cms};
    reader.error("there is no " + name + ".cpp, though this file asks for one");
    return std::nullopt;
}

// A task carries its own copy of TPS's scripts, and their versions start a solution differently.
void follow_run_script(const Reader& reader, Communication& task) {
    task.uses_fifos = true;
    for (const std::string& line :
         split_lines(text_or_empty(reader.root / "scripts/templates/run.judge.communication.sh"))) {
        const std::size_t start = line.find("/exec.sh\"");
        if (start == std::string::npos || trim(line).starts_with('#')) continue;
        const std::string arguments = line.substr(start, line.find('<', start) - start);
        task.uses_fifos = contains_text(arguments, "pipe") || contains_text(arguments, "m2g");
        task.always_gets_index = contains_text(arguments, "\"$i\"");
    }
}

void read_graders(Reader& reader, const std::string& name) {
    for (const char* extension : {"cpp", "java", "pas", "py"}) {
        const Path file = reader.root / "grader" / extension / (name + "." + extension);
        if (is_file(file)) reader.add_stub(file);
    }
    if (reader.rules.stubs.empty()) {
        reader.error("there is no grader/cpp/" + name +
                     R"(.cpp; a task without one states "has_grader": false)");
    }
}

void read_task(Reader& reader, NodeReader& nodes, const Node& root) {
    const Node* type = nodes.required(root, "type");
    if (type == nullptr) return;
    const auto has = [&](const char* key, bool usually) {
        return nodes.boolean(root.find(key)).value_or(usually);
    };
    const bool talks = type->text == "Communication";
    if (talks) {
        Communication task{
            judging_program(reader, "grader/manager", "manager").value_or(Checker{}),
            static_cast<int>(nodes.integer(root.find("num_processes"), 1, max_processes).value_or(1))};
        follow_run_script(reader, task);
        reader.rules.task = task;
    } else if (type->text == "OutputOnly") {
        reader.rules.task = OutputOnly{};
    } else if (type->text == "TwoSteps") {
        reader.rules.task = TwoSteps{};
    } else if (type->text != "Batch") {
        return nodes.error(*type, "the task type " + in_quotes(type->text) + " is not supported");
    }
    if (has("has_manager", talks) != talks)
        nodes.error(*root.find("has_manager"),
                    "has_manager is supported only as true for Communication, and false otherwise");
    // Before has_checker was a key, a checker followed the manager too.
    const bool is_early =
        is_file(reader.root / "scripts/templates/run.judge.sh") && is_folder(reader.root / "checker");
    if (has("has_checker", !talks || is_early)) {
        if (const auto checker = judging_program(reader, "checker/checker", "checker"))
            reader.rules.checkers = {*checker};
    }
    if (has("has_grader", type->text != "OutputOnly"))
        read_graders(reader, nodes.string(root.find("grader_name")).value_or("grader"));
}

void read_settings(Reader& reader, const Path& file, const Node& root) {
    Problem& problem = reader.problem;
    SettingsReader nodes = reader.reader_of(file);
    if (root.kind != Node::Kind::object) return nodes.wrong_kind(root, "an object");
    nodes.warner.object(
        root, split_words("name code title type time_limit memory_limit has_grader grader_name has_checker "
                          "has_manager num_processes score_precision score_mode description tps_web_url "
                          "cpp_enabled java_enabled pascal_enabled python_enabled"));
    problem.name = replace_all(nodes.string(nodes.required(root, "name")).value_or(problem.name), "/", "-");
    problem.title = nodes.string(root.find("title")).value_or("");
    problem.best_per_subtask = nodes.string(root.find("score_mode")).value_or("max_subtask") == "max_subtask";
    reader.rules.rounding =
        Rounding{static_cast<int>(nodes.integer(root.find("score_precision"), 0, max_decimals).value_or(2))};
    reader.rules.limits.time = nodes.seconds(nodes.required(root, "time_limit")).value_or(second);
    reader.rules.limits.memory =
        nodes.amount(nodes.required(root, "memory_limit"), mib, max_memory_limit).value_or(mib);
    reader.rules.tool_time_limit = 300 * second;  // TPS has none, and its sample tasks pass the usual one
    read_task(reader, nodes, root);
}

void read_handouts(Reader& reader) {
    const Path folder = reader.root / "statement";
    reader.hand_out_statements(
        {folder / "index.pdf", folder / "index.md", folder / "index.html", folder / "md/index.md"},
        Parts::pictures);
    reader.hand_out_attachments(list_files(reader.root / "public"));
    std::erase(reader.authoring.attachments, reader.root / "public/files");  // lists the others
}

}  // namespace

Strings standard_in(const Path& file) {
    const std::string text = text_or_empty(file);
    const std::size_t start = text.find("-std=");
    if (start == std::string::npos) return {};
    const std::string flag = text.substr(start, text.find_first_of(" \t\r\n\"'", start) - start);
    return glob_matches("-std=c++[0-9][0-9a-z]", flag) || glob_matches("-std=gnu++[0-9][0-9a-z]", flag)
               ? Strings{flag}
               : Strings{};
}

Program as_tool(Program program) {
    if (program.language == "cpp") program.flags = standard_in(program.file.parent_path() / "Makefile");
    if (program.file.extension() == ".sh") program.language = "shell";
    return program;
}

}  // namespace tps

void load_tps(PackageReader& package) {
    tps::Reader reader(package);
    Diagnostics& errors = reader.errors;
    const Path file = reader.root / "problem.json";
    reader.problem.origin.defined_at = {display_path(file)};
    if (const auto root = read_json(file, errors)) tps::read_settings(reader, file, *root);
    if (errors.empty()) tps::read_tests(reader);
    if (errors.empty()) tps::read_solutions(reader);
    if (errors.empty()) tps::read_handouts(reader);
}

}  // namespace grader::formats
