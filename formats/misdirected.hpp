// A file given to the wrong command. Its reader would blame its first line, where the mistake is in the command.
#pragma once

#include <cstdint>
#include <string>

namespace stockade {

enum class FileRole : std::uint8_t { content, log, admin_log, archive };

/// Throws InputError, naming the right command, if the file's extension is that of another role than `wanted`.
void refuse_misdirected(const std::string& file, FileRole wanted);

}  // namespace stockade
