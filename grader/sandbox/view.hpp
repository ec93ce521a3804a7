// The only files that exist for a launcher and its programs. Landlock guards what is in a file, but anyone
// may ask for a file's size, or whether it is there.
#pragma once

#include <string>
#include <vector>

namespace grader::sandbox {

// Everything keeps its own path. Of a shown and a covered path, one within the other, the inner one decides.
struct View {
    std::string stage;                 // an empty folder to build it on; without one, all files are seen
    std::vector<std::string> shown;    // files and folders, by their real paths
    std::vector<std::string> covered;  // likewise; these appear empty
    std::vector<std::string> routes;   // see Reach
};

}  // namespace grader::sandbox
