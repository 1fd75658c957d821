#include "testing/files.hpp"

namespace stockade::test {

namespace fs = std::filesystem;

fs::path source_path(std::string_view relative) { return fs::path(STOCKADE_SOURCE_DIR) / relative; }

fs::path shared_path(std::string_view relative) { return (source_path("../shared") / relative).lexically_normal(); }

}  // namespace stockade::test
