// The groups and points of a Polygon testset, as subtasks.
#pragma once

#include <map>

#include "formats/package_reader.hpp"
#include "formats/syntax/xml_file.hpp"

namespace grader::formats {

class PolygonGroups {
public:
    PolygonGroups(PackageReader& package, XmlFile& xml) : package_(package), xml_(xml) {}

    // For each <test> in order, and then for them all.
    void add_test(const Element& test);
    void read_subtasks(const Element& testset);

    bool scores_are_percent = false;
    bool gives_points = false;  // the checker or the interactor
    bool has_points = false;    // any test, even if they are 0
    std::map<std::string, Indexes> tests_by_group;

private:
    Points points_of(const Element& element);
    Subtask read_group(const std::string& name, const Indexes& tests, const Element& group);
    void score_without_points();

    PackageReader& package_;
    XmlFile& xml_;
    std::vector<Points> test_points_;
};

}  // namespace grader::formats
