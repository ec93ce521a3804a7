// subtasks.json with its validators, and gen/data, which lists the tests in named sets.
#include <fmt/format.h>

#include <set>

#include "formats/tps/tps.hpp"

namespace grader::formats::tps {
namespace {

// `subtask` is empty for the validators of every test.
void add_validators(Reader& reader, NodeReader& nodes, const Node* commands, const std::string& subtask) {
    Authoring& authoring = reader.authoring;
    if (nodes.list(commands).size() > 100) return nodes.error(*commands, over_limit(100, "validator"));
    for (const Node& command : nodes.list(commands)) {
        const Strings words = reader.shell_words(
            nodes.place_of(command), replace_all(nodes.string(&command).value_or(""), "{subtask}", subtask));
        if (words.empty() || !reader.goes_on()) continue;
        if (!Path(words.front()).has_extension()) {
            nodes.error(command,
                        "a validator that is a shell command, and no file in validator/, is not supported");
            continue;
        }
        const Invocation call{as_tool(reader.program(reader.root / "validator" / words.front())),
                              {words.begin() + 1, words.end()}};
        if (subtask.empty() && call.arguments.empty()) {
            authoring.validators.push_back(call.program);
        } else {
            authoring.validations[subtask].push_back({call});
        }
    }
}

void read_subtasks(Reader& reader, const Path& file, const Node& root) {
    SettingsReader nodes = reader.reader_of(file);
    nodes.warner.object(root, {"global_validators", "subtask_sensitive_validators", "subtasks"});
    add_validators(reader, nodes, root.find("global_validators"), "");
    std::multimap<std::int64_t, const Node*> by_index;
    for (const Node& subtask : nodes.members(nodes.required(root, "subtasks"))) {
        nodes.warner.object(subtask, {"index", "score", "validators", "text"});
        by_index.emplace(nodes.integer(subtask.find("index"), 0, max_values).value_or(0), &subtask);
    }
    for (const auto& [index, subtask] : by_index) {
        const double points = nodes.number(nodes.required(*subtask, "score"), 0, 1e7).value_or(0);
        reader.add_subtask(nodes.place_of(*subtask), {.name = subtask->key, .points = to_points(points)});
        if (!reader.goes_on()) return;
        add_validators(reader, nodes, root.find("subtask_sensitive_validators"), subtask->key);
        add_validators(reader, nodes, subtask->find("validators"), subtask->key);
    }
}

class DataReader {
public:
    explicit DataReader(Reader& reader) : reader_(reader) {
        for (const auto& [name, file] : {std::pair{"gen/input.header", &blank_test_.input_header},
                                         {"gen/input.footer", &blank_test_.input_footer}}) {
            if (is_file(reader.root / name) && reader.check_file(reader.root / name))
                *file = reader.root / name;
        }
    }

    void read(const cms::Line& line) {
        if (line.text.starts_with('#')) return;
        place_ = line.place;
        const Strings words =
            line.text.starts_with('@') ? split_words(line.text) : reader_.shell_words(place_, line.text);
        const Strings rest(words.begin() + 1, words.end());
        if (words[0] == "@subtask" || words[0] == "@testset") return open_set(words[0] == "@subtask", rest);
        if (words[0].starts_with('@') && words[0] != "@include")
            return error("unknown command " + in_quotes(words[0]) +
                         did_you_mean(words[0], {"@subtask", "@testset", "@include"}));
        if (set_.empty()) return error("this must come after a @subtask or @testset");
        if (words[0] == "@include") return include(rest);
        add_test(words[0], rest);
    }

    void finish() {
        for (Subtask& subtask : reader_.rules.subtasks) {
            const std::set<std::size_t>& tests = sets_[subtask.name];
            subtask.tests = {tests.begin(), tests.end()};
            for (const std::size_t test : subtask.name == "samples" ? subtask.tests : Indexes{})
                mark_as_sample(reader_.rules.tests[test]);
        }
    }

private:
    void error(const std::string& message) { reader_.error(place_, message); }

    void open_set(bool is_subtask, const Strings& words) {
        if (words.empty()) return error("a name must follow");
        set_ = words[0];
        if (is_subtask && !index_of(reader_.rules.subtasks, set_))
            error("subtasks.json has no subtask " + in_quotes(set_));
        if (!sets_.try_emplace(set_).second) error(in_quotes(set_) + " is opened twice");
        prefix_ = is_subtask ? std::to_string(subtask_count_++) : replace_all(set_, "/", "_");
        first_test_ = reader_.rules.tests.size();
    }

    void include(const Strings& names) {
        for (const std::string& name : names) {
            const auto found = sets_.find(name);
            if (found == sets_.end())
                return error("no subtask or testset " + in_quotes(name) + " comes before this");
            if ((included_ += found->second.size()) > max_expected_results)
                return error(over_limit(max_expected_results, "included test"));
            if (name != set_) sets_[set_].insert(found->second.begin(), found->second.end());
        }
    }

    void add_test(const std::string& command, const Strings& arguments) {
        const std::size_t index = reader_.rules.tests.size();
        TestCase test = blank_test_;
        test.name = reader_.rules.is_output_only()
                        ? fmt::format("{:02}", index + 1)
                        : fmt::format("{}-{:02}", prefix_, index - first_test_ + 1);
        if (!names_.insert(test.name).second) return error("two tests would be called " + test.name);
        if (command == "manual" || command == "copy") {
            if (arguments.size() != 1) return error(command + " takes one file");
            test.input = (reader_.root / (command == "manual" ? "gen/manual" : "gen") / arguments[0])
                             .lexically_normal();
        } else {
            auto [known, is_new] = generators_.try_emplace(command);
            const auto found = is_new ? reader_.find_program({"gen/" + command}, "generator") : std::nullopt;
            if (found) known->second = as_tool(*found);
            if (is_new && !found) error("there is no generator " + in_quotes(command) + " in gen/");
            test.generator = Invocation{known->second, arguments};
        }
        sets_[set_].insert(index);
        reader_.add_test(place_, std::move(test));
    }

    Reader& reader_;
    TestCase blank_test_;
    Place place_;
    std::map<std::string, std::set<std::size_t>> sets_;
    std::map<std::string, Program> generators_;
    std::set<std::string> names_;
    std::size_t subtask_count_ = 0;
    std::size_t included_ = 0;

    // Of the open set.
    std::string set_;
    std::string prefix_;
    std::size_t first_test_ = 0;
};

}  // namespace

void read_tests(Reader& reader) {
    const Path file = reader.root / "subtasks.json";
    if (const auto root = read_json(file, reader.errors)) read_subtasks(reader, file, *root);
    if (!reader.errors.empty()) return;
    DataReader data(reader);
    for (const cms::Line& line : reader.lines_of(reader.root / "gen/data")) {
        if (reader.goes_on()) data.read(line);
    }
    if (!reader.errors.empty()) return;
    data.finish();
    reader.drop_empty_subtasks({display_path(reader.root / "gen/data")});
    for (const TestCase& test : reader.rules.tests) {
        if (test.generator && test.input_header.empty() && test.input_footer.empty())
            reader.offer_for_stress(*test.generator);
    }
}

}  // namespace grader::formats::tps
