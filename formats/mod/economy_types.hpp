// A server's types files. The game does not keep, over a restart, an object whose class none of them lists.
#pragma once

#include <filesystem>
#include <span>

#include "formats/load_content.hpp"

namespace stockade {

/// Reads a file that the user named: a types file, which may be a fragment with no `<types>` around it, or a mission's
/// `cfgeconomycore.xml`. Throws InputError.
void load_economy_file(const std::filesystem::path& file, LoadedContent& content);

/// Of the files that were found in folders, reads those that a server would: a mission's `db/types.xml`, and what its
/// `cfgeconomycore.xml` registers. One that cannot be read gets a warning, and lists nothing, as on the server.
void load_missions(std::span<const std::filesystem::path> found, LoadedContent& content);

}  // namespace stockade
