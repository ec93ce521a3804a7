#include <fmt/format.h>

#include "formats/cms/task.hpp"

namespace grader::formats::cms {

TestList::TestList(Reader& reader) : reader_(reader) {
    for (const char* name : {"gen/limiti.yaml", "gen/constraints.yaml", "gen/gen.toml"}) {
        if (is_file(reader.root / name) && reader.check_file(reader.root / name))
            constraint_files_.push_back(reader.root / name);
    }
}

void TestList::open_subtask(const Place& place, std::string_view points, const std::string& name) {
    auto value = parse_decimal(points);
    if (!value || *value < 0 || *value > 1e7) {
        reader_.error(place,
                      "a subtask's points must be a number from 0 to 10000000, not " + in_quotes(points));
        value = 0;
    }
    reader_.add_subtask(place, {.points = to_points(static_cast<double>(*value))});
    if (!name.empty() && reader_.goes_on()) name_subtask(place, name);
}

void TestList::name_subtask(const Place& place, const std::string& name) {
    std::vector<Subtask>& subtasks = reader_.rules.subtasks;
    if (subtasks.empty() || !subtasks.back().name.empty())
        return reader_.error(place, "a name must follow the start of a subtask that has none");
    if (!named_.emplace(name, subtasks.size() - 1).second)
        return reader_.error(place, "two subtasks are called " + in_quotes(name));
    subtasks.back().name = name;
}

void TestList::include(const Place& place, const Strings& names) {
    if (reader_.rules.subtasks.empty()) return reader_.error(place, "STDEP must be within a subtask");
    inclusions_.push_back({place, reader_.rules.subtasks.size() - 1, names});
}

void TestList::validate_with(const Program& validator, const Strings& arguments) {
    if (!reader_.rules.subtasks.empty())
        validators_[reader_.rules.subtasks.size() - 1] = {validator, arguments};
}

void TestList::add(const Place& place, TestCase test) {
    Rules& rules = reader_.rules;
    test.name = fmt::format("{:03}", rules.tests.size());
    reader_.add_test(place, std::move(test));
    if (!rules.subtasks.empty() && reader_.goes_on())
        rules.subtasks.back().tests.push_back(rules.tests.size() - 1);
}

void TestList::add_copy(const Place& place, const std::string& file, bool is_sample) {
    TestCase test{.input = (reader_.root / file).lexically_normal()};
    // A test that is copied from what contestants get is a sample.
    for (const char* folder : {"statement", "testo", "att"}) {
        if (is_sample || is_within(test.input, reader_.root / folder)) mark_as_sample(test);
    }
    add(place, std::move(test));
}

void TestList::add_generated(const Place& place, const std::optional<Program>& generator,
                             const Strings& arguments) {
    if (!generator) return add(place, {});
    add(place, {.generator = Invocation{*generator, arguments}, .generator_files = constraint_files_});
}

void TestList::finish() {
    std::vector<Subtask>& subtasks = reader_.rules.subtasks;
    if (!reader_.errors.empty() || !reader_.has_room_for(subtasks.size())) return;
    for (std::size_t i = 0; i < subtasks.size(); ++i) {
        Strings environment{fmt::format("TM_SUBTASK={}", i), "TM_TESTCASE={test}"};
        if (subtasks[i].name.empty()) {
            subtasks[i].name = std::to_string(i + 1);
            while (named_.contains(subtasks[i].name)) subtasks[i].name += "'";
        } else {
            environment.push_back("TM_SUBTASK_NAME=" + subtasks[i].name);
        }
        if (validators_.contains(i)) {
            reader_.authoring.validations[subtasks[i].name] = {
                {validators_.at(i), input_file, constraint_files_, environment}};
        }
    }
    for (const auto& [place, index, names] : inclusions_) {
        Indexes& included = subtasks[index].included;
        if (contains(names, "*") && included.size() < subtasks.size())
            append(included, all_indexes(subtasks.size()));
        for (const std::string& name : names) {
            if (named_.contains(name)) {
                included.push_back(named_.at(name));
            } else if (name != "*" && reader_.errors.size() < max_subtasks / 10) {
                reader_.error(place, unknown_subtask(subtasks, name));
            }
        }
    }
    include_tests(subtasks);
}

}  // namespace grader::formats::cms
