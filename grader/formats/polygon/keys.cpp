#include "formats/polygon/keys.hpp"

#include <map>

namespace grader::formats {
namespace {

// An element without an entry is not looked into.
const std::map<std::string_view, XmlFile::Keys> polygon_keys{
    {"problem",
     {{"revision", "short-name", "url"},
      {"names", "statements", "tutorials", "judging", "files", "assets", "properties", "stresses", "tags",
       "documents", "materials"}}},
    {"judging",
     {{"cpu-name", "cpu-speed", "input-file", "output-file", "run-count",
       "treat-points-from-checker-as-percent"},
      {},
      {"testset"}}},
    {"testset",
     {{"name"},
      {"time-limit", "memory-limit", "test-count", "input-path-pattern", "output-path-pattern",
       "answer-path-pattern", "tests", "groups"}}},
    {"tests", {{}, {}, {"test"}}},
    {"test",
     {{"method", "cmd", "sample", "group", "points", "from-file", "description", "verdict", "testset"}}},
    {"groups", {{}, {}, {"group"}}},
    {"group", {{"name", "points", "points-policy", "feedback-policy"}, {"dependencies"}}},
    {"dependencies", {{}, {}, {"dependency"}}},
    {"dependency", {{"group"}}},
    {"files", {{}, {"resources", "executables", "attachments"}}},
    {"assets", {{}, {"checker", "interactor", "validator", "validators", "solutions", "scorer", "programs"}}},
    {"checker", {{"name", "type"}, {"source", "binary", "copy", "testset"}}},
    {"interactor", {{}, {"source", "binary", "copy", "runs"}}},
    {"validators", {{}, {}, {"validator"}}},
    {"solutions", {{}, {}, {"solution"}}},
    {"solution", {{"tag", "note"}, {"source", "binary", "extra-tags"}}},
    {"extra-tags", {{}, {}, {"extra-tag"}}},
    {"extra-tag", {{"group", "testset", "tag"}}},
};

}  // namespace

void check_polygon_keys(XmlFile& xml, const Element& element) {
    const auto found = polygon_keys.find(element.name());
    if (found == polygon_keys.end()) return;
    const XmlFile::Keys& keys = found->second;
    xml.check_keys(element, keys);
    for (const Element& child : element.children()) {
        if (contains(keys.single_children, child.name()) || contains(keys.repeated_children, child.name()))
            check_polygon_keys(xml, child);
    }
}

}  // namespace grader::formats
