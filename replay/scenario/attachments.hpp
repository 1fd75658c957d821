// The files that a scenario needs when its log has no paths to name: embedded content, terrain, a snapshot.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "replay/log.hpp"

namespace stockade {

/// Each file is named after a hash of its bytes, so that a scenario can never pick up another log's.
class Attachments {
public:
    /// Writes nothing yet. Throws InputError for content that would not read back the same.
    Attachments(LogHeader header, std::filesystem::path folder);

    /// The log's setup, with a path for all of it.
    const LogHeader& header() const { return header_; }
    std::vector<std::filesystem::path> paths() const;

    void write() const;

private:
    struct File {
        std::filesystem::path path;
        std::string bytes;
    };

    void add_content();
    const File& add(std::string_view stem, std::string_view extension, std::string bytes);

    LogHeader header_;
    std::filesystem::path folder_;
    std::vector<File> files_;
};

}  // namespace stockade
