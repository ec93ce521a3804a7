// The tree of generators.yaml: what its tests and folders are called, and which tests a folder includes.
#include "formats/kattis/generators.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>

namespace grader::formats::kattis {
namespace {

constexpr std::int64_t max_count = 100;
constexpr std::int64_t max_count_value = 1'000'000'000'000'000'000;

using Numbers = std::vector<std::int64_t>;

bool lists_a_folder(const Node& entry) {
    return entry.kind == Node::Kind::object && std::ranges::none_of(entry.items, [](const Node& member) {
               return contains(test_keys(), member.key);
           });
}

bool is_numbered(const Node& folder) {
    return folder["data"].kind == Node::Kind::list;
}

// In the order in which they are numbered and can be included: that of the list, or else of their names.
std::vector<const Node*> children_of(const Node& folder) {
    std::vector<const Node*> children;
    for (const Node& item : folder["data"].items) {
        if (!is_numbered(folder)) children.push_back(&item);
        if (is_numbered(folder) && item.kind == Node::Kind::object && item.items.size() == 1)
            children.push_back(&item.items.front());
    }
    if (!is_numbered(folder)) std::ranges::sort(children, {}, &Node::key);
    return children;
}

// The values of {count}, from `3`, `[2, 5]` or `-1..=1`. Empty if there is no count.
Numbers counts_of(const Node& entry, NodeReader& reader) {
    const Node* node = entry.find("count");
    if (node == nullptr) return {};
    Numbers values;
    for (const Node& item : node->items)
        values.push_back(reader.integer(&item, -max_count_value, max_count_value).value_or(0));
    const std::size_t dots = node->text.find("..=");
    const auto low = dots == std::string::npos ? 1 : parse_integer(node->text.substr(0, dots));
    const auto high = parse_integer(node->text.substr(dots == std::string::npos ? 0 : dots + 3));
    if (low && high && *low >= -max_count_value && *high <= max_count_value) {
        for (std::int64_t value = *low; value <= std::min(*high, *low + max_count); ++value)
            values.push_back(value);
    }
    if (!values.empty() && std::ssize(values) <= max_count &&
        std::set(values.begin(), values.end()).size() == values.size())
        return values;
    reader.error(*node,
                 fmt::format("a count is a number, a list such as [2, 5] or a range such as 0..=4, and "
                             "stands for 1 to {} different values",
                             max_count));
    return {};
}

std::size_t count_tests(const Node& folder, bool only_numbered) {
    Diagnostics ignored;
    NodeReader reader("", ignored);
    return total_of(children_of(folder), [&](const Node* child) -> std::size_t {
        if (lists_a_folder(*child)) return count_tests(*child, only_numbered);
        if (only_numbered && !is_numbered(folder)) return 0;
        return std::max<std::size_t>(counts_of(*child, reader).size(), 1);
    });
}

std::string numbered(const std::string& key, std::size_t number, std::size_t total) {
    return fmt::format("{:0{}}{}{}", number, std::to_string(total).size(), key.empty() ? "" : "-", key);
}

// A run of values is padded to one width.
std::string count_suffix(std::int64_t value, const Numbers& values) {
    const auto [low, high] = std::ranges::minmax_element(values);
    const std::size_t width = std::max(std::to_string(*low).size(), std::to_string(*high).size());
    return fmt::format("-{:0{}}", value, *high - *low + 1 == std::ssize(values) ? width : 1);
}

bool is_valid_name(const std::string& name) {
    return !name.empty() && name.size() <= 250 && name.find_first_not_of(name_letters) == std::string::npos &&
           name[0] != '.' && name[0] != '-';
}

class TreeReader {
public:
    TreeReader(Package& package, const Node& root)
        : package_(package),
          reader_(package.reader_of(generators_file(package))),
          rules_(package, root),
          numbered_tests_(count_tests(root, true)) {}

    Listed read(const Node& root) {
        if (is_numbered(root)) reader_.error(*root.find("data"), "the folders of data/ cannot be numbered");
        if (!is_numbered(root)) read_folder(root, "", {}, known_[""].emplace_back());
        return std::move(listed_);
    }

private:
    using Members = std::set<std::string>;  // the paths at which tests are defined

    void check_keys(const Node& folder, bool is_root) {
        Strings keys = split_words(
            "data test_group.yaml testdata.yaml include solution random_salt retries type "
            "visualizer");
        if (is_root) append(keys, {"generators", "version", "parallel", "gitignore_generated"});
        reader_.warner.object(folder, keys);
        for (const Node& item :
             is_numbered(folder) ? folder["data"].items : reader_.members(folder.find("data"))) {
            if (is_numbered(folder) && (item.kind != Node::Kind::object || item.items.size() != 1))
                reader_.error(item,
                              "an item of a numbered list is one name with its test or folder; "
                              "the test's keys go one level deeper");
        }
    }

    void read_folder(const Node& node, const std::string& path, const Inherited& above, Members& members) {
        check_keys(node, path.empty());
        const Inherited inherited = rules_.inherit(node, above);
        listed_[path].settings = rules_.read_settings(node.find("test_group.yaml", "testdata.yaml"));
        const Members included = read_includes(node);
        const std::vector<const Node*> children = children_of(node);
        const auto folders = static_cast<std::size_t>(
            std::ranges::count_if(children, [](auto* child) { return lists_a_folder(*child); }));
        std::size_t number = 0;
        for (const Node* child : children) {
            if (!package_.goes_on()) return;
            if (path.empty() && !is_judged(*child)) continue;
            if (!lists_a_folder(*child)) {
                read_tests(*child, path, is_numbered(node), inherited, members);
                continue;
            }
            const std::string name = is_numbered(node) ? numbered(child->key, ++number, folders) : child->key;
            if (!check_name(*child, name)) continue;
            listed_[path].folders.insert(name);
            Members& inner = known_[child->key].emplace_back();
            read_folder(*child, Path(path) / name, inherited, inner);
            members.insert(inner.begin(), inner.end());
        }
        for (const Path origin : included) {
            ListedTest repeated = listed_[origin.parent_path()].tests.at(origin.filename());
            repeated.test.data_source.is_repeat = true;
            add(*node.find("include"), Path(path) / origin.filename(), std::move(repeated));
        }
        members.insert(included.begin(), included.end());
    }

    bool is_judged(const Node& child) {
        if (child.key == "sample" || child.key == "secret") return lists_a_folder(child);
        if (!is_folder(package_.root / "data" / child.key))
            package_.note(
                fmt::format("{} in generators.yaml is not generated: only sample and secret are judged",
                            in_quotes(child.key)));
        return false;
    }

    bool check_name(const Node& entry, const std::string& name) {
        if (is_valid_name(name) && name != "test_group" && !name.ends_with(".in")) return true;
        reader_.key_error(entry, in_quotes(name) + " cannot be the name of a test or folder");
        return false;
    }

    Members read_includes(const Node& folder) {
        Members all;
        for (const Node* item : reader_.one_or_more(folder.find("include"))) {
            const auto found = known_.find(item->text);
            if (found == known_.end() || item->text.empty()) {
                reader_.error(*item, in_quotes(item->text) + " is not the key of an earlier test or folder");
            } else if (found->second.size() > 1) {
                reader_.error(*item, in_quotes(item->text) + " is the key of several tests or folders");
            } else {
                all.insert(found->second.front().begin(), found->second.front().end());
            }
        }
        return all;
    }

    void read_tests(const Node& entry, const std::string& folder, bool has_number, const Inherited& inherited,
                    Members& members) {
        if (entry.kind == Node::Kind::object) {
            Strings keys = test_keys();
            append(keys, {"solution", "random_salt", "retries", "visualizer"});
            reader_.warner.object(entry, keys);
        }
        if (entry.has_key("match"))
            package_.note(R"(the patterns of "match" in generators.yaml are not checked)");
        const Numbers counts = counts_of(entry, reader_);
        for (std::size_t i = 0; i < std::max<std::size_t>(counts.size(), 1) && package_.goes_on(); ++i) {
            const auto count = counts.empty() ? std::nullopt : std::optional(counts[i]);
            std::string name = has_number ? numbered(entry.key, ++last_number_, numbered_tests_) : entry.key;
            if (count) name += count_suffix(*count, counts);
            if (!check_name(entry, name)) return;
            const std::string path = Path(folder) / name;
            Members& own = known_[entry.key].emplace_back();
            auto listed = rules_.read(entry, path, count, inherited);
            if (!listed) continue;
            if (i == 0) listed->test.data_source.is_repeat = false;
            if (!add(entry, path, std::move(*listed))) continue;
            own.insert(path);
            members.insert(path);
        }
    }

    bool add(const Node& at, const Path& path, ListedTest listed) {
        if (!package_.goes_on()) return false;
        if (++tests_ > max_tests) package_.stop_at(reader_.place_of(at), over_limit(max_tests, "test"));
        package_.count_memory(reader_.place_of(at), memory_of(listed.test));
        if (listed_[path.parent_path()].tests.emplace(path.filename(), std::move(listed)).second) return true;
        reader_.error(at, "two tests would be called " + path.string());
        return false;
    }

    Package& package_;
    SettingsReader reader_;
    RuleReader rules_;
    Listed listed_;
    std::map<std::string, std::list<Members>> known_;  // by their keys, without numbers
    std::size_t numbered_tests_;                       // in the whole file, which share one numbering
    std::size_t last_number_ = 0;
    std::size_t tests_ = 0;
};

// The rules for numbering have changed over time, and so does a test's number as others are added.
std::string without_numbers(std::string name) {
    std::erase_if(name, [](char letter) { return is_digit(letter) || letter == '-'; });
    return name;
}

std::multiset<std::string> stored_tests(const Path& data, const std::string& root) {
    std::multiset<std::string> names;
    for (Path file : list_files(data / root)) {
        if (file.extension() == ".in")
            names.insert(without_numbers(file.replace_extension().lexically_relative(data)));
    }
    return names;
}

std::size_t count_missing(const Listed& listed, const std::string& root, std::multiset<std::string> stored) {
    std::size_t missing = 0;
    for (const auto& [path, folder] : listed) {
        if (!path.starts_with(root)) continue;
        for (const auto& [name, test] : folder.tests)
            missing += stored.extract(without_numbers(Path(path) / name)).empty() ? 1U : 0U;
    }
    return missing;
}

}  // namespace

Listed read_generators(Package& package) {
    const Path file = generators_file(package);
    if (!is_file(file)) return {};
    // What it names counts only if it has to be run.
    Problem problem = package.problem;
    Languages languages = package.languages;
    Diagnostics errors;
    const Surroundings around{languages};
    Package trial{{problem, around, errors}, package.is_legacy};
    const Node root = read_yaml(file, errors, trial.warnings);
    Listed listed = TreeReader(trial, root).read(root);

    const Path data = problem.origin.folder / "data";
    const std::multiset<std::string> stored = stored_tests(data, "secret");
    const std::size_t missing = count_missing(listed, "secret", stored);
    if (!stored.empty() && missing == 0) {
        package.note("generators.yaml is not run, since data/secret holds the tests");
        if (!errors.empty()) return {};
        package.authoring.stress_generators = problem.authoring.stress_generators;
        package.languages = languages;
        return {};
    }
    append(package.errors, errors);
    package.problem = std::move(problem);
    package.languages = std::move(languages);
    package.note(stored.empty()
                     ? "data/secret holds no test; those in generators.yaml are generated"
                     : fmt::format("data/secret holds {}; the others in generators.yaml are generated",
                                   count_of(stored.size(), "test")));
    if (count_missing(listed, "sample", stored_tests(data, "sample")) == 0) {
        for (auto& [path, folder] : listed) {
            if (!path.starts_with("sample")) continue;
            std::erase_if(folder.tests, [&, &at = path](const auto& test) {
                return !is_file(data / at / (test.first + ".in"));
            });
        }
    }
    return errors.empty() ? listed : Listed{};
}

}  // namespace grader::formats::kattis
