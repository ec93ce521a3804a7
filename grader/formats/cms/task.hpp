// The steps of reading a task in the layout of CMS's italy_yaml loader and of task-maker.
#pragma once

#include "formats/cms/reader.hpp"

namespace grader::formats::cms {

struct Settings {
    Path file;
    Node root;
    SettingsReader& nodes;
    bool is_for_cms = true;  // task.yaml, and not one of the files that task-maker turns into it

    // CMS obeys score_type, score_type_parameters and n_input only together.
    bool states_scores() const {
        return is_for_cms && root.find("score_type") != nullptr && root.find("n_input") != nullptr &&
               root.find("score_type_parameters") != nullptr;
    }
};

// Collects what GEN, cases.gen or gen.toml lists into the rules' tests and subtasks.
class TestList {
public:
    explicit TestList(Reader& reader);

    // Without a name, it is called by its number from 1.
    void open_subtask(const Place& place, std::string_view points, const std::string& name = "");
    void name_subtask(const Place& place, const std::string& name);
    void include(const Place& place, const Strings& names);
    void validate_with(const Program& validator, const Strings& arguments);

    // These add to the open subtask, if there is one.
    void add_copy(const Place& place, const std::string& file, bool is_sample = false);
    void add_generated(const Place& place, const std::optional<Program>& generator, const Strings& arguments);

    void finish();

    // The name under which a validator finds the input.
    static constexpr const char* input_file = "tm_validation_file";

private:
    struct Inclusion {
        Place place;
        std::size_t subtask = 0;
        Strings names;
    };

    void add(const Place& place, TestCase test);

    Reader& reader_;
    std::vector<Path> constraint_files_;
    std::vector<Inclusion> inclusions_;
    std::map<std::size_t, Invocation> validators_;
    std::map<std::string, std::size_t> named_;
};

void read_gen_file(Reader& reader, const Settings& settings, TestList& list);
void read_cases_gen(Reader& reader, TestList& list);
void read_gen_toml(Reader& reader, TestList& list);

// Gives the open subtask gen/validator, which takes the subtask's number from 1.
void validate_by_number(Reader& reader, TestList& list);

// From the list in gen/, or from input/ and output/. False if the list states no subtasks.
bool read_tests(Reader& reader, const Settings& settings);

void read_scoring(Reader& reader, const Settings& settings, bool has_subtasks);

// The stubs and the reference.
void read_reference(Reader& reader);
void read_solutions(Reader& reader);

// The statements, the attachments, and which tests are samples.
void read_handouts(Reader& reader, const Settings& settings);

}  // namespace grader::formats::cms
