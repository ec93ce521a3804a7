// generators/generators.yaml, in which BAPCtools says how each test is made.
#pragma once

#include <map>
#include <set>

#include "formats/kattis/kattis.hpp"

namespace grader::formats::kattis {

struct ListedTest {
    TestCase test;                         // only where its data comes from
    Path settings_file;                    // NAME.yaml, if it has one
    std::shared_ptr<const Node> settings;  // in place of that file's
};

struct ListedFolder {
    std::shared_ptr<const Node> settings;  // null if it states none
    std::map<std::string, ListedTest> tests;
    std::set<std::string> folders;
};

using Listed = std::map<std::string, ListedFolder>;  // by the path below data/

inline Path generators_file(const Package& package) {
    return package.root / "generators/generators.yaml";
}

// In generators.cpp. What is to be added to data/: nothing if that has been generated already.
Listed read_generators(Package& package);

// What a folder passes down to everything in it.
struct Inherited {
    std::optional<std::string> solution;  // empty: no answers are made; nothing: it is not said
    std::string salt;
    int attempts = 1;
};

// In listed_tests.cpp. Reads the entry for one test.
class RuleReader {
public:
    RuleReader(Package& package, const Node& root);

    Inherited inherit(const Node& entry, Inherited above);

    // `count` is the test's value of {count}, if it has one. Nothing for a sample that is only shown.
    std::optional<ListedTest> read(const Node& entry, const std::string& name,
                                   std::optional<std::int64_t> count, const Inherited& above);

    // With the package's constants replaced. Null if it is empty.
    std::shared_ptr<const Node> read_settings(const Node* node);

private:
    void read_command(const Node& node, std::optional<std::int64_t> count, const Inherited& rule,
                      TestCase& test);
    const Program* generator_named(const std::string& name, const Node& at);
    const Program& solution_at(const std::string& path);

    Package& package_;
    SettingsReader reader_;
    const Node* bundles_;  // generators that are lists of files
    std::string main_solution_;
    std::map<std::string, Program> generators_;
    std::map<std::string, Program> solutions_;
    std::set<Strings> stress_commands_;
};

// The keys that only a test has.
const Strings& test_keys();

}  // namespace grader::formats::kattis
