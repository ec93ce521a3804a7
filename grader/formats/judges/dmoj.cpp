#include <fmt/format.h>

#include <cmath>

#include "formats/folders/test_folder.hpp"
#include "formats/judges/listed_tests.hpp"
#include "formats/syntax/zip_file.hpp"

namespace grader::formats {
namespace {

class DmojReader : public ListedTests {
public:
    using ListedTests::ListedTests;

    void read() {
        const Path archive = file_named(top_.find("archive"));
        if (!archive.empty()) unpack_zip(archive, folders_.emplace_back(around.new_scratch()), errors);
        if (!errors.empty()) return;
        check_keys(top_, {"archive", "test_cases", "pretest_test_cases"});
        rules.adds_last_newline = true;
        rules.limits.output_is_exact = true;
        rules.comparison = read_checker(top_.find("checker"));
        for (const Node& entry : nodes_.list(top_.find("pretest_test_cases"))) read_entry(entry, true);
        const Node* cases = top_.find("test_cases");
        if (cases != nullptr && cases->kind == Node::Kind::list) {
            for (const Node& entry : cases->items) read_entry(entry, false);
        } else if (archive.empty()) {
            nodes_.error(top_, R"(there is neither a list of "test_cases" nor an "archive")");
        } else {
            group_by_names(find_tests(folders_.back(), Naming::any, errors), top_["test_cases"]);
        }
        finish();
        note(
            "DMOJ keeps the time and memory limits outside init.yml; see --time-limit-ms and "
            "--memory-limit-mib");
    }

private:
    using Mode = Comparison::Mode;

    // A key that ends in + holds Python code, which makes the value.
    void check_keys(const Node& object, Strings known) {
        const Strings refused{"generator",   "generator_args", "custom_judge", "signature_grader",
                              "interactive", "binary_data",    "symlinks",     "file_io"};
        for (const std::string& key : refused) refuse_key(object, key.c_str());
        for (const Node& member : nodes_.members(&object)) {
            if (member.key.ends_with('+')) refuse_key(object, member.key.c_str());
        }
        append(known, refused);
        append(known, {"in", "out", "points", "checker", "output_limit_length", "output_prefix_length",
                       "hints", "unbuffered", "wall_time_factor", "short_circuit"});
        nodes_.warner.object(object, known);
    }

    // A case has what it does not state from its batch, and that from the file.
    const Node* inherited(const char* key, const Node* test, const Node* batch) const {
        return find_inherited({test, batch, &top_}, key);
    }

    Comparison read_checker(const Node* checker) {
        Comparison comparison{.mode = Mode::filled_lines, .keeps_byte_order_mark = true};
        const bool is_map = checker != nullptr && checker->kind == Node::Kind::object;
        const Node* name = is_map ? nodes_.required(*checker, "name") : checker;
        if (name == nullptr) return comparison;
        static const std::map<std::string, Mode> modes{
            {"standard", Mode::filled_lines},    {"identical", Mode::bytes},
            {"rstripped", Mode::stripped_lines}, {"floats", Mode::nonempty_lines},
            {"floatsabs", Mode::nonempty_lines}, {"floatsrel", Mode::nonempty_lines},
            {"sorted", Mode::unordered_lines},   {"unordered", Mode::unordered_tokens},
            {"easy", Mode::unordered_letters}};
        if (const auto mode = modes.find(name->text); mode != modes.end()) {
            comparison.mode = mode->second;
            read_arguments(*name, (*checker)["args"], comparison);
        } else {
            refuse_checker(*name);
        }
        return comparison;
    }

    void read_arguments(const Node& name, const Node& arguments, Comparison& comparison) {
        const auto choice = [&](const char* key, const Strings& choices) {
            const Node* node = arguments.find(key);
            if (node != nullptr && !contains(choices, lowercase(node->text)))
                refuse_checker(*node, fmt::format("{} must be {} here", key, join(choices, " or ")));
            return node != nullptr ? lowercase(node->text) : choices.front();
        };
        if (name.text == "rstripped") choice("filter_new_line", {"false"});
        if (name.text == "sorted" && choice("split_on", {"lines", "whitespace"}) != "lines")
            comparison.mode = Mode::unordered_tokens;
        if (!name.text.starts_with("floats")) return;
        const long double tolerance =
            std::pow(10.0L, -nodes_.integer(arguments.find("precision"), 0, 100).value_or(6));
        const std::string mode = choice("error_mode", {"default", "absolute", "relative"});
        if (name.text != "floatsrel" && mode != "relative") comparison.absolute_tolerance = tolerance;
        if (name.text != "floatsabs" && mode != "absolute") comparison.relative_tolerance = tolerance;
        if (const auto reason = why_too_tolerant(comparison)) refuse_checker(name, *reason);
    }

    Points points_in(const Node* node, Points otherwise) {
        const auto stated = nodes_.number(node, 0, 1e6);
        return stated ? std::llround(*stated * one_point) : otherwise;
    }

    std::size_t add_case(const Path& input, const Path& answer, const Node* node, const Node* batch) {
        constexpr Bytes default_output_limit = 24 * mib;
        const Bytes output = nodes_.integer(inherited("output_limit_length", node, batch), 1, max_test_size)
                                 .value_or(default_output_limit);
        TestCase test{.input = input, .answer = answer, .limits = {.output = output}};
        if (const Node* checker = inherited("checker", node, batch); checker != top_.find("checker"))
            test.comparison = read_checker(checker);
        return add(std::move(test));
    }

    std::size_t read_case(const Node& node, const Node* batch) {
        check_keys(node, {});
        const Path input = data_named(inherited("in", &node, batch));
        const Node* answer = inherited("out", &node, batch);
        return add_case(input, data_named(answer != nullptr ? answer : nodes_.required(node, "out")), &node,
                        batch);
    }

    void read_entry(const Node& entry, bool is_pretest) {
        if (rules.subtasks.size() > max_subtasks) return;
        const auto points_of = [&](const Node& node, const Node* batch) {
            return is_pretest ? 0 : points_in(inherited("points", &node, batch), one_point);
        };
        if (entry.find("batched") == nullptr)
            return add_single(read_case(entry, nullptr), points_of(entry, nullptr));
        check_keys(entry, {"batched", "dependencies"});
        Indexes tests;
        Points points = 0;
        for (const Node& node : nodes_.list(entry.find("batched"))) {
            const Points own = points_of(node, &entry);
            if (!tests.empty() && own != points)
                nodes_.error(node, "cases with different points in one batch are not supported");
            points = own;
            tests.push_back(read_case(node, &entry));
        }
        Indexes required;
        for (const Node& number : nodes_.list(entry.find("dependencies"))) {
            if (const auto batch = nodes_.integer(&number, 1, std::ssize(batches_)))
                required.push_back(batches_[static_cast<std::size_t>(*batch - 1)]);
        }
        add_batch(tests, points);
        append(rules.subtasks.back().required, required);
    }

    // A failure on a test without points ends the judging.
    void add_subtask(Subtask subtask) {
        if (last_without_points_) subtask.required = {*last_without_points_};
        if (subtask.points == 0) last_without_points_ = rules.subtasks.size();
        rules.subtasks.push_back(std::move(subtask));
    }

    void add_batch(const Indexes& tests, Points points) {
        batches_.push_back(rules.subtasks.size());
        add_subtask({.name = fmt::format("batch{}", batches_.size()), .points = points, .tests = tests});
    }

    // Tests in a row that pay by themselves are one subtask.
    void add_single(std::size_t test, Points points) {
        const Scoring scoring = points > 0 ? Scoring::sum : Scoring::min;
        std::vector<Subtask>& subtasks = rules.subtasks;
        if (subtasks.empty() || contains(batches_, subtasks.size() - 1) ||
            subtasks.back().scoring != scoring) {
            const std::string number = ++runs_ > 1 ? std::to_string(runs_) : "";
            add_subtask({.name = "cases" + number, .points = points, .scoring = scoring});
        } else {
            subtasks.back().points += points;
        }
        subtasks.back().tests.push_back(test);
        if (points > 0) subtasks.back().weights.push_back(points);
    }

    static std::optional<NumberedName> last_number_in(const std::string& name) {
        return split_last_number(name.substr(0, name.find_last_of("0123456789") + 1));
    }

    // sum.2.5.in is in batch 2. sum.5.in stands alone, in the place of batch 5.
    void group_by_names(const std::vector<TestCase>& tests, const Node& settings) {
        std::map<std::int64_t, std::pair<bool, Indexes>> groups;
        for (const TestCase& test : tests) {
            const auto last = last_number_in(test.name);
            if (!last) continue;
            auto batch = last_number_in(last->before);
            if (batch && !batch->before.empty() &&
                (is_letter(batch->before.back()) || batch->before.back() == '_'))
                batch.reset();
            auto& [is_batch, members] = groups[batch ? batch->number : last->number];
            if (!members.empty() && !(is_batch && batch))
                nodes_.error(top_,
                             fmt::format("the test {} has the number of another; list them in test_cases",
                                         in_quotes(test.name)));
            is_batch = batch.has_value();
            members.push_back(add_case(test.input, test.answer, nullptr, nullptr));
        }
        for (const char* key : {"input_format", "output_format"}) refuse_key(settings, key);
        const Node* listed_points = settings.find("case_points");
        const std::vector<Node>& stated = nodes_.list(listed_points);
        if (listed_points != nullptr && stated.size() < groups.size())
            return nodes_.error(*listed_points,
                                fmt::format("too few points for {} tests and batches", groups.size()));
        std::size_t next = 0;
        for (const auto& [number, group] : groups) {
            const Points points =
                points_in(stated.empty() ? top_.find("points") : &stated[next++], one_point);
            if (group.first) {
                add_batch(group.second, points);
            } else {
                add_single(group.second.front(), points);
            }
        }
    }

    Indexes batches_;  // the subtasks that are batches
    int runs_ = 0;     // of tests that are in no batch
    std::optional<std::size_t> last_without_points_;
};

}  // namespace

void load_dmoj(PackageReader& package) {
    DmojReader(package, package.root / "init.yml").read();
}

}  // namespace grader::formats
