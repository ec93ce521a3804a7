// The attributes and children in those parts of problem.xml that bear on judging.
#pragma once

#include "formats/syntax/xml_file.hpp"

namespace grader::formats {

inline XmlFile::KeysByElement polygon_keys() {
    return {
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
        {"assets",
         {{}, {"checker", "interactor", "validator", "validators", "solutions", "scorer", "programs"}}},
        {"checker", {{"name", "type"}, {"source", "binary", "copy", "testset"}}},
        {"interactor", {{}, {"source", "binary", "copy", "runs"}}},
        {"validators", {{}, {}, {"validator"}}},
        {"solutions", {{}, {}, {"solution"}}},
        {"solution", {{"tag", "note"}, {"source", "binary", "extra-tags"}}},
        {"extra-tags", {{}, {}, {"extra-tag"}}},
        {"extra-tag", {{"group", "testset", "tag"}}},
    };
}

}  // namespace grader::formats
